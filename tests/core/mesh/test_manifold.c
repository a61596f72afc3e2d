// Any field gives a closed two-manifold across chunk borders, from every extractor.
#include "fields.h"

enum {
    REACH = 9, // the random samples lie this far round the origin, in solid rock
    SEEDS = 3,
};

// Each sample draws its own value, and the field steps half-way to the next: as unkind to a probe as to the samples.
static double draw(const test_field *field, gr_vec3 at, uint64_t index) {
    if (gr_max(gr_max(fabs(at.x), fabs(at.y)), fabs(at.z)) > REACH)
        return 0;
    return gr_random(gr_hash_cell(field->seed, lround(at.x), lround(at.y), lround(at.z)), index);
}

static double uniform(const test_field *field, gr_vec3 at) {
    return 2 * draw(field, at, 0) - 1;
}

static double all_ties(const test_field *field, gr_vec3 at) {
    return draw(field, at, 0) > 0.5 ? 1 : -1;
}

static double ties_and_zeros(const test_field *field, gr_vec3 at) {
    return floor(draw(field, at, 0) * 4) / 2 - 0.5;
}

static double air_and_signed_zeros(const test_field *field, gr_vec3 at) {
    return draw(field, at, 0) > 0.5 ? 1 : draw(field, at, 1) > 0.5 ? 0.0 : -0.0;
}

// Magnitudes down to the denormals, which crowd the crossings against the samples.
static double lopsided(const test_field *field, gr_vec3 at) {
    return ldexp(all_ties(field, at), -(int)(140 * draw(field, at, 1) * draw(field, at, 2)));
}

// Every face is ambiguous.
static double chequered(const test_field *field, gr_vec3 at) {
    const double size = draw(field, at, 0);
    return (lround(at.x) + lround(at.y) + lround(at.z)) % 2 ? size : -size;
}

static void check_every_field(gr_extractor extractor) {
    double (*const values[])(const test_field *, gr_vec3) = {uniform,  all_ties, ties_and_zeros, air_and_signed_zeros,
                                                             lopsided, chequered};
    const float smoothness[SEEDS] = {1, 0.6F, 0};
    for (size_t kind = 0; kind < sizeof values / sizeof *values; kind++) {
        for (uint64_t seed = 0; seed < SEEDS; seed++) {
            const test_field field = {.value = values[kind], .seed = gr_hash(kind, seed)};
            const topology found = measure_field(&field, extractor, smoothness[seed]);
            cr_assert_gt(found.triangles, 10000);
            cr_assert_null(topology_fault(found), "field %zu, seed %d: %s", kind, (int)seed, topology_fault(found));
            if (extractor != GR_DUAL_CONTOURING && smoothness[seed] > 0)
                cr_assert_eq(found.creased_corners, 0);
            else
                cr_assert_lt(found.backward_share, 1e-6);
        }
    }
}

Test(manifold, mc33) {
    check_every_field(GR_MC33);
}

Test(manifold, dual_contouring) {
    check_every_field(GR_DUAL_CONTOURING);
}

Test(manifold, surface_nets) {
    check_every_field(GR_SURFACE_NETS);
}

Test(manifold, every_instruction_set_gives_the_same_bits) {
    gr_arena arena = {0};
    const gr_job jobs[2] = {{.scratch = &arena}, {.scratch = &arena, .isa = gr_choose_isa(GROTTO_SIMD_AUTO)}};
    for (int round = 0; round < 6; round++) {
        test_chunk chunk = {.field = &(test_field){.value = round < 3 ? uniform : lopsided, .seed = 7}};
        const gr_mesh_input input = sample_chunk(&chunk, (gr_extractor)(round % 3), round < 3 ? 1 : 0.7F, &arena);
        gr_mesh a, b;
        cr_assert(gr_extract(&input, &jobs[0], &a) == GROTTO_OK && gr_extract(&input, &jobs[1], &b) == GROTTO_OK);
        cr_assert(a.vertex_count > 1000 && a.vertex_count == b.vertex_count && a.triangle_count == b.triangle_count);
        cr_assert_arr_eq(a.positions, b.positions, a.vertex_count * sizeof *a.positions);
        cr_assert_arr_eq(a.normals, b.normals, a.vertex_count * sizeof *a.normals);
        cr_assert_arr_eq(a.indices, b.indices, a.triangle_count * sizeof(uint32_t[3]));
    }
    gr_arena_free(&arena);
}
