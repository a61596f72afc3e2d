// Crossings and obstacles become spans: floors with headroom, joined to those that one step reaches.
#include "nav/tile.h"

#include <stdlib.h>

static const int steps[4][2] = {{-1, 0}, {0, 1}, {1, 0}, {0, -1}};

static bool overlap(const gr_nav_window *a, const gr_nav_window *b) {
    int32_t signs = 0;
    for (int axis = 0; axis < 3; axis++)
        signs |= (a->high[axis] - b->low[axis]) | (b->high[axis] - a->low[axis]);
    return signs >= 0;
}

// The window is counted from the chunk's corner, and what is gathered from the window's.
static bool gather_crossings(const gr_nav_solids *chunk, gr_nav_window window, gr_arena *arena,
                             gr_nav_crossings *gathered) {
    for (uint32_t first = 0; first < chunk->crossings.count; first += GR_NAV_RUN) {
        if (!overlap(&chunk->runs[first / GR_NAV_RUN], &window))
            continue;
        while (gathered->count + GR_NAV_RUN > gathered->capacity)
            if (!gr_list_grow(arena, &gathered->items, &gathered->capacity, sizeof *gathered->items))
                return false;
        uint32_t count = gathered->count;
        for (uint32_t at = first; at < first + GR_NAV_RUN && at < chunk->crossings.count; at++) {
            const gr_nav_crossing own = chunk->crossings.items[at];
            const int32_t x = own.x - window.low[0], y = own.y - window.low[1], z = own.z - window.low[2];
            gathered->items[count] = (gr_nav_crossing){(int16_t)x, (int16_t)y, (int16_t)z, own.surface};
            count += (x | y | z | (window.high[0] - own.x) | (window.high[1] - own.y) | (window.high[2] - own.z)) >= 0;
        }
        gathered->count = count;
    }
    return true;
}

bool gr_nav_gather(const gr_nav_grid *grid, gr_nav_window window, const gr_nav_solids *chunk, const int32_t offset[3],
                   gr_arena *arena, gr_nav_solids *gathered) {
    const int32_t dx = offset[0] * grid->chunk_cells - window.low[0],
                  dz = offset[2] * grid->chunk_cells - window.low[2],
                  dy = offset[1] * GR_NAV_CHUNK_UNITS - window.low[1];
    const int32_t last_x = window.high[0] - window.low[0], last_y = window.high[1] - window.low[1],
                  last_z = window.high[2] - window.low[2];
    const gr_nav_window within = {{-dx, -dy, -dz}, {last_x - dx, last_y - dy, last_z - dz}};
    if (!gather_crossings(chunk, within, arena, &gathered->crossings))
        return false;
    const int32_t along[4] = {dx, dz, dx + dz, dx - dz};
    for (uint32_t at = 0; at < chunk->obstacles.count; at++) {
        gr_nav_obstacle moved = chunk->obstacles.items[at];
        for (int way = 0; way < 4; way++) {
            moved.low[way] = (int16_t)(moved.low[way] + along[way]);
            moved.high[way] = (int16_t)(moved.high[way] + along[way]);
        }
        moved.bottom += dy;
        moved.top += dy;
        if (moved.high[0] >= 0 && moved.low[0] <= last_x && moved.high[1] >= 0 && moved.low[1] <= last_z &&
            moved.top >= 0 && moved.bottom <= last_y && !GR_PUSH(arena, &gathered->obstacles, moved))
            return false;
    }
    return true;
}

