// A window is a cube of bricks, usually one chunk's, with the items of the plan that come near it, flattened for the
// kernels. An item is a segment of a passage, a chamber, a volume's lattice, a plug of silt, or the terrain.
//
// Every item has an envelope, outside which it is defined to do nothing. So a point has the same value whichever other
// items are picked for it, and culling need only be conservative. Lengths are metres from an item's anchor.
#pragma once

#include "base/list.h"
#include "field/batch.h"
#include "geology/biome_map.h"
#include "geology/rock.h"
#include "plan/plan.h"
#include "plan/section.h"
#include "plan/terrain/land.h"

enum {
    GR_COARSE_LEVELS = 2 // levels of detail from a chunk's samples up to its coarse field
};

typedef struct gr_ways gr_ways;

// The constants of one level of detail of a cave. Lengths are metres.
typedef struct gr_level {
    const gr_rock *rock;         // of the cave's own biome, for what all share
    const gr_rock *const *rocks; // of each biome, by its number
    const gr_biome_map *biomes;
    const gr_clearances *clearances;
    const gr_region *ledges;            // NULL if it has none
    const gr_ways *ways;                // likewise
    const struct gr_window_solid *hill; // the bounds' mesh, likewise
    const struct gr_metaball_noise *metaball;
    int32_t lod;
    double cell;
    float step, per_cell;              // the size of a place's step, and one over `cell`
    float band;                        // GR_BAND cells: the distance at which samples are clamped
    float margin;                      // how far an envelope reaches past its item's air
    float lane, headroom, slab, voxel; // from the clearances
    float mounds;                      // the most that floors heap up beside a path
    float basin_depth;                 // how far below the floor of a chamber with pools its bricks are sampled
    float basin_slope;  // the steepest that a basin's rim may be, as rise over run; a small one is shallower for it
    bool smooth_floors; // facets spare basins and landforms' floors, or their slopes would become traps
    float growth;       // of every solid, so that those that touch overlap; 0 in generator 1
    float blend_reach;  // in its widths, how far past the band a blend heeds its parts; infinite in generator 1
    float bank_width, bank_height; // 0 unless the cave has volumes; see gr_reserve_bank
    float bank_relief;             // 0 for banks that are plain, with a rim
    float underside;               // how far the rock under a walked space reaches: the slab's, or the bank's
    gr_place low, high;            // the bounds
    bool endless;                  // the bounds then hold only in Y
} gr_level;

// NULL unless the set has just one biome.
static inline const gr_rock *gr_only_rock(const gr_level *level, gr_biome_set biomes) {
    return gr_is_one_biome(biomes) ? level->rocks[__builtin_ctz(biomes)] : NULL;
}

typedef struct gr_plane {
    float x, y, z, offset;
} gr_plane;

static inline gr_plane gr_plane_through(gr_vec3 point, gr_vec3 normal) {
    return (gr_plane){(float)normal.x, (float)normal.y, (float)normal.z, (float)-gr_dot(point, normal)};
}

// A value at the start of a segment, and how much it has changed by the end.
typedef struct gr_ramp {
    float start, change;
} gr_ramp;

static inline gr_ramp gr_ramp_between(double start, double end) {
    return (gr_ramp){(float)start, (float)(end - start)};
}

// The part of a passage between two stations. It ends at the planes that bisect its corners, where the next takes over
// without a step in the floor.
typedef struct gr_segment {
    gr_plane start, end; // both face forwards
    gr_plane side, up;   // face sideways and up, through the floor's centre line if it is walked, or else the axis
    float climb;         // along `up`, from start to end
    gr_ramp half_width, half_height, relief;
    float start_cap, end_cap;     // 1 at the passage's ends and corners, where it is rounded off; else 0
    float reach, lowest, highest; // the envelope, across and along `up`
    uint32_t stretch; // its index. A point takes the nearest segment of each stretch, and the union of stretches
} gr_segment;

// What the segments of one stretch share. A stretch is a run too short to bend back on itself.
typedef struct gr_window_stretch {
    gr_place anchor;
    bool walked;
    const gr_section *section;
    float per_width, per_height; // one over the section's half width, and over its half height above the silt
    float row_scale, row_offset; // from the height above the centre, in half heights, to a row of the section's table
    float core;                  // the radius of air that is promised if it is not walked
    float headroom;              // the height of its corridor if it is
} gr_window_stretch;

// A grid of signed distances in bytes, with X running fastest and then Z: an automaton's, a volume's or the coarse
// field.
typedef struct gr_window_lattice {
    gr_place anchor; // of the first cell
    const int8_t *samples;
    int32_t row, layer; // strides, in samples
    float per_step;     // cells in a step
    float last[3];      // the limit of a coordinate: just short of the last sample, so that there is always a next
    float metres;       // in one unit of a sample
    float relief;       // of a volume: the most that detail moves its walls
    gr_place low, high; // of a volume: its envelope, from `low` up to but not including `high`
} gr_window_lattice;

typedef struct gr_window_basin {
    float x, z, per_radius_squared, depth;
} gr_window_basin;

typedef struct gr_window_landform gr_window_landform; // see landforms.h

