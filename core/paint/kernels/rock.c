// The rock's colour, from the same patterns that shape it, with its occlusion. All colours are linear.
#include "geology/kernels/biomes.h"
#include "paint/kernels/biome_coats.h"
#include "paint/kernels/blends.h"
#include "paint/kernels/covers.h"
#include "paint/kernels/occlusion.h"

enum {
    GROUP = 8 // vectors that take each step together, which lets the CPU overlap them
};

typedef struct columns {
    int32_t positions[3][GROUP * GR_LANES];
    float normals[3][GROUP * GR_LANES];
} columns;

// Copies a group of vertices into one array for each coordinate. The last vector is filled up with the first vertex.
static void transpose(const gr_vertex_attributes *attributes, size_t first, columns *restrict group) {
    const size_t most = (size_t)GROUP * GR_LANES,
                 count = attributes->count - first < most ? attributes->count - first : most;
    for (size_t at = 0; at < count; at++) {
        for (int axis = 0; axis < 3; axis++) {
            group->positions[axis][at] = attributes->positions[first + at][axis];
            group->normals[axis][at] = attributes->normals[first + at][axis];
        }
    }
    for (size_t at = count; at % GR_LANES; at++) {
        for (int axis = 0; axis < 3; axis++) {
            group->positions[axis][at] = group->positions[axis][0];
            group->normals[axis][at] = group->normals[axis][0];
        }
    }
}

GR_INLINE gr_wide_place place_of(const gr_surroundings *around, const gr_wi steps[3]) {
    const int32_t lod = around->level->lod;
    return gr_loose_places(((gr_wu)steps[0] << lod) + around->origin.x, ((gr_wu)steps[1] << lod) + around->origin.y,
                           ((gr_wu)steps[2] << lod) + around->origin.z);
}

GR_INLINE void locate(const gr_surroundings *around, const columns *group, size_t first, gr_vertices *at) {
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
    at->rim = at->air = around->samples ? gr_air_around(around->samples, position) : (gr_wf){0};
    at->unseen = (gr_wf){0};
    if (around->level->lod)
        gr_estimate_occlusion(around, position, normal, at);
    else
        at->room = gr_room_before(around, place_of(around, position), normal);
}

GR_INLINE gr_wu to_byte(gr_wf share) {
    return (gr_wu)gr_truncate(gr_wclamp(share, 0, 1) * 255 + 0.5F);
}

// Ore is bare, and counts as mineral; so is what a solid makes, which counts as bedrock. No sheet runs through a fill.
GR_INLINE void uncoat(const gr_wide_cover *cover, gr_coats *coat) {
    const gr_wf none = {0}, kept = gr_select(cover->source >= GR_FROM_ORE, none, gr_wf_all(1));
    coat->vein = gr_select(cover->source == GR_FROM_BEDROCK, coat->vein,
                           gr_select(cover->source == GR_FROM_ORE, gr_wf_all(1), none));
    coat->soot *= kept;
    coat->oxide *= kept;
    coat->crust *= kept;
    coat->sediment *= kept;
}

// A vector of vertices as one rock paints them, or several do by weight.
typedef struct painted {
    gr_wf colour[3];
    // The shares that are left with no sediment; nor crust; nor stain; nor vein.
    gr_wf bare, uncrusted, unstained, bedrock;
} painted;

