// A level 0 chunk's shell as queries keep it: the delivered triangles, the signs of the samples, and a grid that lists
// the triangles in each cell.
#pragma once

#include "mesh/mesh.h"

enum {
    GR_GRID_CELLS = GR_SIDE * GR_SIDE * GR_SIDE, // numbered as the samples at their lowest corners are
    GR_GRID_WORDS = GR_GRID_CELLS / 64,
};

// One allocation, which free() takes.
typedef struct gr_shell {
    grotto_content content; // of the samples, halo included
    uint32_t vertex_count, triangle_count;
    // The rest is NULL unless the content is GROTTO_GEOMETRY.
    const uint64_t *air;           // as gr_volume's
    const int16_t (*positions)[4]; // as gr_mesh's: in cells -1 to 31 for a dual extractor, and 0 to 31 otherwise
    const uint32_t (*triangles)[3];
    const uint64_t *occupied; // a bit for each cell that the box of some triangle enters
    const uint32_t *ranks;    // for each word of `occupied`, the bits set in the words before it
    const uint32_t *starts;   // for each occupied cell, and one more: where its part of `listed` starts
    const uint32_t *listed;   // indices into `triangles`
} gr_shell;

// `volume` and `mesh` are read only if the content is GROTTO_GEOMETRY. NULL when memory runs out.
gr_shell *gr_shell_create(grotto_content content, gr_volume volume, const gr_mesh *mesh, gr_arena *scratch,
                          size_t *bytes);

// A sample from -2 to 33 on each axis.
static inline bool gr_shell_is_air(const gr_shell *shell, int x, int y, int z) {
    return shell->air ? shell->air[gr_row_index(y, z)] >> (x + GR_HALO) & 1 : shell->content == GROTTO_ALL_AIR;
}
