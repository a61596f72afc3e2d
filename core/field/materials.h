// What the rock is made of at any point of a chunk: strata, sheets of mineral and ores, and then the fills and paints
// of shapes and edits, in order.
#pragma once

#include "field/field.h"

// All that decides the materials in a chunk's box, halo included. It never changes, any thread may read it, and it
// points to nothing but its cave's field and the arena that it was made in.
typedef struct gr_chunk_materials gr_chunk_materials;

// Under the edits that the chunk was opened with. It need not be sampled first, and is sampled here only if it has
// fills.
grotto_status gr_chunk_materials_make(gr_chunk_field *chunk, gr_arena *arena, const gr_chunk_materials **made);

typedef struct gr_rock_points {
    const gr_vec3 *positions;
    // NULL, or for points on a wall its unit normals. Each then gets the rock just behind it, as a vertex does.
    const gr_vec3 *normals;
    size_t count;
} gr_rock_points;

// Gives the number of each point's material, and unless `undiggable` is NULL whether edits must leave it as it is.
// A point in air gets what the rock there was, or would be. Points that are near each other in the list and in space
// cost least.
void gr_materials_at_points(const gr_chunk_materials *materials, gr_isa isa, gr_rock_points points, uint8_t *numbers,
                            bool *undiggable);

// What a yield needs to know of a point.
typedef struct gr_assay {
    uint8_t material, host; // the second is its stratum's
    bool undiggable;
    bool placed, backfill; // its material is one that an edit named, or else that of an edit's fill that names none
    bool rock;             // by the solids' own surfaces, not the shell's. Known only in a chunk with an edit's fill
} gr_assay;

void gr_assay_points(const gr_chunk_materials *materials, gr_isa isa, const gr_vec3 *positions, size_t count,
                     gr_assay *assays);
