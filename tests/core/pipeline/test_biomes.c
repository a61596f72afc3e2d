// What biomes do to the walls, the materials and the ores of a whole cave.
#include "plan/biomes.h"
#include "rock.h"

#define PLAIN "'automata': false, 'water': false, 'dressing': false"
// A hall with ice above Y = 0 and lava below.
#define TWO_BANDS(keys, more_lava)                                                                                     \
    "{" keys PLAIN ", 'bounds': {'min': [-20, -20, -20], 'max': [20, 20, 20]}, 'pois': [{'position': [0, 0, 0], "      \
    "'radius': 11, 'height': 16}], 'biomes': ['ice', {'like': 'lava', 'depth': [20, 99]" more_lava "}]}"

TestSuite(biomes, .fini = free_rock);

static gr_biome_kind kind_at(gr_vec3 point) {
    return gr_biome_at(gr_plan_biomes(cave->plan), point)->like;
}

Test(biomes, walls_and_points_are_of_the_materials_of_their_biome) {
    plan_cave(json_of(TWO_BANDS("", "")));
    const wall found = wall_in((gr_box){{0.6, -15, 0.6}, {15, 15, 15}});
    int counts[2] = {0}, wrong = 0;
    for (const wall_vertex *vertex = found.vertices; vertex < found.vertices + found.count; vertex++) {
        const bool is_ice = vertex->material == GR_ICE || vertex->material == GR_FIRN;
        cr_assert(is_ice || vertex->material == GR_BASALT || vertex->material == GR_SCORIA);
        counts[is_ice]++;
        wrong += is_ice != (kind_at(gr_sub(vertex->position, gr_scale(vertex->normal, 0.125))) == GR_BIOME_ICE);
        cr_assert(vertex->position.y < 4.5 || vertex->colour[2] > vertex->colour[0], "ice is blue");
    }
    cr_expect(counts[0] > 300 && counts[1] > 200 && wrong <= 3, "%d, %d; %d wrong", counts[0], counts[1], wrong);
    free(found.vertices);
    for (int at = 0; at < 12; at++) {
        const gr_vec3 point = {17, at / 3.0 - 2, at};
        const uint8_t material = material_at(point.x, point.y, point.z);
        cr_expect_eq(material == GR_ICE || material == GR_FIRN, kind_at(point) == GR_BIOME_ICE);
    }
}

Test(biomes, ores_stay_in_their_biome_at_their_full_volume) {
    plan_cave(json_of(TWO_BANDS("", ", 'ores': [{'material': 'gold', 'count': 3, 'volume': 20, 'depth': [15, 24]}]")));
    const ore_body all = body_of(GR_GOLD, (gr_box){{-19.9, -5, -19.9}, {19.9, 6, 19.9}}, 0.6);
    cr_expect_float_eq(all.volume, 60, 9);
    const wall found = wall_in(all.box);
    int shown = 0;
    for (const wall_vertex *vertex = found.vertices; vertex < found.vertices + found.count; vertex++) {
        shown += vertex->material == GR_GOLD;
        float weights[GR_MAX_BIOMES];
        gr_biome_weights_at(gr_plan_biomes(cave->plan), gr_sub(vertex->position, gr_scale(vertex->normal, 0.125)),
                            weights);
        cr_assert(vertex->material != GR_GOLD || weights[2] > 0.49F);
    }
    cr_expect_gt(shown, 10);
    free(found.vertices);

    grotto_cave *refused = NULL;
    cr_expect_eq(plan_json(json_of(TWO_BANDS("", ", 'ores': [{'material': 'gold', 'stratum': 'ice'}]")), worker,
                           &refused, &error),
                 GROTTO_IMPOSSIBLE);
    cr_expect_str_eq(error.pointer, "/biomes/1/ores/0/stratum");
}

Test(biomes, a_dig_stops_at_a_biome_whose_rock_cannot_be_dug) {
    plan_cave(json_of(TWO_BANDS(
        "'materials': [{'name': 'basalt', 'diggable': false}, {'name': 'scoria', 'diggable': false}], ", "")));
    set_edits("{'op': 'dig', 'shape': 'box', 'center': [16, 0, 16], 'size': [5, 16, 5]}");
    for (int at = 0; at < 12; at++) {
        const gr_vec3 point = {15, at - 5.5, 15};
        float weights[GR_MAX_BIOMES];
        gr_biome_weights_at(gr_plan_biomes(cave->plan), point, weights);
        if (fabsf(weights[1] - 0.5F) > 0.15F)
            cr_expect_eq(material_at(point.x, point.y, point.z) == AIR, weights[1] > 0.5F, "at Y = %g", point.y);
    }
}

// The farthest that the vertices of the wall are from those of another, among those above or below a height.
static double gap_between(wall a, wall b, double low, double high) {
    double farthest = 0;
    for (size_t at = 0; at < a.count; at += 7) {
        double nearest = INFINITY;
        for (size_t other = 0; other < b.count; other++)
            nearest = gr_min(nearest, gr_distance(a.vertices[at].position, b.vertices[other].position));
        farthest =
            a.vertices[at].position.y > low && a.vertices[at].position.y < high ? gr_max(farthest, nearest) : farthest;
    }
    return farthest;
}

Test(biomes, a_biomes_walls_change_it_and_no_other) {
    const gr_box quarter = {{0.6, -15, 0.6}, {15, 15, 15}};
    plan_cave(json_of(TWO_BANDS("", "")));
    const wall usual = wall_in(quarter);
    plan_cave(json_of(TWO_BANDS("", ", 'walls': {'ledges': 0}")));
    const wall smooth = wall_in(quarter);
    cr_expect_eq(gap_between(usual, smooth, 5, 15), 0);
    cr_expect_gt(gap_between(usual, smooth, -8, -4), 0.5, "its benches are gone");
    free(usual.vertices);
    free(smooth.vertices);
}

static double brightness_of(int32_t lod) {
    grotto_chunk_list list = list_chunks((grotto_selection){.extent = GROTTO_WHOLE_CAVE, .lod = lod}, applied);
    double sum = 0, count = 0;
    for (size_t at = 0; at < list.count; at++) {
        grotto_arrays *arrays = shell_of(list.keys[at]);
        for (size_t vertex = 0; arrays->mesh_count && vertex < arrays->meshes->vertex_count; vertex++, count++)
            sum += arrays->meshes->colors[4 * vertex + 1];
        grotto_arrays_free(arrays);
    }
    grotto_chunk_list_free(&list);
    return sum / count;
}

Test(biomes, coarse_levels_are_as_bright_as_level_0) {
    const char *const specs[] = {"{'generator': 1, 'seed': 21, 'pois': 3}",
                                 "{'generator': 1, 'seed': 22, 'pois': 3, 'biomes': ['ice']}"};
    for (int at = 0; at < 2; at++) {
        plan_cave(json_of("%s", specs[at]));
        const double fine = brightness_of(0);
        for (int32_t lod = 1; lod <= 3; lod++) {
            const double ratio = brightness_of(lod) / fine;
            cr_expect_float_eq(ratio, 1, 0.07, "%s: level %d is %g as bright", specs[at], lod, ratio);
        }
    }
}
