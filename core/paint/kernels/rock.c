// The rock's colour, from the same patterns that shape it, with its occlusion. All colours are linear.
#include "geology/kernels/bedrock.h"
#include "paint/kernels/covers.h"
#include "paint/kernels/occlusion.h"

enum {
    GROUP = 8 // vectors that take each step together, which lets the CPU overlap them
};

// The inputs for a vector of vertices.
typedef struct vertices {
    gr_wide_place place; // of the rock that they show, just behind them
    gr_wf upwards;       // the normal's Y
    gr_wf air, room;     // from gr_air_around and gr_room_before
    gr_noise_triple warp, streaks, grain;
} vertices;

// The layers of paint on a vector of vertices. From `vein` to `sediment`, each covers this share of what is under it.
typedef struct coats {
    gr_wu depth; // in the column, of the bedrock
    gr_wf tone;  // multiplies the bedrock
    gr_wf vein, soot, oxide, crust, sediment;
    gr_wf sandy; // the share of the sediment that is not mud
    gr_wf openness;
} coats;

typedef struct columns {
    int32_t positions[3][GROUP * GR_LANES];
    float normals[3][GROUP * GR_LANES];
} columns;

// Copies a group of vertices into one array for each coordinate. Past the last vertex it repeats the group's first.
static void transpose(const gr_vertex_attributes *attributes, size_t first, columns *group) {
    for (size_t at = 0; at < (size_t)GROUP * GR_LANES; at++) {
        const size_t vertex = first + at < attributes->count ? first + at : first;
        for (int axis = 0; axis < 3; axis++) {
            group->positions[axis][at] = attributes->positions[vertex][axis];
            group->normals[axis][at] = attributes->normals[vertex][axis];
        }
    }
}

GR_INLINE gr_wide_place place_of(const gr_surroundings *around, const gr_wi steps[3]) {
    const int32_t lod = around->level->lod;
    return gr_loose_places(((gr_wu)steps[0] << lod) + around->origin.x, ((gr_wu)steps[1] << lod) + around->origin.y,
                           ((gr_wu)steps[2] << lod) + around->origin.z);
}

GR_INLINE void locate(const gr_surroundings *around, const columns *group, size_t first, vertices *at) {
    gr_wi position[3];
    gr_wf normal[3];
    for (int axis = 0; axis < 3; axis++) {
        position[axis] = gr_wi_load(group->positions[axis] + first);
        normal[axis] = gr_wf_load(group->normals[axis] + first);
    }
    const gr_wi behind[3] = {position[0] - gr_truncate(normal[0] * GR_WALL_DEPTH),
                             position[1] - gr_truncate(normal[1] * GR_WALL_DEPTH),
                             position[2] - gr_truncate(normal[2] * GR_WALL_DEPTH)};
    at->place = place_of(around, behind);
    at->upwards = normal[1];
    at->air = around->samples ? gr_air_around(around->samples, position) : (gr_wf){0};
    at->room = gr_room_before(around, place_of(around, position), normal);
}

GR_INLINE coats coats_at(const gr_rock *rock, const vertices *at) {
    const gr_wf *warp = at->warp.channel, *streak = at->streaks.channel, *grain = at->grain.channel;
    const gr_wu depth = gr_depth_at(rock, at->place, &at->warp);
    const gr_joint_block block = gr_block_at(rock, at->place, &at->warp, depth, gr_bed_word(rock, depth));
    // Sediment settles where it is level, and deepest in hollows. Bare rock shows through it here and there.
    const gr_wf settled =
        at->upwards - 0.6F * at->air + 0.12F * grain[1] - gr_wclamp(warp[0] + 0.3F * streak[1] - 0.3F, 0, 0.3F);
    const gr_wf near = gr_wclamp(0.92F + 1.25F * at->air, 0.3F, 1.2F), far = 0.45F + 0.55F * at->room;
    const gr_wu mixed = gr_mixed_depth(rock, depth, &at->streaks, &at->grain);
    return (coats){
        .depth = mixed,
        .tone = 0.62F + block.inside * (0.46F + gr_draw(block.hash, 1) * (0.1F * GR_DRAW_UNIT)),
        .vein = gr_sheet_share(rock, at->place, &at->warp, mixed),
        .soot = gr_wclamp((0.6F * streak[2] - warp[2] + 0.2F * grain[1] - 0.55F) * 1.5F, 0, 0.6F) *
                gr_wmin(gr_wf_all(rock->stain), gr_wf_all(1.4F)),
        .oxide = gr_wclamp(
            gr_wclamp((streak[0] + 0.9F * warp[1] + 0.25F * grain[2] - 0.45F) * 1.1F, 0, 0.7F) * rock->stain, 0, 1),
        .crust = gr_wclamp(
            gr_wclamp((streak[1] - 0.9F * warp[1] + 0.2F * grain[2] - 0.75F) * 3, 0, 0.85F) * rock->stain, 0, 1),
        .sediment = gr_wclamp(gr_wclamp((settled - 0.45F) * 4, 0, 1) * rock->sand, 0, 1),
        .sandy = gr_wclamp(0.45F + 1.1F * warp[1] + 0.45F * warp[2] + 0.3F * streak[0] + 0.2F * grain[2], 0, 1),
        .openness = gr_wmin(near * far, gr_wf_all(1)),
    };
}

GR_INLINE gr_wu to_byte(gr_wf share) {
    return (gr_wu)gr_truncate(gr_wclamp(share, 0, 1) * 255 + 0.5F);
}

