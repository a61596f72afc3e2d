// Seeded digs and fills, on the grid and off it, in a chamber with props and a pool.
#include "digging.h"

TestSuite(random_digging, .fini = stop_digging);

// Compile with -DROUNDS=48 or more to try every voxel size with every extractor.
#ifndef ROUNDS
#define ROUNDS 6
#endif

enum {
    REQUESTS = 12,
    MOST_EDITS = 10,
};

static const double collapse = 4;

// The longest side of the smallest box that holds any floating rock, in metres.
static double smallest_floating_rock(const soup *all) {
    gr_arena arena = {0};
    const uint32_t count = (uint32_t)all->count, *welded = soup_weld(all, &arena);
    uint32_t *bodies = gr_sets_create(&arena, count);
    gr_box *boxes = GR_ALLOC(&arena, gr_box, count);
    double *volumes = GR_ZEROED(&arena, double, count), least = INFINITY;
    for (uint32_t at = 0; at < count; at++) {
        gr_sets_join(bodies, welded[at], welded[next_corner(at)]);
        boxes[at] = gr_box_empty();
    }
    for (uint32_t at = 0; at < count; at++) {
        const uint32_t body = gr_set_of(bodies, welded[at]);
        boxes[body] = gr_box_union(boxes[body], gr_box_around(soup_point(all, at), 0));
        volumes[body] += at % 3 ? 0 : gr_dot(gr_sub(soup_point(all, at), soup_point(all, body)), soup_area(all, at));
    }
    for (uint32_t at = 0; at < count; at++) {
        const gr_vec3 size = gr_sub(boxes[at].max, boxes[at].min);
        least = volumes[at] > 0 ? gr_min(least, gr_max(size.x, gr_max(size.y, size.z))) : least;
    }
    gr_arena_free(&arena);
    return least * gr_step_size(grotto_cave_describe(cave).voxel_size, 0);
}

// Fills are centred in the rock, and thick, so that none floats of itself.
static grotto_edit random_edit(uint64_t key, grotto_op op, gr_vec3 middle, gr_vec3 aim, bool on_grid) {
    const double cell = grotto_cave_describe(cave).voxel_size, size = gr_random_between(key, 0, 2, 3.5);
    const grotto_hit hit =
        cast(middle, gr_add(middle, gr_scale(gr_normalize(gr_add(aim, random_vector(~key, 0.4))), 40)));
    const gr_vec3 wall = hit.found ? gr_vec3_of(hit.position) : middle;
    gr_vec3 at = op == GROTTO_FILL ? wall : gr_add(wall, random_vector(key + 1, 2));
    const double shape = gr_random(key, 1);
    if (on_grid) {
        at = gr_scale((gr_vec3){round(at.x / cell), round(at.y / cell), round(at.z / cell)}, cell);
        return shape < 0.7 ? cube(op, at, 2 * cell * ceil(size / 2 / cell))
                           : ball(op, at, cell * ceil(size / 2 / cell));
    }
    grotto_edit edit = shape < 0.3 ? cube(op, at, size) : ball(op, at, size / 2);
    if (op == GROTTO_DIG && shape < 0.3)
        edit = block(op, at, (gr_vec3){2 * size, 1.8 * cell, 2 * size});
    for (int axis = 0; axis < 3 && shape < 0.3; axis++)
        edit.rotation[axis] = gr_random_between(key, 2 + (uint64_t)axis, -180, 180);
    if (op == GROTTO_DIG && shape > 0.85)
        edit.radius = 0.3 * cell;
    edit.roughness = op == GROTTO_DIG && shape > 0.7 && shape < 0.85 ? 0.4 : 0;
    return edit;
}

// Levels 0 and 1. Each chunk is given every edit, so that none can hide behind a filter.
static void expect_changes_listed(void) {
    const grotto_edits after = grotto_log_edits(edit_log), before = {after.items, after.count - request.edits.count};
    const grotto_output output = {GROTTO_GLB, .layers = GROTTO_DEFAULT_LAYERS};
    for (int32_t lod = 0; lod < 2; lod++) {
        grotto_chunk_list chunks = list_chunks((grotto_selection){GROTTO_WHOLE_CAVE, .lod = lod}, after);
        for (const grotto_chunk_key *key = chunks.keys; key < chunks.keys + chunks.count; key++) {
            bool listed = false;
            for (size_t at = 0; at < request.edits.count; at++)
                listed |= grotto_edit_touches(cave, &request.edits.items[at], *key);
            cr_assert(listed ||
                      same_bytes(build_chunk(*key, output, before).bytes, build_chunk(*key, output, after).bytes));
        }
        grotto_chunk_list_free(&chunks);
    }
}

// Returns the pieces that fell.
static size_t dig_at_random(uint64_t round) {
    static const double voxel_sizes[] = {0.5, 0.7, 0.4, 1};
    const gr_vec3 middle = {round % 4 == 3 ? 3e6 : 1, 1, -2}, aim = gr_normalize(random_vector(round, 1));
    ask_cave("{'seed': %d, 'extractor': '%s', 'voxel_size': %g, 'pois': [{'position': [%f, %f, %f], 'radius': 6}],"
             "'bounds': {'min': [%f, -24, -24], 'max': [%f, 24, 24]}}",
             (int)round, extractors[round % 3], voxel_sizes[round / 3 % 4], middle.x, middle.y, middle.z, middle.x - 24,
             middle.x + 24);
    const gr_vec3 eye = gr_add(gr_vec3_of(grotto_cave_poi(cave, 0).spawn), (gr_vec3){0, 1.5, 0});
    double air = judge_shell().air_volume;
    size_t pieces = 0;
    for (uint64_t number = 0; number < REQUESTS; number++) {
        const uint64_t key = gr_hash(round, number);
        const grotto_op op = number % 4 == 2 ? GROTTO_FILL : GROTTO_DIG;
        const size_t count = op == GROTTO_FILL ? 1 : 1 + key % MOST_EDITS;
        grotto_edit edits[MOST_EDITS];
        for (size_t at = 0; at < count; at++)
            edits[at] = random_edit(gr_hash(key, at), op, eye, aim, round % 2);
        take_all(edits, count);
        soup all = shell_soup();
        const double gained = judge_soup(&all).air_volume - air, smallest = smallest_floating_rock(&all);
        soup_free(&all);
        cr_assert_gt(smallest, collapse, "round %d, request %d: a rock of %g m floats", (int)round, (int)number,
                     smallest);
        cr_assert_float_eq(mined(NULL), op == GROTTO_DIG ? gr_max(gained, 0) : 0, 1e-4,
                           "round %d, request %d: %f and %f", (int)round, (int)number, mined(NULL), gained);
        if (number % 6 == 0)
            expect_changes_listed();
        air += gained;
        pieces += report->debris_count;
    }
    return pieces;
}

Test(random_digging, leaves_a_closed_shell_with_no_loose_rock_and_accounts_for_every_change) {
    size_t pieces = 0;
    for (uint64_t round = 0; round < ROUNDS; round++)
        pieces += dig_at_random(round);
    cr_expect_geq(pieces, ROUNDS / 2, "only %zu pieces came loose", pieces);
}
