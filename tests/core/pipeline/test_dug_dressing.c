// What digging does to props and pools.
#include "base/trig.h"
#include "digging.h"
#include "pipeline/cave.h"

TestSuite(dug_dressing, .fini = stop_digging);

typedef struct props {
    grotto_prop items[2000];
    size_t count;
} props;

static props before, after;

static void list_props(int32_t lod, props *all) {
    grotto_chunk_list chunks =
        list_chunks((grotto_selection){GROTTO_WHOLE_CAVE, .lod = lod}, grotto_log_edits(edit_log));
    all->count = 0;
    for (size_t at = 0; at < chunks.count; at++) {
        grotto_chunk_def def = {chunks.keys[at], .output = {GROTTO_GLB, .layers = GROTTO_LAYER_PROPS}};
        grotto_arrays *arrays = NULL;
        assert_ok(grotto_log_find(edit_log, def.key, GROTTO_LAYER_PROPS, &def.edits, &error));
        assert_ok(grotto_arrays_build(cave, &def, worker, &arrays, &error));
        cr_assert_leq(all->count + arrays->prop_count, sizeof all->items / sizeof *all->items);
        for (size_t prop = 0; prop < arrays->prop_count; prop++)
            all->items[all->count++] = arrays->props[prop];
        grotto_arrays_free(arrays);
        grotto_edits_free(&def.edits);
    }
    grotto_chunk_list_free(&chunks);
}

static bool has(const props *all, uint64_t id) {
    for (size_t at = 0; at < all->count; at++)
        if (all->items[at].id == id)
            return true;
    return false;
}

static grotto_prop longest(const props *all, const char *kind) {
    grotto_prop found = {0};
    for (size_t at = 0; at < all->count; at++)
        if (!strcmp(all->items[at].kind, kind) && all->items[at].scale[1] > found.scale[1])
            found = all->items[at];
    cr_assert(found.kind, "there is no %s", kind);
    return found;
}

// The report must list just the props that go.
static void take_and_compare(grotto_edit *edits, size_t count) {
    list_props(0, &before);
    take_all(edits, count);
    list_props(0, &after);
    cr_assert_eq(before.count - after.count, report->removed_prop_count);
    for (size_t at = 0; at < report->removed_prop_count; at++)
        cr_assert(has(&before, report->removed_props[at]) && !has(&after, report->removed_props[at]));
}

static void ask_hall(int generator) {
    ask_cave("{'generator': %d, 'seed': 3, 'pois': [{'position': [7, -4, 7], 'radius': 12, 'height': 11}],"
             "'dressing': {'speleothems': 3}}",
             generator);
}

static grotto_edit dig_under(const grotto_prop *prop, double share, double radius) {
    return ball(GROTTO_DIG, gr_sub(gr_vec3_of(prop->position), (gr_vec3){0, share * prop->scale[1], 0}), radius);
}

Test(dug_dressing, a_stalactite_outlasts_a_nick_at_its_tip_and_not_a_cut_through_it) {
    for (int generator = 1; generator <= 2; generator++) {
        ask_hall(generator);
        list_props(0, &before);
        const grotto_prop spike = longest(&before, "stalactite");
        grotto_edit nick = dig_under(&spike, 1, 0.5), cut = dig_under(&spike, 0.6, 0.5);
        take_and_compare(&nick, 1);
        cr_expect(has(&after, spike.id));
        take_and_compare(&cut, 1);
        cr_expect_eq(has(&after, spike.id), generator == 1);
        take_and_compare(&cut, 1);
        cr_expect(!report->removed_prop_count && request.edits.count == 1);
    }
}

Test(dug_dressing, a_broken_prop_is_gone_from_the_coarser_level_too) {
    ask_hall(2);
    list_props(1, &before);
    const grotto_prop spike = longest(&before, "stalactite");
    take(dig_under(&spike, 0.6, 0.5));
    list_props(1, &after);
    cr_expect(!has(&after, spike.id) && after.count + 3 > before.count);
}

