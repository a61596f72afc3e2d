# Test programs that need no Criterion, so that any build, optimised or cross-compiled, can make them on request.
function(grotto_add_test_program name)
    add_executable(${name} ${ARGN})
    grotto_configure(${name})
    target_include_directories(${name} PRIVATE ${PROJECT_SOURCE_DIR}/core ${PROJECT_SOURCE_DIR}/tests)
    pkg_check_modules(TEST_PROGRAM_DEPS REQUIRED QUIET IMPORTED_TARGET jansson libsodium libdeflate)
    target_link_libraries(${name} PRIVATE grotto PkgConfig::TEST_PROGRAM_DEPS Threads::Threads)
endfunction()

grotto_add_test_program(golden EXCLUDE_FROM_ALL tests/golden/golden.c)
grotto_add_test_program(bench_core EXCLUDE_FROM_ALL tests/bench/bench_core.c)
grotto_add_test_program(bench_rays EXCLUDE_FROM_ALL tests/bench/bench_rays.c)
target_link_libraries(bench_rays PRIVATE embree3)

if(GROTTO_NAVIGATION)
    grotto_add_test_program(bench_nav EXCLUDE_FROM_ALL tests/bench/bench_nav.c tests/bench/stock_recast.cpp)
    target_include_directories(bench_nav SYSTEM PRIVATE ${GROTTO_RECAST_HEADERS})
    target_link_libraries(bench_nav PRIVATE grotto::recast)
endif()
