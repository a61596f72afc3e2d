// A level 0 chunk's shell as queries keep it: the delivered triangles, the signs of the samples, and a grid that lists
// the triangles in each cell.
#pragma once

#include "base/vec.h"
#include "mesh/mesh.h"

enum {
    GR_GRID_CELLS = GR_SIDE * GR_SIDE * GR_SIDE, // numbered as the samples at their lowest corners are
    GR_GRID_WORDS = GR_GRID_CELLS / 64,
};

// A cell under the surface of a pool or a stream: its column, and the surface's height in lattice steps.
typedef struct gr_wet_cell {
    uint8_t x, z;
    int16_t surface;
    gr_liquid liquid;
} gr_wet_cell;

// A triangle as a cell lists it. Its corners are near that cell, so each keeps only the lowest GR_CORNER_BITS of its
// three coordinates, and a ray finds all that it needs in one place.
typedef struct gr_listing {
    uint32_t corners[3];
} gr_listing;

enum {
    GR_CORNER_BITS = 10,
    GR_FIRST_LISTING = 1 << 3 * GR_CORNER_BITS, // set in `corners[0]` in just one of the cells that list a triangle
};

// One allocation, which free() takes.
typedef struct gr_shell {
    grotto_content content; // of the samples, halo included
    // A dual extractor's triangles reach one cell into the chunks below them on each axis. So the last cells of this
    // chunk may hold triangles of the next, and those that the wall crosses count as occupied even if they list none.
    bool dual;
    // The rest is NULL unless the content is GROTTO_GEOMETRY.
    const uint64_t *air;      // as gr_volume's
    const uint64_t *occupied; // a bit for each cell that the box of some triangle enters
    const uint32_t *ranks;    // for each word of `occupied`, the bits set in the words before it
    const uint32_t *starts;   // for each occupied cell, and one more: where its part of `listed` starts
    const gr_listing *listed;
    // Chunks that are all air may have these too.
    const gr_wet_cell *wet_cells;
    uint32_t wet_cell_count;
} gr_shell;

typedef struct gr_shell_def {
    grotto_content content;
    gr_mesh liquids[GR_LIQUIDS];
    // These three are read only if the content is GROTTO_GEOMETRY.
    gr_volume volume;
    gr_mesh rock;
    bool dual;
    double water_table; // in lattice steps from the chunk's corner. Water up to it needs no wet cells
} gr_shell_def;

// NULL when memory runs out.
gr_shell *gr_shell_create(const gr_shell_def *def, gr_arena *scratch, size_t *bytes);

// A bit for each crossed cell of a row along X, numbered as its samples are.
static inline uint64_t gr_crossed_row(const uint64_t *air, int y, int z) {
    const uint64_t *row = air + gr_row_index(y, z);
    const uint64_t any = row[0] | row[1] | row[GR_SIDE] | row[GR_SIDE + 1];
    const uint64_t all = row[0] & row[1] & row[GR_SIDE] & row[GR_SIDE + 1];
    return (any | any >> 1) & ~(all & all >> 1);
}

// A sample from -2 to 33 on each axis.
static inline bool gr_shell_is_air(const gr_shell *shell, int x, int y, int z) {
    return shell->air ? shell->air[gr_row_index(y, z)] >> (x + GR_HALO) & 1 : shell->content == GROTTO_ALL_AIR;
}

// Whether a cell, from -2 to 32 on each axis, has both rock and air at its corners. No other holds any wall.
static inline bool gr_shell_is_crossed(const gr_shell *shell, int x, int y, int z) {
    return shell->air && gr_crossed_row(shell->air, y, z) >> (x + GR_HALO) & 1;
}

static inline bool gr_shell_is_occupied(const gr_shell *shell, size_t cell) {
    return shell->occupied[cell / 64] >> cell % 64 & 1;
}

// How many occupied cells come before this one.
static inline uint32_t gr_rank_of_cell(const uint64_t *occupied, const uint32_t *ranks, size_t cell) {
    return ranks[cell / 64] + (uint32_t)__builtin_popcountll(occupied[cell / 64] & ((UINT64_C(1) << cell % 64) - 1));
}

// Where the list of an occupied cell starts in `listed`. The next number is where it ends.
static inline const uint32_t *gr_shell_list_start(const gr_shell *shell, size_t cell) {
    return &shell->starts[gr_rank_of_cell(shell->occupied, shell->ranks, cell)];
}

// Where the corners that a cell lists are measured from, in lattice steps from the chunk's corner.
typedef struct gr_cell_base {
    int32_t x, y, z;
} gr_cell_base;

// No corner is more than a cell outside a cell that lists it, so all are within four cells of this.
static inline gr_cell_base gr_base_of_cell(size_t cell) {
    const int32_t number = (int32_t)cell, below = GR_HALO * GR_SUBCELLS + 3 * GR_SUBCELLS / 2;
    return (gr_cell_base){number % GR_SIDE * GR_SUBCELLS - below, number / GR_SIDE % GR_SIDE * GR_SUBCELLS - below,
                          number / GR_SIDE / GR_SIDE * GR_SUBCELLS - below};
}

// In lattice steps from the base.
static inline gr_vec3 gr_listed_corner(uint32_t corner, gr_cell_base base) {
    const int32_t bits = (int32_t)corner, mask = (1 << GR_CORNER_BITS) - 1;
    return (gr_vec3){(bits - base.x) & mask, ((bits >> GR_CORNER_BITS) - base.y) & mask,
                     ((bits >> 2 * GR_CORNER_BITS) - base.z) & mask};
}
