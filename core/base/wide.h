// Vector types as wide as the instruction set that a kernel is being compiled for.
//
// Every operation works lane by lane and rounds as IEEE 754 says, so the width never shows in a result. A comparison
// gives a gr_wi mask of all ones or all zeros.
#pragma once

#include "base/kernel.h"

#include <string.h>

#if defined(GR_KERNEL_AVX512) || defined(GR_KERNEL_AVX2)
#include <immintrin.h>
#elif defined(__x86_64__)
#include <emmintrin.h> // a tenth of the text to compile
#elif defined(__aarch64__)
#include <arm_neon.h>
#else
#error "Grotto's kernels are written for x86-64 and AArch64"
#endif

#if defined(GR_KERNEL_AVX512)
#define GR_LANES 16
#define GR_X86(operation) _mm512_##operation
#elif defined(GR_KERNEL_AVX2)
#define GR_LANES 8
#define GR_X86(operation) _mm256_##operation
#else
#define GR_LANES 4
#define GR_X86(operation) _mm_##operation
#endif

#define GR_INLINE static inline __attribute__((always_inline))

// Wide float, wide int and wide unsigned.
typedef float gr_wf __attribute__((vector_size(4 * GR_LANES)));
typedef int32_t gr_wi __attribute__((vector_size(4 * GR_LANES)));
typedef uint32_t gr_wu __attribute__((vector_size(4 * GR_LANES)));

GR_INLINE gr_wf gr_wf_all(float value) {
    return value - (gr_wf){0};
}

GR_INLINE gr_wf gr_wf_load(const float *values) {
    gr_wf wide;
    memcpy(&wide, values, sizeof wide);
    return wide;
}

GR_INLINE gr_wi gr_wi_load(const int32_t *values) {
    gr_wi wide;
    memcpy(&wide, values, sizeof wide);
    return wide;
}

GR_INLINE void gr_wf_store(float *values, gr_wf wide) {
    memcpy(values, &wide, sizeof wide);
}

GR_INLINE gr_wf gr_to_float(gr_wi value) {
    return __builtin_convertvector(value, gr_wf);
}

// Rounds towards zero. The value must fit: instruction sets disagree on overflow.
GR_INLINE gr_wi gr_truncate(gr_wf value) {
    return __builtin_convertvector(value, gr_wi);
}

GR_INLINE gr_wf gr_select(gr_wi mask, gr_wf if_set, gr_wf if_clear) {
#ifdef GR_KERNEL_AVX2
    return _mm256_blendv_ps(if_clear, if_set, (gr_wf)mask);
#else
    return (gr_wf)((mask & (gr_wi)if_set) | (~mask & (gr_wi)if_clear));
#endif
}

// These two return `b` on a tie, as x86 does; AArch64's own instructions would order -0 and +0.
GR_INLINE gr_wf gr_wmin(gr_wf a, gr_wf b) {
#ifdef __x86_64__
    return GR_X86(min_ps)(a, b);
#else
    return gr_select(a < b, a, b);
#endif
}

GR_INLINE gr_wf gr_wmax(gr_wf a, gr_wf b) {
#ifdef __x86_64__
    return GR_X86(max_ps)(a, b);
#else
    return gr_select(a > b, a, b);
#endif
}

GR_INLINE gr_wf gr_wsqrt(gr_wf value) {
#ifdef __x86_64__
    return GR_X86(sqrt_ps)(value);
#else
    return (gr_wf)vsqrtq_f32((float32x4_t)value);
#endif
}

// One bit a lane, the first lane lowest.
GR_INLINE uint32_t gr_mask_bits(gr_wi mask) {
#if defined(GR_KERNEL_AVX512)
    return _mm512_movepi32_mask((__m512i)mask);
#elif defined(__x86_64__)
    return (uint32_t)GR_X86(movemask_ps)((gr_wf)mask);
#else
    return vaddvq_u32((uint32x4_t)(mask & (gr_wi){1, 2, 4, 8}));
#endif
}

GR_INLINE bool gr_any(gr_wi mask) {
    return gr_mask_bits(mask) != 0;
}

GR_INLINE gr_wf gr_wabs(gr_wf value) {
    return (gr_wf)((gr_wi)value & INT32_MAX);
}

GR_INLINE gr_wf gr_wclamp(gr_wf value, float low, float high) {
    return gr_wmin(gr_wmax(value, gr_wf_all(low)), gr_wf_all(high));
}

GR_INLINE gr_wf gr_wlerp(gr_wf a, gr_wf b, gr_wf share) {
    return a + (b - a) * share;
}