// Each crossing as 4 * Y + surface, by column and then upwards. `ends` gets where each column's end. A floor comes
// before a ceiling of the same height, which leaves it no headroom.
static uint32_t *sort_crossings(const gr_nav_crossings *crossings, int32_t width, size_t columns, uint32_t *ends,
                                gr_arena *arena) {
    uint32_t *sorted = GR_ALLOC(arena, uint32_t, crossings->count), *starts = GR_ALLOC(arena, uint32_t, columns);
    if (!sorted || !starts)
        return NULL;
    const gr_nav_crossing *first = crossings->items, *end = first + crossings->count;
    for (const gr_nav_crossing *crossing = first; crossing < end; crossing++)
        ends[crossing->z * width + crossing->x]++;
    for (uint32_t column = 0, total = 0; column < columns; column++) {
        starts[column] = total;
        total += ends[column];
        ends[column] = starts[column];
    }
    for (const gr_nav_crossing *crossing = first; crossing < end; crossing++) {
        const int32_t column = crossing->z * width + crossing->x;
        const uint32_t value = 4 * (uint32_t)crossing->y + crossing->surface;
        uint32_t at = ends[column]++;
        for (; at > starts[column] && sorted[at - 1] > value; at--)
            sorted[at] = sorted[at - 1];
        sorted[at] = value;
    }
    return sorted;
}

// `field->first` comes in as the ends of the sorted columns.
static void find_spans(const gr_nav_grid *grid, int32_t top, const uint32_t *sorted, gr_heightfield *field) {
    uint32_t at = 0, count = 0, *first = field->first;
    for (int32_t z = 0; z < field->depth; z++) {
        for (int32_t x = 0; x < field->width; x++, first++) {
            const uint32_t end = *first;
            for (*first = count; at < end; at++) {
                const int32_t y = (int32_t)(sorted[at] / 4),
                              ceiling = at + 1 < end ? (int32_t)(sorted[at + 1] / 4) : top;
                if (sorted[at] % 4 == GR_NAV_CEILING || ceiling - y < grid->rim_height ||
                    count - *first == GR_MOST_SPANS)
                    continue;
                field->spans[count] = (gr_span){
                    (uint16_t)x, (uint16_t)y, (uint16_t)z, 0, {GR_NO_SPAN, GR_NO_SPAN, GR_NO_SPAN, GR_NO_SPAN}};
                field->walkable[count] = ceiling - y < grid->height        ? GR_SPAN_LOW
                                         : sorted[at] % 4 == GR_NAV_GENTLE ? GR_SPAN_GENTLE
                                                                           : GR_SPAN_STEEP;
                field->ceilings[count++] = ceiling;
            }
        }
    }
    *first = field->span_count = count;
}

// The climb is less than the headroom, so a span joins at most one in each neighbouring column.
static void join_spans(const gr_nav_grid *grid, gr_heightfield *field) {
    const int32_t *ceilings = field->ceilings;
    for (uint32_t at = 0; at < field->span_count; at++) {
        gr_span *span = &field->spans[at];
        for (int way = 1; way <= 2; way++) {
            const int32_t x = span->x + steps[way][0], z = span->z + steps[way][1];
            if (x == field->width || z == field->depth)
                continue;
            const uint32_t *column = &field->first[z * field->width + x];
            for (uint32_t other = column[0]; other < column[1]; other++) {
                const int32_t y = field->spans[other].y;
                if (abs(y - span->y) <= grid->climb && ceilings[at] - y >= grid->rim_height &&
                    ceilings[other] - span->y >= grid->rim_height) {
                    span->beside[way] = other;
                    field->spans[other].beside[way ^ 2] = at;
                }
            }
        }
    }
}

static const gr_span *gentle_beside(const gr_nav_grid *grid, const gr_heightfield *field, uint32_t at, int way) {
    for (int32_t left = grid->kerb; left--;) {
        at = field->spans[at].beside[way];
        if (at == GR_NO_SPAN)
            break;
        if (field->walkable[at] == GR_SPAN_GENTLE)
            return &field->spans[at];
    }
    return NULL;
}

// To the span that lies this way, or 0 if none does.
static int32_t rise_from(const gr_span *spans, uint32_t at, int way) {
    return spans[at].beside[way] == GR_NO_SPAN ? 0 : spans[spans[at].beside[way]].y - spans[at].y;
}