// `cover` is NULL for plain bedrock.
GR_INLINE painted paint(const gr_rock *rock, const gr_vertices *at, gr_coats *coat, const gr_wide_cover *cover) {
    if (cover)
        uncoat(cover, coat);
    const gr_coatings *palette = &rock->palette;
    const gr_wu tint = gr_tint_at(rock, coat->depth);
    const gr_wf shadow = (coat->openness - 1) * rock->occlusion;
    gr_wf light = (1 + shadow) * (1.15F + (0.27F + 0.15F * coat->sediment) * rock->mottle * at->grain.channel[0]);
    painted made = {.bare = 1 - coat->sediment};
#pragma GCC unroll 3
    for (int channel = 0; channel < 3; channel++) {
        const gr_wf sediment = palette->mud[channel] + (palette->sand[channel] - palette->mud[channel]) * coat->sandy;
        gr_wf value = gr_to_float((gr_wi)(tint >> (8 * channel) & 255)) * (1.0F / 255) * coat->tone;
        value = gr_wlerp(value, gr_wf_all(rock->mineral[channel]), coat->vein);
        value = gr_wlerp(value, gr_wf_all(palette->soot[channel]), coat->soot);
        value = gr_wlerp(value, gr_wf_all(palette->oxide[channel]), coat->oxide);
        value = gr_wlerp(value, gr_wf_all(palette->crust[channel]), coat->crust);
        made.colour[channel] = gr_wlerp(value, sediment, coat->sediment) * (1 - shadow * palette->recess[channel]);
    }
    if (cover)
        gr_cover_colours(rock, cover, &at->grain, made.colour, &light);
    for (int channel = 0; channel < 3; channel++)
        made.colour[channel] *= light;
    made.uncrusted = made.bare * (1 - coat->crust);
    made.unstained = made.uncrusted * (1 - coat->oxide) * (1 - coat->soot);
    made.bedrock = made.unstained * (1 - coat->vein);
    return made;
}

GR_INLINE gr_coats coats_of(const gr_rock *rock, const gr_vertices *at) {
    return rock->character == GR_BIOME_LIMESTONE ? gr_bedded_coats(rock, at) : gr_biome_coats(rock, at);
}

// Where a vector of vertices goes.
typedef struct output {
    const gr_vertex_attributes *attributes;
    size_t first, count;
} output;

// The weights are differences of rounded running totals, so they add up exactly.
static void weigh(const painted *paints, size_t count, gr_weights *weights) {
    const gr_wu bedrock = to_byte(paints->bedrock), sediment = 255 - to_byte(paints->bare);
    const gr_wu oxide = to_byte(paints->uncrusted) - to_byte(paints->unstained),
                mineral = 255 - bedrock - sediment - oxide;
    const gr_wu packed = bedrock | sediment << 8 | mineral << 16 | oxide << 24;
    memcpy(weights, &packed, count * sizeof *weights);
}

GR_INLINE void store(const painted *paints, output to) {
    const gr_wu colours =
        0xFF000000U | to_byte(paints->colour[0]) | to_byte(paints->colour[1]) << 8 | to_byte(paints->colour[2]) << 16;
    memcpy(to.attributes->colours[to.first], &colours, to.count * sizeof *to.attributes->colours);
    if (to.attributes->weights)
        weigh(paints, to.count, to.attributes->weights + to.first);
}

// Sets the surfaces of the lanes that have a bit in `lanes`.
static void classify(const gr_rock *rock, const gr_vertices *at, const gr_coats *coat, const gr_cover *covers,
                     uint32_t lanes, output to) {
    const gr_wu stratum = gr_stratum_at(rock, coat->depth), openness = to_byte(coat->openness);
    for (size_t lane = 0, vertex = to.first; lane < to.count; lane++, vertex++) {
        const bool is_covered = covers && covers[vertex].source >= GR_FROM_ORE;
        if (lanes >> lane & 1)
            to.attributes->surfaces[vertex] = (gr_surface){
                (uint8_t)gr_facing_of(at->upwards[lane]),
                is_covered ? covers[vertex].material : gr_bedrock_material(rock, stratum[lane], coat->vein[lane]),
                is_covered ? GR_NO_STRATUM : (uint8_t)stratum[lane], (uint8_t)openness[lane]};
    }
}

