#include "dressed.h"

static const char lush[] = "{'seed': 3, " HALLS ", 'dressing': {'speleothems': 2, 'crystals': 0.7}}";

// The vertices that close a formation off, or at which it is open.
static bool is_base(const gr_prop *prop, gr_vec3 vertex) {
    if (is_a(prop, "flowstone") || is_a(prop, "frozen_fall"))
        return vertex.z < prop->model->roots[0].z + 0.001;
    if (is_a(prop, "curtain"))
        return vertex.y - 0.35 * vertex.z < -0.39; // its top slopes with the roof
    return vertex.y < prop->model->roots[0].y + 0.001 || (prop->has_top_anchor && vertex.y > 0.97);
}

Test(placing, bases_are_buried_in_the_delivered_shell) {
    const char *const specs[] = {
        lush,
        "{'seed': 4, " HALLS ", 'extractor': 'surface_nets', 'dressing': {'crystals': 0.7}}",
        "{'seed': 5, " HALLS ", 'extractor': 'dual_contouring', 'dressing': {'crystals': 0.7}}",
        "{'seed': 7, " HALLS ", 'biomes': ['ice']}",
        "{'seed': 6, " HALLS ", 'smoothness': 0}",
    };
    for (size_t spec = 0; spec < sizeof specs / sizeof *specs; spec++) {
        dressed made = dress(specs[spec]);
        ray_scene shell = ray_scene_create(&made.shell);
        uint32_t grown = 0, showing = 0;
        FOR_PROPS(prop, &made) {
            const gr_model *model = prop->model;
            if (!model || (model->substance != GR_OF_CALCITE && model->substance != GR_OF_CRYSTAL &&
                           model->substance != GR_OF_ICE))
                continue;
            bool shows = false;
            for (uint32_t at = 0; at < model->vertex_count && !shows; at++) {
                const gr_vec3 vertex = gr_model_position(&model->vertices[at]);
                shows = is_base(prop, vertex) && is_in_air(&made, &shell, gr_prop_point(prop, vertex));
            }
            grown++;
            showing += shows;
            if (shows)
                cr_log_info("a %s shows its base", prop->kind);
        }
        cr_expect_gt(grown, 100, "spec %zu: only %u", spec, grown);
        // Dual Contouring follows detail between the samples, which props do not see.
        const uint32_t allowed = made.cave->resolved->extractor == GR_DUAL_CONTOURING ? grown / 50 : 0;
        cr_expect_leq(showing, allowed, "spec %zu: %u of %u show a base", spec, showing, grown);
        ray_scene_free(&shell);
        dressed_free(&made);
    }
}

static void expect_clear_corridors(const char *spec) {
    dressed made = dress(spec);
    const double lane = made.cave->dressing->clearances.lane;
    double nearest = INFINITY;
    FOR_PROPS(prop, &made) {
        if (!prop->model || distance_from_routes(&made, prop->position, 8) > lane + 8)
            continue;
        for (uint32_t at = 0; at < prop->model->vertex_count; at += 2) {
            const gr_vec3 point = gr_prop_point(prop, gr_model_position(&prop->model->vertices[at]));
            nearest = gr_min(nearest, distance_from_routes(&made, point, 0));
        }
    }
    cr_expect(nearest >= lane && nearest < lane + 0.3, "the nearest is %g m from a route's middle", nearest);
    dressed_free(&made);
}

Test(placing, nothing_enters_a_corridor) {
    expect_clear_corridors("{'seed': 8, " HALLS ", 'dressing': {'speleothems': 3, 'scatter': 3, 'crystals': 1}}");
    expect_clear_corridors("{'seed': 8, " HALLS ", 'biomes': ['fungal'], 'dressing': {'native': 3}}");
    expect_clear_corridors("{'seed': 8, " HALLS ", 'biomes': ['crystal']}");
}

Test(placing, a_stalagmite_has_a_stalactite_above_it_even_in_another_chunk) {
    dressed made = dress(lush);
    uint32_t across_chunks = 0;
    FOR_PROPS(stalagmite, &made) {
        const gr_prop *above = NULL;
        FOR_PROPS(other, &made) {
            if (other->model && gr_flat_distance(other->position, stalagmite->position) == 0 &&
                other->position.y > stalagmite->position.y && (!above || other->position.y < above->position.y))
                above = other;
        }
        if (!is_a(stalagmite, "stalagmite"))
            continue;
        cr_assert(above && is_a(above, "stalactite"));
        cr_expect_lt(stalagmite->scale[1] + above->scale[1], above->position.y - stalagmite->position.y);
        across_chunks += floor(above->position.y / 16) != floor(stalagmite->position.y / 16);
    }
    cr_expect_gt(across_chunks, 5);
    dressed_free(&made);
}

static double mean_distance(const dressed *made, const char *from, const char *to) {
    double sum = 0;
    FOR_PROPS(prop, made) {
        double nearest = INFINITY;
        FOR_PROPS(other, made) {
            if (other != prop && is_a(prop, from) && is_a(other, to))
                nearest = gr_min(nearest, gr_distance(prop->position, other->position));
        }
        sum += is_a(prop, from) ? nearest : 0;
    }
    return sum / count_of(made, from);
}

