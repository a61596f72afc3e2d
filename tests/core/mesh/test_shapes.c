// What the extractors make of shapes whose surface is known.
#include "fields.h"

static const gr_extractor EXTRACTORS[] = {GR_MC33, GR_DUAL_CONTOURING, GR_SURFACE_NETS};
static const gr_vec3 CENTRE = {0.22, 0.14, -0.26}, HALF_SIZE = {10.3, 6.4, 8.7};
static const double RADIUS = 11.3;

static double ball(const test_field *field, gr_vec3 at) {
    (void)field;
    return RADIUS - gr_distance(at, CENTRE);
}

static double box(const test_field *field, gr_vec3 at) {
    (void)field;
    const gr_vec3 from = gr_sub(at, CENTRE);
    return gr_min(gr_min(HALF_SIZE.x - fabs(from.x), HALF_SIZE.y - fabs(from.y)), HALF_SIZE.z - fabs(from.z));
}

static gr_vec3 ramp_normal(uint64_t seed) {
    return gr_normalize((gr_vec3){gr_random_between(seed, 0, -0.5, 0.5), 1, gr_random_between(seed, 1, -0.5, 0.5)});
}

static double ramp(const test_field *field, gr_vec3 at) {
    return gr_dot(gr_sub(at, CENTRE), ramp_normal(field->seed));
}

static gr_vec3 place_of(const soup *all, size_t corner) {
    return gr_scale(soup_point(all, corner), 1.0 / GR_SUBCELLS);
}

static gr_vec3 normal_of(const soup *all, size_t corner) {
    const float *normal = all->corners[corner].normal;
    return (gr_vec3){normal[0], normal[1], normal[2]};
}

static double farthest_from_wall(const test_field *field, const soup *all) {
    double farthest = 0;
    for (size_t i = 0; i < all->count; i++)
        farthest = gr_max(farthest, fabs(field->value(field, place_of(all, i))));
    return farthest;
}

Test(shapes, a_ball_is_round_and_smooth) {
    const test_field field = {.value = ball};
    for (size_t i = 0; i < 3; i++) {
        soup all = mesh_round_origin(&field, EXTRACTORS[i], 1);
        const topology found = soup_topology(&all);
        cr_assert(!topology_fault(found) && found.air_bodies == 1 && found.floating_rocks == 0);
        cr_assert(found.creased_corners == 0 && found.backward_share == 0);
        cr_assert_float_eq(found.air_volume / (4 * M_PI / 3 * RADIUS * RADIUS * RADIUS), 1, 0.012);
        cr_assert_lt(farthest_from_wall(&field, &all), 0.04);
        double worst = 1;
        for (size_t corner = 0; corner < all.count; corner++)
            worst =
                gr_min(worst, gr_dot(normal_of(&all, corner), gr_normalize(gr_sub(CENTRE, place_of(&all, corner)))));
        cr_assert_gt(worst, 0.998);
        soup_free(&all);
    }
}

Test(shapes, dual_contouring_keeps_a_box_sharp) {
    const test_field field = {.value = box};
    soup all = mesh_round_origin(&field, GR_DUAL_CONTOURING, 1);
    const topology found = soup_topology(&all);
    cr_assert_null(topology_fault(found));
    cr_assert_float_eq(found.air_volume / (8 * HALF_SIZE.x * HALF_SIZE.y * HALF_SIZE.z), 1, 0.001);
    cr_assert_lt(farthest_from_wall(&field, &all), 1.0 / GR_SUBCELLS);
    int corners_met = 0;
    for (size_t i = 0; i < all.count; i++) {
        cr_assert_gt(gr_dot(normal_of(&all, i), gr_normalize(soup_area(&all, i - i % 3))), 0.9999);
        const gr_vec3 from = gr_sub(place_of(&all, i), CENTRE);
        if (gr_distance((gr_vec3){fabs(from.x), fabs(from.y), fabs(from.z)}, HALF_SIZE) < 0.01)
            corners_met |= 1 << ((from.x > 0) + 2 * (from.y > 0) + 4 * (from.z > 0));
    }
    cr_assert_eq(corners_met, 0xFF);
    soup_free(&all);
}

Test(shapes, a_walking_floor_is_planar_at_any_smoothness) {
    for (size_t i = 0; i < 6; i++) {
        const test_field field = {.value = ramp, .seed = i, .all_floor = i >= 3};
        soup all = mesh_round_origin(&field, EXTRACTORS[i % 3], field.all_floor ? 0 : 1);
        cr_assert_gt(all.count, 20000);
        cr_assert_lt(farthest_from_wall(&field, &all), 1.5 / GR_SUBCELLS);
        soup_free(&all);
    }
}

Test(shapes, no_smoothness_gives_flat_shaded_facets) {
    const test_field field = {.value = ball};
    for (size_t i = 0; i < 3; i++) {
        soup all = mesh_round_origin(&field, EXTRACTORS[i], 0);
        cr_assert_gt(farthest_from_wall(&field, &all), 0.25);
        for (size_t corner = 0; corner < all.count; corner++) {
            const int64_t *at = all.corners[corner].position;
            cr_assert_gt(gr_dot(normal_of(&all, corner), gr_normalize(soup_area(&all, corner - corner % 3))), 0.999);
            cr_assert(EXTRACTORS[i] != GR_MC33 ||
                      llabs(at[0] % GR_SUBCELLS + at[1] % GR_SUBCELLS + at[2] % GR_SUBCELLS) == GR_SUBCELLS / 2);
        }
        soup_free(&all);
    }
}

// A maze of threads one sample thick, each sample joined to the one before it on some axis, down to a corner. The
// threads are as faint as can be, so that the interpolant barely holds them together.
static bool on_thread(uint64_t seed, gr_vec3 at) {
    const int64_t place[3] = {lround(at.x) + 6, lround(at.y) + 6, lround(at.z) + 6};
    int odd = 0, along = 0;
    for (int axis = 0; axis < 3; axis++) {
        if (place[axis] < 0 || place[axis] > 12)
            return false;
        odd += place[axis] % 2 != 0;
        along = place[axis] % 2 ? axis : along;
    }
    const int64_t node[3] = {(place[0] + 1) / 2, (place[1] + 1) / 2, (place[2] + 1) / 2};
    int parent = (int)(gr_hash_cell(seed, node[0], node[1], node[2]) % 3);
    while (odd == 1 && node[parent] == 0)
        parent = (parent + 1) % 3;
    return odd == 0 || (odd == 1 && along == parent);
}

static double air_threads(const test_field *field, gr_vec3 at) {
    return on_thread(field->seed, at) ? 1e-20 : -2;
}

static double rock_threads(const test_field *field, gr_vec3 at) {
    return on_thread(field->seed, at) ? 0 : gr_min(2, 20 - gr_length(at));
}

Test(shapes, samples_that_share_an_edge_stay_one_body) {
    for (size_t i = 0; i < 3; i++) {
        const topology air = measure_field(&(test_field){.value = air_threads, .seed = i}, EXTRACTORS[i], 1);
        cr_assert(!topology_fault(air) && air.air_bodies == 1 && air.floating_rocks == 0);
        const topology rock = measure_field(&(test_field){.value = rock_threads, .seed = i}, EXTRACTORS[i], 1);
        cr_assert(!topology_fault(rock) && rock.air_bodies == 1 && rock.floating_rocks == 1);
    }
}
