# Gives a target the project's language level, warnings and floating-point rules.
function(grotto_configure target)
    set_target_properties(${target} PROPERTIES C_STANDARD 11 C_EXTENSIONS ON POSITION_INDEPENDENT_CODE ON)
    target_compile_definitions(${target} PRIVATE _GNU_SOURCE)
    target_compile_options(${target} PRIVATE
        -Wall -Wextra -Wconversion -Wshadow -Wstrict-prototypes -Wvla -fno-semantic-interposition
        # The same bytes everywhere: every operation rounds once, whatever flags an embedding game builds with.
        -fno-fast-math -ffp-contract=off -fno-math-errno -fno-trapping-math)
    if(GROTTO_WERROR)
        target_compile_options(${target} PRIVATE -Werror)
    endif()
    if(GROTTO_SANITIZE)
        target_compile_options(${target} PRIVATE
            -fsanitize=${GROTTO_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
        target_link_options(${target} PRIVATE -fsanitize=${GROTTO_SANITIZE})
    endif()
endfunction()
