// Deciding what the spec leaves to the seed, and turning POIs and links into a network.
#pragma once

#include "base/hash.h"
#include "plan/layout/amendments.h"
#include "plan/passages/router.h"

typedef GR_LIST(gr_node) gr_nodes;
typedef GR_LIST(gr_link_spec) gr_link_specs;

// ---- demands.c

// Refuses what no placing of the POIs could give, before any time goes on it.
grotto_status gr_check_graph(const gr_spec *spec, const gr_job *job);

// ---- placing/placement.c

typedef struct gr_placed {
    gr_poi_spec *pois; // the spec's, which may still be written to
    bool seeded;       // the spec had no list of them
} gr_placed;

// Gives the spec its bounds, and a list of POIs in `arena` that all have a position and a radius.
grotto_status gr_place_pois(gr_spec *spec, const gr_amendments *amendments, gr_arena *arena, const gr_job *job,
                            gr_placed *placed);

// ---- seeded.c

// Keeps a resolved spec short, and easy to edit.
static inline double gr_to_centimetres(double metres) {
    return floor(metres * 100 + 0.5) / 100;
}

// How many POIs the seed makes for a spec that has no list of them.
uint32_t gr_seeded_count(const gr_spec *spec, const gr_clearances *clearances);
// A POI with a seeded radius, and no position yet.
gr_poi_spec gr_seeded_poi(const gr_spec *spec, const gr_clearances *clearances, const char *name);
// A seeded Y inside `box` for a chamber or a portal at this X and Z. It varies slowly enough across the map for the
// agent to walk between neighbours.
double gr_seeded_level(const gr_spec *spec, const gr_clearances *clearances, gr_box box, gr_vec3 place, uint64_t key);

// ---- bounds.c. Here `pois` are the spec's, each with a radius.

// An estimate of the box that the POI's chamber will fill.
gr_box gr_poi_box(const gr_poi_spec *poi);
// Half the side of the square that so many POIs are scattered over, if the spec has no bounds.
double gr_placing_half(const gr_spec *spec, const gr_clearances *clearances, uint32_t count);
// Where POIs with no position go. Depths are measured from its top.
gr_box gr_placing_box(const gr_spec *spec, const gr_clearances *clearances, const gr_poi_spec *pois, uint32_t count);
grotto_status gr_fit_bounds(gr_spec *spec, const gr_clearances *clearances, const gr_poi_spec *pois, uint32_t count,
                            gr_box placing, uint32_t widenings, grotto_error *error);

// ---- chambers.c

static inline uint64_t gr_node_key(const gr_spec *spec, const char *name) {
    return gr_hash_text(gr_hash_text(spec->seed, "node"), name) | 1; // 0 means no junction
}

typedef struct gr_chamber_def {
    const gr_poi_spec *poi;
    bool walked;    // a walked passage ends in it
    bool automaton; // it is shaped by the spec's automata
    gr_zone zone;
} gr_chamber_def;

gr_chamber gr_shape_chamber(const gr_setting *setting, const gr_chamber_def *def);
// Shrinks a chamber so that its reach is no more than this. False if that would take too much of it.
bool gr_confine_chamber(const gr_setting *setting, const gr_chamber_def *def, double reach, gr_chamber *chamber);
gr_slice gr_chamber_slice(const gr_clearances *clearances, const gr_chamber *chamber, gr_zone zone);
// Appends it to the network's chambers, and its node to `nodes`.
grotto_status gr_add_chamber(gr_network *network, gr_chamber chamber, gr_zone zone, gr_nodes *nodes);
// Gives a spawn to each chamber that has no walked passage but does have a sound floor. Call it after all routing.
grotto_status gr_find_spawns(gr_network *network);
// Removes the spawns whose floor a passage has since cut away. Call it after growth.
grotto_status gr_withdraw_spawns(gr_network *network);

// ---- gates.c

// Refuses a gate that the graph itself bypasses, and a drop that is too low. It needs no positions.
grotto_status gr_check_gates(const gr_spec *spec, const gr_job *job);
// Sets each POI's zone.
grotto_status gr_find_zones(const gr_spec *spec, const gr_job *job, gr_chamber_def *defs);
// Shrinks chambers that would meet across a gate or a drop.
grotto_status gr_part_chambers(gr_network *network, const gr_chamber_def *defs, gr_chamber *chambers);

// ---- links.c

// Routes the spec's links through a network that has no passages yet. Passages are left in the links' order.
grotto_status gr_route_links(gr_network *network, const gr_nodes *nodes);
// Keeps the first `kept` obstacles, which were there before the passages.
grotto_status gr_remove_passages(gr_network *network, uint32_t kept);
// `hubs` is a copy of the nodes. Those with dead ends have a longer landing for each, and for each walked link. False
// when memory runs out.
bool gr_lengthen_for_branches(const gr_network *network, const gr_nodes *nodes, gr_nodes *hubs);

// ---- spanning.c

enum {
    GR_NEAREST_LINKED = 6 // a node's automatic links go to so many of its nearest
};

typedef struct gr_linking {
    double longest; // no link is longer than this
    uint32_t loops;
    uint32_t overpasses;       // with the spec's key of that name: so many are tried even if that makes more loops
    bool must_join, must_loop; // whether it is an error to leave nodes apart, or to make fewer loops
} gr_linking;

// Joins the nodes by a short spanning tree and then adds loops. Appends the links to `links`, in `network->kept`.
grotto_status gr_link_nodes(gr_network *network, const gr_nodes *nodes, gr_linking linking, gr_link_specs *links);

grotto_status gr_refuse_loops(grotto_error *error, double most, double wanted);

// ---- branches.c

static inline bool gr_wants_a_branch(const gr_node *seeded) {
    return gr_random(seeded->key, 2) < 0.4;
}

// Dead ends that leave a chamber, after the `made` that it has. With a NULL `pointer`, those that do not fit are left
// out.
grotto_status gr_add_branches(gr_network *network, const gr_node *node, uint32_t made, uint32_t count,
                              const char *pointer);
// A node's first dead end, as an overpass; or GROTTO_IMPOSSIBLE, and no passage. With a NULL `pointer` it makes only
// the first few tries.
grotto_status gr_add_overlooking_branch(gr_network *network, const gr_node *node, gr_overlooks kind,
                                        const char *pointer);
// If the spec wants overpasses, tries such a dead end over a passage and then one by a chamber, unless a link does that
// already. `chosen` gets the index of each one's node, or `count`.
grotto_status gr_seed_overlooking_branches(gr_network *network, const gr_node *nodes, uint32_t count,
                                           uint32_t chosen[2]);

// ---- doorways.c

// Chooses the side of each open POI that is cut off. Call it before any passage is routed.
grotto_status gr_cut_doorways(gr_network *network);

// ---- home.c

// Plans the chambers and passages of a placed spec, writing automatic links into it. `nodes` gets one for each POI.
grotto_status gr_plan_home_network(gr_network *network, gr_spec *spec, gr_placed placed, gr_nodes *nodes);
