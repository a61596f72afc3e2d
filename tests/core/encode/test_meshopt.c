// meshoptimizer's decoders judge our encoders.
#include "base/hash.h"
#include "encode/meshopt/meshopt.h"

#include <criterion/criterion.h>
#include <math.h>
#include <meshoptimizer.h>
#include <stdlib.h>
#include <string.h>

static const uint32_t *in_order(void) {
    static uint32_t order[2048];
    for (uint32_t i = 0; i < 2048; i++)
        order[i] = i;
    return order;
}

static size_t attributes_round_trip(const uint8_t *elements, size_t count, size_t stride) {
    uint8_t *stream = malloc(gr_meshopt_attributes_bound(count, stride)), *decoded = malloc(count * stride);
    const gr_column column = {elements, stride};
    const size_t size = gr_meshopt_attributes(GR_ISA_BASELINE, &column, 1, in_order(), count, stream);
    for (gr_isa isa = GR_ISA_AVX2; isa <= gr_choose_isa(GROTTO_SIMD_AUTO); isa++) {
        uint8_t *wider = malloc(gr_meshopt_attributes_bound(count, stride));
        cr_assert_eq(gr_meshopt_attributes(isa, &column, 1, in_order(), count, wider), size);
        cr_assert_eq(memcmp(wider, stream, size), 0, "instruction set %d", isa);
        free(wider);
    }
    cr_assert_eq(meshopt_decodeVertexBuffer(decoded, count, stride, stream, size), 0);
    cr_assert_eq(memcmp(decoded, elements, count * stride), 0, "%zu elements of %zu bytes", count, stride);
    free(stream);
    free(decoded);
    return size;
}

// A random walk in each byte, with steps up to `spread` and now and then a leap.
static uint8_t *wander(uint64_t seed, size_t count, size_t stride, uint64_t spread) {
    uint8_t *elements = malloc(count * stride);
    for (size_t i = 0; i < count * stride; i++) {
        const uint64_t bits = gr_hash(seed, i);
        const uint64_t step = bits % 16 < seed % 5 ? bits >> 8 : (bits >> 8) % (2 * spread + 1) - spread;
        elements[i] = (uint8_t)((i < stride ? bits : elements[i - stride]) + step);
    }
    return elements;
}

Test(meshopt, attributes_decode_to_themselves_at_every_length_and_spread) {
    static const uint64_t spreads[] = {0, 1, 2, 7, 9, 128};
    for (size_t count = 1; count < 800; count += count < 40 || (count > 250 && count < 275) ? 1 : 37)
        for (size_t i = 0; i < 12; i++) {
            uint8_t *elements = wander(count + i, count, 4 + i % 2 * 4, spreads[i / 2]);
            attributes_round_trip(elements, count, 4 + i % 2 * 4);
            free(elements);
        }
}

Test(meshopt, columns_decode_side_by_side_in_the_order_given) {
    enum {
        COUNT = 700,
        STRIDE = 12
    };
    uint8_t *wide = wander(1, COUNT, 8, 3), *narrow = wander(2, COUNT, 4, 9);
    uint8_t stream[2 * COUNT * STRIDE], decoded[COUNT][STRIDE];
    uint32_t order[COUNT];
    for (uint32_t i = 0; i < COUNT; i++)
        order[i] = (i * 3 + 5) % COUNT;
    const size_t size = gr_meshopt_attributes(gr_choose_isa(GROTTO_SIMD_AUTO), (gr_column[]){{wide, 8}, {narrow, 4}}, 2,
                                              order, COUNT, stream);
    cr_assert_eq(meshopt_decodeVertexBuffer(decoded, COUNT, STRIDE, stream, size), 0);
    for (size_t i = 0; i < COUNT; i++)
        cr_assert(!memcmp(decoded[i], wide + (size_t)8 * order[i], 8) &&
                  !memcmp(decoded[i] + 8, narrow + (size_t)4 * order[i], 4));
    free(wide);
    free(narrow);
}

Test(meshopt, attributes_are_as_small_as_the_reference_encoder_makes_them) {
    enum {
        COUNT = 1024,
        STRIDE = 8
    };
    meshopt_encodeVertexVersion(0);
    for (uint64_t spread = 0; spread < 20; spread++) {
        uint8_t *elements = wander(spread, COUNT, STRIDE, spread), reference[2 * COUNT * STRIDE];
        cr_assert_leq(attributes_round_trip(elements, COUNT, STRIDE),
                      meshopt_encodeVertexBuffer(reference, sizeof reference, elements, COUNT, STRIDE));
        free(elements);
    }
}

static int compare_triangles(const void *a, const void *b) {
    return memcmp(a, b, sizeof(uint32_t[3]));
}

// Turns each triangle to the least of its rotations, and sorts them.
static void normalize(uint32_t (*triangles)[3], size_t count) {
    for (size_t i = 0; i < count; i++) {
        const uint32_t *own = triangles[i], ring[] = {own[0], own[1], own[2], own[0], own[1]};
        for (int turn = 1; turn < 3; turn++)
            if (compare_triangles(ring + turn, own) < 0)
                memcpy(triangles[i], ring + turn, sizeof *triangles);
    }
    qsort(triangles, count, sizeof *triangles, compare_triangles);
}

