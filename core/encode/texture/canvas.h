// The planes of floats on which a texture is drawn, and the patterns that recipes combine. Every pattern wraps round
// the tile. Rows run from the top down.
#pragma once

#include "base/hash.h"

#include <math.h>
#include <stdbool.h>
#include <stddef.h>

enum {
    GR_TILE = 512, // texels a side; a power of two
    GR_TEXELS = GR_TILE * GR_TILE,
    GR_CANVAS_PLANES = 28, // the most that any recipe takes, with the canvas's own
};

typedef struct gr_canvas {
    float *height; // millimetres
    float *tone;   // brightness, as a fraction above or below the usual
    float *hue;    // from -1 to 1 along the texture's tint
    float *gloss;  // taken from the texture's roughness
    float *metal;  // from 0 to 1
    // Noise that all recipes need: a domain warp in X and Y, and a grain of a texel or two.
    const float *warp[2], *grain;
    float texel;  // its width in millimetres
    uint64_t key; // each pattern draws a new one from it
    float *spare, *end;
} gr_canvas;

#define GR_EACH_TEXEL(at) for (int(at) = 0; (at) < GR_TEXELS; (at)++)

// `memory` is GR_CANVAS_PLANES * GR_TEXELS zeros.
gr_canvas gr_canvas_make(float *memory, uint64_t key, float metres);
// Zeros, for so many floats a texel.
float *gr_take_planes(gr_canvas *canvas, size_t count);

static inline uint64_t gr_next_key(gr_canvas *canvas) {
    return canvas->key = gr_hash(canvas->key, 0);
}

static inline int gr_texel_at(int x, int y) {
    return (y & (GR_TILE - 1)) * GR_TILE + (x & (GR_TILE - 1));
}

// ---- Arithmetic

static inline float gr_minf(float a, float b) {
    return a < b ? a : b;
}

static inline float gr_maxf(float a, float b) {
    return a > b ? a : b;
}

static inline float gr_saturate(float value) {
    return gr_minf(gr_maxf(value, 0), 1);
}

static inline float gr_lerpf(float from, float to, float share) {
    return from + (to - from) * share;
}

// Smoothstep, whose ends may be in either order.
static inline float gr_fade(float from, float to, float value) {
    const float share = gr_saturate((value - from) / (to - from));
    return share * share * (3 - 2 * share);
}

// floorf, which the baseline of x86-64 has no instruction for.
static inline int gr_whole(float value) {
    return (int)value - (value < (float)(int)value);
}

static inline float gr_fraction(float value) {
    return value - (float)gr_whole(value);
}

// Stairs of unit height, whose risers take this share of each step.
static inline float gr_terrace(float value, float riser) {
    return (float)gr_whole(value) + gr_fade(1 - riser, 1, gr_fraction(value));
}

// A row of round ridges from 0 to 1, with a sharp crease at each whole number.
static inline float gr_ridge(float value) {
    const float within = gr_fraction(value);
    return 4 * within * (1 - within);
}

// Byte `which` of a hash, as a number from -1 to 1.
static inline float gr_chance(uint32_t hash, int which) {
    return (float)(int8_t)(hash >> (8 * which)) * (1.0F / 128);
}

// ---- Noise

// Octaves of gradient noise, each `gain` times as strong as the last. The first has so many cells in the tile, and
// runs from about -1 to 1.
float *gr_fractal(gr_canvas *canvas, int across, int down, int octaves, float gain);
// A plane's value between texels.
float gr_between_texels(const float *plane, float x, float y);
// The plane, moved by the canvas's warp times so many texels.
float *gr_warped(gr_canvas *canvas, const float *plane, float across, float down);
// The mean of the square that reaches so far round each texel.
void gr_blur(const float *plane, int reach, float *scratch, float *blurred);

// ---- Cells

// Worley's cellular noise at a texel. Distances are in cells.
typedef struct gr_texel_cell {
    float x, y;    // from the nearest point
    float edge;    // how much farther the next nearest is
    uint32_t hash; // of the nearest
} gr_texel_cell;

// `warp` is in texels.
const gr_texel_cell *gr_worley(gr_canvas *canvas, int across, int down, float warp);

static inline float gr_dish(const gr_texel_cell *cell) {
    return cell->x * cell->x + cell->y * cell->y;
}

// A flat face with a tilt of its own, which meets its neighbours within `bevel` cells of the edge.
static inline float gr_facet_height(const gr_texel_cell *cell, float bevel) {
    return (0.25F * gr_chance(cell->hash, 0) + cell->x * gr_chance(cell->hash, 1) +
            cell->y * gr_chance(cell->hash, 2)) *
           gr_saturate(cell->edge / bevel);
}

// Level beds of uneven thickness, each cut into blocks by upright joints.
typedef struct gr_texel_bed {
    float down;           // from 0 at the bed's top to 1 at its foot
    float parting, joint; // texels to the nearest of each
    uint32_t bed, block;  // hashes
} gr_texel_bed;

// `sway` is how many texels the warp bends the beds by.
const gr_texel_bed *gr_bedding(gr_canvas *canvas, int beds, int blocks, float sway);

// ---- Stamps

// One of many small things, as seen from one texel.
typedef struct gr_stamp {
    float x, y, squared; // the texel's place in the stamp's own axes, in radii; and its distance, squared: below 1
    float radius;        // millimetres
    float ground;        // the height under its middle
    uint32_t hash;
} gr_stamp;

typedef void gr_draw_stamp(gr_canvas *canvas, int at, const gr_stamp *stamp);

typedef struct gr_stamps {
    int count;
    float least, most;    // radii in millimetres; small ones are commoner
    float stretch;        // the most by which one is longer than it is wide, as a fraction
    bool level;           // they lie along the rows, and are not turned at random
    float ragged;         // how far noise moves their outlines, in radii
    const float *patches; // if given, they keep to where it is positive
} gr_stamps;

void gr_scatter_stamps(gr_canvas *canvas, gr_stamps stamps, gr_draw_stamp *draw);
// A dark hollow, and a broken stone that lies on whatever is there.
gr_draw_stamp gr_draw_pit, gr_draw_pebble;

typedef struct gr_lines {
    int count;
    float length, width; // the most, in millimetres
    float wander;        // how much they turn at each texel, in radians
    float forks;         // how many branches each has, on average
} gr_lines;

// Lines that taper at both ends: 1 along their middles, and 0 away from them.
float *gr_crack_lines(gr_canvas *canvas, gr_lines lines);
