// The part of the navigation mesh that one search has looked into, as a graph. Tiles are copied in as they are needed.
//
// Detour is not used for this. It works in floats, which are half a metre apart at 4,000 km; it joins tiles only
// sideways; and it cannot fetch one in mid-search.
#pragma once

#include "base/key_map.h"
#include "nav/paths/links.h"
#include "nav/tile.h"

#include <grotto/history.h>

#define GR_NO_NODE UINT32_MAX

// How the map sees the cave. A search that goes on in slices may be given another for each.
typedef struct gr_nav_source {
    grotto_status (*copy_tile)(void *context, grotto_chunk_key key, gr_arena *arena, gr_nav_tile *tile);
    // Whether no wall lies between two points.
    grotto_status (*is_clear)(void *context, gr_vec3 from, gr_vec3 to, bool *clear);
    void *context;
    const grotto_history *history;
    const gr_job *job;
} gr_nav_source;

// A triangle, or its part on one side of a barrier. Either is convex.
typedef struct gr_nav_node {
    uint16_t tile, triangle;
    int8_t side;            // of the barrier: 1 or -1, or 0 if none cuts the triangle
    bool expanded, flooded; // the rest is for search.c and flood.c
    uint32_t parent;
    float cost, entry[3]; // of the best way to it so far, and where that comes in, from the start
    float estimate;       // of the way on from there
} gr_nav_node;

typedef struct gr_nav_place {
    uint32_t node;
    gr_vec3 point;
} gr_nav_place;

// A drop as the mesh has it. The agent walks from `top` to `brink`, which is in the air, and falls to `bottom`.
typedef struct gr_nav_fall {
    bool tried;
    gr_nav_place top, bottom; // both nodes are GR_NO_NODE if it cannot be taken
    gr_vec3 brink;
} gr_nav_fall;

// A way from one node to another: through a portal, which is the edge that they share, or else by a fall.
typedef struct gr_nav_arc {
    uint32_t to;
    gr_vec3 left, right; // the portal's ends, for one who goes through it
    const gr_nav_fall *fall;
    bool left_on_wall, right_on_wall; // whether the mesh ends there
} gr_nav_arc;

typedef struct gr_map_tile {
    grotto_chunk_key key;
    gr_nav_tile mesh;
    uint32_t first_node;
    const gr_nav_barrier **cuts; // for each triangle, which then has two nodes; NULL if no barrier is near
    uint32_t (*across)[3];       // for each seam: the first node beyond it, GR_NO_NODE, or one less if not yet known
    bool *on_wall;               // for each vertex
    gr_ids drops;                // those that may start or end here
} gr_map_tile;

// The caller sets the first five members, and zeroes the rest.
typedef struct gr_nav_map {
    const gr_spec *spec;
    const gr_nav_grid *grid;
    const gr_nav_links *links;
    gr_arena *arena;
    gr_nav_source source;
    bool frozen; // it takes only `spare` more tiles, and ends where they do
    uint32_t spare;
    GR_LIST(gr_map_tile *) tiles;
    gr_key_map numbers; // one more than each tile's index
    GR_LIST(gr_nav_node) nodes;
    gr_nav_fall *falls;       // by drop; NULL until one is near
    GR_LIST(gr_nav_arc) arcs; // see gr_nav_find_arcs
} gr_nav_map;

// Positive if `b` points to the left of `a`, seen from above.
static inline double gr_turn(gr_vec3 a, gr_vec3 b) {
    return a.z * b.x - a.x * b.z;
}

static inline const gr_nav_barrier *gr_nav_cut_of(const gr_nav_map *map, uint32_t node) {
    const gr_nav_node *own = &map->nodes.items[node];
    return own->side ? map->tiles.items[own->tile]->cuts[own->triangle] : NULL;
}

// ---- map.c

// Finds the tile, or copies it in, which moves `nodes`. It is NULL if the map is frozen and lacks it. More than a
// search's limit is GROTTO_OVER_LIMIT.
grotto_status gr_nav_look_into(gr_nav_map *map, grotto_chunk_key key, gr_map_tile **tile);
// That error.
grotto_status gr_nav_give_up(const gr_nav_map *map);
// The triangle's first node.
uint32_t gr_nav_node_of(const gr_map_tile *tile, uint32_t triangle);
void gr_nav_triangle_corners(const gr_nav_map *map, const gr_map_tile *tile, uint32_t triangle, gr_vec3 corners[3]);
void gr_nav_node_corners(const gr_nav_map *map, uint32_t node, gr_vec3 corners[3]);
// The chunks whose tiles may have floor in the box. False if there are none.
bool gr_nav_tiles_in(const gr_nav_map *map, gr_box box, grotto_chunk_key *first, grotto_chunk_key *last);

// ---- locate.c. The node is GR_NO_NODE if there is no such place

// The nearest place within `reach` on the map, and from `below` under the point to `above` over it.
grotto_status gr_nav_locate(gr_nav_map *map, gr_vec3 point, double reach, double below, double above,
                            gr_nav_place *place);
// Where an agent stands that has this point in its body.
grotto_status gr_nav_locate_agent(gr_nav_map *map, gr_vec3 point, gr_nav_place *place);

// ---- arcs.c

// Fills `map->arcs` with the ways out of a node; or, `backwards`, with the ways into it, reversed.
grotto_status gr_nav_find_arcs(gr_nav_map *map, uint32_t node, bool backwards);

// ---- falls.c

grotto_status gr_nav_find_fall(gr_nav_map *map, uint32_t drop, const gr_nav_fall **fall);