// Reorders the triangles.
static size_t triangles_round_trip(uint32_t *indices, uint32_t count, uint32_t vertex_count) {
    gr_arena arena = {0};
    uint8_t *stream = GR_ALLOC(&arena, uint8_t, gr_meshopt_triangles_bound(count));
    uint32_t *order = GR_ALLOC(&arena, uint32_t, vertex_count),
             *decoded = GR_ALLOC(&arena, uint32_t, 3 * (size_t)count);
    const size_t size =
        gr_meshopt_triangles(gr_choose_isa(GROTTO_SIMD_AUTO), indices, count, vertex_count, &arena, order, stream);
    bool *listed = GR_ZEROED(&arena, bool, vertex_count);
    for (uint32_t i = 0; i < vertex_count; i++)
        listed[order[i]] = true;
    cr_assert_null(memchr(listed, false, vertex_count), "a vertex is lost");
    cr_assert_eq(meshopt_decodeIndexBuffer(decoded, 3 * (size_t)count, sizeof *decoded, stream, size), 0);
    for (uint32_t i = 0; i < 3 * count; i++)
        decoded[i] = order[decoded[i]];
    normalize((uint32_t(*)[3])decoded, count);
    normalize((uint32_t(*)[3])indices, count);
    cr_assert_eq(memcmp(decoded, indices, count * sizeof(uint32_t[3])), 0);
    gr_arena_free(&arena);
    return size;
}

// Corners are new, recent, old or not yet due, and may repeat within a triangle.
Test(meshopt, any_triangles_decode_to_themselves) {
    enum {
        COUNT = 600,
        VERTICES = 300000
    };
    for (uint64_t seed = 0; seed < 60; seed++) {
        uint32_t indices[3 * COUNT], next = 0;
        for (uint32_t i = 0; i < 3 * COUNT; i++) {
            const uint32_t kind = (uint32_t)(gr_hash(seed, i) % 32), draw = (uint32_t)gr_hash(~seed, i);
            if (i < 3 || kind < seed % 24)
                indices[i] = next++;
            else if (kind == 31)
                indices[i] = draw % (seed % 10 ? next + 3 : VERTICES);
            else
                indices[i] = indices[i - 1 - draw % (i < 4 + seed ? i : 4 + seed)];
        }
        triangles_round_trip(indices, COUNT, seed % 10 ? 3 * COUNT + 3 : VERTICES);
    }
}

// A square of quads, row by row, each split one way or the other. A triangle in `missing` is left out, if that is not
// 0.
static uint32_t make_sheet(uint32_t side, uint64_t missing, uint32_t *indices) {
    uint32_t count = 0;
    for (uint32_t half = 0; half < 2 * side * side; half++) {
        const uint32_t first = half / 2 + half / 2 / side,
                       ring[] = {first, first + 1, first + side + 2, first + side + 1};
        const uint32_t start = (uint32_t)gr_hash(side, half / 2) % 2 + 2 * (half % 2);
        if (missing && gr_hash(missing, half) % missing == 0)
            continue;
        for (uint32_t corner = 0; corner < 3; corner++)
            indices[count++] = ring[(start + corner) % 4];
    }
    return count / 3;
}

Test(meshopt, sheets_with_holes_decode_to_themselves) {
    static uint32_t indices[6 * 300 * 300];
    for (uint32_t side = 2; side <= 300; side += side < 40 ? 1 : 130) {
        const uint32_t count = make_sheet(side, 2 + side * 7 % 60, indices);
        triangles_round_trip(indices, count, (side + 1) * (side + 1));
    }
}

Test(meshopt, a_sheet_is_smaller_than_the_reference_makes_it_after_ordering_it_for_that) {
    enum {
        SIDE = 32,
        CORNERS = 6 * SIDE * SIDE,
        VERTICES = (SIDE + 1) * (SIDE + 1)
    };
    uint32_t indices[CORNERS], ordered[CORNERS], numbers[VERTICES];
    uint8_t stream[4 * CORNERS];
    const uint32_t count = make_sheet(SIDE, 0, indices);
    meshopt_optimizeVertexCacheStrip(ordered, indices, CORNERS, VERTICES);
    meshopt_optimizeVertexFetchRemap(numbers, ordered, CORNERS, VERTICES);
    meshopt_remapIndexBuffer(ordered, ordered, CORNERS, numbers);
    meshopt_encodeIndexVersion(1);
    const size_t ours = triangles_round_trip(indices, count, VERTICES);
    const size_t theirs = meshopt_encodeIndexBuffer(stream, sizeof stream, ordered, CORNERS);
    cr_assert_leq(ours, theirs, "%zu bytes against %zu", ours, theirs);
}

Test(meshopt, normals_come_back_within_a_degree_and_a_half_and_axes_exactly) {
    enum {
        COUNT = 4000,
        AXES = 6
    };
    static float normals[COUNT][3];
    static int8_t folded[COUNT][4];
    for (uint64_t i = 0; i < COUNT; i++) {
        double v[3];
        for (uint64_t axis = 0; axis < 3; axis++)
            v[axis] = i < AXES ? (i % 3 == axis) * (i < 3 ? 1.0 : -1.0) : gr_random_between(i, axis, -1, 1);
        for (int axis = 0; axis < 3; axis++)
            normals[i][axis] = (float)(v[axis] / sqrt(v[0] * v[0] + v[1] * v[1] + v[2] * v[2]));
    }
    gr_meshopt_octahedral(gr_choose_isa(GROTTO_SIMD_AUTO), (const float(*)[3])normals, COUNT, folded);
    meshopt_decodeFilterOct(folded, COUNT, sizeof *folded);
    for (size_t i = 0; i < COUNT; i++) {
        double miss = 0;
        for (int axis = 0; axis < 3; axis++)
            miss = hypot(miss, folded[i][axis] / 127.0 - normals[i][axis]);
        cr_assert_leq(miss, i < AXES ? 0 : 1.5 * M_PI / 180, "normal %zu misses by %g", i, miss);
    }
}
