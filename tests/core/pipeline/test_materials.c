// What fills, paints and shapes make the rock of, and the rock that edits must leave.
#include "rock.h"

#define MATERIALS "'materials': [{'name': 'brick', 'color': [0.9, 0.05, 0.05]}, {'name': 'steel', 'diggable': false}]"
// Level shale with a hall in it, whose floor is at Y = -4.1.
#define HALL(keys, shapes)                                                                                             \
    "{" keys "'pois': [], 'bounds': {'min': [-24, -24, -24], 'max': [24, 24, 24]}, " MATERIALS                         \
    ", 'geology': {'veins': {'amount': 0}, 'strata': [{'material': 'shale'}]}, 'shapes': [{'shape': 'box', 'center': " \
    "[0, 0, 0], 'size': [16.2, 8.2, 16.2]}" shapes "]}"
#define BOX(op, x, y, z, side)                                                                                         \
    "{'op': '" op "', 'shape': 'box', 'center': [" #x "," #y "," #z "], 'size': [" #side "," #side "," #side "]"
#define OF(material) ", 'material': '" material "'}"

enum {
    BRICK = OWN,
    STEEL
};

TestSuite(materials, .fini = free_rock);

Test(materials, a_fill_gives_its_material_to_new_rock_only_and_a_paint_to_any) {
    plan_cave(json_of(HALL("", "")));
    set_edits(BOX("fill", 0, -4, 0, 4) OF("brick") ", " BOX("paint", 2, -4, 0, 2) OF("gold"));
    cr_expect_eq(material_at(0, -3, 0), BRICK);
    cr_expect_eq(material_at(0, -5, 0), GR_SHALE);
    cr_expect_eq(material_at(1.5, -3.5, 0), GR_GOLD);
    cr_expect_eq(material_at(2.5, -4.5, 0), GR_GOLD);
    cr_expect_eq(material_at(2.5, -3.5, 0), AIR);
    const gr_box top = {{-1.9, -2.1, -1.9}, {1.9, -1.9, 1.9}};
    const wall found = wall_in(top);
    cr_expect_gt(found.count, 30);
    for (const wall_vertex *vertex = found.vertices; vertex < found.vertices + found.count; vertex++)
        cr_assert(vertex->material == BRICK && vertex->stratum == 255 && vertex->colour[0] > 5 * vertex->colour[1]);
    free(found.vertices);
    cr_expect_eq(count_showing((gr_box){{-8, -5, -8}, {-2.6, -4, 8}}, BRICK), 0);
}

Test(materials, a_fill_that_is_dug_out_again_leaves_no_trace) {
    plan_cave(json_of(HALL("", "")));
    set_edits(BOX("dig", 0, -5, 0, 4) "}, " BOX("fill", 0, -5, 0, 4) OF("brick") ", " BOX("dig", 0, -5, 0, 4) "}");
    cr_expect_eq(count_showing(gr_box_around((gr_vec3){0}, 9), BRICK), 0);
}

Test(materials, filling_a_mined_hole_does_not_bring_its_ore_back) {
    plan_cave(json_of(HALL("'ores': [{'material': 'gold', 'form': 'pocket', 'hidden': true, 'volume': 30}], ", "")));
    const gr_box all = gr_box_around((gr_vec3){0}, 23.9);
    cr_expect_float_eq(body_of(GR_GOLD, all, 0.8).volume, 30, 4);
    set_edits(BOX("fill", 0, 0, 0, 48) "}");
    cr_expect_float_eq(body_of(GR_GOLD, all, 0.8).volume, 30, 4);
    set_edits(BOX("dig", 0, 0, 0, 48) "}, " BOX("fill", 0, 0, 0, 48) "}");
    cr_expect_eq(body_of(GR_GOLD, all, 0.8).volume, 0);
}

Test(materials, shapes_fill_and_paint_as_edits_do) {
    plan_cave(json_of(HALL("", ", {'op': 'fill', 'material': 'steel', 'shape': 'cylinder', 'from': [0, -6, 0], 'to': "
                               "[0, 6, 0], 'radius': 1.5}, " BOX("paint", 5, -4, 0, 2) OF("brick"))));
    set_edits(BOX("dig", 0, 0, 0, 6) "}");
    cr_expect_eq(material_at(0, 0, 0), STEEL);
    cr_expect_eq(material_at(0, -5, 0), GR_SHALE);
    cr_expect_eq(material_at(5, -4.5, 0), BRICK);
    cr_expect_eq(material_at(5, -3.5, 0), AIR);
}

