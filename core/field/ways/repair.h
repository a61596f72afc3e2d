// Finding the traps in a box of the cave, and repairing them. It works on the samples, so it holds whatever made them.
//
// Wherever the agent falls, it ends at the bottom of some hollow. So there is no trap if each hollow's bottom has a way
// home. Large floors are joined to each other by "ways", which are walked passages cut as ledges and tunnels. Small
// pits are silted up to where they spill over. A repair may make a new pit, so the search is repeated.
#pragma once

#include "field/floors/floors.h"
#include "plan/index.h"
#include "plan/network.h"

typedef struct gr_repair_def {
    const gr_plan *plan;
    const gr_level *level;     // that the cave is sampled at
    const gr_setting *setting; // with the clearances and the cross-sections, which must outlive the result
    gr_box box;                // the hollows whose bottoms are in it are repaired, and ways stay inside it
    double margin;             // how far past its sides the cave is looked at; 0 if it holds the whole cave
    // For a cave without volumes, whose floors have their ways already. Only the pits that the agent might get into
    // are looked for, at a small part of the cost.
    bool only_silts;
} gr_repair_def;

// The ways become the region's passages, and the silt its plugs. They are allocated in `kept`.
grotto_status gr_repair_traps(const gr_repair_def *def, gr_arena *kept, const gr_job *job, gr_region *region);

// ---- For its steps

// An area is a set of spans that the agent can walk between.
typedef enum gr_area_role {
    GR_AREA_MINOR,   // too small to deserve a way, or in a pocket
    GR_AREA_FOREIGN, // its bottom is outside the box, but a way may lead to it
    GR_AREA_CUT_OFF,
    GR_AREA_HOME,
} gr_area_role;

// A level place on an area, where a way may end.
typedef struct gr_landing {
    gr_vec3 at;
    uint32_t span;
    double penalty; // in metres of way: for its slope, and for each way to it that failed
} gr_landing;

typedef struct gr_heights {
    float lowest, highest;
} gr_heights;

typedef GR_LIST(gr_plug) gr_plugs;

typedef struct gr_repair {
    const gr_repair_def *def;
    const gr_clearances *clearances;
    const gr_job *job;
    gr_arena *kept, *working; // `working` lasts for all the rounds
    uint64_t key;             // differs from round to round
    const gr_land *ground;    // over the grid; NULL without a terrain
    gr_sample_grid grid;
    gr_network ways;
    // Silt may dam a floor, or lead to one, across the side of the box. So `plugs` foresees that of the next boxes too.
    gr_plugs plugs, own_plugs;
    GR_LIST(gr_vec3) anchors; // points on the floors of the plan's corridors and pads
    uint32_t plugs_explored;  // how many of them, if it only silts
    // The rest is made anew each round, in the job's scratch.
    bool changed; // even a dab of silt may dam a slot, or stop a hole that was a way down
    gr_floors floors;
    gr_index keep_out;            // boxes that a way's corridor may not enter; or, if it only silts, silt
    gr_heights *corridor_heights; // of the corridors' floors in each stack of bricks
    uint32_t *areas;              // union-find over the spans
    uint32_t *bodies;             // the same, for the air that the agent's body could fly through
    bool *planned;                // whether an area has an anchor, at the span that names it
    float *survey_heights;        // of a surveyed passage's centre line over each span, or 0
    uint8_t *roles;               // a gr_area_role, at the span that names each area
    GR_LIST(gr_landing) landings; // by cell of a coarse grid on the map
    uint32_t *landing_starts;
    int32_t landing_cell, landing_cells[2]; // columns along a cell's side; cells along X and Z
} gr_repair;

// Whether a span is on the rim of the grid, where the cave goes on unseen.
bool gr_is_on_rim(const gr_repair *repair, uint32_t span);

// The floor of a corridor that an anchor is on; or GR_NO_SPAN.
uint32_t gr_anchor_span(const gr_repair *repair, uint32_t anchor);

static inline bool gr_repair_owns(const gr_repair *repair, gr_vec3 point) {
    const gr_box box = repair->def->box;
    return point.x >= box.min.x && point.x <= box.max.x && point.z >= box.min.z && point.z <= box.max.z;
}

// areas.c: fills in `areas`, `bodies`, `planned`, `survey_heights` and `roles`. It abandons the ways in pockets.
grotto_status gr_find_areas(gr_repair *repair);

// landings.c
// Joins each area that is cut off to home, through whichever other areas make the ways short. With `only_planned`, the
// rest are left as they are.
grotto_status gr_join_areas(gr_repair *repair, bool only_planned);
// Tries hard for a way home from a pit: from its lowest area, or else from the span at its bottom.
grotto_status gr_lead_home(gr_repair *repair, const gr_ids *pit, uint32_t bottom, bool *made);

// spill.c: each span's spill level, in the job's scratch; INFINITY if it has no way home. `kerb` is the most that the
// agent is trusted to climb off walkable ground. NULL when memory runs out.
float *gr_find_spill_levels(gr_repair *repair, float kerb);

// pits.c: gives a way or silt to each hollow that the agent cannot leave.
grotto_status gr_repair_pits(gr_repair *repair, bool may_dig);

// contact.c
typedef enum gr_contact {
    GR_CLEAR,
    GR_JOINS,   // it touches a corridor on the same level, and so must be level here
    GR_CLASHES, // it would block or undermine one
} gr_contact;

// Fills in `corridor_heights`.
grotto_status gr_map_corridors(gr_repair *repair);
// What a way whose floor is at this point does to the corridors that are there.
gr_contact gr_contact_at(const gr_repair *repair, gr_vec3 point);

// route.c
// Adds a way between two points of floor, if it finds one. A way that is `needed` is searched for longer.
grotto_status gr_route_way(gr_repair *repair, gr_vec3 from, gr_vec3 to, bool needed, bool *made);
// Takes out each way that has a span of its floor that `is_lost`.
void gr_abandon_ways(gr_repair *repair, bool (*is_lost)(const void *context, uint32_t span), const void *context);

// The least length of a way between two points.
static inline double gr_way_length(const gr_clearances *clearances, gr_vec3 from, gr_vec3 to) {
    return gr_max(gr_flat_distance(from, to), fabs(from.y - to.y) / (0.8 * clearances->grade));
}
