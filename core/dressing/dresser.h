// Dressing one chunk, and what a kind of prop needs for that. A new kind is a file in kinds/ and a row in
// kinds/table.h.
#pragma once

#include "dressing/chance.h"
#include "dressing/dressing.h"
#include "dressing/routes.h"
#include "plan/water/sources.h"
#include "query/query.h"

// Which of a key's random draws is used for what. The numbers are part of every cave, so none may change.
enum {
    GR_DRAW_TURN = 0,
    GR_DRAW_VARIANT = 1,
    GR_DRAW_OWN = 2, // this and all above are for a kind's own use
};

typedef struct gr_seed gr_seed;

// What gr_hang_stalactite last found for the seed that is growing.
typedef struct gr_hanging {
    const gr_seed *drip; // NULL if it has not been asked
    int64_t ceiling;     // the hit's cell
    bool fits;
    gr_prop stalactite;
} gr_hanging;

typedef struct gr_dresser {
    const gr_dressing *dressing;
    const gr_prop_set *set;            // that is being placed
    bool is_border;                    // several biomes are near
    const struct gr_biome_map *biomes; // valid only within the chunk
    gr_blocks blocks, sole;            // with a wall: where the set's biome may be, and where no other may
    const gr_seed *seed;               // that is growing, or NULL
    gr_hanging hanging;
    gr_plot_memory plots;
    gr_query query;
    gr_routes routes;
    gr_water_sources sources; // in the chunk, beside it and below it
    const gr_land *ground;    // NULL unless the chunk is near a terrain
    grotto_edits edits;
    double least_size; // metres; this level of detail shows no smaller prop
    GR_LIST(gr_prop) props;
} gr_dresser;

// ---- Plots: squares of the map. Each is sown with seeds, which are points on the map, and a seed grows a prop on
// every floor or ceiling straight above and below it

// See pens.c.
typedef enum gr_contact {
    GR_STANDS_ALONE,
    GR_JOINS_GROUP,
    GR_CLOSES_RING, // so no obstacle grows from it
} gr_contact;

struct gr_seed {
    const gr_kind *kind;
    gr_vec3 at;    // on the map
    double radius; // no two seeds' discs overlap, in one plot or across two
    double size;   // of what grows from it, in metres; each kind says which dimension
    uint64_t key;
    double bulk; // the radius of the obstacle that it grows on a floor, or 0
    gr_contact contact;
    uint32_t sower; // the index in its set of the kind that sowed it
};

enum {
    GR_PLOT_SIDE = 8, // metres
    GR_MOST_SEEDS = 256,
};

typedef struct gr_plot {
    const gr_dresser *dresser;
    uint64_t key;
    gr_vec3 middle;
    double dampness; // at its middle
    double amount;   // of the kind that is being sown
    gr_seed seeds[GR_MOST_SEEDS];
    uint32_t count;
} gr_plot;

// Does nothing if the seed's disc leaves the plot or meets another's.
void gr_sow(gr_plot *plot, gr_seed seed);
// Sets the contact of an obstacle's seed with those that the plot has already.
void gr_find_contact(const gr_plot *plot, gr_seed *seed);
// How much the place favours a kind, from 0 to 1. It drifts over tens of metres and is often near either end, which
// makes chambers differ.
double gr_plot_abundance(const gr_plot *plot, const gr_kind *kind);

// How much water seeps through the rock at a place on the map, from 0 to 1. Under half of a cave is damp, in
// patches the size of a small chamber. Groves of dripstone stand there.
double gr_dampness(const gr_dressing *dressing, gr_vec3 at);

// Seeds of one kind round each seed of another, such as pebbles round rocks. Lengths are metres.
typedef struct gr_cluster {
    const gr_kind *kind, *parent;
    double chance, count; // that a parent has any; and then how many, on average
    double spread;        // the farthest from its parent's edge
    double least, most;   // radii
    bool is_obstacle;
} gr_cluster;

void gr_sow_round_parents(gr_plot *plot, const gr_cluster *cluster);
void gr_dress_plots(gr_dresser *dresser);

// ---- Scatter: Poisson-disc points on surfaces at any angle

