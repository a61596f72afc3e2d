// The `dressing` and `water` keys of a spec.
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum {
    GR_MAX_OWN_KINDS = 32
};

// A kind of prop that the user has the models for.
typedef struct gr_own_kind {
    const char *name;
    double min_angle, max_angle; // degrees between the surface's normal and straight up
    double spacing, chance;
    double min_scale, max_scale;
    double radius, height; // of the model at scale 1
    double align;          // 0 stands upright, and 1 along the normal
    uint32_t variants;
} gr_own_kind;

// All zeros is no dressing.
typedef struct gr_dressing_spec {
    bool enabled;
    double speleothems, crystals, scatter, shoals;       // each multiplies the usual number of those props
    double plants;                                       // the chance that moss or seagrass grows round a suitable rock
    double crystal_hue;                                  // degrees
    double formations, embedded, native, lights, sounds; // as those multipliers, and 0 under generator 1
    bool groves, drapes, local_stone, passable;
    double tallest_column; // metres; 0 keeps a column within one chunk
    double dripstone_base, dripstone_tip, dripstone_roughness;
    const gr_own_kind *kinds;
    uint32_t kind_count;
} gr_dressing_spec;

typedef enum gr_liquid {
    GR_WATER,
    GR_LAVA,
    GR_LIQUIDS,
} gr_liquid;

// As the spec, queries, nodes and materials name them; then NULL.
extern const char *const gr_liquid_names[GR_LIQUIDS + 1];

// All zeros is a dry cave.
typedef struct gr_water_spec {
    bool enabled;
    bool table, flooded;
    double level;   // of the table; NaN to let the plan choose
    double pools;   // multiplies the usual number of basins in a chamber's floor
    double streams; // multiplies the usual number of streams
    gr_liquid liquid;
} gr_water_spec;
