# Gives a target the project's language level, warnings and floating-point rules.
function(grotto_configure target)
    set_target_properties(${target} PROPERTIES C_STANDARD 11 C_EXTENSIONS ON POSITION_INDEPENDENT_CODE ON)
    target_compile_definitions(${target} PRIVATE _GNU_SOURCE)
    target_compile_options(${target} PRIVATE
        -Wall -Wextra -Wconversion -Wshadow $<$<COMPILE_LANGUAGE:C>:-Wstrict-prototypes>
        -Wvla -fno-semantic-interposition
        # The same bytes everywhere: every operation rounds once, whatever flags an embedding game builds with.
        # Some clangs turn contraction on with -fno-fast-math, and some warn there if a game has it at "fast".
        "SHELL:-ffp-contract=off -fno-fast-math -ffp-contract=off" -fno-math-errno -fno-trapping-math)
    # In C an enumeration constant is an int, and we name integers that way. From 19, clang holds it to C++'s rule.
    target_compile_options(${target} PRIVATE $<$<C_COMPILER_ID:Clang>:-Wno-enum-float-conversion>)
    if(GROTTO_WERROR)
        target_compile_options(${target} PRIVATE -Werror)
    endif()
    if(GROTTO_FORTIFY)
        target_compile_options(${target} PRIVATE -U_FORTIFY_SOURCE -D_FORTIFY_SOURCE=3)
    endif()
    if(GROTTO_SANITIZE)
        target_compile_options(${target} PRIVATE
            -fsanitize=${GROTTO_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
        # A loop over an empty list adds 0 to a null pointer, which C++ and C2y define. Older releases of clang count
        # that as an overflow, so the check is left to gcc.
        target_compile_options(${target} PRIVATE $<$<C_COMPILER_ID:Clang>:-fno-sanitize=pointer-overflow>)
        target_link_options(${target} PRIVATE -fsanitize=${GROTTO_SANITIZE})
    endif()
endfunction()