// Ore is bare, and counts as mineral; so is what a solid makes, which counts as bedrock. No sheet runs through a fill.
GR_INLINE void uncoat(const gr_wide_cover *cover, coats *coat) {
    const gr_wf none = {0}, kept = gr_select(cover->source >= GR_FROM_ORE, none, gr_wf_all(1));
    coat->vein = gr_select(cover->source == GR_FROM_BEDROCK, coat->vein,
                           gr_select(cover->source == GR_FROM_ORE, gr_wf_all(1), none));
    coat->soot *= kept;
    coat->oxide *= kept;
    coat->crust *= kept;
    coat->sediment *= kept;
}

// `cover` is NULL for plain bedrock.
GR_INLINE gr_wu colour_of(const gr_rock *rock, const vertices *at, const coats *coat, const gr_wide_cover *cover) {
    const gr_coatings *palette = &rock->palette;
    const gr_wu tint = gr_tint_at(rock, coat->depth);
    gr_wf light = (1 + (coat->openness - 1) * rock->occlusion) *
                  (1.15F + (0.27F + 0.15F * coat->sediment) * at->grain.channel[0]);
    gr_wf colour[3];
#pragma GCC unroll 3
    for (int channel = 0; channel < 3; channel++) {
        const gr_wf sediment = palette->mud[channel] + (palette->sand[channel] - palette->mud[channel]) * coat->sandy;
        gr_wf value = gr_to_float((gr_wi)(tint >> (8 * channel) & 255)) * (1.0F / 255) * coat->tone;
        value = gr_wlerp(value, gr_wf_all(rock->mineral[channel]), coat->vein);
        value = gr_wlerp(value, gr_wf_all(palette->soot[channel]), coat->soot);
        value = gr_wlerp(value, gr_wf_all(palette->oxide[channel]), coat->oxide);
        value = gr_wlerp(value, gr_wf_all(palette->crust[channel]), coat->crust);
        colour[channel] = gr_wlerp(value, sediment, coat->sediment);
    }
    if (cover)
        gr_cover_colours(rock, cover, &at->grain, colour, &light);
    return 0xFF000000U | to_byte(colour[0] * light) | to_byte(colour[1] * light) << 8 |
           to_byte(colour[2] * light) << 16;
}

// The weights are differences of rounded running totals, so they add up exactly.
static void weigh(const coats *coat, size_t count, gr_weights *weights) {
    const gr_wf bare = 1 - coat->sediment, uncrusted = bare * (1 - coat->crust);
    const gr_wf unstained = uncrusted * (1 - coat->oxide) * (1 - coat->soot);
    const gr_wu bedrock = to_byte(unstained * (1 - coat->vein)), sediment = 255 - to_byte(bare);
    const gr_wu oxide = to_byte(uncrusted) - to_byte(unstained), mineral = 255 - bedrock - sediment - oxide;
    const gr_wu packed = bedrock | sediment << 8 | mineral << 16 | oxide << 24;
    memcpy(weights, &packed, count * sizeof *weights);
}

static void classify(const gr_rock *rock, const vertices *at, const coats *coat, const gr_cover *covers, size_t count,
                     gr_surface *surfaces) {
    const gr_wu stratum = gr_stratum_at(rock, coat->depth), openness = to_byte(coat->openness);
    for (size_t lane = 0; lane < count; lane++)
        surfaces[lane] = (gr_surface){(uint8_t)gr_facing_of(at->upwards[lane]),
                                      gr_bedrock_material(rock, stratum[lane], coat->vein[lane]),
                                      (uint8_t)stratum[lane], (uint8_t)openness[lane]};
    for (size_t lane = 0; covers && lane < count; lane++) {
        if (covers[lane].source < GR_FROM_ORE)
            continue;
        surfaces[lane].material = covers[lane].material;
        surfaces[lane].stratum = GR_NO_STRATUM;
    }
}

void GR_KERNEL(gr_paint_rock)(const gr_surroundings *around, const gr_vertex_attributes *attributes) {
    const gr_rock *rock = around->level->rock;
    for (size_t first = 0; first < attributes->count; first += (size_t)GROUP * GR_LANES) {
        const size_t left = (attributes->count - first + GR_LANES - 1) / GR_LANES,
                     vectors = left < GROUP ? left : GROUP;
        vertices located[GROUP];
        coats coated[GROUP];
        columns group;
        transpose(attributes, first, &group);
        for (size_t at = 0; at < vectors; at++)
            locate(around, &group, at * GR_LANES, &located[at]);
        for (vertices *at = located; at < located + vectors; at++) {
            at->warp = gr_value_noise(rock->warp, at->place);
            at->streaks = gr_value_noise(rock->stains, at->place);
            at->grain = gr_value_noise(rock->grain, at->place);
        }
        for (size_t at = 0; at < vectors; at++)
            coated[at] = coats_at(rock, &located[at]);
        for (size_t at = 0, vertex = first; at < vectors; at++, vertex += GR_LANES) {
            const size_t count = attributes->count - vertex < GR_LANES ? attributes->count - vertex : GR_LANES;
            gr_wide_cover cover;
            const bool covered = around->covers && gr_load_covers(around->covers + vertex, &cover);
            if (covered)
                uncoat(&cover, &coated[at]);
            const gr_wu colours = colour_of(rock, &located[at], &coated[at], covered ? &cover : NULL);
            memcpy(attributes->colours[vertex], &colours, count * sizeof *attributes->colours);
            if (attributes->weights)
                weigh(&coated[at], count, attributes->weights + vertex);
            if (attributes->surfaces)
                classify(rock, &located[at], &coated[at], covered ? around->covers + vertex : NULL, count,
                         attributes->surfaces + vertex);
        }
    }
}
