// A room that is drawn on the map, worked on by a two-dimensional automaton, and raised into a chamber.
#pragma once

#include "plan/growth/grower.h"

// The side of a cell of any floor plan. Cell (x, z) is centred on that multiple of it.
#define GR_PLAN_CELL 1.5

typedef enum gr_plan_cell {
    GR_PLAN_ROCK,
    GR_PLAN_AIR,
    GR_PLAN_ALWAYS_AIR,
} gr_plan_cell;

typedef struct gr_floor_plan {
    gr_plan_cell (*cell)(const void *context, gr_vec3 place); // the cell's state before the rule runs
    const void *context;
    gr_rule rule; // of GR_MOORE_2D; it may have no steps
} gr_floor_plan;

// A chamber with no spawn whose air goes no farther from the node than `reach`, and is about `height` high.
gr_chamber gr_room_at(const gr_grower *grower, const gr_node *node, double reach, double height);
// Whether it leaves rock between itself and all else that is dug, but for the passage `host`, which may be NULL.
bool gr_room_fits(gr_grower *grower, const gr_chamber *room, gr_zone zone, const gr_passage *host);
// Gives the room its shape, which is the air of the plan that is joined to its middle, and adds it to the network.
grotto_status gr_raise_room(gr_grower *grower, gr_chamber room, gr_zone zone, const gr_floor_plan *plan, gr_node *node);
