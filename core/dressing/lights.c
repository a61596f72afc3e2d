// Many props glow, but only a few carry a light, so that an engine can draw every one as a real light.
#include "dressing/dresser.h"

enum {
    MOST_LIGHTS = 8 // in any chunk
};

// For `lights` of 1: the most in a chunk of `usual_side` metres, and the least metres between two in one chunk.
static const double usual_count = 2, usual_side = 16, spacing = 7;
static const double shortest_range = 4, longest_range = 16;

// Candela for each square metre of range: enough to show on rock at half of it, and to be lost by the end.
static const double usual_intensity = 0.05;

gr_prop_light gr_light_at(gr_vec3 position, gr_vec3 colour, double range) {
    const double greatest = gr_max(colour.x, gr_max(colour.y, colour.z));
    range = floor(4 * gr_clamp(range, shortest_range, longest_range)) / 4;
    return (gr_prop_light){
        {gr_to_millimetres(position.x), gr_to_millimetres(position.y), gr_to_millimetres(position.z)},
        {(float)(colour.x / greatest), (float)(colour.y / greatest), (float)(colour.z / greatest)},
        (float)range,
        (float)(usual_intensity * range * range)};
}

gr_prop_light gr_light_of_model(gr_dresser *dresser, const gr_prop *prop) {
    const gr_model *model = prop->model;
    if (model->lamp_range == 0)
        return (gr_prop_light){0};
    const gr_vec3 lamp = gr_prop_point(prop, model->lamp);
    if (gr_query_distance(&dresser->query, lamp) <= 0)
        return (gr_prop_light){0};
    gr_prop_light light = gr_light_at(lamp, model->glow, model->lamp_range * prop->scale[1]);
    light.intensity *= (float)(1 - model->faintness);
    return light;
}

static bool is_crowded(const gr_prop *prop, gr_prop *const *chosen, uint32_t count, double apart) {
    for (uint32_t at = 0; at < count; at++)
        if (gr_distance(chosen[at]->light.position, prop->light.position) < apart)
            return true;
    return false;
}

// The one with the longest range that is not crowded, or NULL.
static gr_prop *next_light(gr_dresser *dresser, gr_prop *const *chosen, uint32_t count, double apart) {
    gr_prop *best = NULL;
    for (uint32_t at = 0; at < dresser->props.count; at++) {
        gr_prop *prop = &dresser->props.items[at];
        if (prop->light.range > (best ? best->light.range : 0) && !is_crowded(prop, chosen, count, apart))
            best = prop;
    }
    return best;
}

void gr_choose_lights(gr_dresser *dresser) {
    const gr_dressing *dressing = dresser->dressing;
    double amount = 0;
    for (uint32_t at = 0; at < dressing->sets.count; at++)
        amount = gr_max(amount, dressing->sets.items[at].keys->lights);
    if (amount == 0)
        return;
    // Walls grow as the square of a chunk's side. Coarser levels are farther off, and get no more than level 0.
    const double side = GR_CELLS * dressing->spec->voxel_size / usual_side, apart = spacing / sqrt(gr_max(amount, 1));
    const grotto_chunk_key key = dresser->query.key;
    const uint32_t most = gr_random_count(gr_hash_cell(dressing->key, key.x, key.y, key.z), 0,
                                          gr_min(amount * usual_count * side * side, MOST_LIGHTS));
    gr_prop *chosen[MOST_LIGHTS];
    uint32_t count = 0, kept = 0;
    while (count < most && (chosen[count] = next_light(dresser, chosen, count, apart)))
        count++;
    gr_prop_light lights[MOST_LIGHTS];
    for (uint32_t at = 0; at < count; at++)
        lights[at] = chosen[at]->light;
    for (uint32_t at = 0; at < dresser->props.count; at++)
        dresser->props.items[at].light = (gr_prop_light){0};
    for (uint32_t at = 0; at < count; at++)
        chosen[at]->light = lights[at];
    // A marker that is neither seen nor heard was there only to offer a light.
    for (uint32_t at = 0; at < dresser->props.count; at++) {
        const gr_prop *prop = &dresser->props.items[at];
        if (!prop->is_marker || prop->is_shoal || prop->sound_range > 0 || prop->light.range > 0)
            dresser->props.items[kept++] = *prop;
    }
    dresser->props.count = kept;
}
