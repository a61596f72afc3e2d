// No order of digs, fills and paints yields more of a material than the cave held and the player placed.
#include "digging.h"

TestSuite(farming, .fini = stop_digging);

static const gr_vec3 middle = {0, 0, 0};

static grotto_edit of(const char *material, grotto_edit edit) {
    edit.material = grotto_spec_material(grotto_cave_spec(cave), material);
    return edit;
}

static void ask_shale(uint64_t round, const char *ores) {
    ask_cave("{'seed': %d, 'extractor': '%s', 'pois': [], 'automata': false, 'dressing': false, 'ores': [%s],"
             "'geology': {'veins': {'amount': 0}, 'strata': [{'material': 'shale'}]},"
             "'bounds': {'min': [-4, -4, -4], 'max': [4, 4, 4]}}",
             (int)round, extractors[round % 3], ores);
}

// Picks, spheres, rough spheres and blocks, on the grid and off it.
static grotto_edit random_dig(uint64_t key) {
    const gr_vec3 at = random_vector(key, 1.5);
    grotto_edit edit = key % 5 == 0   ? cube(GROTTO_DIG, gr_snapped(at, 1), 1)
                       : key % 5 == 1 ? cube(GROTTO_DIG, at, 1.3)
                                      : ball(GROTTO_DIG, at, key % 5 == 2 ? 0.15 : gr_random_between(key, 9, 0.5, 1.2));
    edit.roughness = key % 5 == 3 ? 0.3 : 0;
    return edit;
}

// Digs a few solids again and again, each time filling an equal, smaller, larger or shifted one, and at last digs all.
// Gives the gold.
static double farm(uint64_t round, const char *filling) {
    static const double scales[] = {1, 1, 0.8, 1.25};
    double gold = 0;
    for (uint64_t cycle = 0; cycle < 24; cycle++) {
        const uint64_t key = gr_hash(round, cycle);
        grotto_edit edit = random_dig(gr_hash(~round, cycle / 4));
        take(edit);
        gold += mined("gold");
        edit.op = GROTTO_FILL;
        edit.radius *= scales[key % 4];
        for (int axis = 0; axis < 3; axis++) {
            edit.size[axis] *= scales[key % 4];
            edit.center[axis] += key % 5 ? 0 : gr_random_between(key, (uint64_t)axis, -0.3, 0.3);
        }
        take(filling ? of(filling, edit) : edit);
    }
    const double air = judge_shell().air_volume;
    take(cube(GROTTO_DIG, middle, 12));
    cr_expect_float_eq(mined(NULL), judge_shell().air_volume - air, 1e-4);
    return gold + mined("gold");
}

Test(farming, a_deposit_yields_what_it_holds_however_it_is_dug_and_filled) {
    for (uint64_t round = 0; round < 6; round++) {
        const char *ore = round % 2 ? "{'material': 'gold', 'hidden': true, 'volume': 6}"
                                    : "{'material': 'gold', 'hidden': true, 'volume': 20, 'form': 'pocket'}";
        ask_shale(round, ore);
        take(cube(GROTTO_DIG, middle, 12));
        const double held = mined("gold");
        ask_shale(round, ore);
        const double farmed = farm(round, round < 4 ? NULL : "ice");
        cr_expect(held > 5 && farmed < 1.002 * held && farmed > 0.98 * held, "round %d: %g of %g", (int)round, farmed,
                  held);
    }
}

Test(farming, a_fill_or_a_paint_yields_no_more_than_was_placed) {
    for (uint64_t round = 0; round < 6; round++) {
        const gr_vec3 at = round < 3 ? (gr_vec3){0.125, 0.125, 0.125} : random_vector(round, 0.5);
        ask_shale(round, "");
        if (round % 2)
            take(cube(GROTTO_DIG, at, 2));
        take(of("gold", cube(round % 2 ? GROTTO_FILL : GROTTO_PAINT, at, 2)));
        const double farmed = farm(round, round < 4 ? NULL : "ice");
        cr_expect(farmed < 8.15 && farmed > 8 / 2.0, "round %d: %g of 8", (int)round, farmed);
    }
}

// The block is less than a cell above the floor, so the shell joins the two.
Test(farming, placing_and_digging_a_block_again_and_again_gains_nothing) {
    for (uint64_t round = 0; round < 3; round++) {
        ask_shale(round, "");
        take(block(GROTTO_DIG, (gr_vec3){0, 1.05, 0}, (gr_vec3){6, 3, 6}));
        for (int cycle = 0; cycle < 3; cycle++) {
            take(of("gold", cube(GROTTO_FILL, (gr_vec3){0, 0.5, 0}, 1)));
            take(block(GROTTO_DIG, (gr_vec3){0, 1.05, 0}, (gr_vec3){6, 3, 6}));
            cr_expect(mined("gold") < 1.02 && mined("gold") > 0.5, "%s: %g", extractors[round], mined("gold"));
        }
    }
}

Test(farming, many_small_digs_take_all_of_a_fill) {
    double gold[2] = {0};
    for (uint64_t small = 0; small < 2; small++) {
        ask_shale(0, "");
        take(cube(GROTTO_DIG, middle, 7));
        take(of("gold", cube(GROTTO_FILL, middle, 3)));
        for (uint64_t dig = 0; dig <= 30 * small; dig++) {
            take(dig < 30 * small ? random_dig(gr_hash(dig, 1)) : cube(GROTTO_DIG, middle, 7));
            gold[small] += mined("gold");
        }
    }
    cr_expect(gold[0] > 24 && fabs(gold[1] / gold[0] - 1) < 0.02, "%g, and at once %g", gold[1], gold[0]);
}
