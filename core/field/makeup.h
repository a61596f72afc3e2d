// Working out the makeup of the rock at a batch of places, by going through all that has made it, in order. Materials,
// colours and the limits of digs all come from this one pass, so they agree.
#pragma once

#include "field/internal.h"
#include "field/materials.h"
#include "field/ores/ores.h"

struct gr_chunk_materials {
    const gr_level *level;
    gr_vec3 corner;  // of sample (0, 0, 0), in the world
    gr_place origin; // the same
    gr_deposits deposits;
    const gr_window_solid *solids; // none unless they decide something
    uint32_t solid_count, shape_count;
    gr_slab_index solid_index;
    // In cells. The samples of each are NULL unless it is needed.
    gr_window_lattice natural; // the cave before its solids, which tells the rock that a fill adds from what was there
    gr_window_lattice spaces;  // the distance to the rock round spaces that cannot be dug
    bool has_undiggable;
    float thinnest_undiggable; // of the strata in all the cave's biomes, in metres
};

// What gave a place its material.
typedef enum gr_source {
    GR_FROM_BEDROCK,
    GR_FROM_BACKFILL, // an edit's fill that names no material: the stratum, without its veins and ores
    GR_FROM_ORE,
    GR_FROM_SOLID,
} gr_source;

typedef struct gr_makeup {
    uint8_t materials[GR_BATCH], sources[GR_BATCH];
    // The nearest ore, and in cells how far it is. Like all these distances it is negative inside, and at most GR_BAND.
    uint8_t near_ores[GR_BATCH];
    float to_ore[GR_BATCH];
    // Only with `has_undiggable`: to the rock that cannot be dug, and to the rock that can.
    float to_hard[GR_BATCH], to_soft[GR_BATCH];
    uint64_t spared; // a bit for each place where a dig has been held back
    // A bit for each place that an edit's fill or paint has given a material. It outlasts a dig, until a fill comes
    // near.
    uint64_t placed;
    uint8_t hosts[GR_BATCH]; // the material of the stratum
} gr_makeup;

// The batch's count is a multiple of 8. Its values start as the natural cave's samples, and end with the solids
// applied.
void gr_find_makeup(const gr_chunk_materials *materials, gr_isa isa, gr_batch *batch, gr_makeup *makeup);
// The same for a batch that has only its first `count` places, which it pads.
void gr_find_makeup_at(const gr_chunk_materials *materials, gr_isa isa, int count, gr_batch *batch, gr_makeup *makeup);

struct gr_shortlist;
// A list for gr_find_wall_makeup in the chunk's scratch arena. Its `chunk` stays NULL if the materials cannot use one.
// False when memory runs out.
bool gr_open_wall_shortlist(const gr_chunk_field *chunk, const gr_chunk_materials *materials,
                            struct gr_shortlist *list);
// As gr_find_makeup_at, but only for materials, sources and ores. It is much quicker among many edits, for places that
// are close together and near a wall.
void gr_find_wall_makeup(const gr_chunk_materials *materials, struct gr_shortlist *list, int count, gr_batch *batch,
                         gr_makeup *makeup);

// Whether a solid gives any place another material than the bedrock or the ore there. `is_edit` is false for a shape.
static inline bool gr_changes_material(const gr_window_solid *solid, bool is_edit) {
    return solid->material || solid->coated || (is_edit && solid->op == GROTTO_FILL);
}

static inline bool gr_is_hard_fill(const gr_rock *rock, const gr_window_solid *solid) {
    return solid->op == GROTTO_FILL && solid->material && rock->materials.undiggable[solid->material - 1];
}

// A chunk's materials in its own scratch arena, for one purpose. NULL if the purpose has no use for them.
// For its vertices: NULL if they are all bedrock.
grotto_status gr_materials_for_paint(gr_chunk_field *chunk, const gr_chunk_materials **made);
// For its digs: NULL if they meet nothing that cannot be dug.
grotto_status gr_materials_for_digs(gr_chunk_field *chunk, const gr_chunk_materials **made);
