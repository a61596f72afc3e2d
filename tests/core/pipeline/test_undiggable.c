// Thin bodies of a material that cannot be dug stay whole, as queries of the shell find them.
#include "digging.h"

TestSuite(undiggable, .fini = stop_digging);

enum {
    POINTS = 20000
};

static int count_gold(void) {
    static double positions[POINTS][3];
    static grotto_point points[POINTS];
    for (uint64_t at = 0; at < POINTS; at++)
        memcpy(positions[at], (gr_vec3[]){random_vector(at, 4)}, sizeof *positions);
    assert_ok(grotto_query_points(query, (const double(*)[3])positions, POINTS, 0, points, &error));
    int count = 0;
    for (size_t at = 0; at < POINTS; at++)
        count += !points[at].air && !strcmp(points[at].material, "gold");
    return count;
}

static void paint_gold(grotto_edit edit) {
    edit.material = grotto_spec_material(grotto_cave_spec(cave), "gold");
    take(edit);
}

#define SHALE "'geology': {'veins': {'amount': 0}, 'strata': [{'material': 'shale'}]}"

Test(undiggable, veins_strata_and_paint_stay_whole) {
    static const char *const bodies[] = {
        SHALE, // which is painted
        SHALE ", 'ores': [{'material': 'gold', 'hidden': true}]",
        ("'geology': {'dip': 25, 'strata': [{'material': 'shale', 'thickness': 3}, {'material': 'gold', 'thickness': "
         "0.3}]}"),
        "'geology': {'veins': {'mineral': 'gold', 'amount': 1, 'spacing': 4}}",
    };
    for (int round = 0; round < 12; round++) {
        ask_cave("{'seed': %d, 'extractor': '%s', 'pois': [], 'automata': false, 'dressing': false, %s, 'materials': "
                 "[{'name': 'gold', 'diggable': false}], 'bounds': {'min': [-6, -6, -6], 'max': [6, 6, 6]}}",
                 round, extractors[round % 3], bodies[round / 3]);
        if (round < 3) {
            paint_gold(block(GROTTO_PAINT, (gr_vec3){0, 0.25, 0}, (gr_vec3){6, 0.3, 6}));
            paint_gold(block(GROTTO_PAINT, (gr_vec3){0.25, 0, 0}, (gr_vec3){0.3, 6, 6}));
        }
        const int before = count_gold();
        take(cube(GROTTO_DIG, (gr_vec3){0}, 11));
        const int after = count_gold();
        cr_expect(before > 100 && after >= before - before / 200, "round %d: %d of %d stay", round, after, before);
        cr_expect(mined("gold") == 0 && mined(NULL) > 200, "round %d: %g", round, mined(NULL));
        const topology found = judge_shell();
        cr_expect(round >= 6 || found.floating_rocks <= 1, "round %d: in pieces", round);
    }
}
