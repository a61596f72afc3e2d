# One program a stage: test_spec from spec/, and so on.
foreach(stage base spec geology plan field mesh paint query dressing encode pipeline)
    file(GLOB sources CONFIGURE_DEPENDS ${stage}/*.c)
    if(sources)
        grotto_add_criterion(test_${stage} ${sources})
    endif()
endforeach()

# Its decoders judge our encoders.
find_package(meshoptimizer CONFIG REQUIRED)
target_link_libraries(test_encode PRIVATE meshoptimizer::meshoptimizer)
