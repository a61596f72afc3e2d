// The part of a plan that one window of bricks can see, in the form that the kernels take.
//
// Every item has an envelope, outside which it is defined to do nothing. So a point has the same value whichever other
// items are picked for it, and the picks need only be generous. Lengths are metres from an item's anchor.
#pragma once

#include "base/list.h"
#include "field/batch.h"
#include "geology/rock.h"
#include "plan/plan.h"
#include "plan/section.h"
#include "plan/terrain/land.h"

enum {
    GR_COARSE_LEVELS = 2 // levels of detail from a chunk's samples up to its coarse field
};

// What is the same throughout one level of a cave.
typedef struct gr_level {
    const gr_rock *rock;
    const gr_clearances *clearances;
    int32_t lod;
    double cell;
    float step, per_cell;
    float band;                        // GR_BAND cells
    float margin;                      // how far past its air an envelope goes
    float lane, headroom, slab, voxel; // from the clearances
    float bank_width, bank_height;     // 0 unless the cave has volumes; see gr_reserve_bank
    gr_place low, high;                // the bounds
    bool endless;                      // they hold only in Y
} gr_level;

typedef struct gr_plane {
    float x, y, z, offset;
} gr_plane;

// A value at the start of a segment, and how much it has changed by the end.
typedef struct gr_ramp {
    float start, change;
} gr_ramp;

static inline gr_ramp gr_ramp_between(double start, double end) {
    return (gr_ramp){(float)start, (float)(end - start)};
}

// The space between two stations. It ends at the planes that bisect its corners, where the next takes over without a
// step in the floor.
typedef struct gr_segment {
    gr_plane start, end; // both face forwards
    gr_plane side, up;   // through the floor's centre line if walked, else the passage's
    float climb;         // along `up`, from start to end
    gr_ramp half_width, half_height, relief;
    float start_cap, end_cap;     // 1 at the ends of the passage, where it is rounded off; else 0
    float reach, lowest, highest; // the envelope, across and along `up`
    uint32_t stretch;             // segments of one stretch compete for a point; stretches unite
} gr_segment;

typedef struct gr_window_stretch {
    gr_place anchor;
    bool walked;
    const gr_section *section;
    float per_width, per_height; // one over the section's, less its silt
    float row_scale, row_offset; // from the height above the centre, in half heights, to a row of the section's table
    float core;                  // the radius of air that is promised if it is not walked
} gr_window_stretch;

typedef struct gr_window_lattice {
    gr_place anchor; // of the first cell
    const int8_t *samples;
    int32_t row, layer;
    float per_step;     // cells in a step
    float last[3];      // just short of the last cell's coordinates
    float metres;       // in one unit of a sample
    float relief;       // only when it is an item of its own
    gr_place low, high; // likewise: it speaks from `low` up to but not including `high`
} gr_window_lattice;

typedef struct gr_window_basin {
    float x, z, per_radius_squared;
} gr_window_basin;

typedef struct gr_window_chamber {
    gr_place anchor;
    float x, floor, z;           // the middle of the floor
    float reach, top, relief;    // heights here are above the floor
    float per_span, per_height;  // one over the sizes of the dome that is always open
    float across_x, across_z;    // across its long axis; as long as makes the dome that much narrower
    float dome_size;             // the lesser of those sizes
    float core_radius, core_top; // of the air that is promised
    float sure;                  // the depth in air or rock past which no island lies
    bool has_pad, has_lattice;
    const gr_window_basin *basins;
    uint32_t basin_count;
    gr_window_lattice lattice;
} gr_window_chamber;

typedef enum gr_item_kind {
    GR_SEGMENT, // these come first: they say where the paths are, which chambers keep clear of mounds
    GR_CHAMBER,
    GR_LATTICE,
    GR_GROUND,
    GR_ITEM_KINDS,
} gr_item_kind;

// Where an item is, for picking.
typedef struct gr_footprint {
    gr_box box;     // holds its envelope
    gr_vec3 anchor; // in the world
} gr_footprint;

typedef struct gr_window {
    const gr_level *level;
    int32_t first[3]; // the window's first brick
    int32_t bricks;   // a side of it, at most GR_WINDOW; they are numbered as in a whole window
    GR_LIST(gr_segment) segments;
    GR_LIST(gr_window_stretch) stretches;
    GR_LIST(gr_window_chamber) chambers;
    GR_LIST(gr_window_lattice) lattices;
    const gr_land *ground; // NULL unless the window reaches it
    GR_LIST(gr_footprint) footprints[GR_ITEM_KINDS];
    // For each brick, `words` words with a bit for each item that it may feel: the segments, then the other kinds.
    uint64_t *picks;
    bool *open; // for each brick, whether any of them may bring air near it
    size_t words;
    uint32_t *picked; // scratch for a kernel, with room for every item
} gr_window;

// The foot of the ground's envelope.
static inline double gr_land_bottom(const gr_level *level, const gr_land *ground) {
    return ground->lowest_ceiling - level->band - level->voxel;
}

// The regions of an endless cave that windows point into.
typedef struct gr_held_regions {
    const gr_plan *plan;
    GR_LIST(const gr_region *) regions;
} gr_held_regions;

// Gathers the items round the window that starts at this brick, in the job's scratch. `words` is 0 if there are none.
grotto_status gr_window_gather(const gr_level *level, const int32_t first[3], gr_held_regions *held, const gr_job *job,
                               gr_window *window);
// The same for a window of so many bricks a side.
grotto_status gr_window_gather_part(const gr_level *level, const int32_t first[3], int32_t bricks,
                                    gr_held_regions *held, const gr_job *job, gr_window *window);
void gr_release_regions(gr_held_regions *held);

// Fills in `picks`, for each brick's samples; with `between`, also for the points up to the next brick's.
bool gr_window_cull(gr_window *window, bool between, gr_arena *arena);

// NULL if the brick feels nothing, and so is all rock. Bricks of a window are numbered with X running fastest.
static inline const uint64_t *gr_window_picks(const gr_window *window, size_t brick) {
    return window->open[brick] ? &window->picks[brick * window->words] : NULL;
}
