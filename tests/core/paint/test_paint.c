// What the geology keys do to colours, weights and surfaces.
#include "base/trig.h"
#include "paint/paint.h"
#include "support/dome.h"
#include "support/sampling.h"

enum {
    POINTS = 512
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
    const gr_vertex_attributes attributes = {POINTS,
                                             (const int16_t(*)[4])points->positions,
                                             (const float(*)[3])points->normals,
                                             points->colours,
                                             points->weights,
                                             points->surfaces,
                                             NULL};
    cr_assert_eq(gr_paint_vertices(chunk, &attributes), GROTTO_OK);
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
        "'geology': {'dip': 30, 'dip_direction': 90, 'fold': %d, 'fold_length': 20, 'datum': 5, "
        "'veins': {'amount': 0}, 'strata': ["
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

Test(paint, strata_lie_in_order_at_their_dip_until_they_mix_or_fold) {
    cr_expect_eq(count_misplaced(0, 0, 0), 0);
    cr_expect_eq(count_misplaced(1, 0, 0), 0);
    const int mixed = count_misplaced(1, 1, 0);
    cr_expect(mixed > 10 && mixed < POINTS / 4, "%d", mixed);
    cr_expect_gt(count_misplaced(0, 0, 3), POINTS / 4);
}

Test(paint, each_coat_comes_with_its_key_and_sediment_only_on_floors) {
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

Test(paint, corners_are_occluded_whether_natural_or_made) {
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
