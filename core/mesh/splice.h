// Changing one block of a chunk's mesh, with just the result that meshing the whole chunk again would give.
#pragma once

#include "mesh/mesh.h"

// A mesh as gr_extract made it, and then painted or not. It has no UVs, and is not shaded flat.
typedef struct gr_ranked_mesh {
    gr_mesh mesh;
    uint16_t *ranks; // of each triangle: they never fall, and say which cell made it
} gr_ranked_mesh;

// These return false when memory runs out.
bool gr_rank_triangles(gr_extractor extractor, gr_arena *arena, gr_ranked_mesh *ranked);
bool gr_copy_ranked_mesh(const gr_ranked_mesh *from, gr_arena *arena, gr_ranked_mesh *to);

// The block and the cells round it, as far as the chunk has them.
gr_cell_span gr_block_with_rim(gr_cell_span block);

// Gives `before` the triangles of `patch` in the block. The patch is a mesh of the block with its rim, and has the same
// attributes. Nothing about a triangle outside the block may have changed.
bool gr_splice(const gr_ranked_mesh *before, const gr_ranked_mesh *patch, gr_cell_span block, gr_arena *arena,
               gr_ranked_mesh *after);
