// Groups walkable spans into regions, each of which becomes one outline.
//
// Recast's own partitions differ from tile to tile, and cannot part a tile from the one above it. Here the map is ruled
// into blocks, and a region is the floor that is joined within one. It belongs to the chunk that holds its lowest span,
// so tiles meet only along the sides of blocks, with a vertex at every block's corner. A block is too small to hold a
// turn of a spiral. Where the floor is flat, a tile's blocks are then merged.
#include "nav/tile.h"

// The sides of merged regions, in blocks.
static const int32_t merged_sides[] = {4, 2};

typedef struct flood {
    gr_heightfield *field;
    int32_t corner[3]; // of the tile's chunk, in the window
    uint32_t *spans, count;
    uint8_t *seen, pass; // a span has been met if its `seen` is `pass`
} flood;

// Whether a step from the span stays in its square of this side, which is a power of two.
static inline bool stays_in(const flood *fill, const gr_span *span, int way, int32_t side) {
    const int32_t along = way & 1 ? span->z - fill->corner[2] : span->x - fill->corner[0];
    return (along & (side - 1)) != (way == 1 || way == 2 ? side - 1 : 0);
}

// Lists the walkable spans below `top` that are joined to `start` within its square.
static void flood_square(flood *fill, uint32_t start, int32_t side, int32_t top) {
    const gr_heightfield *field = fill->field;
    fill->spans[0] = start;
    fill->seen[start] = fill->pass;
    fill->count = 1;
    for (uint32_t done = 0; done < fill->count; done++) {
        const gr_span *span = &field->spans[fill->spans[done]];
        for (int way = 0; way < 4; way++) {
            const uint32_t next = span->beside[way];
            if (next == GR_NO_SPAN || fill->seen[next] == fill->pass || !field->walkable[next] ||
                !stays_in(fill, span, way, side) || field->spans[next].y >= top)
                continue;
            fill->seen[next] = fill->pass;
            fill->spans[fill->count++] = next;
        }
    }
}

static void give_region(const flood *fill) {
    gr_heightfield *field = fill->field;
    field->region_count++;
    for (uint32_t at = 0; at < fill->count; at++)
        field->spans[fill->spans[at]].region = field->region_count;
}

// Recast outlines no region of one span, so its neighbours must take it for wall. The rest start as other tiles', with
// a number that changes from block to block.
static void mark_foreign(const gr_nav_grid *grid, const flood *fill) {
    const gr_heightfield *field = fill->field;
    for (uint32_t at = 0; at < field->span_count; at++) {
        gr_span *span = &field->spans[at];
        if (!field->walkable[at])
            continue;
        bool joined = false;
        for (int way = 0; way < 4 && !joined; way++)
            joined = span->beside[way] != GR_NO_SPAN && field->walkable[span->beside[way]] &&
                     stays_in(fill, span, way, grid->block_cells);
        const int parity = ((span->x - fill->corner[0]) & grid->block_cells ? 1 : 0) +
                           ((span->z - fill->corner[2]) & grid->block_cells ? 2 : 0);
        field->walkable[at] = joined;
        span->region = joined ? (uint16_t)(GR_FOREIGN_REGION | parity) : 0;
    }
}

// The chunk below takes its regions first. A region ends at the overhang, which no floor within the agent's slope
// reaches.
static void claim_blocks(const gr_nav_grid *grid, flood *fill) {
    const gr_heightfield *field = fill->field;
    fill->pass++;
    for (int32_t own = 0; own < 2; own++) {
        const int32_t top = fill->corner[1] + own * GR_NAV_CHUNK_UNITS;
        for (uint32_t at = 0; at < field->span_count && field->region_count < GR_FOREIGN_REGION / 2; at++) {
            const gr_span *span = &field->spans[at];
            if (!field->walkable[at] || fill->seen[at] == fill->pass || span->y >= top || span->x < grid->margin ||
                span->z < grid->margin || span->x >= field->width - grid->margin ||
                span->z >= field->depth - grid->margin)
                continue;
            flood_square(fill, at, grid->block_cells, top + grid->overhang);
            if (own)
                give_region(fill);
        }
    }
}

