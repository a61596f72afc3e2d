// A corridor is a row of nodes through which the agent walks, with no fall. The shortest line along it is its path.
#pragma once

#include "nav/paths/map.h"

// The arc into each node. The first and the last are points and no portals: the start, and the end in the same node as
// the arc before it.
typedef GR_LIST(gr_nav_arc) gr_nav_corridor;

// Where the shortest line turns, or ends.
typedef struct gr_nav_corner {
    gr_vec3 point;
    uint32_t arc; // it is an end of this one's portal
} gr_nav_corner;

typedef GR_LIST(gr_nav_corner) gr_nav_corners;
typedef GR_LIST(gr_vec3) gr_polyline;

// Narrows the portals by `margin` where they end at a wall, as far as they have room.
void gr_keep_off_walls(const gr_nav_corridor *corridor, double margin);

// Each of these returns false when memory runs out.
// Replaces `corners`.
bool gr_pull_string(const gr_nav_corridor *corridor, gr_arena *arena, gr_nav_corners *corners);
// Appends the corners, and enough points between them to stay within `tolerance` of the mesh's height.
bool gr_drape(const gr_nav_corridor *corridor, const gr_nav_corners *corners, double tolerance, gr_arena *arena,
              gr_polyline *line);

// Where the agent can walk straight past some corners, moves the corridor onto that line. The map must be frozen.
grotto_status gr_take_shortcuts(gr_nav_map *map, const gr_nav_corners *corners, gr_arena *arena,
                                gr_nav_corridor *corridor);