Test(dug_dressing, a_prop_falls_with_its_rock) {
    ask_hall(2);
    list_props(0, &before);
    const gr_vec3 spawn = gr_vec3_of(grotto_cave_poi(cave, 0).spawn);
    grotto_prop pebble = longest(&before, "pebble");
    for (const grotto_prop *prop = before.items; prop < before.items + before.count; prop++)
        if (!strcmp(prop->kind, "pebble") &&
            gr_distance(gr_vec3_of(prop->position), spawn) < gr_distance(gr_vec3_of(pebble.position), spawn))
            pebble = *prop;
    grotto_edit cuts[5];
    for (int face = 0; face < 5; face++) {
        const int axis = (int[]){0, 0, 2, 2, 1}[face];
        cuts[face] = cube(GROTTO_DIG, gr_vec3_of(pebble.position), 5);
        cuts[face].size[axis] = 1;
        cuts[face].center[axis] += face % 2 ? 2 : -2;
    }
    take_and_compare(cuts, 4);
    cr_assert(has(&after, pebble.id));
    take_and_compare(cuts + 4, 1);
    cr_expect(report->debris_count && !has(&after, pebble.id));
}

Test(dug_dressing, reports_list_the_props_that_random_edits_remove) {
    ask_hall(2);
    size_t removed = 0;
    for (uint64_t key = 0; key < 8; key++) {
        grotto_edit edits[4];
        for (uint64_t at = 0; at < 4; at++) {
            const gr_vec3 place = gr_add((gr_vec3){7, -4, 7}, random_vector(gr_hash(key, at), 8));
            edits[at] = ball(at == 2 ? GROTTO_FILL : GROTTO_DIG, place, 2.5);
        }
        take_and_compare(edits, 4);
        removed += report->removed_prop_count;
    }
    cr_expect_gt(removed, 20);
}

// ---- Pools

static gr_basin ask_pool(int generator, int seed) {
    ask_cave("{'generator': %d, 'seed': %d, 'pois': [{'position': [3, 2, 1], 'radius': 12}], 'dressing': false,"
             "'automata': false, 'landforms': 0, "
             "'water': {'table': false}}",
             generator, seed);
    const gr_chamber *chamber = gr_plan_home(cave->plan)->chambers;
    // A wall may stand in a basin.
    for (const gr_basin *basin = chamber->basins; basin < chamber->basins + chamber->basin_count; basin++)
        if (point_at((gr_vec3){basin->x, chamber->floor - 0.7, basin->z}).air)
            return *basin;
    cr_log_error("seed %d has no open basin", seed);
    abort();
}

// The Y of the water over a point of the map, or minus infinity.
static double water_at(double x, double z) {
    triangles water = delivered((gr_box){{x - 1, -20, z - 1}, {x + 1, 20, z + 1}}, GROTTO_LAYER_WATER);
    const double distance = first_meeting(&water, (gr_vec3){x, 20, z}, (gr_vec3){x, -20, z}, true).distance;
    free(water.corners);
    return 20 - distance;
}

static double bed_at(double x, double level, double z) {
    return cast((gr_vec3){x, level, z}, (gr_vec3){x, level - 30, z}).position[1];
}

Test(dug_dressing, a_pool_outlasts_a_tunnel_under_it_and_empties_through_a_hole) {
    for (int generator = 1; generator <= 2; generator++) {
        const gr_basin basin = ask_pool(generator, 1);
        const double full = water_at(basin.x, basin.z), bed = bed_at(basin.x, full, basin.z);
        take(ball(GROTTO_DIG, (gr_vec3){basin.x, bed - 3.2, basin.z}, 2.5));
        take(ball(GROTTO_DIG, (gr_vec3){basin.x, full + 0.5, basin.z}, 0.8));
        cr_assert(isfinite(full) && water_at(basin.x, basin.z) == full);
        take(ball(GROTTO_DIG, (gr_vec3){basin.x, bed - 0.5, basin.z}, 1));
        cr_expect_eq(water_at(basin.x, basin.z), generator == 1 ? full : -INFINITY);
    }
}

Test(dug_dressing, a_pool_falls_to_the_floor_of_a_trench) {
    const gr_basin basin = ask_pool(2, 1);
    const double full = water_at(basin.x, basin.z);
    for (int cut = 1; cut <= 2; cut++) {
        const double floor = full - 0.2 * cut;
        take(block(GROTTO_DIG, (gr_vec3){basin.x + 5, floor + 1, basin.z}, (gr_vec3){10, 2, 1.5}));
        cr_expect_float_eq(water_at(basin.x, basin.z), floor, 0.1, "%g, not %g", water_at(basin.x, basin.z), floor);
    }
}

