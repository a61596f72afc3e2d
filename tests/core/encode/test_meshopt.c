// meshoptimizer's decoders judge our encoders.
#include "base/hash.h"
#include "encode/meshopt.h"

#include <criterion/criterion.h>
#include <math.h>
#include <meshoptimizer.h>
#include <stdlib.h>
#include <string.h>

static size_t attributes_round_trip(const uint8_t *elements, size_t count, size_t stride) {
    uint8_t *stream = malloc(gr_meshopt_attributes_bound(count, stride)), *decoded = malloc(count * stride);
    const size_t size = gr_meshopt_attributes(&(gr_column){elements, stride}, 1, count, stream);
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

Test(meshopt, columns_decode_side_by_side) {
    enum {
        COUNT = 700,
        STRIDE = 12
    };
    uint8_t *wide = wander(1, COUNT, 8, 3), *narrow = wander(2, COUNT, 4, 9);
    uint8_t stream[2 * COUNT * STRIDE], decoded[COUNT][STRIDE];
    const size_t size = gr_meshopt_attributes((gr_column[]){{wide, 8}, {narrow, 4}}, 2, COUNT, stream);
    cr_assert_eq(meshopt_decodeVertexBuffer(decoded, COUNT, STRIDE, stream, size), 0);
    for (size_t i = 0; i < COUNT; i++)
        cr_assert(!memcmp(decoded[i], wide + 8 * i, 8) && !memcmp(decoded[i] + 8, narrow + 4 * i, 4));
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

static bool is_rotation(const uint32_t *a, const uint32_t *b) {
    for (int turn = 0; turn < 3; turn++)
        if (a[0] == b[turn] && a[1] == b[(turn + 1) % 3] && a[2] == b[(turn + 2) % 3])
            return true;
    return false;
}

static size_t triangles_round_trip(const uint32_t *indices, size_t count, size_t vertex_count) {
    uint8_t *stream = malloc(gr_meshopt_triangles_bound(count));
    uint32_t *times = calloc(vertex_count, sizeof *times), *decoded = calloc(3 * count, sizeof *decoded);
    const size_t size = gr_meshopt_triangles(indices, count, times, stream);
    cr_assert_eq(meshopt_decodeIndexBuffer(decoded, 3 * count, sizeof *decoded, stream, size), 0);
    size_t wrong = 0;
    for (size_t i = 0; i < count; i++)
        wrong += !is_rotation(indices + 3 * i, decoded + 3 * i);
    cr_assert_eq(wrong, 0);
    free(stream);
    free(times);
    free(decoded);
    return size;
}

// Corners are new, recent, old or not yet due, and may repeat within a triangle.
Test(meshopt, any_triangles_decode_to_themselves) {
    enum {
        COUNT = 600,
        VERTICES = 3000000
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

Test(meshopt, a_strip_takes_a_byte_a_triangle) {
    enum {
        COUNT = 1000
    };
    uint32_t indices[COUNT][3];
    for (uint32_t i = 0; i < COUNT; i++)
        memcpy(indices[i], (uint32_t[]){i + i % 2, i + 1 - i % 2, i + 2}, sizeof indices[i]);
    cr_assert_eq(triangles_round_trip(&indices[0][0], COUNT, COUNT + 2), 1 + COUNT + 16);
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
    gr_meshopt_octahedral((const float(*)[3])normals, COUNT, folded);
    meshopt_decodeFilterOct(folded, COUNT, sizeof *folded);
    for (size_t i = 0; i < COUNT; i++) {
        double miss = 0;
        for (int axis = 0; axis < 3; axis++)
            miss = hypot(miss, folded[i][axis] / 127.0 - normals[i][axis]);
        cr_assert_leq(miss, i < AXES ? 0 : 1.5 * M_PI / 180, "normal %zu misses by %g", i, miss);
    }
}
