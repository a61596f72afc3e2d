// The smallest deposits that a spec may ask for.
#include "digging.h"
#include "spec/ores.h"

#include <jansson.h>

TestSuite(small_ores, .fini = stop_digging);

static gr_vec3 first_deposit(void) {
    grotto_bytes text;
    gr_vec3 at;
    assert_ok(grotto_cave_write_graph(cave, &whole_cave, worker, NULL, &text, &error));
    json_t *graph = json_loadb((const char *)text.data, text.size, 0, NULL);
    cr_assert_eq(json_unpack(graph, "{s:[{s:[FFF]}]}", "ores", "position", &at.x, &at.y, &at.z), 0);
    json_decref(graph);
    grotto_bytes_free(&text);
    return at;
}

// Whether a ray from the air round a point meets gold.
static bool shows(gr_vec3 at, double voxel) {
    for (uint64_t ray = 0; ray < 40; ray++) {
        const gr_vec3 from = gr_add(at, random_vector(ray, 2 * voxel));
        const grotto_hit hit = cast(from, at);
        if (point_at(from).air && hit.found && !strcmp(hit.material, "gold"))
            return true;
    }
    return false;
}

Test(small_ores, yield_their_volume_and_show) {
    static const double voxels[] = {0.5, 2, 4}, least[] = {4, 32, 8};
    for (int round = 0; round < 36; round++) {
        const bool hidden = round >= 27, faceted = round % 4 == 3;
        const double voxel = voxels[round / 3 % 3];
        const double volume = (hidden ? 4 : faceted ? 32 : least[round % 3]) * voxel * voxel * voxel;
        ask_cave("{'seed': %d, 'pois': 1, 'dressing': false, 'extractor': '%s', 'voxel_size': %g, 'smoothness': %d,"
                 "'ores': [{'material': 'gold', 'volume': %g, 'form': '%s', 'hidden': %s}]}",
                 round, extractors[round % 3], voxel, !faceted, volume, round / 9 % 2 == round % 2 ? "vein" : "pocket",
                 hidden ? "true" : "false");
        const gr_vec3 at = first_deposit();
        cr_expect_eq(shows(at, voxel), !hidden, "round %d", round);
        take(ball(GROTTO_DIG, at, 12 * voxel));
        cr_expect_float_eq(mined("gold") / volume, 1, 0.15, "round %d: %g of %g", round, mined("gold"), volume);
    }
}

Test(small_ores, are_refused_with_the_least_volume_which_is_also_the_default_if_need_be) {
    ask_cave("{'pois': 1, 'voxel_size': 2, 'ores': [{'material': 'gold'}]}");
    cr_expect_eq(grotto_cave_spec(cave)->values.ores->volume, 32);
    ask_cave("{'pois': 1, 'ores': [{'material': 'gold'}]}");
    cr_expect_eq(grotto_cave_spec(cave)->values.ores->volume, 8);
    grotto_cave *refused = NULL;
    assert_refused(plan_json("{\"voxel_size\": 2, \"ores\": [{\"material\": \"gold\", \"volume\": 31}]}", worker,
                             &refused, &error),
                   GROTTO_INVALID, "the least is 32 cubic metres");
    cr_expect_str_eq(error.pointer, "/ores/0/volume");
}