typedef struct gr_scatter {
    uint64_t key;
    double spacing, chance;      // the least metres between points, and the share of candidates that are tried
    double min_angle, max_angle; // of the normal from straight up, in degrees
    void (*grow)(gr_dresser *dresser, const void *context, uint64_t key, const gr_hit *hit);
    const void *context;
    // A cheap test that a point must pass to grow, or NULL. One that fails it still keeps others away.
    bool (*admits)(const gr_dresser *dresser, const void *context, uint64_t key, const gr_hit *hit);
    // False only if `admits` is false everywhere in the box, so that no rays need go there. It may be NULL.
    bool (*may_admit)(const gr_dresser *dresser, const void *context, gr_box box);
    // Takes far fewer rays, but leaves thin rock and slots bare, and may put two points too near across a sharp edge.
    bool is_staggered;
} gr_scatter;

void gr_scatter_over(gr_dresser *dresser, const gr_scatter *scatter);

// ---- Habits: how a kind that needs no logic of its own is placed

typedef struct gr_habit {
    // In plots, if `count` is above 0: so many on a plot that favours it, within `spread` metres of one place.
    double count, spread;
    bool is_obstacle; // as wide as its seed
    double room;      // its seed's radius, as a share of its size
    // Otherwise scattered, this far apart.
    double spacing;
    double min_angle, max_angle; // of the surface's normal from straight up, in degrees
    double cover;                // the share of the cave that it keeps to, in patches; 0 keeps it to groves
    double least, most;          // its scale
    double stretch;              // how much its height may differ from its width, as a share
    double align, tumble;        // 0 is plumb and 1 along the normal; and how far it may tip from that, as a tangent
    double headroom;             // if above 0, the greatest share of the way to the opposite surface that it takes
    bool faces_out;              // it stands upright on a wall, with its +Z out of the rock
    bool can_drown;              // it may be under water
    // A last test of a prop that fits, or NULL.
    bool (*suits)(gr_dresser *dresser, const gr_prop *prop);
} gr_habit;

// From 0 outside the patches of a kind with a habit to 1 well inside them.
double gr_favour(const gr_dressing *dressing, const gr_kind *kind, gr_vec3 at);
// Sows a share of its habit's count.
void gr_sow_patch(gr_plot *plot, const gr_kind *kind, double share);
void gr_grow_habit(gr_dresser *dresser, const gr_seed *seed, const gr_hit *hit);
void gr_scatter_habit(gr_dresser *dresser, const gr_cave_kind *used);

// ---- Kinds

typedef struct gr_sculpt gr_sculpt;

struct gr_kind {
    const char *name, *species; // the second tells apart kinds that share a name
    // Hashed into all its random draws, so that they do not depend on its place in the table. Give a new kind any
    // number above GR_ABUNDANCE_SALT that no other has, and never change it.
    uint32_t salt;
    double (*amount)(const gr_prop_set *set); // multiplies the usual number; at 0 it is left out, with its models

    // Its models, if it has any. Kinds that share a name number their variants apart.
    gr_substance substance;
    uint32_t first_variant, variants;
    void (*sculpt)(gr_sculpt *sculpt);
    bool takes_shades; // see shades.h
    bool fits_closely; // corridors are tested against its slices, so that a wide top may overhang one

    // Either this, with a `facing` if it grows in plots, or the functions below.
    const gr_habit *habit;

    // For a kind that grows in plots. `grow` is called wherever the upright line through a seed of `grows_from` meets
    // a floor (`facing` 1) or a ceiling (-1). A kind that grows from another's seeds needs no `sow`.
    void (*sow)(gr_plot *plot);
    const gr_kind *grows_from;
    int facing;
    void (*grow)(gr_dresser *dresser, const gr_seed *seed, const gr_hit *hit);
    // Hides its seeds from the kinds after it. Needed if only some chunks sow it, or they would disagree on those.
    // Without it, `sow` may depend on nothing of the chunk but its level: another chunk may be given the seeds.
    bool takes_no_room;
    bool is_overhead; // it keeps to ceilings, so its seeds may overlap those of kinds that keep to floors