Test(materials, what_a_wall_shows_is_the_rock_behind_it) {
    plan_cave(json_of("{'seed': 2, 'pois': [{'name': 'a', 'position': [8, 6, 8], 'radius': 6}], " MATERIALS
                      ", 'geology': {'veins': {'mineral': 'gold', 'amount': 1, 'spacing': 5}},"
                      "'ores': [{'material': 'brick', 'count': 2, 'in': ['a']}]}"));
    set_edits("{'op': 'fill', 'shape': 'sphere', 'center': [12, 5, 8], 'radius': 2.5, 'material': 'ice'}, {'op': "
              "'paint', 'shape': 'sphere', 'center': [3, 5, 8], 'radius': 3, 'material': 'steel'}");
    const wall found = wall_in((gr_box){{0, 0, 0}, {16, 16, 16}});
    gr_vec3 *behind = malloc(found.count * sizeof *behind);
    uint8_t *numbers = malloc(found.count);
    for (size_t at = 0; at < found.count; at++)
        behind[at] = gr_sub(found.vertices[at].position, gr_scale(found.vertices[at].normal, 0.125));
    find_materials((grotto_chunk_key){0}, behind, found.count, numbers, NULL);
    size_t seen[256] = {0}, wrong = 0;
    for (size_t at = 0; at < found.count; at++) {
        seen[found.vertices[at].material]++;
        wrong += numbers[at] != found.vertices[at].material && numbers[at] != AIR;
    }
    cr_expect(seen[GR_GOLD] > 20 && seen[BRICK] > 20 && seen[GR_ICE] > 20 && seen[STEEL] > 20 &&
              seen[GR_LIMESTONE] > 20);
    cr_expect_leq(wrong, found.count / 200, "%zu of %zu", wrong, found.count);
    free(found.vertices);
    free(behind);
    free(numbers);
}

// Frees both.
static void expect_same_wall(wall before, wall after, const char *what) {
    cr_expect(before.count > 20 && before.count == after.count, "%s: %zu vertices, then %zu", what, before.count,
              after.count);
    size_t changed = 0;
    for (size_t at = 0; at < before.count && at < after.count; at++)
        changed += gr_distance(before.vertices[at].position, after.vertices[at].position) > 0.004 ||
                   before.vertices[at].material != after.vertices[at].material;
    cr_expect_eq(changed, 0, "%s: %zu of %zu vertices changed", what, changed, before.count);
    free(before.vertices);
    free(after.vertices);
}

#define STEEL_WALL                                                                                                     \
    BOX("fill", -2, -3, 0, 2)                                                                                          \
    OF("steel") ", " BOX("fill", 0, -3, 0, 2) OF("steel") ", " BOX("fill", 2, -3, 0, 2) OF("steel")

Test(materials, no_edit_changes_an_undiggable_material) {
    static const char *const extractors[] = {"mc33", "dual_contouring", "surface_nets"};
    const gr_box above_floor = {{-5, -3.4, -5}, {5, 0, 5}};
    for (int at = 0; at < 3; at++) {
        plan_cave(json_of(HALL("'extractor': '%s', ", ""), extractors[at]));
        set_edits(STEEL_WALL);
        const wall before = wall_in(above_floor);
        set_edits(STEEL_WALL ", " BOX("fill", 0, -3, 2, 3) OF("brick") ", " BOX("paint", 0, -3, 0, 9)
                      OF("gold") ", " BOX("dig", 0, -3, 0, 9) "}, " BOX("dig", 1, -3, 0, 3) "}");
        expect_same_wall(before, wall_in(above_floor), extractors[at]);
        cr_expect_eq(material_at(0, -3, 0), STEEL);
        cr_expect_eq(material_at(0, -5, 0), AIR);
    }
}

Test(materials, a_dig_stops_at_an_undiggable_stratum_which_no_vein_breaches) {
    plan_cave(json_of("{'pois': [], 'bounds': {'min': [-16, -16, -16], 'max': [16, 16, 16]}, 'materials': [{'name': "
                      "'basalt', 'diggable': false}], 'geology': {'dip': 0, 'fold': 0,"
                      "'datum': 20, 'veins': {'amount': 1, 'spacing': 4}, 'strata': [{'material': 'shale', "
                      "'thickness': 20, 'affinity': 0}, {'material': 'basalt', 'thickness': 80}]}}"));
    set_edits(BOX("dig", 0, 0, 0, 20) "}");
    const wall found = wall_in((gr_box){{-9, -16, -9}, {9, 5, 9}});
    cr_expect_gt(found.count, 1000);
    for (const wall_vertex *vertex = found.vertices; vertex < found.vertices + found.count; vertex++)
        cr_assert(fabs(vertex->position.y) < 0.25 && vertex->material == GR_BASALT, "%d at %g", vertex->material,
                  vertex->position.y);
    free(found.vertices);
}

