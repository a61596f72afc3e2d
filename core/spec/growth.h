// The entries of a spec's `growth` list.
#pragma once

#include "spec/spec.h"

#include <string.h>

typedef enum gr_growth_type {
    GR_GROWTH_LSYSTEM,
    GR_GROWTH_KARST,
    GR_GROWTH_EROSION,
    GR_GROWTH_DLA,
    GR_GROWTH_MAP,
    GR_GROWTH_ROOMS,
} gr_growth_type;

typedef enum gr_growth_from {
    GR_FROM_CHAMBERS,
    GR_FROM_PASSAGES,
    GR_FROM_NAMED,
} gr_growth_from;

// A rule of an L-system. `weight` counts against those of the other rules for its symbol.
typedef struct gr_production {
    char symbol;
    const char *successor;
    double weight;
} gr_production;

typedef struct gr_lsystem_spec {
    const char *axiom;
    const gr_production *rules;
    uint32_t rule_count, iterations;
    double angle, jitter; // degrees
    double taper, loops;
} gr_lsystem_spec;

typedef struct gr_karst_spec {
    uint32_t waypoints, dead_ends;
    double gamma;
} gr_karst_spec;

typedef struct gr_erosion_spec {
    uint32_t tributaries, steps;
    double water_table, porosity;
} gr_erosion_spec;

typedef struct gr_dla_spec {
    uint32_t particles, levels;
} gr_dla_spec;

// Tiles stand in the even rows and columns, with what connects them in between.
typedef struct gr_map_rows {
    const char *const *rows;
    uint32_t count;
} gr_map_rows;

typedef struct gr_map_level {
    double floor;
    gr_map_rows tiles, heights, down;
} gr_map_level;

typedef struct gr_map_spec {
    gr_vec3 origin;
    double tile_size, height_step;
    const gr_map_level *levels;
    uint32_t level_count;
} gr_map_spec;

// A space for anything blank, or past the text.
static inline char gr_map_mark(gr_map_rows map, uint32_t row, uint32_t column) {
    if (row >= map.count || column >= strlen(map.rows[row]) || map.rows[row][column] == '.')
        return ' ';
    return map.rows[row][column];
}

typedef enum gr_pocket_source {
    GR_POCKETS_OF_NOISE,
    GR_POCKETS_OF_AUTOMATON,
} gr_pocket_source;

typedef struct gr_rooms_spec {
    gr_pocket_source source;
    double height, fill;
} gr_rooms_spec;

// Each type has only some of these as keys. The rest are zeros.
struct gr_growth_spec {
    gr_growth_type type;
    uint32_t variation;
    gr_traverse traverse;
    gr_profile_kind profile;
    double radius;
    bool has_within;
    gr_box within;
    gr_growth_from from;
    const uint32_t *pois; // the names in `from` or `through`
    uint32_t poi_count;
    double count;        // of trees or rooms; see gr_growth_count
    double step;         // of a turtle or a particle, or between samples of the rock
    double bearing, dip; // degrees
    union {
        gr_lsystem_spec lsystem;
        gr_karst_spec karst;
        gr_erosion_spec erosion;
        gr_dla_spec dla;
        gr_map_spec map;
        gr_rooms_spec rooms;
    };
};

static inline uint32_t gr_growth_count(const gr_growth_spec *growth) {
    if (gr_is_given(growth->count))
        return (uint32_t)growth->count;
    return growth->from == GR_FROM_NAMED ? growth->poi_count : 3;
}

// The middle of a tile's floor.
gr_vec3 gr_map_place(const gr_map_spec *map, uint32_t level, uint32_t row, uint32_t column);
// Holds the floors of all a map's tiles.
gr_box gr_map_box(const gr_map_spec *map);
