// What a point knows besides which side of the wall it is on, and what the graph says of rooms.
#include "asking.h"

#include <jansson.h>

TestSuite(points, .fini = stop_asking);

static json_t *graph_of(grotto_selection selection) {
    grotto_bytes text;
    assert_ok(grotto_cave_write_graph(cave, &selection, worker, NULL, &text, &error));
    json_t *graph = json_loadb((const char *)text.data, text.size, 0, NULL);
    grotto_bytes_free(&text);
    return graph;
}

static double number_of(const json_t *object, const char *key) {
    return json_number_value(json_object_get(object, key));
}

static const char *text_of(const json_t *object, const char *key) {
    return json_string_value(json_object_get(object, key));
}

static gr_vec3 vector_of(const json_t *list) {
    return (gr_vec3){json_number_value(json_array_get(list, 0)), json_number_value(json_array_get(list, 1)),
                     json_number_value(json_array_get(list, 2))};
}

static bool is_named(const char *name, const char *expected) {
    return name && !strcmp(name, expected);
}

static void check_spaces(grotto_selection selection) {
    json_t *graph = graph_of(selection), *node = NULL, *mouth = NULL;
    size_t at = 0, other = 0, mouths = 0, in_passage = 0;
    json_array_foreach(json_object_get(graph, "nodes"), at, node) {
        const char *name = text_of(node, "name");
        gr_vec3 middle = vector_of(json_object_get(node, "position"));
        const grotto_point point = point_at(middle);
        cr_expect(point.air && is_named(point.room, name) && !point.passage[0], "in %s", name);
        middle.y = point.floor - 0.001;
        cr_expect(is_named(point_at(middle).room, name), "on the floor of %s", name);
        json_array_foreach(json_object_get(node, "mouths"), other, mouth) {
            gr_vec3 place = vector_of(json_object_get(mouth, "position"));
            place.y = gr_min(place.y, number_of(mouth, "floor") + number_of(node, "height") / 2); // it may be taller
            const gr_vec3 out = gr_scale(vector_of(json_object_get(mouth, "direction")), 0.02);
            cr_expect(is_named(point_at(gr_sub(place, out)).room, name), "inside a mouth of %s", name);
            const grotto_point beyond = point_at(gr_add(place, out));
            cr_expect(beyond.air && !beyond.room, "outside a mouth of %s", name);
            in_passage +=
                is_named(beyond.passage[0], text_of(mouth, "to")) || is_named(beyond.passage[1], text_of(mouth, "to"));
            mouths++;
        }
    }
    // Two passages may leave together.
    cr_expect(mouths > at && 10 * in_passage > 8 * mouths, "%zu of %zu mouths", in_passage, mouths);
    json_decref(graph);
}

Test(points, rooms_end_at_their_mouths) {
    ask_cave("{'seed': 3}");
    check_spaces(whole_cave);
    ask_cave("{'seed': 3, 'endless': true}");
    check_spaces(sphere_at((double[]){-5000000, -30, 3000000}, 80));
}

// The air across a place, between the walls on either side.
static double width_at(gr_vec3 place, gr_vec3 direction) {
    const gr_vec3 side = gr_scale(gr_normalize((gr_vec3){direction.z, 0, -direction.x}), 100);
    const grotto_hit left = cast(place, gr_add(place, side)), right = cast(place, gr_sub(place, side));
    return left.found && right.found ? left.distance + right.distance : INFINITY;
}

Test(points, a_landforms_mouths_are_where_its_room_opens) {
    static const char *const forms[] = {"pit", "chasm", "breakdown", "pillars", "gallery", "lake", "terraces"};
    for (size_t form = 0; form < sizeof forms / sizeof *forms; form++) {
        ask_cave("{'seed': %zu, 'pois': [{'form': '%s', 'radius': 14, 'branches': 2}]}", form, forms[form]);
        json_t *graph = graph_of(whole_cave), *mouth = NULL;
        const json_t *node = json_array_get(json_object_get(graph, "nodes"), 0);
        size_t at = 0;
        json_array_foreach(json_object_get(node, "mouths"), at, mouth) {
            const gr_vec3 place = vector_of(json_object_get(mouth, "position"));
            const gr_vec3 out = vector_of(json_object_get(mouth, "direction"));
            cr_expect(point_at(gr_sub(place, gr_scale(out, 0.02))).room, "%s", forms[form]);
            cr_expect(point_at(gr_add(place, gr_scale(out, 0.02))).passage[0], "%s", forms[form]);
            const double wide = 2 * number_of(mouth, "width");
            cr_expect_gt(width_at(gr_sub(place, gr_scale(out, 2)), out), wide, "inside a %s", forms[form]);
            cr_expect_lt(width_at(gr_add(place, gr_scale(out, 3)), out), wide, "outside a %s", forms[form]);
        }
        cr_expect_eq(at, 2, "%s", forms[form]);
        json_decref(graph);
    }
}

static bool ends_at(const json_t *passage, const char *name) {
    return is_named(text_of(passage, "from"), name) || is_named(text_of(passage, "to"), name);
}

