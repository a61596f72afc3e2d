// One level 0 chunk's part of the navigation mesh.
#pragma once

#include "nav/heightfield.h"
#include "nav/solids.h"

enum {
    GR_NAV_WALL = 0xFFFF, // across this edge the agent cannot go
    GR_NAV_SEAM = 0xFFFE, // across this edge is another tile, which has the same two vertices
};

typedef struct gr_nav_triangle {
    uint16_t corners[3]; // anticlockwise from above
    uint16_t beside[3];  // across the edge from each corner to the next: a triangle, or one of the two above
} gr_nav_triangle;

typedef struct gr_nav_tile {
    uint32_t vertex_count, triangle_count;
    int16_t (*positions)[4]; // as gr_mesh's. They lie half a cell towards -X and -Z, and up to the grid's overhang
    gr_nav_triangle *triangles;
    grotto_content fill; // GROTTO_ALL_ROCK or GROTTO_ALL_AIR: what its chunk counts as if it has no triangles
} gr_nav_tile;

// GROTTO_INVALID in a library that was built without Recast.
grotto_status gr_nav_check_built(grotto_error *error);

// Appends what lies in the window of a chunk that is `offset` chunks from the tile's. False when memory runs out.
bool gr_nav_gather(const gr_nav_grid *grid, gr_nav_window window, const gr_nav_solids *chunk, const int32_t offset[3],
                   gr_arena *arena, gr_nav_solids *gathered);
// Adds the triangles to an empty tile, from all that was gathered. They live in the job's scratch arena.
grotto_status gr_nav_make_tile(const gr_nav_grid *grid, gr_nav_window window, const gr_nav_solids *gathered,
                               const gr_job *job, gr_nav_tile *tile);

// ---- Its steps. Each returns false when memory runs out

bool gr_nav_make_spans(const gr_nav_grid *grid, gr_nav_window window, const gr_nav_solids *gathered, gr_arena *arena,
                       gr_heightfield *field);
bool gr_nav_erode(const gr_nav_grid *grid, gr_arena *arena, gr_heightfield *field);
bool gr_nav_mind_heads(const gr_nav_grid *grid, gr_arena *arena, gr_heightfield *field);
bool gr_nav_make_regions(const gr_nav_grid *grid, gr_nav_window window, gr_arena *arena, gr_heightfield *field);
bool gr_nav_follow_floor(const gr_nav_grid *grid, gr_nav_window window, const gr_heightfield *field, gr_arena *arena,
                         gr_nav_tile *tile);

// Twice a triangle's area on the map, from each corner's X, Y and Z. It is positive if they run anticlockwise from
// above.
#define GR_DOUBLED_AREA(a, b, c)                                                                                       \
    ((int64_t)((b)[2] - (a)[2]) * ((c)[0] - (a)[0]) - (int64_t)((b)[0] - (a)[0]) * ((c)[2] - (a)[2]))
