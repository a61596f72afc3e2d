# A game that uses Grotto: from the git URL in GROTTO_URL, or else as it is installed. install.test.js builds a copy.
cmake_minimum_required(VERSION 3.22)
project(game C)

if(GROTTO_URL)
    include(FetchContent)
    FetchContent_Declare(grotto GIT_REPOSITORY ${GROTTO_URL} GIT_TAG main)
    FetchContent_MakeAvailable(grotto)
else()
    find_package(grotto 0.1 CONFIG REQUIRED)
    add_executable(walker walker.c)
    target_link_libraries(walker PRIVATE grotto::grotto)
    add_executable(remote remote.c)
    target_link_libraries(remote PRIVATE grotto::client)
endif()

add_executable(embedded embedded.c)
target_link_libraries(embedded PRIVATE grotto::grotto)
