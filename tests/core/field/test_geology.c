// What the geology and walls keys do to the samples and to the paint.
#include "base/trig.h"
#include "plan/routes/route.h"
#include "support/sampling.h"

// A dome that fills much of chunk (0, 0, 0), with its floor near the chunk's.
#define DOME                                                                                                           \
    "'seed': 4, 'automata': false, 'water': false, 'pois': [{'position': [8, 6, 8], 'radius': 7, 'height': 11}]"

enum {
    POINTS = 512,
    SAMPLES = GR_SIDE * GR_SIDE * GR_SIDE
};

typedef struct painting {
    int16_t positions[POINTS][4];
    float normals[POINTS][3];
    uint8_t colours[POINTS][4];
    gr_weights weights[POINTS];
    gr_surface surfaces[POINTS];
} painting;

static void put(painting *points, int at, gr_vec3 metres, gr_vec3 normal) {
    for (int axis = 0; axis < 3; axis++) {
        points->positions[at][axis] = (int16_t)(gr_axis(metres, axis) * 2 * GR_SUBCELLS);
        points->normals[at][axis] = (float)gr_axis(normal, axis);
    }
}

static void paint(const char *more, grotto_edits edits, painting *points) {
    sampled made = with_field(must_plan("{" DOME ", %s}", more));
    const gr_job job = job_of(&made.cave);
    gr_chunk_field *chunk = NULL;
    grotto_content content = GROTTO_ALL_ROCK;
    gr_volume volume;
    cr_assert_eq(gr_chunk_field_open(made.field, (grotto_chunk_key){0}, edits, &job, &chunk), GROTTO_OK);
    cr_assert_eq(gr_chunk_field_sample(chunk, &content, &volume), GROTTO_OK);
    const gr_vertex_attributes canvas = {POINTS,
                                         (const int16_t(*)[4])points->positions,
                                         (const float(*)[3])points->normals,
                                         points->colours,
                                         points->weights,
                                         points->surfaces};
    cr_assert_eq(gr_chunk_field_paint(chunk, &canvas), GROTTO_OK);
    gr_chunk_field_close(chunk);
    sampled_free(&made);
}

static void scatter(painting *points, gr_vec3 normal) {
    for (int at = 0; at < POINTS; at++)
        put(points, at, (gr_vec3){at * 37 % 128 / 8.0, at / 32.0, at * 59 % 127 / 8.0}, normal);
}

// Of the points that are more than a wobble away from a contact.
static int count_misplaced(int gold_affinity, int affinity, int fold) {
    static painting points;
    char geology[400];
    snprintf(
        geology, sizeof geology,
        "'geology': {'dip': 30, 'dip_direction': 90, 'fold': %d, 'fold_length': 20, 'datum': 5, 'strata': ["
        "{'material': 'shale', 'thickness': 2, 'affinity': %d}, {'material': 'gold', 'thickness': 5, 'affinity': %d},"
        "{'material': 'ice', 'thickness': 3, 'affinity': %d}]}",
        fold, affinity, gold_affinity, affinity);
    scatter(&points, (gr_vec3){1, 0, 0});
    paint(geology, (grotto_edits){0}, &points);
    const uint8_t materials[] = {GR_SHALE, GR_GOLD, GR_ICE};
    int misplaced = 0;
    for (int at = 0; at < POINTS; at++) {
        const double y = points.positions[at][1] / 512.0, z = points.positions[at][2] / 512.0;
        const double depth = fmod(100 + (5 - y) * gr_cos(30) - z * gr_sin(30), 10);
        const double clearance = gr_min(gr_min(depth, 10 - depth), gr_min(fabs(depth - 2), fabs(depth - 7)));
        misplaced += clearance > 0.25 && points.surfaces[at].stratum != (depth > 2) + (depth > 7);
        cr_assert_eq(points.surfaces[at].material, materials[points.surfaces[at].stratum]);
    }
    return misplaced;
}

Test(geology, strata_lie_in_order_at_their_dip_until_they_mix_or_fold) {
    cr_expect_eq(count_misplaced(0, 0, 0), 0);
    cr_expect_eq(count_misplaced(1, 0, 0), 0);
    const int mixed = count_misplaced(1, 1, 0);
    cr_expect(mixed > 10 && mixed < POINTS / 4, "%d", mixed);
    cr_expect_gt(count_misplaced(0, 0, 3), POINTS / 4);
}

