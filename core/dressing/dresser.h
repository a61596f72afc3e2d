// Dressing one chunk, and what a kind of prop needs for that. A new kind is a file in kinds/ and a row in its table.
#pragma once

#include "dressing/chance.h"
#include "dressing/dressing.h"
#include "dressing/routes.h"
#include "query/query.h"

// Plots are sown in this order, so a kind may gather round those before it.
typedef enum gr_kind_id {
    GR_BOULDER,
    GR_PILE,
    GR_STALACTITE,
    GR_STALAGMITE,
    GR_COLUMN,
    GR_ROCK,
    GR_PEBBLE,
    GR_SEAGRASS,
    GR_SHOAL,
    GR_MOSS, // last, so that a chunk far from any entrance may leave it out and change no other seed
    GR_FLOWSTONE,
    GR_CRYSTAL_CLUSTER,
    GR_KIND_COUNT,
} gr_kind_id;

// The draws from a seed's key that several files make. Those of one kind start at GR_DRAW_OWN.
enum {
    GR_DRAW_TURN,
    GR_DRAW_VARIANT,
    GR_DRAW_OWN,
};

typedef struct gr_dresser {
    const gr_dressing *dressing;
    gr_query query;
    gr_routes routes;
    grotto_edits edits;
    double least_size; // of the props that this level shows
    GR_LIST(gr_prop) props;
} gr_dresser;

// ---- Plots: squares of the map, each sown with seeds that grow on every floor or ceiling above and below them

typedef struct gr_seed {
    gr_kind_id kind;
    gr_vec3 at;    // on the map
    double radius; // no two seeds' discs overlap, in one plot or across two
    double size;
    uint64_t key;
} gr_seed;

enum {
    GR_PLOT_SIDE = 8,
    GR_MOST_SEEDS = 256,
};

typedef struct gr_plot {
    const gr_dresser *dresser;
    uint64_t key;
    gr_vec3 middle;
    gr_seed seeds[GR_MOST_SEEDS];
    uint32_t count;
} gr_plot;

// Does nothing if the seed's disc leaves the plot or meets another's.
void gr_sow(gr_plot *plot, gr_seed seed);
// From 0 to 1, changing over tens of metres, and near either end as often as not: what makes chambers differ.
double gr_plot_character(const gr_plot *plot, gr_kind_id kind);

typedef struct gr_brood {
    gr_kind_id kind, parent;
    double chance, count; // that a parent has any; and then how many, on average
    double spread;        // the farthest from its parent's edge
    double least, most;   // radii
} gr_brood;

void gr_sow_round_parents(gr_plot *plot, const gr_brood *brood);
void gr_dress_plots(gr_dresser *dresser);

// ---- Scatter: Poisson-disc points on surfaces at any angle

typedef struct gr_scatter {
    uint64_t key;
    double spacing, chance;
    double min_angle, max_angle; // of the normal from straight up
    void (*grow)(gr_dresser *dresser, const void *context, uint64_t key, const gr_hit *hit);
    const void *context;
} gr_scatter;

void gr_scatter_over(gr_dresser *dresser, const gr_scatter *scatter);

// ---- Kinds

typedef struct gr_sculpt gr_sculpt;

typedef struct gr_kind {
    const char *name, *species; // the second tells apart kinds that share a name
    bool (*is_wanted)(const gr_dressing *dressing);
    // Its models, if it has any. Kinds that share a name number their variants apart.
    gr_substance substance;
    uint32_t first_variant, variants;
    void (*sculpt)(gr_sculpt *sculpt);
    // A kind that grows in plots, from the seeds of a kind, where the rock faces up (1) or down (-1).
    void (*sow)(gr_plot *plot);
    gr_kind_id grows_from;
    int facing;
    void (*grow)(gr_dresser *dresser, const gr_seed *seed, const gr_hit *hit);
    // Any other kind.
    void (*scatter)(gr_dresser *dresser);
} gr_kind;

extern const gr_kind *const gr_kinds[GR_KIND_COUNT];

void gr_scatter_own_kind(gr_dresser *dresser, const gr_own_kind *kind);

// ---- Props

// With its id, its anchor and one of `count` variants from `first`, which is counted within the kind.
gr_prop gr_begin_prop(const gr_dresser *dresser, gr_kind_id kind, uint64_t key, const gr_hit *hit, uint32_t first,
                      uint32_t count);
uint64_t gr_prop_id(uint64_t key, const gr_hit *hit);
// Turns its +Y to a unit vector, with a random turn about that.
void gr_point_prop(gr_prop *prop, gr_vec3 up, uint64_t key);
// Stands it upright, with its +Z along a level unit vector.
void gr_face_prop(gr_prop *prop, gr_vec3 forward);
void gr_size_prop(gr_prop *prop, double width, double height, double depth);

// Whether a cylinder round the line between two points keeps out of every corridor.
bool gr_is_clear(const gr_dresser *dresser, gr_vec3 from, gr_vec3 to, double radius);
// Whether a prop with a model is large enough for this level, has its roots in rock, and is clear of corridors.
bool gr_prop_fits(gr_dresser *dresser, const gr_prop *prop);
// Keeps the prop, unless an edit has taken or buried the rock within `foot` of its anchor.
void gr_add_prop(gr_dresser *dresser, const gr_prop *prop, double foot);
// Both, for a prop with a model.
void gr_add_if_it_fits(gr_dresser *dresser, const gr_prop *prop);
bool gr_is_disturbed(const gr_dresser *dresser, gr_vec3 anchor, double foot);
