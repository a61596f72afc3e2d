// The sizes and shapes of what the field makes, measured on its samples.
#include "support/sampling.h"

static chunk_samples samples;

// Across a passage that runs along X through the middle of chunk (0, 0, 0), with samples an eighth of a metre apart.
static double width_at(sampled *made, double height) {
    int air = 0;
    for (int32_t z = -2; z < 2; z++) {
        const grotto_chunk_key key = {0, 0, (int32_t)floor(height / 4), z};
        const int row = (int)(height * 8) - key.y * GR_CELLS;
        const bool mixed = sample_chunk(made, key, (grotto_edits){0}, &samples);
        for (int at = 0; mixed && at < GR_CELLS; at++)
            air += samples.values[gr_sample_index(0, row, at)] > 0;
    }
    return air / 8.0;
}

static sampled passage_with(const char *profile) {
    return with_field(
        must_plan("{'voxel_size': 0.125, 'automata': false, 'walls': {'roughness': 0}, 'pois': [{'name': 'a', "
                  "'position': [-30, 0, 0], 'radius': 2}, {'name': 'b', 'position': [30, 0, 0], 'radius': 2}], "
                  "'links': [{'from': 'a', 'to': 'b', 'route': 'straight', 'traverse': 'any', 'radius': 2, "
                  "'profile': %s}]}",
                  profile));
}

Test(spaces, each_profile_has_its_cross_section) {
    const struct {
        const char *profile;
        double widths[4]; // 2 m and 1 m below the centre, and as far above it
    } cases[] = {
        {"'phreatic'", {0, 3.65, 3.65, 0}},
        {"'vadose'", {2.75, 2.8, 2.3, 1.75}},
        {"'keyhole'", {2.15, 2.25, 5.2, 4.05}},
        {"'blocky'", {0, 4.4, 2.9, 0}},
        {"{'left': [[-1.5, -1.5], [-1, -0.5], [-0.5, 0.5], [0, 1.5]], 'right': [[1.5, -1.5], [1, -0.5], [0.5, 0.5], "
         "[0, 1.5]]}",
         {5, 4, 2, 1}},
    };
    for (size_t at = 0; at < sizeof cases / sizeof *cases; at++) {
        sampled made = passage_with(cases[at].profile);
        for (int level = 0; level < 4; level++) {
            const double width = width_at(&made, level < 2 ? level - 2 : level - 1);
            cr_expect_float_eq(width, cases[at].widths[level], 0.25, "%s, level %d: %f", cases[at].profile, level,
                               width);
        }
        sampled_free(&made);
    }
}

Test(spaces, a_corridor_is_open_over_an_exact_floor_however_rough_the_walls) {
    sampled made = with_field(must_plan("{'seed': 4, 'pois': 3, 'walls': {'roughness': 2}}"));
    const gr_clearances *clearances = &made.field->clearances;
    const gr_passage *passage = &made.cave.home->passages[0];
    for (const gr_station *at = passage->stations; at < passage->stations + passage->station_count; at += 2) {
        const gr_vec3 foot = {at->centre.x, floor_of(at), at->centre.z};
        const grotto_chunk_key key = chunk_at(&made, foot, 0);
        const int x = (int)floor(2 * foot.x + 0.5) - GR_CELLS * key.x,
                  z = (int)floor(2 * foot.z + 0.5) - GR_CELLS * key.z;
        const int y = (int)floor(2 * foot.y) - GR_CELLS * key.y;
        cr_assert(sample_chunk(&made, key, (grotto_edits){0}, &samples));
        const float below = samples.values[gr_sample_index(x, y, z)],
                    above = samples.values[gr_sample_index(x, y + 1, z)];
        cr_assert_float_eq(above - below, 1, 1e-3);
        cr_assert_float_eq(floor(2 * foot.y) - below, 2 * foot.y,
                           0.71 * clearances->grade); // the column is a little aside
        for (int up = y + 2; up < GR_CELLS && up <= y + 4; up++)
            cr_assert_gt(samples.values[gr_sample_index(x, up, z)], 0);
    }
    sampled_free(&made);
}

// The agent is too tall to fall into any of the pockets, so none is silted up.
static int air_samples(const char *pockets) {
    sampled made = with_field(must_plan(
        "{'pois': [], 'voxel_size': 1, 'bounds': {'min': [0, 0, 0], 'max': [32, 32, 32]}, 'pockets': '%s', "
        "'automata': {'where': 'everywhere', 'cell_size': 1, 'blur': 0, 'fill': 0.56, "
        "'rules': [{'rule': 'B14-26/S13-26', 'steps': 3}]}, 'walls': {'roughness': 0}, 'agent': {'height': 8}}",
        pockets));
    cr_assert(sample_chunk(&made, (grotto_chunk_key){0}, (grotto_edits){0}, &samples));
    int air = 0;
    for (int at = 0; at < GR_SIDE * GR_SIDE * GR_SIDE; at++)
        air += samples.values[at] > 0;
    sampled_free(&made);
    return air;
}

Test(spaces, pockets_are_filled_kept_or_connected) {
    const int filled = air_samples("fill"), kept = air_samples("keep"), connected = air_samples("connect");
    cr_assert(filled > 0 && filled < kept && kept < connected, "%d %d %d", filled, kept, connected);
}