Test(dug_dressing, a_dent_in_the_bed_is_under_water_and_drains_nothing) {
    const gr_basin basin = ask_pool(2, 1);
    const double full = water_at(basin.x, basin.z), bed = bed_at(basin.x, full, basin.z);
    take(ball(GROTTO_DIG, (gr_vec3){basin.x, bed, basin.z}, 0.15));
    cr_expect(mined(NULL) > 0 && water_at(basin.x, basin.z) == full);
    take(ball(GROTTO_DIG, (gr_vec3){basin.x, bed, basin.z}, 1));
    cr_expect_eq(water_at(basin.x, basin.z), full);
    cr_expect_not_null(point_at((gr_vec3){basin.x, bed - 0.7, basin.z}).liquid);
    // The breach is where the trench leaves, and not the dent's floor.
    take(block(GROTTO_DIG, (gr_vec3){basin.x + 10, full + 0.8, basin.z}, (gr_vec3){20, 2, 1.5}));
    cr_expect_float_eq(water_at(basin.x, basin.z), full - 0.2, 0.1);
}

static bool has_edge(const triangles *water, gr_vec3 from, gr_vec3 to) {
    for (size_t at = 0; at < 3 * water->count; at++)
        if (gr_distance(water->corners[at / 3][at % 3], from) < 1e-4 &&
            gr_distance(water->corners[at / 3][(at + 1) % 3], to) < 1e-4)
            return true;
    return false;
}

// The highest that the water's outline stands over the floor, where it is in air.
static double highest_edge(gr_basin basin) {
    triangles water = delivered(gr_box_around((gr_vec3){basin.x, 0, basin.z}, 30), GROTTO_LAYER_WATER);
    double highest = 0;
    for (size_t at = 0; at < 3 * water.count; at++) {
        const gr_vec3 from = water.corners[at / 3][at % 3], to = water.corners[at / 3][(at + 1) % 3];
        if (has_edge(&water, to, from))
            continue;
        const grotto_point point = point_at(gr_mix(from, to, 0.5));
        highest = point.air ? gr_max(highest, from.y - point.floor) : highest;
    }
    free(water.corners);
    return highest;
}

Test(dug_dressing, water_runs_into_a_dug_bank_and_shows_no_edge_at_any_breach) {
    int flooded = 0, drained = 0;
    for (uint64_t round = 0; round < 8; round++) {
        const gr_basin basin = ask_pool(2, 1 + (int)(round % 4));
        const double full = water_at(basin.x, basin.z);
        for (uint64_t dig = 0; dig < 4; dig++) {
            const double bearing = 45.0 * (double)round + 25.0 * (double)dig,
                         out = basin.radius * gr_random_between(round, dig, 0.6, 1.1);
            const gr_vec3 at = {basin.x + out * gr_cos(bearing), full, basin.z + out * gr_sin(bearing)};
            take(dig < 3 ? ball(GROTTO_DIG, at, 1) : block(GROTTO_DIG, at, (gr_vec3){1.5, 12, 1.5}));
            if (dig == 0)
                cr_expect_eq(water_at(at.x, at.z), full, "round %d", (int)round);
            for (size_t edit = 0; edit < request.edits.count; edit++) {
                flooded += request.edits.items[edit].effect == GROTTO_FLOOD;
                drained += request.edits.items[edit].effect == GROTTO_DRAIN;
            }
            const double edge = highest_edge(basin);
            cr_expect_lt(edge, 0.03, "round %d, dig %d: %g m", (int)round, (int)dig, edge);
        }
    }
    cr_expect(flooded > 8 && drained > 4, "%d and %d", flooded, drained);
}

Test(dug_dressing, no_water_hangs_over_a_hole) {
    for (int seed = 1; seed <= 4; seed++) {
        const gr_basin basin = ask_pool(2, seed);
        const double full = water_at(basin.x, basin.z);
        const gr_vec3 hole =
            gr_add((gr_vec3){basin.x, full - 3, basin.z}, gr_flat(random_vector((uint64_t)seed, basin.radius)));
        take(block(GROTTO_DIG, hole, (gr_vec3){3, 8, 3}));
        for (uint64_t key = 0; key < 10; key++) {
            const gr_vec3 over = gr_add(hole, random_vector(key, 1));
            cr_expect(isinf(water_at(over.x, over.z)), "seed %d", seed);
        }
    }
}