Test(geology, each_coat_comes_with_its_key_and_sediment_only_on_floors) {
    static painting points;
    const struct {
        const char *geology;
        double upwards;
        bool sediment, mineral, oxide;
    } cases[] = {
        {"'geology': {'sand': 0, 'stains': 0, 'veins': {'amount': 0}}", 1, false, false, false},
        {"'geology': {'sand': 1, 'stains': 0, 'veins': {'amount': 0}}", 1, true, false, false},
        {"'geology': {'sand': 2, 'stains': 0, 'veins': {'amount': 0}}", -1, false, false, false},
        {"'geology': {'sand': 0, 'stains': 0, 'veins': {'amount': 1, 'spacing': 4}}", 1, false, true, false},
        {"'geology': {'sand': 0, 'stains': 2, 'veins': {'amount': 0}}", 1, false, true, true},
    };
    for (size_t row = 0; row < sizeof cases / sizeof *cases; row++) {
        scatter(&points, (gr_vec3){0, cases[row].upwards, 0});
        paint(cases[row].geology, (grotto_edits){0}, &points);
        bool sediment = false, mineral = false, oxide = false;
        for (const gr_weights *at = points.weights; at < points.weights + POINTS; at++) {
            cr_assert_eq(at->bedrock + at->sediment + at->mineral + at->oxide, 255);
            sediment |= at->sediment > 0;
            mineral |= at->mineral > 0;
            oxide |= at->oxide > 0;
        }
        cr_expect(sediment == cases[row].sediment && mineral == cases[row].mineral && oxide == cases[row].oxide,
                  "row %zu", row);
    }
}

Test(geology, corners_are_occluded_whether_natural_or_made) {
    static painting open, flat, filled;
    sampled made = with_field(must_plan("{" DOME "}"));
    const double floor = made.cave.home->chambers[0].floor;
    sampled_free(&made);
    put(&open, 0, (gr_vec3){8, floor, 8}, (gr_vec3){0, 1, 0});
    put(&open, 1, (gr_vec3){14.5, floor, 8}, (gr_vec3){0, 1, 0});
    flat = filled = open;
    grotto_edit block = {GROTTO_FILL, GROTTO_BOX, .center = {6, floor, 8}, .size = {4, 6, 6}};
    paint("'walls': {'roughness': 0}", (grotto_edits){0}, &open);
    paint("'walls': {'roughness': 0}", (grotto_edits){&block, 1}, &filled);
    paint("'walls': {'roughness': 0}, 'geology': {'occlusion': 0}", (grotto_edits){0}, &flat);
    cr_expect_gt(open.surfaces[0].openness, 220);
    cr_expect_lt(open.surfaces[1].openness, 160);
    cr_expect_lt(filled.surfaces[0].openness, 160);
    cr_expect_lt(filled.colours[0][0], open.colours[0][0]);
    cr_expect_arr_eq(filled.colours[1], open.colours[1], 4, "far from the edit");
    cr_expect_gt(flat.colours[1][0], 1.4 * open.colours[1][0]);
}

// With `plain`, the same plan with its detail left out.
static void sample_dome(const char *more, bool plain, chunk_samples *samples) {
    sampled made = with_field(must_plan("{" DOME ", %s}", more));
    if (plain)
        made.field->rock.swell_share = made.field->rock.fine_share = 0;
    cr_assert(sample_chunk(&made, (grotto_chunk_key){0}, (grotto_edits){0}, samples));
    sampled_free(&made);
}

static double count_air(const chunk_samples *samples, int y) {
    int air = 0;
    for (int at = 0; at < GR_CELLS * GR_CELLS; at++)
        air += samples->values[gr_sample_index(at % GR_CELLS, y, at / GR_CELLS)] > 0;
    return air;
}

Test(geology, hard_strata_stand_out_and_soft_ones_are_worn_back) {
    static chunk_samples ledged, plain;
    const char *spec =
        "'walls': {'scallops': 0, 'blocks': 0, 'warp': 0}, 'geology': {'dip': 0, 'fold': 0, 'datum': 6, 'strata': "
        "[{'material': 'dolomite', 'hardness': 1}, {'material': 'dolomite', 'hardness': 0}]}";
    sample_dome(spec, false, &ledged);
    sample_dome(spec, true, &plain);
    cr_expect_lt(count_air(&ledged, 10), 0.95 * count_air(&plain, 10));
    cr_expect_gt(count_air(&ledged, 14), 1.05 * count_air(&plain, 14));
}

