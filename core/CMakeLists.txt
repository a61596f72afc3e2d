pkg_check_modules(GROTTO_DEPS REQUIRED IMPORTED_TARGET ${GROTTO_MODULES})

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
file(GLOB kernels CONFIGURE_DEPENDS */kernels/*.c)

add_library(grotto STATIC ${sources})
add_library(grotto::grotto ALIAS grotto)
grotto_configure(grotto)
target_include_directories(grotto PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include> PRIVATE .)
target_link_libraries(grotto PRIVATE PkgConfig::GROTTO_DEPS Threads::Threads m)

# Whatever is in a kernels/ folder is compiled a second time for AVX2; see base/wide.h.
if(kernels AND CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
    add_library(grotto_avx2 OBJECT ${kernels})
    grotto_configure(grotto_avx2)
    target_include_directories(grotto_avx2 PRIVATE include .)
    target_compile_options(grotto_avx2 PRIVATE -mavx2 -mbmi -mbmi2 -mpopcnt)
    target_compile_definitions(grotto_avx2 PRIVATE GR_KERNEL_AVX2)
    target_sources(grotto PRIVATE $<TARGET_OBJECTS:grotto_avx2>)
endif()
