// Flood fills over a grid, for finding islands of air or rock and for connecting them. Cells join face to face.
#include "plan/automata/grid.h"

#include "base/sets.h"

// Steps are taken in the flat array. One that leaves by a face of the box comes back by another, which does no harm:
// the faces are all rock, and all one body.
static void neighbours_of(const gr_grid *grid, size_t cell, size_t found[6]) {
    const size_t strides[3] = {1, grid->row, grid->layer};
    for (size_t axis = 0; axis < 3; axis++) {
        found[2 * axis] = cell >= strides[axis] ? cell - strides[axis] : cell;
        found[2 * axis + 1] = cell + strides[axis] < grid->count ? cell + strides[axis] : cell;
    }
}

bool gr_grid_limit_islands(gr_grid *grid, int sign, int depth, size_t seed, gr_arena *scratch) {
    const gr_arena_mark mark = gr_arena_save(scratch);
    const size_t count = grid->count;
    uint32_t *stack = GR_ALLOC(scratch, uint32_t, count + 1);
    uint8_t *island = GR_ALLOC(scratch, uint8_t, count);
    if (!stack || !island)
        return false;
    int8_t *values = grid->values;
    for (size_t cell = 0; cell < count; cell++)
        island[cell] = sign * values[cell] > depth;
    size_t height = island[seed];
    stack[0] = (uint32_t)seed;
    island[seed] = 0;
    while (height) {
        size_t next[6];
        neighbours_of(grid, stack[--height], next);
        for (int side = 0; side < 6; side++) {
            stack[height] = (uint32_t)next[side];
            height += island[next[side]];
            island[next[side]] = 0;
        }
    }
    for (size_t cell = 0; cell < count; cell++)
        values[cell] = (int8_t)(island[cell] ? sign * depth : values[cell]);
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
