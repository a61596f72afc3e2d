# Stops here, and not in the compiler, unless pkg-config knows this library at this version or a later one.
function(grotto_require module least)
    pkg_check_modules(GROTTO_${module} QUIET ${module}>=${least})
    if(NOT GROTTO_${module}_FOUND)
        message(FATAL_ERROR "Grotto's programs need ${module} ${least} or later, which Debian has from release 12 and "
            "Ubuntu from 24.04. With -DGROTTO_BUILD_PROGRAMS=OFF, the library builds without it.")
    endif()
endfunction()