// A steep span between two gentle ones that are within a step of each other is a kerb or a bump, and no slope. They are
// sought up and down its face: along it, the ends of a bank of any height are level.
static void allow_kerbs(const gr_nav_grid *grid, gr_heightfield *field) {
    for (uint32_t at = 0; at < field->span_count; at++) {
        if (field->walkable[at] != GR_SPAN_STEEP)
            continue;
        int32_t tilts[2] = {0};
        for (int way = 0; way < 4; way++)
            tilts[way % 2] += abs(rise_from(field->spans, at, way));
        for (int way = 0; way < 2; way++) {
            const gr_span *before = tilts[way] >= tilts[!way] ? gentle_beside(grid, field, at, way) : NULL,
                          *after = before ? gentle_beside(grid, field, at, way ^ 2) : NULL;
            const int32_t y = field->spans[at].y;
            if (after && abs(before->y - after->y) <= grid->step && abs(before->y - y) <= grid->step &&
                abs(after->y - y) <= grid->step)
                field->walkable[at] = GR_SPAN_KERB;
        }
    }
}

// Where a gentle slope may rise more than a step in one cell, a sheer ledge between two columns can pass for one. But a
// slope goes on, before them or after. Spans that are marked already still count, so the order does not matter.
static void bar_ledges(const gr_nav_grid *grid, gr_heightfield *field) {
    const gr_span *spans = field->spans;
    for (uint32_t at = 0; at < field->span_count; at++) {
        for (int way = 0; way < 4; way++) {
            const int32_t excess = rise_from(spans, at, way) - grid->step;
            const uint32_t top = spans[at].beside[way];
            if (excess <= 0 || excess <= -rise_from(spans, at, way ^ 2) || excess <= rise_from(spans, top, way))
                continue;
            if (field->walkable[at] < GR_SPAN_STEEP && field->walkable[top] < GR_SPAN_STEEP)
                field->walkable[at] = field->walkable[top] = GR_SPAN_LEDGE;
        }
    }
}

static inline int32_t greatest(int32_t a, int32_t b, int32_t c, int32_t d) {
    const int32_t first = a > b ? a : b, second = c > d ? c : d;
    return first > second ? first : second;
}

static void block_spans(const gr_nav_grid *grid, const gr_nav_obstacle *obstacle, gr_heightfield *field) {
    const int16_t *low = obstacle->low, *high = obstacle->high;
    for (int32_t z = low[1] > 0 ? low[1] : 0; z <= high[1] && z < field->depth; z++) {
        const int32_t first = greatest(0, low[0], low[2] - z, low[3] + z),
                      last = -greatest(1 - field->width, -high[0], z - high[2], -high[3] - z);
        if (first > last)
            continue;
        const uint32_t *row = field->first + (ptrdiff_t)z * field->width;
        for (uint32_t at = row[first]; at < row[last + 1]; at++)
            if (obstacle->top > field->spans[at].y && obstacle->bottom < field->spans[at].y + grid->height)
                field->walkable[at] = GR_SPAN_BLOCKED;
    }
}

bool gr_nav_make_spans(const gr_nav_grid *grid, gr_nav_window window, const gr_nav_solids *gathered, gr_arena *arena,
                       gr_heightfield *field) {
    const uint32_t most = gathered->crossings.count;
    *field = (gr_heightfield){window.high[0] - window.low[0] + 1, window.high[2] - window.low[2] + 1,
                              .spans = GR_ALLOC(arena, gr_span, most), .walkable = GR_ALLOC(arena, uint8_t, most)};
    const size_t columns = (size_t)field->width * (size_t)field->depth;
    field->ceilings = GR_ALLOC(arena, int32_t, most);
    field->first = GR_ZEROED(arena, uint32_t, columns + 1);
    if (!field->spans || !field->walkable || !field->ceilings || !field->first)
        return false;
    const uint32_t *sorted = sort_crossings(&gathered->crossings, field->width, columns, field->first, arena);
    if (!sorted)
        return false;
    find_spans(grid, window.high[1] - window.low[1], sorted, field);
    join_spans(grid, field);
    allow_kerbs(grid, field);
    if (grid->climb > grid->step)
        bar_ledges(grid, field);
    for (uint32_t at = 0; at < gathered->obstacles.count; at++)
        block_spans(grid, &gathered->obstacles.items[at], field);
    return true;
}
