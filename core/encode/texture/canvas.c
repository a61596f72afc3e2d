#include "encode/texture/canvas.h"

#include <assert.h>
#include <string.h>

float *gr_take_planes(gr_canvas *canvas, size_t count) {
    float *taken = canvas->spare;
    canvas->spare += count * GR_TEXELS;
    assert(canvas->spare <= canvas->end);
    return taken;
}

gr_canvas gr_canvas_make(float *memory, uint64_t key, float metres) {
    gr_canvas canvas = {.texel = 1000 * metres / GR_TILE, .key = key};
    canvas.spare = memory;
    canvas.end = memory + (size_t)GR_CANVAS_PLANES * GR_TEXELS;
    canvas.height = gr_take_planes(&canvas, 1);
    canvas.tone = gr_take_planes(&canvas, 1);
    canvas.hue = gr_take_planes(&canvas, 1);
    canvas.gloss = gr_take_planes(&canvas, 1);
    canvas.metal = gr_take_planes(&canvas, 1);
    for (int axis = 0; axis < 2; axis++)
        canvas.warp[axis] = gr_fractal(&canvas, 7, 7, 5, 0.52F);
    canvas.grain = gr_fractal(&canvas, 150, 150, 2, 0.9F);
    return canvas;
}

typedef float four __attribute__((vector_size(16), aligned(4), may_alias));

// Gradient noise along one row of its lattice: its value there, and its slope down the image.
typedef struct lattice_row {
    float values[GR_TILE], slopes[GR_TILE];
} lattice_row;

static void make_row(uint64_t key, int across, float shift, lattice_row *row) {
    uint32_t left = 0, right = 0;
    for (int x = 0, known = -1; x < GR_TILE; x++) {
        const float place = (float)(x * across) / GR_TILE + shift;
        const int cell = (int)place;
        if (cell != known) {
            left = cell == known + 1 && x ? right : (uint32_t)gr_hash(key, (uint64_t)(cell % across));
            right = (uint32_t)gr_hash(key, (uint64_t)((cell + 1) % across));
            known = cell;
        }
        const float within = place - (float)cell, share = within * within * (3 - 2 * within);
        // A little value noise hides the lattice, on which gradient noise alone is 0.
        row->values[x] = gr_lerpf(gr_chance(left, 0) * within + 0.2F * gr_chance(left, 2),
                                  gr_chance(right, 0) * (within - 1) + 0.2F * gr_chance(right, 2), share);
        row->slopes[x] = gr_lerpf(gr_chance(left, 1), gr_chance(right, 1), share);
    }
}

// The noise is separable, so a texel costs only a blend of two rows.
static void add_octave(uint64_t key, int across, int down, float strength, float *plane) {
    const float shift_x = (float)gr_random(key, 0), shift_y = (float)gr_random(key, 1);
    lattice_row rows[2];
    for (int y = 0, known = -2; y < GR_TILE; y++) {
        const float place = (float)(y * down) / GR_TILE + shift_y;
        const int cell = (int)place;
        for (int next = cell == known + 1 ? cell + 1 : cell; cell != known && next < cell + 2; next++)
            make_row(gr_hash(key, 2 + (uint64_t)(next % down)), across, shift_x, &rows[next & 1]);
        known = cell;
        const lattice_row *above = &rows[cell & 1], *below = &rows[~cell & 1];
        const float within = place - (float)cell, lower = strength * within * within * (3 - 2 * within);
        for (int x = 0; x < GR_TILE; x += 4)
            *(four *)&plane[y * GR_TILE + x] +=
                (*(const four *)&above->values[x] + *(const four *)&above->slopes[x] * within) * (strength - lower) +
                (*(const four *)&below->values[x] + *(const four *)&below->slopes[x] * (within - 1)) * lower;
    }
}

float *gr_fractal(gr_canvas *canvas, int across, int down, int octaves, float gain) {
    float *plane = gr_take_planes(canvas, 1), strength = 2;
    for (int octave = 0; octave < octaves; octave++, across = 2 * across + 1, down = 2 * down + 1) {
        add_octave(gr_next_key(canvas), across, down, strength, plane);
        strength *= gain;
    }
    return plane;
}

float gr_between_texels(const float *plane, float x, float y) {
    const int left = gr_whole(x), top = gr_whole(y);
    const float across = x - (float)left;
    return gr_lerpf(gr_lerpf(plane[gr_texel_at(left, top)], plane[gr_texel_at(left + 1, top)], across),
                    gr_lerpf(plane[gr_texel_at(left, top + 1)], plane[gr_texel_at(left + 1, top + 1)], across),
                    y - (float)top);
}

float *gr_warped(gr_canvas *canvas, const float *plane, float across, float down) {
    float *warped = gr_take_planes(canvas, 1);
    for (int y = 0, at = 0; y < GR_TILE; y++)
        for (int x = 0; x < GR_TILE; x++, at++)
            warped[at] = gr_between_texels(plane, (float)x + across * canvas->warp[0][at],
                                           (float)y + down * canvas->warp[1][at]);
    return warped;
}

void gr_blur(const float *plane, int reach, float *scratch, float *blurred) {
    const float share = 1.0F / (float)(2 * reach + 1);
    float sums[GR_TILE] = {0};
    for (int y = -2 * reach - 1; y < GR_TILE; y++) {
        const float *entering = plane + gr_texel_at(0, y + reach), *leaving = plane + gr_texel_at(0, y - reach - 1);
        for (int x = 0; x < GR_TILE; x += 4) {
            *(four *)&sums[x] += *(const four *)&entering[x] - *(const four *)&leaving[x] * (float)(y >= 0);
            *(four *)&scratch[gr_texel_at(x, y)] = *(four *)&sums[x] * share;
        }
    }
    for (int y = 0; y < GR_TILE; y++) {
        float sum = 0;
        for (int x = -reach - 1; x < reach; x++)
            sum += scratch[gr_texel_at(x, y)];
        for (int x = 0; x < GR_TILE; x++) {
            sum += scratch[gr_texel_at(x + reach, y)] - scratch[gr_texel_at(x - reach - 1, y)];
            blurred[y * GR_TILE + x] = sum * share;
        }
    }
}