Test(placing, small_stones_gather_round_larger_ones) {
    dressed made = dress("{'seed': 3, " HALLS ", 'dressing': {'scatter': 0.5, 'speleothems': 0, 'embedded': 0,"
                         "'kinds': [{'name': 'anywhere', 'max_angle': 30, 'spacing': 1}]}}");
    cr_expect_lt(mean_distance(&made, "rock", "boulder"), 0.8 * mean_distance(&made, "anywhere", "boulder"));
    cr_expect_lt(mean_distance(&made, "pebble", "rock"), 0.6 * mean_distance(&made, "anywhere", "rock"));
    dressed_free(&made);
}

Test(placing, own_kinds_keep_their_angles_and_their_spacing_across_chunks) {
    dressed made =
        dress("{'seed': 3, " HALLS
              ", 'dressing': {'scatter': 0, 'speleothems': 0, 'formations': 0, 'lights': 0, 'sounds': 0, 'kinds':"
              "[{'name': 'bat', 'min_angle': 100, 'spacing': 1.2, 'variants': 3}]}}");
    double nearest = INFINITY, nearest_across = INFINITY;
    FOR_PROPS(prop, &made) {
        cr_assert(is_a(prop, "bat") && !prop->model && prop->variant < 3);
        cr_assert_leq(gr_prop_normal(prop, (gr_vec3){0, 1, 0}).y, -0.17);
        for (const gr_prop *other = made.props.items; other < prop; other++) {
            const double distance = gr_distance(prop->position, other->position);
            nearest = gr_min(nearest, distance);
            if (floor(prop->position.x / 16) != floor(other->position.x / 16))
                nearest_across = gr_min(nearest_across, distance);
        }
    }
    cr_expect_gt(made.props.count, 200);
    cr_expect_geq(nearest, 1.2);
    cr_expect_lt(nearest_across, 1.4, "borders are bare");
    dressed_free(&made);
}

Test(placing, staggered_props_keep_their_spacing_but_across_sharp_edges) {
    const double spacing = 0.9;
    dressed made = dress("{'seed': 3, 'pois': 5, 'biomes': ['crystal']}");
    const uint32_t count = count_of(&made, "druse");
    uint32_t crowded = 0;
    FOR_PROPS(prop, &made) {
        for (const gr_prop *other = made.props.items; is_a(prop, "druse") && other < prop; other++)
            crowded += is_a(other, "druse") && gr_distance(prop->position, other->position) < spacing - 0.002;
    }
    cr_expect_gt(count, 200);
    cr_expect_leq(crowded, count / 25, "%u of %u", crowded, count);
    dressed_free(&made);
}

Test(placing, floor_props_keep_apart_and_have_ids_of_their_own) {
    dressed made =
        dress("{'seed': 9, " HALLS ", 'landforms': 0, 'dressing': {'scatter': 3, 'plants': 0, 'speleothems': 0,"
              "'formations': 0, 'embedded': 0, 'lights': 0, 'sounds': 0, 'groves': false}}");
    cr_expect_gt(made.props.count, 300);
    uint32_t faults = 0;
    FOR_PROPS(prop, &made) {
        for (const gr_prop *other = made.props.items; other < prop; other++) {
            const double apart = 0.64 * (prop->model->radius * prop->scale[0] + other->model->radius * other->scale[0]);
            const double distance = gr_flat_distance(prop->position, other->position);
            faults += prop->id == other->id || (distance > 0 && distance < apart);
        }
    }
    cr_expect_eq(faults, 0);
    dressed_free(&made);
}

Test(placing, coarser_levels_keep_only_the_larger_props) {
    uint32_t before = UINT32_MAX;
    for (int32_t lod = 0; lod <= 2; lod++) {
        dressed made = dress_edited("{'seed': 3, " HALLS "}", lod, NULL, false);
        cr_expect(made.props.count > 0 && made.props.count < 0.7 * before, "level %d has %u", lod, made.props.count);
        cr_expect_eq(count_of(&made, "pebble") > 0, lod == 0);
        before = made.props.count;
        dressed_free(&made);
    }
}

Test(placing, false_turns_it_off) {
    dressed made = dress("{'seed': 3, " HALLS ", 'dressing': false}");
    cr_expect_eq(made.props.count + made.cave->dressing->models.count, 0);
    dressed_free(&made);
}

Test(placing, life_keeps_to_its_habitat) {
    dressed made =
        dress("{'seed': 3, " HALLS ", 'water': {'flooded': true, 'level': -17.75}, 'dressing': {'shoals': 3}}");
    ray_scene shell = ray_scene_create(&made.shell);
    FOR_PROPS(prop, &made) {
        if (is_a(prop, "moss"))
            cr_expect(prop->position.y >= -17.75 && gr_flat_distance(prop->position, (gr_vec3){0}) < 13 + 18);
        if (is_a(prop, "seagrass") || is_a(prop, "shoal"))
            cr_expect_lt(prop->position.y + prop->scale[1], -17.75);
        if (!is_a(prop, "shoal"))
            continue;
        gr_vec3 flow[GR_FLOW_CORNERS];
        gr_shoal_flow(prop, flow);
        cr_expect(is_in_air(&made, &shell, prop->position));
        cr_expect(flow[0].y >= 0 && flow[7].y <= 0, "the flow leads out of the shoal");
    }
    cr_expect(count_of(&made, "moss") > 5 && count_of(&made, "seagrass") > 5 && count_of(&made, "shoal") > 0);
    ray_scene_free(&shell);
    dressed_free(&made);
}