typedef struct gr_window_chamber {
    gr_place anchor;
    float x, floor, z;          // the middle of the floor
    float reach, top, relief;   // the limits of its air, out and above the floor; and how far detail moves a wall
    float per_span, per_height; // one over the sizes of the dome that is always open
    // A level vector across the dome's long axis, of length sqrt(1 / b^2 - 1) for a breadth of b times its length.
    // Adding the square of an offset's dot product with it to the squared distance turns the circle into that ellipse.
    float across_x, across_z;
    float dome_size;             // its least semi-axis, which turns a share of the dome into metres
    float core_radius, core_top; // of the cylinder of air that is kept clear round the POI
    float sure;                  // a point this far from the plain wall is sure to be in no island
    bool has_pad, has_lattice;   // a pad is the level floor under a spawn
    const gr_window_basin *basins;
    uint32_t basin_count;
    gr_window_lattice lattice;
    const gr_window_landform *landform; // NULL for a hall. Otherwise the dome and the lattice are its vault's
} gr_window_chamber;

typedef struct gr_window_feature gr_window_feature; // see features.h

typedef struct gr_window_plug {
    gr_place anchor; // the middle of its top
    float radius, depth;
} gr_window_plug;

typedef struct gr_window_piece {
    const gr_piece *piece;
    gr_place anchor;
    gr_vec3 origin; // the anchor, in the world
} gr_window_piece;

typedef enum gr_item_kind {
    GR_SEGMENT, // first, as chambers need to know where the paths are, to keep mounds off them
    GR_FEATURE, // before any other air, as its masses take only from its passage's
    GR_CHANNEL, // likewise before chambers
    GR_CHAMBER,
    GR_LATTICE,
    GR_PLUG,
    GR_GROUND,
    GR_PIECE, // last, as it has its bricks sampled but sets no bit in their picks
    GR_ITEM_KINDS,
} gr_item_kind;

// Where an item is, for culling.
typedef struct gr_footprint {
    gr_box box;     // holds its envelope
    gr_vec3 anchor; // in the world
} gr_footprint;

typedef struct gr_window {
    const gr_level *level;
    int32_t first[3];           // the window's first brick
    int32_t bricks;             // along a side, at most GR_WINDOW. They are numbered as if it were GR_WINDOW
    gr_vec3 corner;             // in the world
    const gr_rock *rock;        // of all of it; NULL if it may have several biomes
    const gr_biome_map *biomes; // valid only within it
    GR_LIST(gr_segment) segments;
    GR_LIST(gr_window_stretch) stretches;
    GR_LIST(struct gr_channel) channels; // see channels.h
    GR_LIST(gr_window_chamber) chambers;
    GR_LIST(gr_window_feature) features;
    GR_LIST(gr_window_lattice) lattices;
    GR_LIST(gr_window_plug) plugs;
    GR_LIST(gr_window_piece) pieces;
    const gr_land *ground; // NULL unless the window reaches it
    GR_LIST(gr_footprint) footprints[GR_ITEM_KINDS];
    // For each brick, `words` words with a bit for each item that may affect it, in the order of gr_item_kind.
    uint64_t *picks;
    bool *open; // for each brick, whether any of them may bring air near it
    size_t words;
    uint32_t *picked; // scratch for a kernel, with room for every item
} gr_window;

// The Y of the bottom of the terrain's envelope.
static inline double gr_land_bottom(const gr_level *level, const gr_land *ground) {
    return ground->deepest - level->band - level->voxel;
}

// The regions of an endless cave that windows point into, which must not be evicted until they are released.
typedef struct gr_held_regions {
    const gr_plan *plan;
    GR_LIST(const gr_region *) regions;
} gr_held_regions;

// See gr_field_visit_additions, and for `spread` gr_ways_visit.
grotto_status gr_visit_additions(const gr_level *level, gr_box box, double spread, const gr_job *job,
                                 grotto_status (*visit)(void *context, const gr_region *region), void *context);

// Gathers the items round the window that starts at this brick, in the job's scratch. `words` is 0 if there are none.
grotto_status gr_window_gather(const gr_level *level, const int32_t first[3], gr_held_regions *held, const gr_job *job,
                               gr_window *window);
// The same for a window of so many bricks a side.
grotto_status gr_window_gather_part(const gr_level *level, const int32_t first[3], int32_t bricks,
                                    gr_held_regions *held, const gr_job *job, gr_window *window);

// Some of a region's chambers, and parts of its passages.
typedef struct gr_chosen_spaces {
    GR_LIST(uint32_t) chambers; // indices
    GR_LIST(gr_stretch) stretches;
} gr_chosen_spaces;

// A window with nothing in it but these spaces of the region.
bool gr_window_gather_chosen(const gr_level *level, const int32_t first[3], int32_t bricks, const gr_region *region,
                             const gr_chosen_spaces *spaces, const gr_job *job, gr_window *window);
void gr_release_regions(gr_held_regions *held);

// Fills in `picks`, for each brick's samples; with `between`, also for the points up to the next brick's.
bool gr_window_cull(gr_window *window, bool between, gr_arena *arena);

// A brick's items; NULL if none may bring air near it, so that it is all rock. Bricks are numbered with X running
// fastest.
static inline const uint64_t *gr_window_picks(const gr_window *window, size_t brick) {
    return window->open[brick] ? &window->picks[brick * window->words] : NULL;
}
