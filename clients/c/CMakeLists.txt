pkg_check_modules(GROTTO_CLIENT_DEPS REQUIRED IMPORTED_TARGET ${GROTTO_CLIENT_MODULES})

file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(grotto_client STATIC ${sources})
add_library(grotto::client ALIAS grotto_client)
grotto_configure(grotto_client)
# It shares the types in grotto.h, but links none of the generator.
target_include_directories(grotto_client PUBLIC
    $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
    $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/core/include>)
target_link_libraries(grotto_client PRIVATE grotto_frame PkgConfig::GROTTO_CLIENT_DEPS)