// Colours change over less of a border than shapes do, since an even mixture of two palettes is mud. So the weights
// are cubed.
static __attribute__((noinline)) void paint_near_border(const gr_surroundings *around, const gr_vertices *at,
                                                        const gr_wide_cover *cover, output to) {
    int32_t places[3][GR_LANES];
    memcpy(places[0], &at->place.x, sizeof *places);
    memcpy(places[1], &at->place.y, sizeof *places);
    memcpy(places[2], &at->place.z, sizeof *places);
    gr_biome_weights weights;
    GR_KERNEL(gr_weigh_biomes)
    (around->biomes, &(gr_places){places[0], places[1], places[2], GR_LANES, around->corner}, &weights);
    gr_wf cubes[GR_MAX_BIOMES], total = {0};
    GR_EACH_BIOME_IN(biome, weights.biomes) {
        const gr_wf weight = gr_wf_load(weights.of[biome]);
        total += cubes[biome] = weight * weight * weight;
    }
    painted sum = {0};
    gr_wide_blend blend = {0};
    GR_EACH_BIOME_IN(biome, weights.biomes) {
        const gr_rock *rock = around->level->rocks[biome];
        gr_coats coats = coats_of(rock, at);
        const painted own = paint(rock, at, &coats, cover);
        const gr_wf share = cubes[biome] / total;
        for (int channel = 0; channel < 3; channel++)
            sum.colour[channel] += own.colour[channel] * share;
        sum.bare += own.bare * share;
        sum.uncrusted += own.uncrusted * share;
        sum.unstained += own.unstained * share;
        sum.bedrock += own.bedrock * share;
        if (to.attributes->blends)
            gr_add_coats(&blend, around, biome, share, at, &coats, cover);
        uint32_t lanes = 0;
        for (int lane = 0; to.attributes->surfaces && lane < GR_LANES; lane++)
            lanes |= (uint32_t)(gr_chief_biome(&weights, lane) == biome) << lane;
        if (lanes)
            classify(rock, at, &coats, around->covers, lanes, to);
    }
    store(&sum, to);
    if (to.attributes->blends)
        gr_store_blends(&blend, to.count, to.attributes->blends + to.first);
}

static __attribute__((noinline)) void blend_one_biome(const gr_surroundings *around, const gr_vertices *at,
                                                      const gr_coats *coats, const gr_wide_cover *cover, output to) {
    gr_wide_blend blend = {0};
    gr_add_coats(&blend, around, around->biome, gr_wf_all(1), at, coats, cover);
    gr_store_blends(&blend, to.count, to.attributes->blends + to.first);
}

void GR_KERNEL(gr_paint_rock)(const gr_surroundings *around, const gr_vertex_attributes *attributes) {
    const gr_rock *shared = around->level->rock, *rock = around->rock;
    for (size_t first = 0; first < attributes->count; first += (size_t)GROUP * GR_LANES) {
        const size_t left = (attributes->count - first + GR_LANES - 1) / GR_LANES,
                     vectors = left < GROUP ? left : GROUP;
        gr_vertices located[GROUP];
        gr_coats coated[GROUP];
        columns group;
        transpose(attributes, first, &group);
        for (size_t at = 0; at < vectors; at++)
            locate(around, &group, at * GR_LANES, &located[at]);
        for (gr_vertices *at = located; at < located + vectors; at++) {
            at->warp = gr_value_noise(shared->warp, at->place);
            at->streaks = gr_value_noise(shared->stains, at->place);
            at->grain = gr_value_noise(shared->grain, at->place);
        }
        for (size_t at = 0; rock && at < vectors; at++)
            coated[at] = coats_of(rock, &located[at]);
        for (size_t at = 0, vertex = first; at < vectors; at++, vertex += GR_LANES) {
            const output to = {attributes, vertex,
                               attributes->count - vertex < GR_LANES ? attributes->count - vertex : GR_LANES};
            gr_wide_cover cover;
            const bool covered = around->covers && gr_load_covers(around->covers + vertex, &cover);
            if (!rock) {
                paint_near_border(around, &located[at], covered ? &cover : NULL, to);
                continue;
            }
            const painted paints = paint(rock, &located[at], &coated[at], covered ? &cover : NULL);
            store(&paints, to);
            if (attributes->surfaces)
                classify(rock, &located[at], &coated[at], around->covers, UINT32_MAX, to);
            if (attributes->blends)
                blend_one_biome(around, &located[at], &coated[at], covered ? &cover : NULL, to);
        }
    }
}
