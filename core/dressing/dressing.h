// The dressing stage: props that stand on a chunk's rock.
//
// Where props may be is drawn from the seed and the place alone, and the one chunk that holds a prop's anchor decides
// whether it is there. So no chunk waits for another, and none depends on what was asked before.
#pragma once

#include "base/list.h"
#include "dressing/model.h"
#include "field/field.h"
#include "plan/index.h"

enum {
    GR_FLOW_CORNERS = 8,
    GR_MOST_SHADES = 3,
};

typedef struct gr_prop_light {
    gr_vec3 position;
    float colour[3]; // linear; the greatest is 1
    float range;     // metres; 0 for no light
    float intensity; // candela
} gr_prop_light;

typedef struct gr_prop {
    uint64_t id;
    const char *kind;      // may be a user's text
    const gr_model *model; // NULL for a marker, and for a user's own kind
    uint32_t variant;
    bool is_marker, is_shoal; // a marker has no body; a shoal is one
    gr_vec3 position;         // its anchor, in whole millimetres
    float rotation[4];        // a unit quaternion: X, Y, Z, W
    float scale[3];
    gr_prop_light light;
    float sound_range; // metres from which a drip or a fall is heard; otherwise 0
    // What decides whether an edit removes it.
    double foot;           // metres round an anchor in which the rock must stay
    double radius, height; // of its body at scale 1, if it has no model
    bool has_top_anchor;   // as a column does
    bool top_is_far;       // in another chunk, whose edits this one is not given
    gr_vec3 top_anchor;
    bool is_on_pool, is_on_stream; // a marker that goes when that is drained, or cut off
    uint32_t stream_step;          // as in gr_stream_cut
    uint64_t stream;               // its watercourse's key
} gr_prop;

typedef struct gr_props {
    const gr_prop *items;
    uint32_t count;
} gr_props;

typedef struct gr_kind gr_kind;

// The built-in kinds of prop, in the order of kinds/table.h, and then NULL.
extern const gr_kind *const gr_kinds[];

typedef struct gr_cave_kind {
    const gr_kind *kind;
    double amount;          // multiplies the usual number; above 0
    const gr_model *models; // one for each variant, in each of the set's shades if the kind takes them; or NULL
} gr_cave_kind;

// The kinds and models of one biome.
typedef struct gr_prop_set {
    const gr_spec *spec;
    const gr_biome_spec *biome;
    const gr_dressing_spec *keys;
    const gr_rock *rock;
    gr_biome_kind theme; // whose props it has: limestone's, unless `native` is on
    bool has_table;
    gr_vec3 fractures[GR_FRACTURE_SETS]; // the level directions of the two sets of joints
    gr_vec3 shades[GR_MOST_SHADES];      // the colours of its chief strata, under `local_stone`
    uint32_t shade_count;
    GR_LIST(gr_cave_kind) kinds; // those that it wants
} gr_prop_set;

// A cave's kinds of prop and their models. It never changes, and any thread may read it.
typedef struct gr_dressing {
    const gr_plan *plan;
    const gr_field *field;
    const gr_spec *spec;
    gr_clearances clearances;
    gr_ids entrances;        // of the home region's chambers
    gr_index entrance_index; // their boxes, in that order
    bool has_ways;           // its volumes are kept free of traps
    uint64_t key;
    double water_level; // the Y of the water table; minus infinity if there is none
    GR_LIST(const gr_model *) models;
    GR_LIST(gr_prop_set) sets;
    gr_arena arena;
} gr_dressing;

// Whether any biome's dressing is on.
bool gr_has_props(const gr_spec *spec);

// The plan and the field must outlive it. `kinds` is a list like gr_kinds.
grotto_status gr_dressing_create(const gr_plan *plan, const gr_field *field, const gr_kind *const *kinds,
                                 const gr_job *job, gr_dressing **dressing);
void gr_dressing_free(gr_dressing *dressing);

// See plot_cache.h. It serves any caves, on one thread at a time. Release it with free(); NULL if memory ran out.
typedef struct gr_plot_cache gr_plot_cache;
gr_plot_cache *gr_plot_cache_create(void);

typedef struct gr_plot_memory {
    gr_plot_cache *cache; // or NULL
    const char *cave;     // the id of the one that is being dressed
} gr_plot_memory;

// `chunk` was opened with these edits, and sampling it found a wall. The props live in the job's scratch arena.
grotto_status gr_dress_chunk(const gr_dressing *dressing, grotto_chunk_key key, const gr_chunk_field *chunk,
                             grotto_edits edits, gr_plot_memory plots, const gr_job *job, gr_props *props);

// Where a point of the prop's model is in the world.
gr_vec3 gr_prop_point(const gr_prop *prop, gr_vec3 point);
gr_vec3 gr_prop_normal(const gr_prop *prop, gr_vec3 normal);
// Whether any point of its model's surface passes the test. They are tried at most `spacing` metres apart.
bool gr_any_of_surface(const gr_prop *prop, double spacing, bool (*test)(const void *context, gr_vec3 point),
                       const void *context);

#define GR_LONGEST_BUILT_IN 7.0 // metres from a prop's anchor, but for a column

typedef struct gr_capsule {
    gr_vec3 from, to;
    double radius;
} gr_capsule;

// False for a prop that is too small or too soft to collide with.
bool gr_prop_capsule(const gr_prop *prop, gr_capsule *capsule);

// A shoal's velocities, in metres a second, at the corners of the box that its scale spans either way. X runs fastest.
void gr_shoal_flow(const gr_prop *shoal, gr_vec3 flow[GR_FLOW_CORNERS]);
