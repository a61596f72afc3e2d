#include "base/hash.h"
#include "fixture.h"

TestSuite(listing, .fini = free_cave);

static const grotto_edits no_edits = {0};

static gr_box box_of(grotto_chunk_key key) {
    return gr_chunks_box(grotto_cave_describe(cave).voxel_size, key, key);
}

Test(listing, every_chunk_with_geometry_is_listed_at_every_level) {
    plan_cave("{\"seed\": 4, \"pois\": 4}");
    const grotto_cave_info info = grotto_cave_describe(cave);
    grotto_edit shaft = {GROTTO_DIG, GROTTO_CAPSULE, .radius = 2};
    memcpy(shaft.from, info.bounds.min, sizeof shaft.from);
    memcpy(shaft.to, info.bounds.max, sizeof shaft.to);
    const grotto_edits edits = {&shaft, 1};
    for (int32_t lod = 0; lod <= GROTTO_MAX_LOD; lod++) {
        grotto_chunk_list list = list_chunks((grotto_selection){.lod = lod}, edits);
        cr_assert_gt(list.count, 0);
        int32_t low[3], high[3];
        for (int axis = 0; axis < 3; axis++) {
            low[axis] = (int32_t)floor(info.bounds.min[axis] / info.chunk_size / (1 << lod)) - 1;
            high[axis] = (int32_t)floor(info.bounds.max[axis] / info.chunk_size / (1 << lod)) + 1;
        }
        for (grotto_chunk_key key = {.lod = lod, .x = low[0]}; key.x <= high[0]; key.x++)
            for (key.y = low[1]; key.y <= high[1]; key.y++)
                for (key.z = low[2]; key.z <= high[2]; key.z++)
                    cr_assert(is_listed(list, key) || content_of(key, edits) != GROTTO_GEOMETRY, "%d/%d/%d/%d", lod,
                              key.x, key.y, key.z);
        grotto_chunk_list_free(&list);
    }
}

static size_t count_in_box(grotto_box box) {
    grotto_chunk_list list = list_chunks((grotto_selection){GROTTO_IN_BOX, .box = box}, no_edits);
    const size_t count = list.count;
    grotto_chunk_list_free(&list);
    return count;
}

Test(listing, a_box_is_half_open_and_clipped_to_the_bounds) {
    plan_cave(
        SHAPES("\"voxel_size\": 0.3, \"bounds\": {\"min\": [24, -5, -5], \"max\": [34, 5, 5]},", BALL(28.8, 0, 0, 3)));
    cr_expect_eq(count_in_box((grotto_box){{28.8, 0, 0}, {38.4, 9.6, 9.6}}), 1);
    cr_expect_eq(count_in_box((grotto_box){{19.2, 0, 0}, {28.8, 9.6, 9.6}}), 1);
    cr_expect_eq(count_in_box((grotto_box){{19.2, 0, 0}, {28.81, 9.6, 9.6}}), 2);
    cr_expect_eq(count_in_box((grotto_box){{28.8, 0, 0}, {28.8, 0, 0}}), 1, "a point is in one chunk");
    cr_expect_eq(count_in_box((grotto_box){{-1e300, -INFINITY, -1e9}, {1e300, INFINITY, 1e9}}), 8);
    cr_expect_eq(count_in_box((grotto_box){{35, 0, 0}, {36, 1, 1}}), 0);
}

Test(listing, a_sphere_takes_the_chunks_that_it_touches_nearest_first) {
    plan_cave("{\"seed\": 4, \"pois\": 4}");
    const grotto_selection sphere = sphere_at(grotto_cave_poi(cave, 1).position, 37);
    const gr_vec3 centre = gr_vec3_of(sphere.center);
    grotto_chunk_list all = list_chunks(whole_cave, no_edits), near = list_chunks(sphere, no_edits);
    size_t touching = 0;
    for (size_t i = 0; i < all.count; i++) {
        const bool touches = gr_distance(gr_box_nearest(box_of(all.keys[i]), centre), centre) < sphere.radius;
        cr_assert_eq(is_listed(near, all.keys[i]), touches);
        touching += touches;
    }
    cr_assert(touching == near.count && touching > 8 && touching < all.count);
    double last = 0;
    for (size_t i = 0; i < near.count; i++) {
        const double distance = gr_distance(gr_mix(box_of(near.keys[i]).min, box_of(near.keys[i]).max, 0.5), centre);
        cr_assert_geq(distance, last);
        last = distance;
    }
    grotto_chunk_list_free(&all);
    grotto_chunk_list_free(&near);
}

