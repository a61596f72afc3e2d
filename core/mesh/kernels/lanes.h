// Vector helpers that the mesh kernels share.
#pragma once

#include "base/gather.h"
#include "mesh/dual.h"

typedef struct gr_wide_vec3 {
    gr_wf on[3];
} gr_wide_vec3;

// A vector of the expression's values, with `lane` standing for each lane's number.
#define GR_IN_LANE(number, expression)                                                                                 \
    __extension__({                                                                                                    \
        const uint32_t lane = (number);                                                                                \
        (expression);                                                                                                  \
    })
#define GR_FOUR_LANES(first, expression)                                                                               \
    GR_IN_LANE((first), expression), GR_IN_LANE((first) + 1, expression), GR_IN_LANE((first) + 2, expression),         \
        GR_IN_LANE((first) + 3, expression)
#if GR_LANES == 16
#define GR_BY_LANE(type, expression)                                                                                   \
    ((type){GR_FOUR_LANES(0, expression), GR_FOUR_LANES(4, expression), GR_FOUR_LANES(8, expression),                  \
            GR_FOUR_LANES(12, expression)})
#elif GR_LANES == 8
#define GR_BY_LANE(type, expression) ((type){GR_FOUR_LANES(0, expression), GR_FOUR_LANES(4, expression)})
#else
#define GR_BY_LANE(type, expression) ((type){GR_FOUR_LANES(0, expression)})
#endif

// The lanes past the last key repeat the first.
GR_INLINE gr_wi gr_load_keys(const uint32_t *keys, uint32_t count) {
    return count >= GR_LANES ? gr_wi_load((const int32_t *)keys)
                             : GR_BY_LANE(gr_wi, (int32_t)keys[lane < count ? lane : 0]);
}

// One of three values, by each lane's axis.
GR_INLINE gr_wi gr_by_axis(gr_wi axis, int32_t for_x, int32_t for_y, int32_t for_z) {
#if GR_LANES == 8
    return (gr_wi)_mm256_permutevar_ps((gr_wf)(gr_wi){for_x, for_y, for_z, 0, for_x, for_y, for_z, 0}, (__m256i)axis);
#else
    return ((axis == 0) & for_x) | ((axis == 1) & for_y) | ((axis == 2) & for_z);
#endif
}

GR_INLINE gr_wf gr_only_where(gr_wi mask, gr_wf value) {
    return (gr_wf)((gr_wi)value & mask);
}

GR_INLINE gr_wf gr_wide_dot(gr_wide_vec3 a, gr_wide_vec3 b) {
    return a.on[0] * b.on[0] + a.on[1] * b.on[1] + a.on[2] * b.on[2];
}

// These two round as gr_snap and gr_towards_middle do.
GR_INLINE gr_wi gr_wide_snap(gr_wf share) {
    return gr_truncate(gr_wclamp(share * (float)GR_SUBCELLS + 0.5F, 1, GR_SUBCELLS - 1));
}

GR_INLINE gr_wf gr_wide_towards_middle(gr_wf share, gr_wf smoothness) {
    return 0.5F + (share - 0.5F) * smoothness;
}

GR_INLINE uint32_t gr_first_lanes(uint32_t count) {
    return (1U << (count < GR_LANES ? count : GR_LANES)) - 1;
}

// The top bit of each pair of lanes, the first lowest.
GR_INLINE uint32_t gr_pair_mask_bits(gr_wi mask) {
#if GR_LANES == 16
    return _mm512_movepi64_mask((__m512i)mask);
#elif GR_LANES == 8
    return (uint32_t)_mm256_movemask_pd((__m256d)mask);
#else
    return gr_mask_bits(__builtin_shufflevector(mask, mask, 1, 3, 1, 3) < 0) & 3;
#endif
}

// Stores a[0], b[0], c[0], a[1] and so on.
GR_INLINE void gr_store_triples(void *to, gr_wf a, gr_wf b, gr_wf c) {
#if GR_LANES == 16
    gr_wf parts[3];
#pragma GCC unroll 3
    for (uint32_t part = 0; part < 3; part++) {
        const gr_wu items = GR_BY_LANE(gr_wu, (part * GR_LANES + lane) / 3),
                    from = GR_BY_LANE(gr_wu, (part * GR_LANES + lane) % 3);
        parts[part] = gr_select(from == 2, _mm512_permutexvar_ps((__m512i)items, c),
                                _mm512_permutex2var_ps(a, (__m512i)(items + from * GR_LANES), b));
    }
#elif GR_LANES == 8
    a = __builtin_shufflevector(a, a, 0, 3, 6, 1, 4, 7, 2, 5);
    b = __builtin_shufflevector(b, b, 5, 0, 3, 6, 1, 4, 7, 2);
    c = __builtin_shufflevector(c, c, 2, 5, 0, 3, 6, 1, 4, 7);
#define IN_TURN(a, b, c) _mm256_blend_ps(_mm256_blend_ps(a, b, 0x92), c, 0x24)
    const gr_wf parts[3] = {IN_TURN(a, b, c), IN_TURN(c, a, b), IN_TURN(b, c, a)};
#else
    const gr_wf parts[3] = {{a[0], b[0], c[0], a[1]}, {b[1], c[1], a[2], b[2]}, {c[2], a[3], b[3], c[3]}};
#endif
    for (ptrdiff_t part = 0; part < 3; part++)
        gr_wf_store((float *)to + part * GR_LANES, parts[part]);
}