Test(materials, an_undiggable_ore_is_left_standing) {
    plan_cave(json_of(HALL("'ores': [{'material': 'steel', 'form': 'pocket', 'hidden': true, 'volume': 60}], ", "")));
    set_edits(BOX("dig", 0, 0, 0, 50) "}");
    const gr_box all = gr_box_around((gr_vec3){0}, 23);
    cr_expect_float_eq(body_of(STEEL, all, 0.7).volume, 60, 9);
    cr_expect_lt(body_of(GR_SHALE, all, 0.7).volume, 60, "more than a skin is left");
}

// The least distance between the vertices of two walls.
static double gap_between(wall a, wall b) {
    double least = INFINITY;
    for (size_t i = 0; i < a.count; i += 3)
        for (size_t j = 0; j < b.count; j++)
            least = gr_min(least, gr_distance(a.vertices[i].position, b.vertices[j].position));
    return least;
}

Test(materials, two_metres_of_rock_stay_round_an_undiggable_room) {
    static const double voxels[] = {0.5, 0.3, 1};
    for (int at = 0; at < 3; at++) {
        plan_cave(json_of("{'seed': %d, 'voxel_size': %g, 'water': false, 'bounds': {'min': [-14, -14, -14], 'max': "
                          "[14, 14, 14]}, 'pois': [{'position': [0, 0, 0], 'radius': 4, 'diggable': false}]}",
                          at, voxels[at]));
        set_edits("{'shape': 'sphere', 'center': [13, 13, 13], 'radius': 0.1}");
        const gr_box all = gr_box_around((gr_vec3){0}, 11);
        const wall room = wall_in(all);
        set_edits(BOX("fill", 0, -1, 0, 3) OF("gold") ", " BOX("paint", 0, 0, 0, 26)
                      OF("ice") ", " BOX("dig", 0, 0, 0, 26) "}");
        wall outside = wall_in(all), inside = {all, malloc(outside.count * sizeof(wall_vertex)), 0};
        const size_t count = outside.count;
        outside.count = 0;
        for (size_t vertex = 0; vertex < count; vertex++) {
            wall *side = gap_between((wall){all, outside.vertices + vertex, 1}, room) < 1 ? &inside : &outside;
            side->vertices[side->count++] = outside.vertices[vertex];
        }
        cr_expect_gt(outside.count, room.count);
        cr_expect_geq(gap_between(outside, room), 2, "%g m at voxels of %g", gap_between(outside, room), voxels[at]);
        for (size_t vertex = 0; vertex < outside.count; vertex += 7)
            cr_assert_lt(gap_between((wall){all, outside.vertices + vertex, 1}, room),
                         2 + 1.5 * gr_max(voxels[at], 0.6));
        free(outside.vertices);
        expect_same_wall(room, inside, "the room");
    }
}

Test(materials, an_undiggable_link_holds_and_leaves_the_middles_of_its_rooms_free) {
    plan_cave(json_of(
        "{'water': false, 'pois': [{'name': 'a', 'position': [-24, 0, 0], 'radius': 11}, {'name': 'b', 'position': "
        "[24, 0, 0], 'radius': 6}],"
        "'links': [{'from': 'a', 'to': 'b', 'route': 'straight', 'sinuosity': 0, 'gate': true, 'diggable': false}]}"));
    const gr_passage *passage = gr_plan_home(cave->plan)->passages;
    const gr_station *door = &passage->stations[passage->door];
    const gr_box near = gr_box_around(door->centre, gr_max(door->half_width, door->half_height) + 0.5);
    const wall before = wall_in(near);
    const double floor = grotto_cave_poi(cave, 0).spawn[1];
    set_edits("{'shape': 'sphere', 'center': [%g, %g, %g], 'radius': %g}, {'shape': 'sphere', 'center': [-24, %g, 0], "
              "'radius': 1.5}",
              door->centre.x, door->centre.y, door->centre.z, gr_min(door->half_width, door->half_height) + 1.2, floor);
    expect_same_wall(before, wall_in(near), "the gate");
    cr_expect_eq(material_at(-24, floor - 0.8, 0), AIR);
}
