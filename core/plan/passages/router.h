// Finding a way for one passage. The route method proposes a course, which is then bent, graded and narrowed until it
// keeps the cave's promises.
#pragma once

#include "plan/network.h"

typedef enum gr_persistence {
    GR_IF_EASY,      // a few tries, clear of everything else
    GR_IF_ROOM,      // more tries, pinched where need be
    GR_BY_ANY_MEANS, // it may also break into other spaces, where that harms no promise
} gr_persistence;

typedef struct gr_link {
    gr_node from, to;
    const gr_link_spec *spec;
    gr_persistence persistence;
    const char *pointer; // into the spec, for errors
    // For a passage that was grown: its course, in place of the route method's.
    const gr_points *guide;
    bool follows_rock;   // that course is on horizons and faults
    uint32_t most_tries; // in each round; 0 for no limit
    bool may_corner;     // if no curve passes through its via points, it may turn sharply at them
    bool via_on_floor;   // its via points are on its floor, not at its centre
} gr_link;

// A link that leaves everything to the seed.
extern const gr_link_spec gr_plain_link;

// Adds the passage to the network. GROTTO_IMPOSSIBLE, with the cause and a remedy, leaves the network as it was.
// A rehearsal ends with GROTTO_CANCELLED, before anything is added.
grotto_status gr_route_link(gr_network *network, const gr_link *link);

// The least section of a walked passage, before wall detail.
static inline gr_station gr_narrowest_walk(const gr_clearances *clearances) {
    return (gr_station){.half_width = clearances->lane + 0.3, .half_height = clearances->headroom / 2 + 0.2};
}

// The steepest that a corridor may climb where it turns from `in` to `out` within `run` metres. The inside of a bend is
// steeper than its centre line.
static inline double gr_grade_in_bend(const gr_clearances *clearances, gr_vec3 in, gr_vec3 out, double run) {
    const double curvature = gr_distance(gr_normalize(gr_flat(in)), gr_normalize(gr_flat(out))) / gr_max(1e-6, run);
    return clearances->grade * gr_clamp(1.05 - 0.75 * clearances->lane * curvature, 0, 1);
}

// A drop's fall is from the least that the agent cannot climb on a mesh of these voxels, to the most that is safe from
// the top of a mound.
static inline double gr_least_fall(const gr_spec *spec) {
    return spec->agent.step + 0.4 + 1.5 * spec->voxel_size;
}

static inline double gr_most_fall(const gr_spec *spec) {
    return spec->agent.fall - gr_min(0.5, 0.125 * spec->agent.fall);
}

// The least level run that lets two corridors part at a right angle.
static inline double gr_usual_landing(const gr_clearances *clearances) {
    return 2 * clearances->lane + 1.2 * clearances->spacing;
}

// How far from a portal its passage runs straight and level.
static inline double gr_portal_stub(const gr_clearances *clearances) {
    return 2 * (clearances->lane + clearances->relief + clearances->wall) + clearances->spacing;
}

// A passage leaves a portal or a landform's port by a stub, which is straight and level.
static inline bool gr_has_stub(const gr_node *node) {
    return node->is_portal || node->is_port;
}

static inline gr_vec3 gr_stub_end(const gr_clearances *clearances, const gr_node *node, gr_vec3 start) {
    return gr_add(start, gr_scale(node->heading, node->is_portal ? gr_portal_stub(clearances) : clearances->turn));
}
