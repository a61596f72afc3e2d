// What props take from the water near a chunk: where it is, and markers for its sound and for lava's light.
#include "dressing/dresser.h"
#include "dressing/kinds/lava/lava.h"
#include "dressing/water/cuts.h"
#include "plan/biomes.h"

// Metres. Water this far to the side or below draws glow-worms, and the widest basin reaches the chunk from there.
static const double beside = 12, below = 20;

grotto_status gr_gather_sources(gr_dresser *dresser) {
    gr_box box = gr_box_grow(dresser->query.box, beside);
    box.min.y += beside - below;
    box.max.y += GR_DEEPEST_WATER - beside;
    return gr_find_water_sources(dresser->dressing->plan, box, dresser->query.job, &dresser->sources);
}

bool gr_is_under_water(const gr_dresser *dresser, gr_vec3 point) {
    for (uint32_t at = 0; at < dresser->sources.count; at++) {
        const gr_water_source *source = &dresser->sources.items[at];
        if (source->kind == GR_SOURCE_POOL && point.y < source->position.y &&
            point.y > source->position.y - GR_DEEPEST_WATER &&
            gr_flat_distance(point, source->position) < source->radius)
            return true;
    }
    return point.y < dresser->dressing->water_level;
}

bool gr_is_over_water(const gr_dresser *dresser, gr_vec3 point, double margin) {
    for (uint32_t at = 0; at < dresser->sources.count; at++) {
        const gr_water_source *source = &dresser->sources.items[at];
        if (source->liquid == GR_WATER && source->kind == GR_SOURCE_POOL && point.y > source->position.y &&
            point.y < source->position.y + below && gr_flat_distance(point, source->position) < source->radius + margin)
            return true;
    }
    return false;
}

static void mark(gr_dresser *dresser, const gr_water_source *source, const gr_dressing_spec *keys) {
    const bool is_fall = source->kind == GR_SOURCE_FALL, is_heard = is_fall && keys->sounds > 0;
    const bool is_lit = source->liquid == GR_LAVA && keys->lights > 0;
    const gr_vec3 at = source->position;
    gr_prop marker = {.id = gr_hash(dresser->dressing->key, source->key),
                      .kind = is_heard ? "fall" : "glow",
                      .is_marker = true,
                      .position = {gr_to_millimetres(at.x), gr_to_millimetres(at.y), gr_to_millimetres(at.z)},
                      .rotation = {0, 0, 0, 1},
                      .is_on_pool = source->kind == GR_SOURCE_POOL,
                      .is_on_stream = source->kind != GR_SOURCE_POOL,
                      .stream = source->body,
                      .stream_step = source->transect * GR_CUT_STEPS};
    // Rounding may have moved it, and its owner is the chunk that holds it now.
    if ((!is_heard && !is_lit) || !gr_query_owns(&dresser->query, marker.position))
        return;
    gr_size_prop(&marker, source->radius, is_fall ? source->height : 1, source->radius);
    if (is_heard)
        marker.sound_range = (float)floor(gr_min(15 + 3 * source->height, 60));
    const gr_vec3 lamp = gr_raised(at, gr_clamp(0.4 * source->radius, 0.6, 1.5));
    if (is_lit && gr_query_distance(&dresser->query, lamp) > 0)
        marker.light = gr_light_at(lamp, gr_lava_glow, 10 + 1.5 * source->radius);
    if (is_heard || marker.light.range > 0)
        gr_add_prop(dresser, &marker, -INFINITY); // it goes with its water, and not with the rock
}

void gr_mark_sources(gr_dresser *dresser) {
    for (uint32_t at = 0; at < dresser->sources.count; at++) {
        const gr_water_source *source = &dresser->sources.items[at];
        if (gr_box_contains(gr_box_grow(dresser->query.box, 0.001), source->position))
            mark(dresser, source, &gr_biome_at(gr_plan_biomes(dresser->dressing->plan), source->position)->dressing);
    }
}
