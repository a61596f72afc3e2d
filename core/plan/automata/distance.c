// A Euclidean distance transform of short range, and a blur. Both are separable, and run over a copy of the grid with
// a margin of rock as one flat array, so that compilers can vectorise them.
#include "plan/automata/grid.h"

#include <string.h>

enum {
    MARGIN = GR_LATTICE_RANGE,
    FAR = GR_LATTICE_RANGE * GR_LATTICE_RANGE,
    BIAS = 128,
    WEIGHT_BITS = 8
};

typedef struct padded {
    size_t strides[3];
    size_t start, count; // the span from the grid's first cell to its last
    size_t total;
} padded;

static void spread(const uint8_t *restrict from, uint8_t *restrict to, size_t count, size_t stride) {
    memcpy(to, from, count);
    for (size_t reach = 1; reach < GR_LATTICE_RANGE; reach++) {
        const uint8_t *before = from - reach * stride, *after = from + reach * stride;
        for (size_t at = 0; at < count; at++) {
            const uint8_t through = (uint8_t)((before[at] < after[at] ? before[at] : after[at]) + reach * reach);
            to[at] = through < to[at] ? through : to[at];
        }
    }
}

// Takes cells that are 0 at the sources and FAR elsewhere, and leaves squared distances to the nearest source, in
// cells. The margins are not written.
static void square_distances(const padded *space, uint8_t *cells, uint8_t *spare) {
    for (int axis = 0; axis < 3; axis++) {
        spread(cells + space->start, spare, space->count, space->strides[axis]);
        memcpy(cells + space->start, spare, space->count);
    }
}

static void blur_along(const padded *space, uint8_t *restrict cells, uint16_t *restrict sums, size_t stride,
                       const uint16_t weights[MARGIN]) {
    uint8_t *span = cells + space->start;
    const size_t count = space->count;
    for (size_t at = 0; at < count; at++)
        sums[at] = (uint16_t)(span[at] * weights[0] + (1 << (WEIGHT_BITS - 1)));
    for (size_t reach = 1; reach < MARGIN && weights[reach]; reach++) {
        const uint8_t *before = span - reach * stride, *after = span + reach * stride;
        const uint16_t weight = weights[reach];
        for (size_t at = 0; at < count; at++)
            sums[at] = (uint16_t)(sums[at] + (before[at] + after[at]) * weight);
    }
    for (size_t at = 0; at < count; at++)
        span[at] = (uint8_t)(sums[at] >> WEIGHT_BITS);
}

// The weights of a tent filter of radius 1 + `blur` cells, in fixed point, summing to exactly 1.
static void tent_weights(double blur, uint16_t weights[MARGIN]) {
    double total = 1;
    for (int reach = 1; reach < MARGIN; reach++)
        total += 2 * gr_max(0, 1 - reach / (1 + blur));
    weights[0] = 1 << WEIGHT_BITS;
    for (int reach = 1; reach < MARGIN; reach++) {
        weights[reach] = (uint16_t)(gr_max(0, 1 - reach / (1 + blur)) / total * (1 << WEIGHT_BITS));
        weights[0] = (uint16_t)(weights[0] - 2 * weights[reach]);
    }
}

static size_t padded_row(const padded *space, const gr_grid *grid, size_t row) {
    return space->start + row / grid->size[2] * space->strides[2] + row % grid->size[2] * space->strides[1];
}

bool gr_grid_to_distances(gr_grid *grid, double blur, gr_arena *scratch) {
    padded space = {.strides = {1, grid->size[0] + MARGIN}};
    space.strides[2] = space.strides[1] * (grid->size[2] + MARGIN);
    space.start = MARGIN * space.strides[2];
    space.count = grid->size[1] * space.strides[2];
    space.total = space.count + 2 * space.start;
    uint8_t *to_rock = GR_ZEROED(scratch, uint8_t, space.total), *to_air = GR_ALLOC(scratch, uint8_t, space.total);
    uint16_t *spare = GR_ALLOC(scratch, uint16_t, space.count);
    if (!to_rock || !to_air || !spare)
        return false;

    const size_t width = grid->row, rows = grid->count / width;
    for (size_t row = 0; row < rows; row++) {
        const int8_t *values = grid->values + row * width;
        uint8_t *cells = to_rock + padded_row(&space, grid, row);
        for (size_t x = 0; x < width; x++)
            cells[x] = values[x] > 0 ? FAR : 0;
    }
    for (size_t at = 0; at < space.total; at++)
        to_air[at] = FAR - to_rock[at];
    square_distances(&space, to_rock, (uint8_t *)spare);
    square_distances(&space, to_air, (uint8_t *)spare);

    // From a signed squared distance between cell centres to a biased distance to the wall, which is half a cell
    // nearer.
    uint8_t biased[2 * FAR + 1] = {[FAR] = BIAS};
    for (int squared = 1; squared <= FAR; squared++) {
        const int steps = (int)((sqrt(squared) - 0.5) * GR_LATTICE_STEPS);
        biased[FAR + squared] = (uint8_t)(BIAS + steps);
        biased[FAR - squared] = (uint8_t)(BIAS - steps);
    }
    uint8_t *distances = to_rock;
    for (size_t at = 0; at < space.total; at++)
        distances[at] = biased[FAR + to_rock[at] - to_air[at]];

    uint16_t weights[MARGIN];
    tent_weights(blur, weights);
    for (int axis = 0; axis < 3 && weights[1]; axis++)
        blur_along(&space, distances, spare, space.strides[axis], weights);
    for (size_t row = 0; row < rows; row++) {
        const uint8_t *cells = distances + padded_row(&space, grid, row);
        int8_t *values = grid->values + row * width;
        for (size_t x = 0; x < width; x++)
            values[x] = (int8_t)(cells[x] - BIAS);
    }
    return true;
}
