// Seams close arrangements of two levels round a corner, even when the levels hold unrelated caves.
#include "fields.h"
#include "mesh/seams.h"
#include "support/rays.h"

enum {
    REACH = 13, // of the air round the corner, in fine cells
    RAYS = 3000,
};

// Waves about seven cells long, of each level's own, round a hollow that both levels share.
static double unrelated_caves(const test_field *field, gr_vec3 at) {
    const double inside = REACH - gr_length(at);
    if (inside < -4)
        return inside;
    double waves = 0.1;
    for (uint64_t wave = 0; wave < 5; wave++) {
        const uint64_t key = gr_hash_cell(field->seed, field->lod, (int64_t)wave, 0);
        waves += sin(gr_dot(at, ray_direction(key)) * gr_random_between(key, 3, 0.4, 1.1) + 7 * gr_random(key, 4));
    }
    return gr_min(inside, gr_max(waves, 4 - gr_distance(at, (gr_vec3){5, 5, 5})));
}

static bool is_coarse(unsigned arrangement, const int32_t parent[3]) {
    return arrangement >> (-parent[0] - 2 * parent[1] - 4 * parent[2]) & 1;
}

// The chunks that touch the origin: in each octant one of level 1, or one of level 0 with the seams that it needs.
static soup arrange(const test_field *field, gr_extractor extractor, unsigned arrangement, bool seams) {
    soup all = {0};
    gr_arena arena = {0};
    const gr_job job = {.scratch = &arena};
    for (int octant = 0; octant < 8; octant++) {
        gr_arena_rewind(&arena, (gr_arena_mark){0});
        const int32_t at[3] = {-(octant & 1), -(octant >> 1 & 1), -(octant >> 2)};
        test_chunk chunk = {field, {is_coarse(arrangement, at), at[0], at[1], at[2]}};
        const gr_mesh_input input = sample_chunk(&chunk, extractor, 1, &arena);
        gr_mesh mesh;
        cr_assert_eq(gr_extract(&input, &job, &mesh), GROTTO_OK);
        soup_add(&all, &mesh, chunk.key);
        if (chunk.key.lod || !seams)
            continue;
        test_chunk parent = {field, gr_parent_key(chunk.key)};
        const gr_mesh_input above = sample_chunk(&parent, extractor, 1, &arena);
        for (int axis = 0; axis < 3; axis++) {
            if (arrangement >> (octant ^ 1 << axis) & 1) {
                cr_assert_eq(gr_make_seam(&input, &above, chunk.key, axis, &job, &mesh), GROTTO_OK);
                cr_assert(is_well_formed(&mesh));
                soup_add(&all, &mesh, chunk.key);
            }
        }
    }
    gr_arena_free(&arena);
    return all;
}

static ray_tally look_round(gr_extractor extractor, unsigned arrangement, bool seams) {
    const test_field field = {.value = unrelated_caves, .seed = arrangement};
    soup all = arrange(&field, extractor, arrangement, seams);
    cr_assert_eq(soup_topology(&all).zero_area, 0);
    ray_scene scene = ray_scene_create(&all);
    ray_tally tally = {0};
    const gr_vec3 hollow = gr_scale((gr_vec3){5.01, 5.02, 5.03}, GR_SUBCELLS);
    ray_walk(&scene, hollow, gr_box_around((gr_vec3){0}, 7 * GR_SUBCELLS), arrangement, RAYS, &tally);
    ray_scene_free(&scene);
    soup_free(&all);
    return tally;
}

// A bit for each coarse octant: one, an edge, a face, diagonals, chequers, and their opposites.
static void check_arrangements(gr_extractor extractor) {
    static const unsigned arrangements[] = {0x01, 0x80, 0x03, 0xC0, 0x0F, 0xF0, 0x12, 0x81,
                                            0x96, 0x69, 0xFE, 0x7F, 0xEE, 0x77, 0x17, 0xE8};
    for (size_t i = 0; i < sizeof arrangements / sizeof *arrangements; i++) {
        const ray_tally tally = look_round(extractor, arrangements[i], true);
        cr_assert_eq(tally.front, RAYS, "arrangement %#x: %zu rays escaped and %zu hit a back face", arrangements[i],
                     tally.escaped, tally.back);
    }
    cr_assert_lt(look_round(extractor, 0x96, false).front, RAYS);
}

Test(seams, mc33) {
    check_arrangements(GR_MC33);
}

Test(seams, dual_contouring) {
    check_arrangements(GR_DUAL_CONTOURING);
}

Test(seams, surface_nets) {
    check_arrangements(GR_SURFACE_NETS);
}

// Every cell is as busy as a cell can be, which under the address sanitizer tests the room that a seam reserves.
static double chequered(const test_field *field, gr_vec3 at) {
    const int64_t x = lround(at.x) >> field->lod, y = lround(at.y) >> field->lod, z = lround(at.z) >> field->lod;
    return gr_random(gr_hash_cell(field->seed, x, y, z), 0) * ((x + y + z) % 2 ? 1 : -1);
}

Test(seams, the_busiest_side_fits) {
    const test_field field = {.value = chequered};
    gr_arena arena = {0};
    test_chunk chunk = {&field, {0, 1, 0, -1}}, parent = {&field, gr_parent_key(chunk.key)};
    gr_mesh_input fine = sample_chunk(&chunk, GR_MC33, 0, &arena), coarse = sample_chunk(&parent, GR_MC33, 0, &arena);
    for (int axis = 0; axis < 3; axis++) {
        gr_mesh seam;
        fine.extractor = coarse.extractor = (gr_extractor)axis;
        cr_assert_eq(gr_make_seam(&fine, &coarse, chunk.key, axis, &(gr_job){.scratch = &arena}, &seam), GROTTO_OK);
        cr_assert(is_well_formed(&seam) && seam.triangle_count > 3000);
    }
    gr_arena_free(&arena);
}
