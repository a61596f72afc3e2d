#include "paint/turf.h"

#include "geology/textures.h"

static const float turf[3] = {0.13F, 0.21F, 0.05F}, earth[3] = {0.40F, 0.30F, 0.18F};
// Of bare rock; a coat is shaded by how far the rock under it differs from this.
static const float usual_brightness = 0.3F;

// Covers a share of a vertex with a colour. That share of its weights goes to sediment.
static void coat(const gr_vertex_attributes *attributes, size_t vertex, const float colour[3], float share) {
    uint8_t *own = attributes->colours[vertex];
    const float light = 0.45F + 0.55F * (float)(own[0] + own[1] + own[2]) / (3 * 255 * usual_brightness);
    for (int channel = 0; channel < 3; channel++)
        own[channel] = (uint8_t)(gr_lerp(own[channel], gr_min(1, colour[channel] * light) * 255, share) + 0.5);
    if (!attributes->weights)
        return;
    gr_weights *weights = &attributes->weights[vertex];
    uint8_t *const parts[4] = {&weights->bedrock, &weights->sediment, &weights->mineral, &weights->oxide};
    int left = 255;
    for (int at = 0; at < 4; at++)
        left -= *parts[at] = (uint8_t)((float)*parts[at] * (1 - share));
    weights->sediment = (uint8_t)(weights->sediment + left);
}

static void cover_with(gr_texture_blend *blend, uint8_t texture, double share) {
    const uint8_t under = blend->first, byte = (uint8_t)(255 * share + 0.5);
    *blend =
        byte < 128 ? (gr_texture_blend){under, texture, byte, 0} : (gr_texture_blend){texture, under, 255 - byte, 0};
}

void gr_lay_turf(const gr_chunk_field *chunk, const gr_cover *covers, const gr_vertex_attributes *attributes) {
    const gr_land *ground = gr_plan_home(chunk->field->plan)->ground;
    const gr_vec3 corner = gr_scale((gr_vec3){chunk->key.x, chunk->key.y, chunk->key.z}, GR_CHUNK_STEPS);
    const double cell = chunk->level->cell;
    for (size_t vertex = 0; ground && vertex < attributes->count; vertex++) {
        const int16_t *steps = attributes->positions[vertex];
        const gr_vec3 place = gr_scale(gr_add(corner, (gr_vec3){steps[0], steps[1], steps[2]}), cell / GR_SUBCELLS);
        const gr_land_node here = gr_land_between(ground, place);
        const double outdoors = gr_clamp(2 - fabs(ground->origin.y + here.height - place.y) / cell, 0, 1);
        const double share = outdoors * gr_clamp((attributes->normals[vertex][1] - 0.68) * 7, 0, 1);
        float colour[3];
        for (int channel = 0; channel < 3; channel++)
            colour[channel] = (float)gr_lerp(turf[channel], earth[channel], here.worn);
        if (share <= 0 || (covers && covers[vertex].source >= GR_FROM_ORE))
            continue;
        coat(attributes, vertex, colour, (float)share);
        if (attributes->blends)
            cover_with(&attributes->blends[vertex], here.worn > 0.5 ? GR_TEXTURE_GRAVEL : GR_TEXTURE_MOSS, share);
    }
}