// An endless cave may have wall anywhere, so its list shows the whole tiling.
Test(listing, levels_by_distance_tile_space_with_neighbours_one_level_apart) {
    plan_cave("{\"endless\": true}");
    for (uint64_t seed = 0; seed < 4; seed++) {
        const double centre[3] = {gr_random_between(seed, 0, -1e4, 1e4), -30, gr_random_between(seed, 1, -1e4, 1e4)};
        grotto_selection rings = sphere_at(centre, 900);
        rings.lod_distance = (double[]){0.5, 16, 33, 50}[seed];
        grotto_chunk_list list = list_chunks(rings, no_edits);
        cr_assert(list.keys[0].lod == 0 && list.keys[list.count - 1].lod == GROTTO_MAX_LOD);
        gr_box *boxes = calloc(list.count, sizeof *boxes);
        size_t faults = 0;
        for (size_t i = 0; i < list.count; i++) {
            boxes[i] = box_of(list.keys[i]);
            for (size_t j = 0; j < i; j++)
                faults += abs(list.keys[i].lod - list.keys[j].lod) > 1 && gr_boxes_overlap(boxes[i], boxes[j]);
        }
        for (uint64_t probe = 0; probe < 500; probe++) {
            const double reach = 600 * pow(gr_random(seed, probe), 3);
            const gr_vec3 point = {centre[0] + gr_random_between(probe, 0, -reach, reach),
                                   gr_random_between(probe, 1, -50, -14),
                                   centre[2] + gr_random_between(probe, 2, -reach, reach)};
            size_t holders = 0;
            for (size_t i = 0; i < list.count; i++)
                if (gr_box_contains(boxes[i], point))
                    holders += 1 + (size_t)(list.keys[i].lod > 0 &&
                                            gr_distance(point, gr_vec3_of(centre)) < rings.lod_distance);
            faults += holders != 1;
        }
        cr_assert_eq(faults, 0);
        free(boxes);
        grotto_chunk_list_free(&list);
    }
}

static grotto_status try_list(grotto_selection selection, size_t limit) {
    grotto_chunk_list list;
    const grotto_status status = grotto_cave_list_chunks(cave, &selection, no_edits, limit, &list, &error);
    cr_assert(status == GROTTO_OK || (!list.keys && !list.count));
    grotto_chunk_list_free(&list);
    return status;
}

Test(listing, the_limit_is_exact_and_stops_a_vast_selection) {
    plan_cave(SHAPES("", BALL(0, 0, 0, 3)));
    cr_assert_eq(try_list(whole_cave, 8), GROTTO_OK);
    assert_refused(try_list(whole_cave, 7), GROTTO_OVER_LIMIT, "limit of 7 chunks");
    plan_cave("{\"endless\": true}");
    const grotto_selection everything = {GROTTO_IN_BOX, .box = {{-1e30, -1e30, -1e30}, {1e30, 1e30, 1e30}}};
    assert_refused(try_list(everything, 1000), GROTTO_OVER_LIMIT, "1000");
    assert_refused(try_list(sphere_at((double[3]){0}, 1e300), 1000), GROTTO_OVER_LIMIT, "1000");
    // Its box holds the whole world, and it holds none.
    cr_assert_eq(try_list(sphere_at((double[3]){1e8, 1e8, 1e8}, 1.2e8), 1000), GROTTO_OK);
}

Test(listing, a_bad_selection_is_told_what_is_wrong) {
    plan_cave("{\"endless\": true}");
    const struct {
        grotto_selection selection;
        const char *words;
    } cases[] = {
        {{.extent = GROTTO_WHOLE_CAVE}, "endless"},
        {{GROTTO_IN_BOX, .box = {{0, 1, 0}, {1, 0, 1}}}, "min"},
        {{GROTTO_IN_BOX, .box = {{0, 0, NAN}, {1, 1, 1}}}, "min"},
        {{GROTTO_IN_BOX, .lod = 5}, "from 0 to 4"},
        {{GROTTO_IN_BOX, .lod_distance = 10}, "needs a sphere"},
        {{GROTTO_IN_SPHERE, .radius = -1}, "radius"},
        {{GROTTO_IN_SPHERE, .center = {INFINITY}}, "center"},
        {{GROTTO_IN_SPHERE, .lod_distance = NAN}, "lod_distance"},
        {{.extent = (grotto_extent)3}, "extent"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        assert_refused(try_list(cases[i].selection, 1000), GROTTO_INVALID, cases[i].words);
}