// Whether the mouth is that of a passage which only runs through the node.
static bool is_crossing(const json_t *graph, const json_t *node, const json_t *mouth) {
    const gr_vec3 place = vector_of(json_object_get(mouth, "position"));
    const json_t *passage = NULL;
    size_t number = 0;
    json_array_foreach(json_object_get(graph, "passages"), number, passage) {
        if (ends_at(passage, text_of(node, "name")) || !ends_at(passage, text_of(mouth, "to")))
            continue;
        const json_t *points = json_object_get(passage, "points");
        for (size_t at = 1; at < json_array_size(points); at++) {
            const gr_vec3 from = vector_of(json_array_get(points, at - 1)), to = vector_of(json_array_get(points, at));
            if (gr_distance(place, gr_mix(from, to, gr_nearest_share(from, to, place))) < 0.01)
                return true;
        }
    }
    return false;
}

Test(points, every_end_of_a_passage_at_a_node_is_a_mouth) {
    ask_cave("{'seed': 5, 'growth': [{'type': 'karst'}]}");
    json_t *graph = graph_of(whole_cave), *node = NULL, *passage = NULL, *mouth = NULL;
    size_t at = 0, other = 0;
    json_array_foreach(json_object_get(graph, "nodes"), at, node) {
        size_t ends = 0;
        json_array_foreach(json_object_get(graph, "passages"), other, passage) {
            ends += is_named(text_of(passage, "from"), text_of(node, "name"));
            ends += is_named(text_of(passage, "to"), text_of(node, "name"));
        }
        size_t own = 0;
        json_array_foreach(json_object_get(node, "mouths"), other, mouth) own += !is_crossing(graph, node, mouth);
        cr_expect_eq(own, ends, "%s", text_of(node, "name"));
    }
    json_decref(graph);
}

Test(points, a_passage_through_a_grown_room_has_a_mouth_each_way) {
    ask_cave(
        "{'seed': 6, 'pois': [{'name': 'west', 'position': [-60, 0, 0], 'radius': 6, 'branches': 0}, {'name': "
        "'east', 'position': [60, -3, 10], 'radius': 6, 'branches': 0}], 'links': [{'from': 'west', 'to': 'east'}], "
        "'growth': [{'type': 'rooms', 'count': 2}]}");
    check_spaces(whole_cave);
    json_t *graph = graph_of(whole_cave);
    const json_t *nodes = json_object_get(graph, "nodes");
    cr_assert_gt(json_array_size(nodes), 2);
    for (size_t at = 2; at < json_array_size(nodes); at++) {
        const json_t *mouths = json_object_get(json_array_get(nodes, at), "mouths");
        cr_assert_eq(json_array_size(mouths), 2);
        cr_expect_str_eq(text_of(json_array_get(mouths, 0), "to"), "west");
        cr_expect_str_eq(text_of(json_array_get(mouths, 1), "to"), "east");
    }
    json_decref(graph);
}

// The first node's `volume`, over that of the air whose points name it.
static double volume_ratio(void) {
    json_t *graph = graph_of(whole_cave), *node = json_array_get(json_object_get(graph, "nodes"), 0);
    const double reach = 1.6 * number_of(node, "radius") + 2, tries = 20000;
    const gr_vec3 middle = vector_of(json_object_get(node, "position"));
    double air = 0;
    for (uint64_t at = 0; at < (uint64_t)tries; at++) {
        const grotto_point point = point_at(gr_add(middle, random_vector(at, reach)));
        air += point.air && is_named(point.room, text_of(node, "name"));
    }
    const double ratio = number_of(node, "volume") / (air / tries * 8 * reach * reach * reach);
    json_decref(graph);
    return ratio;
}

Test(points, a_room_that_opens_into_a_volume_counts_only_its_own_air) {
    ask_cave("{'seed': 2, 'pois': [{'radius': 12}, {'radius': 5}], 'noise': true, "
             "'bounds': {'min': [-40, -40, -40], 'max': [40, 0, 40]}}");
    cr_expect_float_eq(volume_ratio(), 1, 0.1);
}

Test(points, a_room_ends_at_its_open_cut) {
    double reverb[2];
    for (int open = 0; open < 2; open++) {
        ask_cave("{'seed': 8, 'pois': [{'name': 'cellar', 'position': [0, -8, 0], 'radius': 6, 'open': %s}, "
                 "{'position': [-34, -12, 6], 'radius': 8}]}",
                 open ? "true" : "false");
        json_t *graph = graph_of(whole_cave);
        reverb[open] = number_of(json_array_get(json_object_get(graph, "nodes"), 0), "reverb");
        json_decref(graph);
    }
    cr_expect_lt(reverb[1], reverb[0] / 2);
    cr_expect_float_eq(volume_ratio(), 1, 0.1);
    const gr_vec3 inside = {1, -8.5, -1}, outside = {30, -8.5, -1}; // the cut is at X = 2
    cr_expect(is_named(point_at(inside).room, "cellar"));
    for (int x = 3; x < 8; x++) { // through where the wall would have been
        const grotto_point point = point_at((gr_vec3){x, -8.5, -1});
        cr_expect(point.air && !point.material && !point.room && isinf(point.floor) && isinf(point.ceiling), "%d", x);
    }
    cr_expect(!point_at(outside).air && !cast(inside, outside).found && !cast(outside, inside).found);
}

