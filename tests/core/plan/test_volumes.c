// Noise and the grammar, measured on their cells.
#include "plan/volumes/rewriting.h"
#include "support/planning.h"

#define BARE "'pois': [], 'bounds': {'min': [-48, -48, -48], 'max': [48, 48, 48]}"

static int sample_at(const gr_lattice *lattice, int64_t x, int64_t y, int64_t z) {
    return lattice->samples[((y - lattice->first[1]) * lattice->size[2] + z - lattice->first[2]) * lattice->size[0] +
                            x - lattice->first[0]];
}

// Of the cells clear of the bounds.
static double air_share(const gr_lattice *lattice) {
    int air = 0;
    for (int at = 0; at < 28 * 28 * 28; at++)
        air += sample_at(lattice, at % 28 - 14, at / 28 % 28 - 14, at / 28 / 28 - 14) > 0;
    return air / (28.0 * 28 * 28);
}

Test(noise, the_share_of_air_follows_the_threshold) {
    const char *const kinds[] = {"'type': 'perlin'", "'type': 'simplex'", "'type': 'cellular', 'octaves': 1",
                                 "'blend': {'with': {'type': 'simplex', 'size': 8}, 'by': {'size': 16}}"};
    for (int kind = 0; kind < 4; kind++) {
        for (int step = 0; step < 3; step++) {
            const double threshold = 0.2 + 0.33 * step;
            planned cave = must_plan("{%s, 'noise': {%s, 'size': 11, 'cell_size': 3, 'threshold': %g}}", BARE,
                                     kinds[kind], threshold);
            const double share = air_share(cave.home->volumes[0]);
            cr_expect(fabs(share - (1 - threshold)) < 0.035, "%s: %g is air at %g", kinds[kind], share, threshold);
            planned_free(&cave);
        }
    }
}

Test(noise, squashing_an_axis_crowds_the_walls_along_it) {
    planned cave = must_plan("{%s, 'noise': {'size': 40, 'octaves': 1, 'cell_size': 3, 'squash': [1, 1, 3]}}", BARE);
    double walls[2] = {0};
    for (int at = 0; at < 27 * 27 * 27; at++) {
        const int x = at % 27 - 14, y = at / 27 % 27 - 14, z = at / 27 / 27 - 14;
        const bool air = sample_at(cave.home->volumes[0], x, y, z) > 0;
        walls[0] += air != (sample_at(cave.home->volumes[0], x + 1, y, z) > 0);
        walls[1] += air != (sample_at(cave.home->volumes[0], x, y, z + 1) > 0);
    }
    cr_expect(walls[1] > 2.2 * walls[0] && walls[1] < 4 * walls[0], "%g and %g", walls[0], walls[1]);
    planned_free(&cave);
}

typedef struct tiles {
    const gr_lattice *found[2];
    double border;
} tiles;

static grotto_status note_tile(void *context, const gr_region *region) {
    tiles *both = context;
    const gr_lattice *tile = region->volume_count ? region->volumes[0] : NULL;
    if (tile && tile->box.min.z == 0 && (tile->box.min.x == both->border || tile->box.max.x == both->border))
        both->found[tile->box.min.x == both->border] = tile;
    return GROTTO_OK;
}

Test(noise, tiles_of_an_endless_cave_agree_far_out) {
    planned cave = must_plan("{'endless': true, 'automata': false, 'noise': {'cell_size': 4}}");
    const gr_job job = job_of(&cave);
    tiles both = {.border = 144 * 50000};
    cr_assert_eq(
        gr_plan_visit_regions(cave.plan, gr_box_around((gr_vec3){both.border, -30, 72}, 1), &job, note_tile, &both),
        GROTTO_OK);
    cr_assert(both.found[0] && both.found[1]);
    int air = 0, wrong = 0;
    for (int at = 0; at < 3 * 16 * 36; at++) {
        const int64_t x = (int64_t)both.border / 4 + at % 3 - 1, y = -(at / 3 % 16), z = at / 3 / 16;
        air += sample_at(both.found[0], x, y, z) > 0;
        wrong += sample_at(both.found[0], x, y, z) != sample_at(both.found[1], x, y, z);
    }
    cr_expect(air > 100 && !wrong, "%d are air, and %d differ", air, wrong);
    planned_free(&cave);
}

