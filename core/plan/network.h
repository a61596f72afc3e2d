// A region while it is being planned. Chambers go in first; then each passage finds its way among what is there.
#pragma once

#include "geology/biomes.h"
#include "plan/passages/obstacles.h"
#include "plan/plan.h"
#include "plan/routes/route.h"
#include "plan/section.h"
#include "plan/terrain/land.h"

// Where a passage ends: a chamber, a junction, a dead end, or a portal to the next region.
typedef struct gr_node {
    const char *name;
    uint64_t key;
    gr_vec3 position;
    double floor;
    double radius;  // 0 unless it is a chamber
    double reach;   // how far out a passage may touch whatever else is there; 0 unless it is a chamber or a junction
    double landing; // 0 but for a junction or a hub: how far its walked passages run level, which is until they have
                    // parted
    gr_zone zone;
    bool is_portal;
    gr_vec3 heading;             // from a portal into the region, or out of a port
    const gr_landform *landform; // if it is one. A passage then ends at a node for one of its ports
    bool is_port;
    const gr_piece *piece; // if it is one. A passage then ends at a node for one of its doors
    const gr_door *door;
} gr_node;

// The four sides of an endless cave's region: a point on each, and its inward normal.
typedef struct gr_outline {
    gr_vec3 corners[4], normals[4];
} gr_outline;

// A profile that the spec draws itself, and its table, which links with the same curves share.
typedef struct gr_custom_section {
    gr_profile_curves curves;
    gr_section *section;
} gr_custom_section;

// What all the regions of a cave share.
typedef struct gr_setting {
    const gr_spec *spec; // with its bounds
    gr_clearances clearances;
    gr_structure rock;
    gr_biome_map *biomes;                   // see biomes.h
    gr_land *ground;                        // NULL without a terrain
    gr_section sections[GR_PROFILE_CURVES]; // by kind; the first is unused
    bool terraced; // walked passages alternate level and sloping runs, so side passages can join
} gr_setting;

typedef struct gr_rehearsal gr_rehearsal;

// Where some work that was done ahead of its turn looked for obstacles, and how many there were then.
typedef struct gr_reading {
    gr_box box;
    uint32_t obstacle_count;
} gr_reading;

typedef struct gr_network {
    const gr_setting *setting;
    const gr_job *job;
    gr_arena *kept;              // for what the finished region points to
    gr_arena *working;           // for the lists below
    const gr_outline *outline;   // stay inside this, if there is one
    const gr_obstacles *foreign; // and clear of these
    gr_obstacles obstacles;
    GR_LIST(gr_chamber) chambers;
    GR_LIST(gr_passage) passages;
    GR_LIST(gr_passage) openings; // to the sky. They join the passages at the end, so that nothing grows from them
    GR_LIST(gr_doorway) doorways; // in `kept`
    gr_ids ways_out;              // the chambers to which an endless cave's regions have yet to link
    gr_piece *pieces;             // likewise
    uint32_t piece_count;
    GR_LIST(gr_custom_section) custom_sections;
    bool frees_working;    // when it is finished, as early as it can
    bool has_seeded_links; // they join all its nodes, whose zones do not say so
    uint32_t next_zone;    // the next unused zone id; a gate's door station is a zone of its own
    uint64_t effort;       // stations tried so far
    // See passages/rehearsal.h. Both are usually NULL; the second is set only in a copy that a link is rehearsed on.
    gr_rehearsal *rehearsal;
    struct gr_rehearsed *rehearsing;
    gr_reading *reading; // or NULL; gr_network_find widens it
    // After a refusal: the names of the chambers, or of the ends of the passage, that were in the way; or NULL.
    const char *in_the_way[2];
} gr_network;

// How far inside the outline a point is; negative outside.
double gr_outline_depth(const gr_outline *outline, gr_vec3 point);

typedef struct gr_neighbours {
    gr_ids ids;
    GR_LIST(const gr_slice *) slices;
} gr_neighbours;

// The obstacles near a slice at any height within `swing` of its own, in the job's scratch. False when memory runs out.
bool gr_network_find(const gr_network *network, const gr_slice *slice, double swing, gr_neighbours *found);

// Whether work is worth doing ahead, this many pieces at a time: in a small cave, one would often spoil the next.
static inline bool gr_is_worth_working_ahead(const gr_network *network, uint32_t count) {
    return network->chambers.count >= 4 * count;
}

// `network` is a copy, and `reading` must outlast its use.
void gr_start_reading(gr_network *network, gr_reading *reading);
// Whether that work would find just the same now. Obstacles must only have been added since.
bool gr_reading_holds(const gr_network *network, gr_reading reading);

// A limit on how many spaces overlap in one place, which bounds the cost of routing past them and of sampling them.
enum {
    GR_MOST_NEIGHBOURS = 2048
};
grotto_status gr_refuse_crowd(grotto_error *error, const char *pointer);

grotto_status gr_network_add_obstacle(gr_network *network, const gr_slice *slice);

// Adds a passage with a slice for each of its stations, which are copied to `kept`.
grotto_status gr_network_add_passage(gr_network *network, gr_passage passage, const gr_slice *slices);

// Indexes the chambers and passages, and copies them to `kept`.
grotto_status gr_network_finish(gr_network *network, gr_region *region);
