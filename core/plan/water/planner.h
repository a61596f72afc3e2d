// Planning a region's water, once its chambers and passages are final.
//
// A stream is planned in four steps. A route leads it beside the walk, down a chain of passages and chambers. Each
// waypoint is surveyed for room. Each run of waypoints that has room is given levels, which only fall. Then the run is
// cut into transects, with an inlet at its head and a sink at its tail.
#pragma once

#include "base/trig.h"
#include "plan/network.h"
#include "plan/water/waters.h"

enum {
    GR_SHORTEST_STREAM = 12 // waypoints
};

// The sizes of a stream, which follow from the agent and the voxel. In metres.
typedef struct gr_stream_sizes {
    double unit;       // 1 for the default agent and voxel
    double half_width; // the usual one
    double spacing;    // of waypoints
    double freeboard;  // the least that a bank stands above the water
    double gentle;     // rise over run of a bank that the agent may walk up, even in a corridor
    double gap;        // between the water and a corridor
    double low_bank;   // the highest bank that can be gentle
    double high_bank;  // the highest of all
    double margin;     // between the water and the wall of its arch
    double relief;     // the most that wall detail moves that
} gr_stream_sizes;

typedef struct gr_water_planner {
    gr_network *network;
    const gr_region *region;
    const gr_clearances *clearances;
    gr_stream_sizes sizes;
    GR_LIST(gr_pool) pools; // these two are in the network's `working`
    GR_LIST(gr_watercourse) courses;
    uint32_t first_slice; // the network's obstacles from this one on are water
    gr_neighbours near;   // reused by every survey
    bool out_of_memory;   // sticks, so that the steps need only say what they found
} gr_water_planner;

// Fills in a finished region's `waters`, but for their index, and gives its chambers their basins.
grotto_status gr_plan_waters(gr_network *network, const gr_region *region, gr_chamber *chambers, gr_waters *waters);
// False when memory runs out.
bool gr_index_waters(gr_waters *waters, gr_arena *kept);

// Takes back the job's scratch, and so forgets `near`.
static inline void gr_rewind_water(gr_water_planner *planner, gr_arena_mark mark) {
    gr_arena_rewind(planner->network->job->scratch, mark);
    planner->near = (gr_neighbours){0};
}

// The `water` settings, and the liquid, that hold at a place.
const gr_water_spec *gr_water_spec_at(const gr_setting *setting, gr_vec3 place);
gr_fluid gr_fluid_at(const gr_setting *setting, gr_vec3 place);

// Gives a chamber its basins. False when memory runs out.
bool gr_sink_basins(const gr_water_planner *planner, gr_chamber *chamber);

// ---- Routes

// A passage, as a stream goes along it.
typedef struct gr_stream_leg {
    const gr_passage *passage;
    bool backwards;
    const gr_chamber *from, *to; // NULL at a junction, a dead end or a portal
} gr_stream_leg;

typedef struct gr_waypoint {
    gr_vec3 at, forward; // on the floor; and level, downstream
    double half_width;
    double walk;               // across to the corridor that it runs beside, as a transect measures; 0 in a chamber
    const gr_passage *passage; // NULL in a chamber
    const gr_chamber *chamber;
    uint32_t station;
    uint32_t slice;  // the obstacle of that station or chamber
    bool is_at_step; // it is part of that event, and so may join its hollows
    // What a survey finds.
    bool is_clear, is_ford;
    double rim;     // the lowest of its own floor, across the water
    double highest; // that the water may stand
    // What levelling finds.
    double level;
    bool is_lip;
} gr_waypoint;

typedef GR_LIST(gr_waypoint) gr_waypoints;

// Evenly spaced waypoints along one side of the legs, 1 or -1, in the job's scratch.
gr_waypoints gr_route_stream(gr_water_planner *planner, const gr_stream_leg *legs, uint32_t count, double side,
                             uint64_t key);

// ---- Surveys