// Whether the flooded spans are all in the tile's unmerged regions, and enclose no hole: by Euler's formula, the spans
// and their squares of four then outnumber their joins by one.
static bool is_mergeable(const flood *fill, int32_t side, uint16_t last_unmerged) {
    const gr_heightfield *field = fill->field;
    int32_t euler = 0;
    for (uint32_t at = 0; at < fill->count; at++) {
        const gr_span *span = &field->spans[fill->spans[at]];
        if (span->region > last_unmerged)
            return false;
        bool joins[3] = {0};
        for (int way = 1; way <= 2; way++)
            joins[way] = span->beside[way] != GR_NO_SPAN && field->walkable[span->beside[way]] &&
                         stays_in(fill, span, way, side);
        const uint32_t across = joins[1] && joins[2] ? field->spans[span->beside[1]].beside[2] : GR_NO_SPAN;
        euler += 1 - joins[1] - joins[2] + (across != GR_NO_SPAN && field->walkable[across]);
    }
    return euler == 1;
}

// Against the plane of least squares.
static bool is_flat(const flood *fill, double flatness) {
    const gr_span *spans = fill->field->spans;
    int64_t x = 0, y = 0, z = 0, xx = 0, xz = 0, zz = 0, xy = 0, zy = 0;
    for (uint32_t at = 0; at < fill->count; at++) {
        const gr_span *span = &spans[fill->spans[at]];
        const int64_t u = span->x, v = span->z, height = span->y;
        x += u, y += height, z += v;
        xx += u * u, xz += u * v, zz += v * v, xy += u * height, zy += v * height;
    }
    const int64_t count = fill->count;
    const double a = (double)(count * xx - x * x), b = (double)(count * xz - x * z), c = (double)(count * zz - z * z),
                 p = (double)(count * xy - x * y), q = (double)(count * zy - z * y), determinant = a * c - b * b;
    if (determinant <= 0)
        return false;
    const double along_x = (p * c - q * b) / determinant, along_z = (q * a - p * b) / determinant,
                 base = ((double)y - along_x * (double)x - along_z * (double)z) / (double)count;
    for (uint32_t at = 0; at < fill->count; at++) {
        const gr_span *span = &spans[fill->spans[at]];
        if (fabs(base + along_x * span->x + along_z * span->z - span->y) > flatness)
            return false;
    }
    return true;
}

static void merge_blocks(const gr_nav_grid *grid, flood *fill, int32_t side, uint16_t last_unmerged) {
    const gr_heightfield *field = fill->field;
    fill->pass++;
    for (uint32_t at = 0; at < field->span_count; at++) {
        const uint16_t region = field->spans[at].region;
        if (!region || region > last_unmerged || fill->seen[at] == fill->pass)
            continue;
        flood_square(fill, at, side, INT32_MAX);
        if (is_mergeable(fill, side, last_unmerged) && is_flat(fill, grid->flatness))
            give_region(fill);
    }
}

bool gr_nav_make_regions(const gr_nav_grid *grid, gr_nav_window window, gr_arena *arena, gr_heightfield *field) {
    flood fill = {field,
                  {-window.low[0], -window.low[1], -window.low[2]},
                  .spans = GR_ALLOC(arena, uint32_t, field->span_count),
                  .seen = GR_ZEROED(arena, uint8_t, field->span_count)};
    if (!fill.spans || !fill.seen)
        return false;
    mark_foreign(grid, &fill);
    claim_blocks(grid, &fill);
    const uint16_t last_unmerged = field->region_count;
    for (size_t at = 0; at < sizeof merged_sides / sizeof *merged_sides; at++)
        merge_blocks(grid, &fill, merged_sides[at] * grid->block_cells, last_unmerged);
    return true;
}
