// Solids that touch join, and small ones work or say that they may not.
#include "digging.h"

TestSuite(joins, .fini = stop_digging);

typedef struct site {
    gr_vec3 at;
    double voxel_size;
} site;

static const site sites[] = {
    {{0, 0, 0}, 0.5}, {{0.137, -0.29, 0.41}, 0.5}, {{0, 0, 0}, 0.25}, {{9e5, -3, -7e5 + 0.3}, 0.3}, {{0, 0, 0}, 1},
};

// Each site with each extractor.
#define FOR_SITES                                                                                                      \
    for (const site *here = sites; here < sites + sizeof sites / sizeof *sites; here++)                                \
        for (const char *const *extractor = extractors; extractor < extractors + 3; extractor++)

Test(joins, blocks_make_the_room_that_one_box_does) {
    FOR_SITES {
        grotto_edit blocks[4 * 3 * 2];
        for (int at = 0; at < 24; at++) {
            const int x = at % 4, y = at / 4 % 3, z = at / 12;
            blocks[at] = cube(GROTTO_DIG, gr_add(here->at, (gr_vec3){2 * x - 3, 2 * y - 2, 2 * z - 1}), 2);
        }
        ask_rock(here->at, *extractor, here->voxel_size, "");
        take(block(GROTTO_DIG, here->at, (gr_vec3){8, 6, 4}));
        const topology whole = judge_shell();
        ask_rock(here->at, *extractor, here->voxel_size, "");
        take_all(blocks, 12);
        take_all(blocks + 12, 12);
        const topology joined = judge_shell();
        cr_expect(joined.air_bodies == 1 && !joined.floating_rocks && joined.triangles == whole.triangles &&
                      fabs(joined.air_volume / whole.air_volume - 1) < 0.005,
                  "%s at %g: %zu rooms, %g m3 and not %g", *extractor, here->at.x, joined.air_bodies, joined.air_volume,
                  whole.air_volume);
    }
}

Test(joins, fills_leave_no_slit_and_a_dig_leaves_nothing_of_an_equal_one) {
    FOR_SITES {
        ask_rock(here->at, *extractor, here->voxel_size, "'digging': {'collapse': 0},");
        take(ball(GROTTO_DIG, here->at, 6));
        const topology hollow = judge_shell();
        grotto_edit row[3];
        for (int at = 0; at < 3; at++)
            row[at] = cube(GROTTO_FILL, gr_add(here->at, (gr_vec3){2 * at - 2, 0, 0}), 2);
        take_all(row, 3);
        cr_expect_eq(judge_shell().floating_rocks, 1);
        take(block(GROTTO_DIG, here->at, (gr_vec3){6, 2, 2}));
        grotto_edit solids[] = {ball(GROTTO_FILL, here->at, 2.5), cube(GROTTO_FILL, here->at, 3),
                                ball(GROTTO_FILL, here->at, 2),
                                ball(GROTTO_FILL, gr_add(here->at, (gr_vec3){0.1, 0, 0}), 0.05)};
        solids[1].rotation[1] = 30;
        solids[2].roughness = 0.5;
        for (grotto_edit *solid = solids; solid < solids + 4; solid++) {
            take(*solid);
            cr_expect_geq(judge_shell().floating_rocks, 1);
            solid->op = GROTTO_DIG;
            take(*solid);
        }
        cr_expect_eq(judge_shell().triangles, hollow.triangles, "%s at %g", *extractor, here->at.x);
    }
}

Test(joins, shapes_join_only_under_generator_2) {
    for (size_t generator = 1; generator <= 2; generator++) {
        ask_cave("{'generator': %zu, 'pois': [], 'shapes': [{'shape': 'box', 'center': [-1, 0, 0], 'size': [2, 2, 2]},"
                 "{'shape': 'box', 'center': [1, 0, 0], 'size': [2, 2, 2]}]}",
                 generator);
        cr_expect_eq(judge_shell().air_bodies, 3 - generator);
    }
}

Test(joins, roughness_moves_a_wall_outwards_by_up_to_so_much) {
    ask_rock((gr_vec3){0}, "mc33", 0.5, "");
    grotto_edit hewn = ball(GROTTO_DIG, (gr_vec3){0}, 6);
    hewn.roughness = 0.6;
    take(hewn);
    double least = INFINITY, most = 0;
    for (uint64_t ray = 0; ray < 300; ray++) {
        const double distance = cast((gr_vec3){0}, gr_scale(gr_normalize(random_vector(ray, 1)), 9)).distance;
        least = gr_min(least, distance);
        most = gr_max(most, distance);
    }
    cr_expect(least > 5.95 && most < 6.65 && most - least > 0.3, "from %g to %g", least, most);
    cr_expect_eq(judge_shell().air_bodies, 1);
}

Test(joins, every_blow_of_a_small_pick_takes_rock_and_the_same_blow_again_takes_none) {
    for (size_t extractor = 0; extractor < 3; extractor++) {
        ask_rock((gr_vec3){0}, extractors[extractor], 0.5, "");
        take(ball(GROTTO_DIG, (gr_vec3){0}, 3));
        for (uint64_t blow = 0; blow < 40; blow++) {
            const grotto_hit hit = cast((gr_vec3){0}, gr_scale(gr_normalize(random_vector(blow / 5, 1)), 15));
            const grotto_edit pick = ball(GROTTO_DIG, gr_vec3_of(hit.position), 0.15);
            take(pick);
            cr_assert(mined(NULL) > 0.001 && mined(NULL) < 0.3 && !report->too_thin_count, "%s, blow %d: %g m3",
                      extractors[extractor], (int)blow, mined(NULL));
            take(pick);
            cr_assert_eq(mined(NULL), 0);
        }
    }
}

Test(joins, a_report_names_the_edits_that_may_miss_every_sample) {
    ask_rock((gr_vec3){0}, "mc33", 0.5, "");
    grotto_edit edits[] = {ball(GROTTO_DIG, (gr_vec3){5, 0, 0}, 0.1), cube(GROTTO_DIG, (gr_vec3){0}, 0.5),
                           block(GROTTO_DIG, (gr_vec3){0, 3.25, 0}, (gr_vec3){4, 0.2, 4})};
    take_all(edits, 3);
    cr_expect(report->too_thin_count == 1 && report->too_thin[0] == 2);
    ask_rock((gr_vec3){0}, "mc33", 0.5, "'generator': 1,");
    take_all(edits, 2);
    cr_expect(request.edits.count == 2 && report->too_thin_count == 1 && report->too_thin[0] == 0);
}