// Loads four floats for each lane, and turns them into four vectors. That costs much less than gathering them.
GR_INLINE void gr_load_fours(const float *const from[GR_LANES], gr_wf columns[4]) {
    gr_wf rows[4]; // row N has the floats of lanes N, N + 4 and so on
#pragma GCC unroll 4
    for (int row = 0; row < 4; row++) {
#if GR_LANES == 16
        rows[row] = _mm512_broadcast_f32x4(_mm_loadu_ps(from[row]));
#pragma GCC unroll 3
        for (int part = 4; part < GR_LANES; part += 4)
            rows[row] = _mm512_mask_broadcast_f32x4(rows[row], (__mmask16)(15 << part), _mm_loadu_ps(from[row + part]));
#elif GR_LANES == 8
        rows[row] = _mm256_loadu2_m128(from[row + 4], from[row]);
#else
        rows[row] = gr_wf_load(from[row]);
#endif
    }
#ifdef __x86_64__
    for (int turn = 0; turn < 2; turn++) {
        const gr_wf mixed[4] = {GR_X86(unpacklo_ps)(rows[0], rows[2]), GR_X86(unpackhi_ps)(rows[0], rows[2]),
                                GR_X86(unpacklo_ps)(rows[1], rows[3]), GR_X86(unpackhi_ps)(rows[1], rows[3])};
        for (int row = 0; row < 4; row++)
            rows[row] = columns[row] = mixed[row];
    }
#else
    for (int column = 0; column < 4; column++)
        columns[column] = GR_BY_LANE(gr_wf, rows[lane][column]);
#endif
}

typedef struct gr_wide_vertices {
    gr_wi steps[3];
    gr_wide_vec3 normal; // of any length; zero is stored as straight up
} gr_wide_vertices;

// Writes the lanes whose bit is set in `wanted`.
GR_INLINE void gr_store_vertices(gr_wide_vertices vertices, uint32_t wanted, int16_t (*positions)[4],
                                 float (*normals)[3]) {
    gr_wide_vec3 *normal = &vertices.normal;
    normal->on[1] = gr_select(gr_wide_dot(*normal, *normal) > 1e-30F, normal->on[1], gr_wf_all(1));
    const gr_wf scale = 1 / gr_wsqrt(gr_wide_dot(*normal, *normal));
    const gr_wf x = normal->on[0] * scale, y = normal->on[1] * scale, z = normal->on[2] * scale;
    const gr_wu low = ((gr_wu)vertices.steps[0] & 0xFFFF) | (gr_wu)vertices.steps[1] << 16;
    const gr_wu high = (gr_wu)vertices.steps[2] & 0xFFFF;
    if (wanted == gr_first_lanes(GR_LANES)) {
        for (ptrdiff_t half = 0; half < 2; half++)
            gr_wf_store((float *)positions + half * GR_LANES, (gr_wf)gr_interleave((gr_wi)low, (gr_wi)high, (int)half));
        gr_store_triples(normals, x, y, z);
        return;
    }
    for (uint32_t lane = 0; lane < GR_LANES; lane++) {
        if (wanted >> lane & 1) {
            const uint32_t first = low[lane], second = high[lane]; // both instruction sets are little-endian
            memcpy(&positions[lane][0], &first, sizeof first);
            memcpy(&positions[lane][2], &second, sizeof second);
            normals[lane][0] = x[lane];
            normals[lane][1] = y[lane];
            normals[lane][2] = z[lane];
        }
    }
}

// One coordinate of each gr_cell, held as a word.
GR_INLINE gr_wi gr_cell_axis(gr_wi words, int axis) {
    return (gr_wi)((gr_wu)words << (24 - 8 * axis)) >> 24;
}

// The index of each cell's lowest sample.
GR_INLINE gr_wi gr_cell_samples(gr_wi words) {
    return (gr_cell_axis(words, 2) * GR_SIDE + gr_cell_axis(words, 1)) * GR_SIDE + gr_cell_axis(words, 0) +
           (int32_t)gr_sample_index(0, 0, 0);
}

// Writes the vertices of the sheets from `first` on. `place` is within each cell, from 0 to 1.
GR_INLINE void gr_store_sheets(gr_wi cells, gr_wide_vec3 place, gr_wide_vec3 normal, uint32_t first,
                               const gr_mesh *mesh) {
    gr_wide_vertices vertices = {.normal = normal};
    for (int axis = 0; axis < 3; axis++)
        vertices.steps[axis] = gr_cell_axis(cells, axis) * GR_SUBCELLS + gr_wide_snap(place.on[axis]);
    gr_store_vertices(vertices, gr_first_lanes(mesh->vertex_count - first), mesh->positions + first,
                      mesh->normals + first);
}
