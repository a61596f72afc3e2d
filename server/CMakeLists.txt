include(embed.cmake)
pkg_check_modules(GROTTOD_DEPS REQUIRED IMPORTED_TARGET GLOBAL
    libmicrohttpd libuv jansson libsodium libdeflate libisal libzstd zlib sqlite3>=3.38 libpq)
find_program(GROTTO_PYTHON python3 HINTS /usr/bin REQUIRED DOC "A Python that has PyYAML")

# All but main(), so that tests can link it.
file(GLOB sources CONFIGURE_DEPENDS config.c common/*.c gzip/*.c http/*.c history/*.c resources/*.c scheduler/*.c store/*.c)
add_library(grottod_parts STATIC ${sources})
grotto_configure(grottod_parts)
# The daemon also uses the JSON writer in core/base.
target_include_directories(grottod_parts PUBLIC . ${PROJECT_SOURCE_DIR}/core)
target_link_libraries(grottod_parts PUBLIC grotto grotto_frame PkgConfig::GROTTOD_DEPS m)

set(description ${CMAKE_CURRENT_BINARY_DIR}/openapi.json)
add_custom_command(OUTPUT ${description} VERBATIM
    COMMAND ${GROTTO_PYTHON} ${PROJECT_SOURCE_DIR}/api/yaml_to_json.py ${PROJECT_SOURCE_DIR}/api/openapi.yaml ${description}
    DEPENDS ${PROJECT_SOURCE_DIR}/api/yaml_to_json.py ${PROJECT_SOURCE_DIR}/api/openapi.yaml)
grotto_embed(grottod_parts api_assets ${CMAKE_CURRENT_BINARY_DIR} ${description})

set(GROTTO_VIEWER_DIR ${PROJECT_SOURCE_DIR}/clients/viewer/dist CACHE PATH "The built viewer, served at /")
if(GROTTO_VIEWER_DIR) # an empty one would be the root of the file system
    file(GLOB_RECURSE viewer CONFIGURE_DEPENDS ${GROTTO_VIEWER_DIR}/*)
endif()
grotto_embed(grottod_parts viewer_assets "${GROTTO_VIEWER_DIR}" ${viewer})

add_executable(grottod main.c)
grotto_configure(grottod)
target_link_libraries(grottod PRIVATE grottod_parts)
