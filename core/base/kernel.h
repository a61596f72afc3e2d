// Files in a kernels/ folder are compiled once for each instruction set, and give the same bits in all of them.
#pragma once

#include <grotto/grotto.h>

typedef enum gr_isa {
    GR_ISA_BASELINE,
    GR_ISA_AVX2,
} gr_isa;

// The name under which a kernel defines a function.
#ifdef GR_KERNEL_AVX2
#define GR_KERNEL(name) name##_avx2
#else
#define GR_KERNEL(name) name##_baseline
#endif

// Declares every build of a kernel's function, given its function type; GR_PICK chooses among them.
#define GR_DECLARE_KERNEL(type, name) type name##_baseline, name##_avx2

#ifdef __x86_64__
#define GR_PICK(isa, name) ((isa) == GR_ISA_AVX2 ? name##_avx2 : name##_baseline)
#else
#define GR_PICK(isa, name) ((void)(isa), name##_baseline)
#endif

static inline gr_isa gr_choose_isa(grotto_simd simd) {
#ifdef __x86_64__
    if (simd == GROTTO_SIMD_AUTO && __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2"))
        return GR_ISA_AVX2;
#endif
    (void)simd;
    return GR_ISA_BASELINE;
}