Test(points, a_rooms_volume_is_what_its_shell_encloses) {
    static const double radii[] = {2, 3.5, 6, 10, 16};
    double shorter = 0;
    for (size_t at = 0; at < 5; at++) {
        ask_cave("{'seed': %zu, 'pois': [{'position': [3, 0, 5], 'radius': %g, 'branches': 0}]}", at, radii[at]);
        triangles shell = delivered(gr_box_around((gr_vec3){3, 0, 5}, 2 * radii[at] + 5), GROTTO_LAYER_SHELL);
        double volume = 0;
        for (size_t i = 0; i < shell.count; i++)
            volume -= gr_dot(shell.corners[i][0], gr_cross(shell.corners[i][1], shell.corners[i][2])) / 6;
        json_t *graph = graph_of(whole_cave), *node = json_array_get(json_object_get(graph, "nodes"), 0);
        cr_expect_float_eq(number_of(node, "volume") / volume, 1, 0.1, "%g of %g", number_of(node, "volume"), volume);
        cr_expect(number_of(node, "reverb") > shorter && number_of(node, "reverb") < 10);
        shorter = number_of(node, "reverb");
        json_decref(graph);
        free(shell.corners);
    }
}

Test(points, a_small_room_that_overlaps_a_large_one_keeps_its_middle) {
    ask_cave("{'pois': [{'name': 'hall', 'position': [0, 0, 0], 'radius': 14}, "
             "{'name': 'niche', 'position': [5, 0, 0], 'radius': 2}]}");
    cr_expect(is_named(point_at((gr_vec3){5, 0, 0}).room, "niche"));
    cr_expect(is_named(point_at((gr_vec3){1, 0, 0}).room, "hall"));
}

Test(points, deep_rock_and_a_dug_tunnel_are_in_no_space) {
    ask_cave("{'pois': [{'name': 'hall', 'position': [0, 0, 0], 'radius': 5, 'branches': 0}], 'geology': {'rock': "
             "'basalt'}, 'bounds': {'min': [-40, -20, -40], 'max': [40, 20, 40]}}");
    const gr_vec3 away = {25, 0, 0};
    grotto_point point = point_at(away);
    cr_expect(!point.air && point.material && !point.room && isnan(point.floor) && is_named(point.biome, "lava"));
    add_edit(ball(GROTTO_DIG, away, 2));
    point = point_at(away);
    cr_expect(point.air && !point.material && !point.room && !point.passage[0]);
    cr_expect_float_eq(point.ceiling - point.floor, 4, 0.05);
    add_edit(ball(GROTTO_FILL, (gr_vec3){0}, 2));
    cr_expect(!point_at((gr_vec3){0}).room);
}

Test(points, the_sky_has_no_ceiling) {
    ask_cave("{'pois': 2, 'terrain': true}");
    const grotto_box bounds = grotto_cave_describe(cave).bounds;
    const gr_vec3 above = {bounds.min[0] + 5.1, bounds.max[1] + 500, bounds.min[2] + 5.1};
    const grotto_point point = point_at(above);
    cr_expect(point.air && isinf(point.ceiling));
    cr_expect_float_eq(point.floor, cast(above, (gr_vec3){above.x, -1000, above.z}).position[1], 1e-6);
}

Test(points, are_wet_under_the_delivered_water_and_nowhere_else) {
    ask_cave("{'seed': 2, 'pois': 4, 'landforms': 0, 'water': {'pools': 2, 'streams': 0}}");
    const double table = grotto_cave_describe(cave).water_level;
    int in_pools = 0, dry = 0;
    for (size_t poi = 0; poi < 4; poi++) {
        const grotto_poi room = grotto_cave_poi(cave, poi);
        triangles water = delivered(gr_box_around(gr_vec3_of(room.position), 2 * room.radius), GROTTO_LAYER_WATER);
        for (uint64_t at = 0; at < 300; at++) {
            gr_vec3 place = gr_add(gr_vec3_of(room.position), random_vector(gr_hash(poi, at), room.radius));
            place.y = room.spawn[1] + gr_random_between(at, 5, -0.6, 0.2);
            const grotto_point point = point_at(place);
            const bool wet =
                point.air &&
                (place.y < table ||
                 isfinite(first_meeting(&water, place, (gr_vec3){place.x, point.ceiling, place.z}, true).distance));
            cr_expect_eq(is_named(point.liquid, "water"), wet);
            in_pools += wet && place.y > table;
            dry += point.air && !wet;
        }
        free(water.corners);
    }
    cr_expect(in_pools > 10 && dry > 10, "%d in pools, %d dry", in_pools, dry);
}
