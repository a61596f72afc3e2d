// Points and rays against a sphere of air, which straddles the chunks on both sides of X = 16.
#include "base/hash.h"
#include "query/kernels/kernels.h"
#include "query/query.h"
#include "support/sampling.h"

static const gr_vec3 centre = {14.1, 8.2, 7.9};
static const double radius = 6;

static sampled made;
static gr_job job;

static void carve_sphere(void) {
    made =
        with_field(must_plan("{'pois': [], 'shapes': [{'shape': 'sphere', 'center': [14.1, 8.2, 7.9], 'radius': 6}]}"));
    job = job_of(&made.cave);
}

static void free_sphere(void) {
    sampled_free(&made);
}

TestSuite(query, .init = carve_sphere, .fini = free_sphere);

static gr_query open_at(int32_t x) {
    const grotto_chunk_key key = {.x = x};
    gr_chunk_field *chunk = NULL;
    grotto_content content = GROTTO_ALL_ROCK;
    gr_volume volume;
    cr_assert_eq(gr_chunk_field_open(made.field, key, (grotto_edits){0}, &job, &chunk), GROTTO_OK);
    cr_assert_eq(gr_chunk_field_sample(chunk, &content, &volume), GROTTO_OK);
    gr_chunk_field_close(chunk);
    cr_assert_eq(content, GROTTO_GEOMETRY);
    gr_query query;
    gr_query_open(made.field, made.field->spec, key, volume, &job, &query);
    return query;
}

Test(query, a_point_has_its_distance_in_cells_inside_the_chunk_and_beyond) {
    gr_query query = open_at(0);
    for (int side = -1; side <= 1; side += 2) {
        for (int step = -2; step <= 2; step++) {
            const double inside = 0.2 * step;
            const gr_vec3 point = gr_add(centre, (gr_vec3){side * (radius - inside), 0, 0});
            cr_expect_float_eq(gr_query_distance(&query, point), inside / query.cell, 0.03);
        }
    }
    cr_expect_eq(gr_query_close(&query), GROTTO_OK);
}

Test(query, a_ray_meets_both_walls_in_order_whichever_chunk_casts_it) {
    gr_query left = open_at(0), right = open_at(1);
    for (int axis = 0; axis < 3; axis++) {
        double from[3] = {15.3, 7.1, 9.4};
        from[axis] = 23;
        gr_hit hits[3], others[3];
        cr_assert_eq(gr_query_cast(&left, gr_vec3_of(from), axis, 1, hits, 3), 2);
        cr_assert_eq(gr_query_cast(&right, gr_vec3_of(from), axis, 1, others, 3), 2);
        for (int at = 0; at < 2; at++) {
            cr_expect_eq(hits[at].facing, at ? 1 : -1);
            cr_expect_float_eq(gr_distance(hits[at].position, centre), radius, 0.02);
            cr_expect_gt(gr_dot(hits[at].normal, gr_normalize(gr_sub(centre, hits[at].position))), 0.99);
            cr_expect_eq(gr_distance(hits[at].position, others[at].position), 0);
        }
    }
    cr_expect(gr_query_close(&left) == GROTTO_OK && gr_query_close(&right) == GROTTO_OK);
}

Test(query, a_line_through_a_chunk_keeps_only_its_own_hits) {
    for (int32_t x = 0; x < 2; x++) {
        gr_query query = open_at(x);
        gr_hit hits[GR_MOST_HITS];
        cr_assert_eq(gr_query_cast_across(&query, centre, 0, hits), 1);
        cr_expect_float_eq(hits[0].position.x, x ? centre.x + radius : centre.x - radius, 0.02);
        cr_expect_eq(gr_query_cast_across(&query, centre, 1, hits), x ? 0 : 2);
        cr_expect_eq(gr_query_close(&query), GROTTO_OK);
    }
}

Test(query, rows_of_bits_become_columns_with_every_instruction_set) {
    uint64_t rows[GR_SIDE * GR_SIDE];
    for (size_t at = 0; at < sizeof rows / sizeof *rows; at++)
        rows[at] = gr_hash(1, at) >> (64 - GR_SIDE);
    for (gr_isa isa = GR_ISA_BASELINE; isa <= gr_choose_isa(GROTTO_SIMD_AUTO); isa++) {
        for (size_t stride = 1; stride <= GR_SIDE; stride += GR_SIDE - 1) {
            uint64_t columns[GR_SIDE] = {0};
            GR_PICK_WIDEST(isa, gr_transpose_bits)(rows, stride, columns);
            for (size_t row = 0; row < GR_SIDE; row++)
                for (size_t column = 0; column < GR_SIDE; column++)
                    cr_assert_eq(columns[column] >> row & 1, rows[row * stride] >> column & 1);
        }
    }
}
