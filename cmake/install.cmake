# `cmake --install`, and `cpack -G DEB`: the programs as the package grotto, and the libraries as libgrotto-dev.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

# `target` as grotto::`name`, with the headers in `folder`, and a pkg-config file that holds under any prefix.
function(grotto_install_library target name folder)
    cmake_parse_arguments(PARSE_ARGV 3 library "" "PC;DESCRIPTION" "REQUIRES;LIBS")
    set_target_properties(${target} PROPERTIES EXPORT_NAME ${name})
    install(TARGETS ${target} EXPORT grotto ARCHIVE COMPONENT development
        INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
    install(DIRECTORY ${folder}/include/grotto TYPE INCLUDE COMPONENT development)

    file(RELATIVE_PATH includedir ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})
    list(JOIN library_REQUIRES " " requires)
    list(JOIN library_LIBS " " libs)
    configure_file(cmake/library.pc.in ${library_PC}.pc @ONLY)
    install(FILES ${PROJECT_BINARY_DIR}/${library_PC}.pc
        DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig COMPONENT development)
endfunction()

if(GROTTO_NAVIGATION)
    set(recast_libs -lRecast -lstdc++)
endif()
grotto_install_library(grotto grotto core PC grotto DESCRIPTION "Cave generation: a JSON spec in, meshes out"
    REQUIRES ${GROTTO_MODULES} LIBS -lgrotto ${recast_libs} -pthread -lm)

if(GROTTO_BUILD_PROGRAMS)
    grotto_install_library(grotto_client client clients/c PC grotto-client DESCRIPTION "A client for grottod"
        REQUIRES ${GROTTO_CLIENT_MODULES} LIBS -lgrotto_client -lgrotto_frame)
    install(TARGETS grotto_frame EXPORT grotto ARCHIVE COMPONENT development)
    install(TARGETS grottod grotto_cli RUNTIME COMPONENT programs)
    install(DIRECTORY api/examples DESTINATION ${CMAKE_INSTALL_DATADIR}/grotto COMPONENT programs)
endif()

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/grotto)
install(EXPORT grotto NAMESPACE grotto:: FILE grotto-targets.cmake DESTINATION ${package_folder} COMPONENT development)
configure_file(cmake/grotto-config.cmake.in grotto-config.cmake @ONLY)
write_basic_package_version_file(grotto-config-version.cmake COMPATIBILITY SameMinorVersion)
install(FILES ${PROJECT_BINARY_DIR}/grotto-config.cmake ${PROJECT_BINARY_DIR}/grotto-config-version.cmake
    cmake/recast.cmake DESTINATION ${package_folder} COMPONENT development)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The Grotto project")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PROGRAMS_PACKAGE_NAME grotto)
set(CPACK_DEBIAN_PROGRAMS_PACKAGE_SECTION games)
set(CPACK_DEBIAN_PROGRAMS_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PROGRAMS_DESCRIPTION "The daemon grottod and the command grotto.")
set(CPACK_DEBIAN_DEVELOPMENT_PACKAGE_NAME libgrotto-dev)
set(CPACK_DEBIAN_DEVELOPMENT_PACKAGE_SECTION libdevel)
set(CPACK_DEBIAN_DEVELOPMENT_PACKAGE_DEPENDS
    "pkg-config, libjansson-dev, libsodium-dev, libdeflate-dev, libqhull-dev, libcurl4-openssl-dev | libcurl-dev")
if(GROTTO_NAVIGATION)
    string(APPEND CPACK_DEBIAN_DEVELOPMENT_PACKAGE_DEPENDS ", librecast-dev, libstdc++-dev")
endif()
set(CPACK_DEBIAN_DEVELOPMENT_DESCRIPTION "The generator and the C client as static libraries, with their headers.")
include(CPack)