// Rewrites a grid of one row along Z, given from the top layer down as digits that count tens, with F for 100.
static void expect_rewrite(const char *grammar, uint32_t width, const char *before, const char *after) {
    planned cave = must_plan("{'pois': [], 'bounds': {'min': [0, 0, 0], 'max': [8, 8, 8]}, 'grammar': {%s}}", grammar);
    const gr_job job = job_of(&cave);
    const uint32_t count = (uint32_t)strlen(before), height = count / width;
    int8_t values[64];
    char found[65] = {0};
    const gr_grid grid = {.size = {width, height, 1}, .row = width, .layer = width, .count = count, .values = values};
    for (uint32_t at = 0; at < count; at++)
        values[(height - 1 - at / width) * width + at % width] =
            (int8_t)(before[at] == 'F' ? 100 : 10 * (before[at] - '0'));
    cr_assert_eq(gr_rewrite(&cave.spec->values.grammar, 1, (gr_cell_range){.high = {width, height, 1}}, &grid, &job),
                 GROTTO_OK);
    for (uint32_t at = 0; at < count; at++)
        found[at] = "0123456789F"[values[(height - 1 - at / width) * width + at % width] / 10];
    cr_expect_str_eq(found, after, "%s gives %s", grammar, found);
    planned_free(&cave);
}

#define DEEPEN "{'match': 'air / rock', 'write': '* / -30'}"
#define WIDEN "{'match': '=0 >80', 'write': '* =40', 'turn': true"

Test(grammar, worked_cases) {
    // 100 falls to 70 and then to 40, which is air, so the third pass starts on the cell below.
    expect_rewrite("'passes': 3, 'rules': [" DEEPEN "]", 3, "F0FFFFFFF", "F0FF4FF7F");
    expect_rewrite("'passes': 1, 'rules': [" WIDEN "}]", 5, "FF0FF", "F404F");
    // Both match at the second cell, where only the higher is applied.
    expect_rewrite("'passes': 1, 'rules': [" DEEPEN ", " WIDEN ", 'priority': 1}]", 3, "F0FFFF", "404FFF");
    expect_rewrite("'passes': 1, 'stride': [3, 2, 1], 'rules': [{'match': '*', 'write': '+20'}]", 4, "000000009999",
                   "20020000F99F");
}

Test(grammar, the_seed_settles_ties_and_the_range_holds) {
    int first_cells[2] = {0};
    for (int seed = 0; seed < 2; seed++) {
        planned cave =
            must_plan("{'seed': %d, %s, 'grammar': {'cell_size': 3, 'blur': 0, 'passes': 1, 'to': [48, 48, -1], "
                      "'rules': [{'match': 'rock', 'write': 'air'}, {'match': 'rock', 'write': '*'}]}}",
                      seed, BARE);
        cr_expect_float_eq(air_share(cave.home->volumes[0]), 0.25, 0.01);
        for (int x = 0; x < 24; x++) {
            first_cells[seed] |= (sample_at(cave.home->volumes[0], x - 12, 0, -1) > 0) << x;
            cr_expect_lt(sample_at(cave.home->volumes[0], x - 12, 0, 0), 0);
        }
        planned_free(&cave);
    }
    cr_expect_neq(first_cells[0], first_cells[1]);
}

Test(grammar, starts_from_the_noise) {
    planned cave =
        must_plan("{%s, 'noise': {'size': 11, 'cell_size': 3}, 'grammar': {'cell_size': 3, 'blur': 0, 'passes': "
                  "1, 'rules': [{'match': 'air', 'write': 'rock'}, {'match': 'rock', 'write': 'air'}]}}",
                  BARE);
    cr_expect_eq(cave.home->volume_count, 1);
    cr_expect_float_eq(air_share(cave.home->volumes[0]), 0.7, 0.04);
    planned_free(&cave);
}

#define GATED "'pois': [{'name': 'a'}, {'name': 'b'}], 'links': [{'from': 'a', 'to': 'b', 'gate': true}]"
#define RULES "'rules': [{'match': 'air rock', 'write': '* air', 'turn': true}]"

Test(volumes, what_cannot_be_kept_or_afforded_is_refused) {
    const char *const cases[][3] = {
        {GATED ", 'noise': true", "/links/0/gate", "ways round"},
        {GATED ", 'grammar': {" RULES "}", "/links/0/gate", "ways round"},
        {"'endless': true, 'noise': true, 'pockets': 'connect'", "/pockets", "endless"},
        {"'noise': {'cell_size': 0.125}", "/noise/cell_size", "64000000"},
        {"'grammar': {'passes': 256, 'cell_size': 1, " RULES "}", "/grammar", "2000000000"},
        {"'grammar': {'from': [0, 500, 0], " RULES "}", "/grammar", "outside the bounds"},
    };
    for (size_t at = 0; at < sizeof cases / sizeof *cases; at++) {
        planned cave = try_plan("{%s}", cases[at][0]);
        cr_expect(!cave.plan && !strcmp(cave.error.pointer, cases[at][1]) && strstr(cave.error.detail, cases[at][2]),
                  "%s: %s", cases[at][0], cave.error.detail);
        planned_free(&cave);
    }
}