// Its place among the network's obstacles.
uint32_t gr_slice_of_chamber(gr_water_planner *planner, const gr_chamber *chamber);
// Metres along a passage from the plane that bisects its corner at a station, in which two segments meet.
double gr_past_station(const gr_passage *passage, uint32_t station, gr_vec3 point);
// The lowest floor under these points of any passage or hollow that may reach them; at most their own least Y.
double gr_spill_height(gr_water_planner *planner, const gr_vec3 *points, uint32_t count);
// Whether a disc is near a chamber to which an endless cave's regions have yet to link. Their passages may leave it in
// any direction, and would drain whatever water is there.
bool gr_nears_a_way_out(const gr_water_planner *planner, gr_vec3 point, double radius);
// Fills in what a survey finds. It may narrow the waypoint, though not below the usual width.
void gr_survey_waypoint(gr_water_planner *planner, gr_waypoint *point);
// Whether an upright cylinder on `foot` may be air: it is inside the cave's limits, and leaves a wall to every space
// but those that `beside` is part of. That may be NULL.
bool gr_has_room_for_air(gr_water_planner *planner, const gr_waypoint *beside, gr_vec3 foot, double radius,
                         double height);
// How far the nearest corridor is from a point of a landform's floor, up to `most`.
double gr_room_on_floor(gr_water_planner *planner, gr_vec3 point, double most);
// The arch over a waypoint, in a transect that has its place and width.
void gr_raise_arch(const gr_water_planner *planner, const gr_waypoint *point, gr_transect *transect);

// ---- Levels

// Levels a stream that starts at the first of these clear waypoints. Returns how many it takes, or 0 if too few.
uint32_t gr_level_stream(const gr_water_planner *planner, gr_waypoint *points, uint32_t count, uint64_t key);

// ---- Transects

typedef GR_LIST(gr_transect) gr_transects;

// Adds the watercourse through levelled waypoints. `side` is that of their route.
void gr_cut_stream(gr_water_planner *planner, gr_waypoint *points, uint32_t count, double side, uint64_t key);
// The same for a stream that ends in a lake, and whose head is already in the wall.
void gr_cut_creek(gr_water_planner *planner, const gr_waypoint *points, uint32_t count, gr_fluid fluid, uint64_t key);
void gr_add_transect(gr_water_planner *planner, gr_transects *transects, gr_transect transect);

// Of a low tunnel that brings water to a lip.
gr_transect gr_feeder_at(const gr_stream_sizes *sizes, gr_vec3 at, gr_vec3 forward);
// Appends a lip whose water falls to the Y of `foot`, in air that is there already. The rock is cut away under its arc
// for the first `chute` metres of its `leap`.
void gr_add_fall(gr_water_planner *planner, gr_transect lip, double leap, double chute, double foot,
                 gr_transects *transects);

typedef struct gr_aven_def {
    const gr_waypoint *pool; // the water lands here, at its level
    double shaft_floor;      // the Y below which there is air already
    uint64_t key;
    double plunge; // as gr_transect's
} gr_aven_def;

// Appends a shaft that goes up past the roof, and a stream that comes in at its top. False if there is no room.
bool gr_cut_aven(gr_water_planner *planner, gr_aven_def def, gr_transects *transects);
// Keeps a watercourse, and makes it an obstacle to later ones.
void gr_keep_watercourse(gr_water_planner *planner, const gr_transects *transects, gr_fluid fluid, uint64_t key);

// ---- What is planned, in this order

void gr_water_landform(gr_water_planner *planner, const gr_landform *landform);
void gr_feed_lake(gr_water_planner *planner, const gr_landform *landform, gr_fluid fluid);
void gr_fill_steps(gr_water_planner *planner);
void gr_plan_streams(gr_water_planner *planner);
// Lowers each pool to where the spec's shapes leave it a rim, or leaves it out.
void gr_drain_breaches(gr_water_planner *planner);

uint64_t gr_stream_key(const gr_spec *spec, const gr_passage *passage);

// A level vector, turned from +X towards +Z.
static inline gr_vec3 gr_turned(gr_vec3 level, double degrees) {
    const double cosine = gr_cos(degrees), sine = gr_sin(degrees);
    return (gr_vec3){level.x * cosine - level.z * sine, 0, level.x * sine + level.z * cosine};
}
