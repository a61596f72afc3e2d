pkg_check_modules(GROTTO_DEPS REQUIRED IMPORTED_TARGET ${GROTTO_MODULES})

# The core is where a sanitized test spends its time. The rest compiles twice as fast unoptimised.
if(GROTTO_SANITIZE)
    add_compile_options(-O1)
endif()

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
file(GLOB kernels CONFIGURE_DEPENDS */kernels/*.c)

add_library(grotto STATIC ${sources})
add_library(grotto::grotto ALIAS grotto)
grotto_configure(grotto)
target_include_directories(grotto PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include> PRIVATE .)
target_link_libraries(grotto PRIVATE PkgConfig::GROTTO_DEPS Threads::Threads m)

set_property(SOURCE nav/tile.c PROPERTY COMPILE_DEFINITIONS GR_NAVIGATION=$<BOOL:${GROTTO_NAVIGATION}>)
if(GROTTO_NAVIGATION)
    target_sources(grotto PRIVATE nav/recast.cpp)
    set_source_files_properties(nav/recast.cpp PROPERTIES
        COMPILE_OPTIONS "-fno-exceptions;-isystem${GROTTO_RECAST_HEADERS}")
    target_link_libraries(grotto PRIVATE grotto::recast)
endif()

# Compiles kernels once more, for another instruction set; see base/wide.h.
function(grotto_add_kernels isa flags)
    string(TOUPPER ${isa} macro)
    add_library(grotto_${isa} OBJECT ${ARGN})
    grotto_configure(grotto_${isa})
    target_include_directories(grotto_${isa} PRIVATE include .)
    target_compile_options(grotto_${isa} PRIVATE ${flags} -mbmi -mbmi2 -mpopcnt)
    # GCC interleaves the kernels' long chains of arithmetic only when asked.
    target_compile_options(grotto_${isa} PRIVATE
        "$<$<AND:$<C_COMPILER_ID:GNU>,$<CONFIG:Release>>:-fschedule-insns;-fsched-pressure>")
    target_compile_definitions(grotto_${isa} PRIVATE GR_KERNEL_${macro})
    target_sources(grotto PRIVATE $<TARGET_OBJECTS:grotto_${isa}>)
endfunction()

if(NOT GROTTO_WIDE_KERNELS)
    target_compile_definitions(grotto PRIVATE GR_BASELINE_ONLY)
elseif(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
    grotto_add_kernels(avx2 "-mavx2;-mtune=skylake" ${kernels})
    # Every CPU that has VBMI2, which base/kernel.h asks for, has VBMI too.
    grotto_add_kernels(avx512 "-mavx512dq;-mavx512bw;-mavx512vl;-mavx512vbmi;-mavx512vbmi2;-mtune=icelake-server"
        encode/kernels/attributes.c encode/kernels/edge_hashes.c
        field/kernels/brackets.c field/kernels/natural.c geology/kernels/biomes.c
        mesh/kernels/qef.c mesh/kernels/slivers.c paint/kernels/rock.c query/kernels/transposition.c)
endif()
