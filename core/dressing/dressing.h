// The dressing stage: props that stand on a chunk's rock.
//
// Where props may be is drawn from the seed and the place alone, and the one chunk that holds a prop's anchor decides
// whether it is there. So no chunk waits for another, and none depends on what was asked before.
#pragma once

#include "base/list.h"
#include "dressing/model.h"
#include "field/field.h"

enum {
    GR_MAX_MODELS = 64,
    GR_FLOW_CORNERS = 8,
};

typedef struct gr_prop {
    uint64_t id;
    const char *kind;      // may be a user's text
    const gr_model *model; // NULL for a marker, and for a user's own kind
    uint32_t variant;
    bool is_shoal;
    gr_vec3 position;  // its anchor, in whole millimetres
    float rotation[4]; // a unit quaternion: X, Y, Z, W
    float scale[3];
    // What decides whether an edit removes it.
    double foot;          // metres round an anchor in which the rock must stay
    float radius, height; // of its body at scale 1, if it has no model
    bool has_top_anchor;  // as a column does
    gr_vec3 top_anchor;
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
    const gr_model *models; // one for each variant; NULL for a marker
} gr_cave_kind;

// A cave's kinds of prop and their models. It never changes, and any thread may read it.
typedef struct gr_dressing {
    const gr_plan *plan;
    const gr_field *field;
    const gr_spec *spec;
    gr_clearances clearances;
    bool has_ways; // its volumes are kept free of traps
    uint64_t key;
    gr_vec3 fractures[GR_FRACTURE_SETS]; // the level directions of the two sets of joints
    double water_level;                  // the Y of the water table; minus infinity if there is none
    gr_model models[GR_MAX_MODELS];
    uint32_t model_count;
    GR_LIST(gr_cave_kind) kinds; // those that the spec wants
    gr_arena arena;
} gr_dressing;

// The plan and the field must outlive it. `kinds` is a list like gr_kinds.
grotto_status gr_dressing_create(const gr_plan *plan, const gr_field *field, const gr_kind *const *kinds,
                                 const gr_job *job, gr_dressing **dressing);
void gr_dressing_free(gr_dressing *dressing);

// `chunk` was opened with these edits, and sampling it found a wall. The props live in the job's scratch arena.
grotto_status gr_dress_chunk(const gr_dressing *dressing, grotto_chunk_key key, const gr_chunk_field *chunk,
                             grotto_edits edits, const gr_job *job, gr_props *props);

// Where a point of the prop's model is in the world.
gr_vec3 gr_prop_point(const gr_prop *prop, gr_vec3 point);
gr_vec3 gr_prop_normal(const gr_prop *prop, gr_vec3 normal);

typedef struct gr_capsule {
    gr_vec3 from, to;
    double radius;
} gr_capsule;

// False for a prop that is too small or too soft to collide with.
bool gr_prop_capsule(const gr_prop *prop, gr_capsule *capsule);

// A shoal's velocities, in metres a second, at the corners of the box that its scale spans either way. X runs fastest.
void gr_shoal_flow(const gr_prop *shoal, gr_vec3 flow[GR_FLOW_CORNERS]);
