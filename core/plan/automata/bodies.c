// Flood fills over a grid, for finding islands of air or rock and for connecting them. Cells join face to face.
#include "plan/automata/grid.h"

#include "base/sets.h"

#include <string.h>

// Steps are taken in the flat array. One that leaves by a face of the box comes back by another, which does no harm:
// the faces are all rock, and all one body.
static void neighbours_of(const gr_grid *grid, size_t cell, size_t found[6]) {
    const size_t strides[3] = {1, grid->row, grid->layer};
    for (size_t axis = 0; axis < 3; axis++) {
        found[2 * axis] = cell >= strides[axis] ? cell - strides[axis] : cell;
        found[2 * axis + 1] = cell + strides[axis] < grid->count ? cell + strides[axis] : cell;
    }
}

// A bit for each cell, so that a flood takes 64 at a step. Both sets have a layer of zeros beyond each end.
typedef struct flood {
    uint64_t *unreached;
    uint64_t *front;          // reached, and not yet spread from
    uint32_t *queue;          // a ring of the words that have a front
    size_t words, head, tail; // the ring has room for them all, and one more
} flood;

static inline void reach(flood *fill, size_t word, uint64_t cells) {
    cells &= fill->unreached[word];
    if (!cells)
        return;
    if (!fill->front[word]) {
        fill->queue[fill->tail] = (uint32_t)word;
        fill->tail = fill->tail == fill->words ? 0 : fill->tail + 1;
    }
    fill->unreached[word] ^= cells;
    fill->front[word] |= cells;
}

// Extends `cells` both ways through the runs of `open` that they touch (Kogge and Stone).
static uint64_t fill_runs(uint64_t cells, uint64_t open) {
    uint64_t up = open, down = open;
    for (int shift = 1; shift < 64; shift *= 2) {
        cells |= (cells << shift & up) | (cells >> shift & down);
        up &= up << shift;
        down &= down >> shift;
    }
    return cells;
}

static void spread(flood *fill, const gr_grid *grid) {
    const size_t strides[3] = {1, grid->row, grid->layer};
    while (fill->head != fill->tail) {
        const size_t word = fill->queue[fill->head];
        fill->head = fill->head == fill->words ? 0 : fill->head + 1;
        const uint64_t cells = fill_runs(fill->front[word], fill->unreached[word]);
        fill->unreached[word] &= ~cells;
        fill->front[word] = 0;
        for (int axis = 0; axis < 3; axis++) {
            const size_t words = strides[axis] / 64, bits = strides[axis] % 64;
            reach(fill, word + words, cells << bits);
            reach(fill, word + words + 1, cells >> 1 >> (63 - bits));
            reach(fill, word - words, cells >> bits);
            reach(fill, word - words - 1, cells << 1 << (63 - bits));
        }
    }
}

// Of up to 64 values.
static uint64_t deeper_than(const int8_t *values, size_t count, int sign, int depth) {
    uint8_t deeper[64] = {0};
    const int8_t limit = (int8_t)(sign * depth);
    for (size_t at = 0; at < count; at++)
        deeper[at] = sign > 0 ? values[at] > limit : values[at] < limit;
    uint64_t cells = 0;
    for (size_t byte = 0; byte < 8; byte++) {
        uint64_t eight = 0;
        memcpy(&eight, deeper + 8 * byte, sizeof eight);
        cells |= eight * 0x0102040810204080U >> 56 << 8 * byte; // the product gathers their low bits in its top byte
    }
    return cells;
}

bool gr_grid_limit_islands(gr_grid *grid, int sign, int depth, size_t seed, gr_arena *scratch) {
    const gr_arena_mark mark = gr_arena_save(scratch);
    const size_t words = (grid->count + 63) / 64, margin = grid->layer / 64 + 1;
    flood fill = {GR_ZEROED(scratch, uint64_t, words + 2 * margin), GR_ZEROED(scratch, uint64_t, words + 2 * margin),
                  GR_ALLOC(scratch, uint32_t, words + 1), .words = words};
    if (!fill.unreached || !fill.front || !fill.queue)
        return false;
    for (size_t word = 0; word < words; word++)
        fill.unreached[margin + word] =
            deeper_than(grid->values + 64 * word, word + 1 < words ? 64 : grid->count - 64 * word, sign, depth);
    reach(&fill, margin + seed / 64, UINT64_C(1) << seed % 64);
    spread(&fill, grid);
    for (size_t word = 0; word < words; word++)
        for (uint64_t island = fill.unreached[margin + word]; island; island &= island - 1)
            grid->values[64 * word + (size_t)__builtin_ctzll(island)] = (int8_t)(sign * depth);
    gr_arena_rewind(scratch, mark);
    return true;
}

static bool may_dig(const gr_grid *grid, const gr_cells *cells, size_t cell) {
    const size_t x = cell % grid->row, word = cell / grid->row * cells->row_words + x / 64;
    return !((cells->pinned[word] & cells->rock[word]) >> x % 64 & 1);
}

// Digs from `cell` along `came_from` to the air where its search began. The tunnel is three cells wide, so that blur
// and wall detail do not close it.
static void dig_back(gr_grid *grid, const gr_cells *cells, const uint32_t *came_from, size_t cell) {
    for (bool arrived = false; !arrived; cell = came_from[cell]) {
        arrived = came_from[cell] == cell;
        size_t around[6];
        neighbours_of(grid, cell, around);
        for (int side = 0; side < 6; side++)
            if (may_dig(grid, cells, around[side]))
                grid->values[around[side]] = 1;
        grid->values[cell] = 1;
    }
}

// A breadth-first search through the rock from all bodies of air at once. Where the fronts of two unconnected bodies
// meet, the paths back to both are dug, which gives a minimum spanning tree of tunnels.
bool gr_grid_connect(gr_grid *grid, const gr_cells *cells, gr_arena *scratch) {
    const gr_arena_mark mark = gr_arena_save(scratch);
    const uint32_t count = (uint32_t)grid->count, unreached = UINT32_MAX;
    uint32_t *bodies = gr_sets_create(scratch, count), *came_from = GR_ALLOC(scratch, uint32_t, count);
    uint32_t *queue = GR_ALLOC(scratch, uint32_t, count), tail = 0;
    if (!bodies || !came_from || !queue)
        return false;
    size_t next[6];
    for (uint32_t cell = 0; cell < count; cell++) {
        came_from[cell] = grid->values[cell] > 0 ? cell : unreached;
        if (grid->values[cell] <= 0)
            continue;
        queue[tail++] = cell;
        neighbours_of(grid, cell, next);
        for (int side = 0; side < 6; side++)
            if (grid->values[next[side]] > 0)
                gr_sets_join(bodies, cell, (uint32_t)next[side]);
    }
    for (uint32_t head = 0; head < tail; head++) {
        const uint32_t cell = queue[head];
        neighbours_of(grid, cell, next);
        for (int side = 0; side < 6; side++) {
            const uint32_t other = (uint32_t)next[side];
            if (!may_dig(grid, cells, other) || !gr_sets_join(bodies, cell, other))
                continue;
            if (came_from[other] == unreached) {
                came_from[other] = cell;
                queue[tail++] = other;
            } else {
                dig_back(grid, cells, came_from, cell);
                dig_back(grid, cells, came_from, other);
            }
        }
    }
    gr_arena_rewind(scratch, mark);
    return true;
}
