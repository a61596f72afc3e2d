pkg_check_modules(CRITERION REQUIRED IMPORTED_TARGET criterion)

# One Criterion program from the C files given, run by ctest under its name.
function(grotto_add_criterion name)
    add_executable(${name} ${ARGN})
    grotto_configure(${name})
    target_include_directories(${name} PRIVATE ${PROJECT_SOURCE_DIR}/core ${PROJECT_SOURCE_DIR}/tests)
    target_compile_definitions(${name} PRIVATE GROTTO_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
    target_link_libraries(${name} PRIVATE grotto PkgConfig::CRITERION m)
    add_test(NAME ${name} COMMAND ${name})
    # Without these, Criterion exits 0 after a leak or undefined behaviour.
    set_tests_properties(${name} PROPERTIES
        ENVIRONMENT "ASAN_OPTIONS=abort_on_error=1;UBSAN_OPTIONS=halt_on_error=1:print_stacktrace=1")
endfunction()

file(GLOB parts CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(part ${parts})
    get_filename_component(folder ${part} DIRECTORY)
    add_subdirectory(${folder})
endforeach()
