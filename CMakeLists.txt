cmake_minimum_required(VERSION 3.22)
project(grotto VERSION 0.1.0 DESCRIPTION "Cave generation service" LANGUAGES C)

option(GROTTO_BUILD_PROGRAMS "Build grottod, grotto and the C client" ${PROJECT_IS_TOP_LEVEL})
option(GROTTO_BUILD_TESTS "Build the tests" OFF)
option(GROTTO_WERROR "Treat warnings as errors" ${PROJECT_IS_TOP_LEVEL})
set(GROTTO_SANITIZE "" CACHE STRING "Sanitizers to build with, as -fsanitize takes them")

if(PROJECT_IS_TOP_LEVEL)
    if(NOT CMAKE_BUILD_TYPE)
        set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
    endif()
    set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
    set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
endif()

include(cmake/flags.cmake)
find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)

add_subdirectory(core)

if(GROTTO_BUILD_PROGRAMS)
    foreach(part api server clients/c clients/cli)
        if(EXISTS ${PROJECT_SOURCE_DIR}/${part}/CMakeLists.txt)
            add_subdirectory(${part})
        endif()
    endforeach()
endif()

if(PROJECT_IS_TOP_LEVEL AND EXISTS ${PROJECT_SOURCE_DIR}/tests)
    include(tests/programs.cmake)
endif()

if(GROTTO_BUILD_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
