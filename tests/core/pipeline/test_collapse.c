// Rock that a dig cuts free falls, and no other does.
#include "digging.h"

TestSuite(collapse, .fini = stop_digging);

static const gr_vec3 corner = {16.1, 0.1, -0.2}; // where chunks meet

// Six slabs a metre thick round a cube. Only the last frees it.
static void cut_round(gr_vec3 at, double side, grotto_edit cuts[6]) {
    for (int face = 0; face < 6; face++) {
        cuts[face] = cube(GROTTO_DIG, at, side + 2);
        cuts[face].size[face / 2] = 1;
        cuts[face].center[face / 2] += (side + 1) / (face % 2 ? 2 : -2);
    }
}

Test(collapse, a_block_falls_with_its_last_cut_if_it_fits) {
    const struct {
        const char *keys;
        double voxel_size, side;
        bool falls;
    } cases[] = {
        {"", 0.5, 3, true},
        {"", 0.5, 4, true},
        {"", 0.5, 4.1, false},
        {"", 0.125, 2, true},
        {"", 1, 3, true},
        {"'digging': {'collapse': 16},", 0.5, 15, true},
        {"'digging': {'collapse': 0},", 0.5, 1, false},
        {"'generator': 1,", 0.5, 3, false},
        {"'generator': 1, 'digging': {'collapse': 4},", 0.5, 3, true},
    };
    for (size_t at = 0; at < sizeof cases / sizeof *cases; at++) {
        grotto_edit cuts[6];
        cut_round(corner, cases[at].side, cuts);
        ask_rock(corner, extractors[at % 3], cases[at].voxel_size, cases[at].keys);
        take_all(cuts, 5);
        cr_assert(!report->debris_count && !point_at(corner).air);
        take(cuts[5]);
        cr_assert_eq(report->debris_count, cases[at].falls, "case %zu", at);
        cr_expect_eq(judge_shell().floating_rocks, !cases[at].falls, "case %zu", at);
        if (!cases[at].falls)
            continue;
        const grotto_debris *piece = report->debris;
        cr_expect_eq(request.edits.count, 2, "a block takes one box");
        cr_expect(gr_distance(gr_vec3_of(piece->position), corner) < 0.25 * cases[at].voxel_size &&
                      fabs(piece->size[1] - cases[at].side) < 0.15,
                  "case %zu: %g m high", at, piece->size[1]);
        cr_expect_float_eq(cbrt(volume_in(piece->yield, NULL)), cases[at].side, 0.25 * cases[at].voxel_size);
    }
}

Test(collapse, a_block_that_is_too_large_falls_once_it_is_cut_down) {
    grotto_edit cuts[6];
    cut_round(corner, 6, cuts);
    ask_rock(corner, "mc33", 0.5, "");
    take_all(cuts, 6);
    for (int axis = 0; axis < 3; axis++) {
        cr_assert(!report->debris_count && judge_shell().floating_rocks);
        grotto_edit slice = cube(GROTTO_DIG, corner, 7);
        slice.size[axis] = 1;
        take(slice);
    }
    cr_expect(report->debris_count == 8 && !judge_shell().floating_rocks);
}

Test(collapse, what_floated_before_stays_however_it_is_dug) {
    ask_rock((gr_vec3){0}, "mc33", 0.5,
             "'shapes': [{'shape': 'sphere', 'center': [0, 0, 0], 'radius': 12},"
             "{'shape': 'sphere', 'op': 'fill', 'center': [0, 7, 0], 'radius': 1.5}],");
    take(ball(GROTTO_DIG, (gr_vec3){1.5, 7, 0}, 1));
    grotto_edit built[] = {block(GROTTO_FILL, (gr_vec3){0}, (gr_vec3){8, 2, 2}), cube(GROTTO_DIG, (gr_vec3){0}, 3)};
    take_all(built, 2);
    take(ball(GROTTO_DIG, (gr_vec3){4, 1, 1}, 1));
    cr_expect_eq(judge_shell().floating_rocks, 3);
}

Test(collapse, a_ledge_that_was_built_on_a_wall_falls_off_it) {
    ask_rock((gr_vec3){0}, "mc33", 0.5, "");
    take(cube(GROTTO_DIG, (gr_vec3){0}, 16));
    grotto_edit ledge = block(GROTTO_FILL, (gr_vec3){5, 0, 0}, (gr_vec3){6, 1, 2});
    ledge.material = grotto_spec_material(grotto_cave_spec(cave), "gold");
    take(ledge);
    take(block(GROTTO_DIG, (gr_vec3){5.5, 0, 0}, (gr_vec3){1, 3, 3}));
    cr_assert_eq(report->debris_count, 1);
    cr_expect_float_eq(volume_in(report->debris->yield, "gold"), 6, 0.7);
    cr_expect_eq(mined("gold"), mined(NULL));
    cr_expect(point_at((gr_vec3){3, 0, 0}).air && !point_at((gr_vec3){7, 0, 0}).air);
}

Test(collapse, a_piece_that_cannot_be_dug_stays_whole) {
    grotto_edit cuts[6], core = cube(GROTTO_PAINT, corner, 1);
    cut_round(corner, 3, cuts);
    ask_rock(corner, "mc33", 0.5, "'materials': [{'name': 'steel', 'color': [1, 1, 1], 'diggable': false}],");
    core.material = grotto_spec_material(grotto_cave_spec(cave), "steel");
    take(core);
    take_all(cuts, 6);
    cr_expect(!report->debris_count && !point_at(gr_add(corner, (gr_vec3){1, 0, 0})).air);
}