Test(geology, fractures_and_horizons_steer_the_karst_and_open_fissures) {
    static chunk_samples shut, open;
    planned cave = must_plan(
        "{" DOME
        ", 'geology': {'fractures': [{'bearing': 10}, {'bearing': 77}], 'horizons': {'spacing': 6, 'height': -2}}}");
    const gr_structure rock = gr_structure_of(gr_plan_resolved(cave.plan));
    cr_expect(rock.fractures[0] == 10 && rock.fractures[1] == 77 && rock.horizon_spacing == 6 &&
              rock.horizon_height == -2);
    planned_free(&cave);
    sample_dome("'geology': {'fractures': [{'depth': 0}, {'depth': 0}]}", false, &shut);
    sample_dome("'geology': {'fractures': [{'depth': 1, 'spacing': 4}, {'depth': 0}]}", false, &open);
    int cut = 0;
    for (int at = 0; at < SAMPLES; at++) {
        cr_assert_geq(open.values[at], shut.values[at] - 1e-4F);
        cut += open.values[at] > 0 && shut.values[at] <= 0;
    }
    cr_expect_gt(cut, 50);
}

Test(walls, detail_keeps_within_the_relief_and_off_the_floor) {
    static chunk_samples rough, plain;
    static const char *const rocks[] = {"limestone", "sandstone", "basalt", "ice", "crystal"};
    for (int rock = 0; rock < GR_ROCK_KINDS; rock++) {
        char spec[300];
        snprintf(
            spec, sizeof spec,
            "'walls': {'roughness': 0.5, 'scallops': 2, 'ledges': 2, 'blocks': 2, 'warp': 2, 'lumps': 2, 'curl': 2}, "
            "'geology': {'rock': '%s', 'sand': 0}",
            rocks[rock]);
        sample_dome(spec, false, &rough);
        sample_dome(spec, true, &plain);
        const float relief = 0.5F * 1.3F / 0.5F; // in cells
        float most = 0;
        for (int at = 0; at < SAMPLES; at++)
            most = fmaxf(most, fabsf(rough.values[at] - plain.values[at]));
        cr_expect(most > relief / 2 && most <= relief + 1e-3F, "%s: %f", rocks[rock], (double)most);
        int bumps = 0;
        for (int at = 0; at < 14 * 14 * 10; at++) {
            const int x = 9 + at % 14, z = 9 + at / 14 % 14, y = at / 196 - GR_HALO;
            bumps += rough.values[gr_sample_index(x, y, z)] != rough.values[gr_sample_index(16, y, 16)] &&
                     fabsf(rough.values[gr_sample_index(16, y, 16)]) < 1;
        }
        cr_expect_eq(bumps, 0, "%s", rocks[rock]);
    }
}

// The mean squared Laplacian at the wall.
static double jaggedness(const char *walls) {
    static chunk_samples samples;
    sample_dome(walls, false, &samples);
    const int plane = GR_SIDE * GR_SIDE;
    double sum = 0, count = 0;
    for (const float *at = samples.values + plane; at < samples.values + SAMPLES - plane; at++) {
        const double bend = at[-1] + at[1] + at[-GR_SIDE] + at[GR_SIDE] + at[-plane] + at[plane] - 6 * *at;
        sum += fabsf(*at) < 0.5F ? bend * bend : 0;
        count += fabsf(*at) < 0.5F;
    }
    return sum / count;
}

Test(walls, each_noise_roughens_and_smoothing_smooths) {
#define BARE "'geology': {'veins': {'amount': 0}}, 'walls': {'ledges': 0, 'blocks': 0, "
    const double none = jaggedness(BARE "'scallops': 0}"), lumps = jaggedness(BARE "'scallops': 0, 'lumps': 2}");
    cr_expect_gt(jaggedness(BARE "'scallops': 2}"), 1.3 * none);
    cr_expect_gt(lumps, 1.3 * none);
    cr_expect_gt(jaggedness(BARE "'scallops': 0, 'lumps': 2, 'curl': 2}"), 1.1 * lumps);
    cr_expect_lt(jaggedness("'walls': {'smoothing': 1}"), 0.6 * jaggedness("'walls': {}"));
}

Test(walls, without_roughness_the_rock_changes_no_sample) {
    static chunk_samples usual, other;
    sample_dome("'walls': {'roughness': 0}", false, &usual);
    sample_dome("'walls': {'roughness': 0, 'lumps': 2, 'curl': 1}, 'geology': {'rock': 'crystal', 'sand': 2, "
                "'fractures': [{'depth': 1}]}",
                false, &other);
    cr_expect_arr_eq(usual.values, other.values, sizeof usual.values);
}