    // For a kind that is scattered over surfaces at any angle, whatever else is there.
    void (*scatter)(gr_dresser *dresser, double amount);
};

enum {
    GR_ABUNDANCE_SALT = 12 // of gr_plot_abundance's noise
};

// Scatters a kind that the spec defines. Its draws are salted with its name.
void gr_scatter_own_kind(gr_dresser *dresser, const gr_own_kind *kind);

// Gives a model of the kind to each such piece of rock in the chunk.
void gr_clad_rock(gr_dresser *dresser, gr_cladding_kind clad, const gr_kind *kind);

// ---- Props

// A prop at the hit, with its id and one of the kind's variants. It is yet to be turned and sized.
gr_prop gr_begin_prop(const gr_dresser *dresser, const gr_kind *kind, uint64_t key, const gr_hit *hit);

// Some of a kind's variants, counted from its first.
typedef struct gr_variants {
    uint32_t first, count;
    uint32_t salt; // of the choice among them; a fixed number, like a kind's
} gr_variants;

gr_prop gr_begin_prop_among(const gr_dresser *dresser, const gr_kind *kind, gr_variants among, uint64_t key,
                            const gr_hit *hit);
// Differs for each floor and ceiling that one key's ray meets.
uint64_t gr_prop_id(uint64_t key, const gr_hit *hit);
// Turns its +Y to a unit vector, with a random turn about that.
void gr_point_prop(gr_prop *prop, gr_vec3 up, uint64_t key);
// Stands it upright, with its +Z along a level unit vector.
void gr_face_prop(gr_prop *prop, gr_vec3 forward);
// Turns its +Y to a unit vector, and its +Z as near as can be to another.
void gr_orient_prop(gr_prop *prop, gr_vec3 up, gr_vec3 forward);
void gr_size_prop(gr_prop *prop, double width, double height, double depth);

// Whether a place falls to the set that is being placed. Where biomes blend, each gets its weight's share of places.
bool gr_is_in_set(const gr_dresser *dresser, gr_vec3 point);
// Finds the floor under a ceiling or the ceiling over a floor, if it is within `reach` metres.
bool gr_find_opposite(gr_dresser *dresser, const gr_seed *seed, const gr_hit *hit, double reach, gr_hit *opposite);
// Whether a cylinder round the line between two points keeps out of every corridor.
bool gr_is_clear(const gr_dresser *dresser, gr_vec3 from, gr_vec3 to, double radius);
// Metres from its axis to the farthest point of its model.
double gr_prop_width(const gr_prop *prop);
// Whether the agent could not be shut in behind it.
bool gr_makes_no_pen(gr_dresser *dresser, const gr_prop *prop);
// Whether they are all this many cells deep.
bool gr_has_roots_in_rock(gr_dresser *dresser, const gr_prop *prop, double margin);
// Whether a prop with a model is large enough for this level, has its roots in rock, is clear of corridors, and makes
// no pen.
bool gr_prop_fits(gr_dresser *dresser, const gr_prop *prop);
// Keeps the prop, which an edit may yet remove. `foot` is as in gr_prop.
void gr_add_prop(gr_dresser *dresser, const gr_prop *prop, double foot);
// gr_prop_fits and then gr_add_prop, for a prop with a model.
bool gr_add_if_it_fits(gr_dresser *dresser, const gr_prop *prop);

// ---- Water

grotto_status gr_gather_sources(gr_dresser *dresser);
// In a pool, or below the table.
bool gr_is_under_water(const gr_dresser *dresser, gr_vec3 point);
// Whether a pool of water lies below the point, or within `margin` metres of that on the map.
bool gr_is_over_water(const gr_dresser *dresser, gr_vec3 point, double margin);
// Adds the markers for falls and for lava's light.
void gr_mark_sources(gr_dresser *dresser);

// ---- Lights

gr_prop_light gr_light_at(gr_vec3 position, gr_vec3 colour, double range);
// The light that a prop's model offers, if any.
gr_prop_light gr_light_of_model(gr_dresser *dresser, const gr_prop *prop);
// Of the lights that the chunk's props offer, keeps a few of the largest, well apart.
void gr_choose_lights(gr_dresser *dresser);
