#include "field/floors/floors.h"

#include "base/trig.h"

static const double spare_width = 0.45, spare_headroom = 0.3; // metres, for walkable ground
static const double spare_grade = 1.15;                       // its slope, over that of the steepest corridor

static const double trusted = 0.9; // the share of its slope and its step that the agent is sure to manage

// The first sample from `y` up that is air, or that is rock. It tests eight at once: adding 126 to the low bits of a
// sample carries into its sign bit if they are at least 2.
static int32_t skip_to(const int8_t *column, int32_t y, int32_t end, bool air) {
    const uint64_t signs = 0x8080808080808080U;
    for (; y + 8 <= end; y += 8) {
        uint64_t eight = 0;
        memcpy(&eight, column + y, sizeof eight);
        const uint64_t found = (((eight & ~signs) + 0x7E7E7E7E7E7E7E7EU) & ~eight & signs) ^ (air ? 0 : signs);
        if (found)
            return y + __builtin_ctzll(found) / 8;
    }
    while (y < end && (column[y] > 1) != air)
        y++;
    return y;
}

static bool list_column(gr_floors *floors, const gr_land *ground, int32_t x, int32_t z, gr_arena *arena) {
    const gr_sample_grid *grid = floors->grid;
    const int32_t end = grid->size[1];
    const int8_t *samples = gr_grid_column(grid, x, z);
    const float pitch = (float)floors->pitch;
    for (int32_t top = 1, y = 0; (y = skip_to(samples, top, end, true)) < end;) {
        top = skip_to(samples, y, end, false);
        if (samples[y - 1] > 1)
            continue;
        const gr_floor_span span = {gr_grid_crossing(samples, y - 1, floors->smoothness) * pitch,
                                    (top == end ? (float)end : gr_grid_crossing(samples, top - 1, floors->smoothness)) *
                                        pitch,
                                    (uint32_t)(z * grid->size[0] + x), .promised = (samples[y - 1] | samples[y]) & 1,
                                    .reached = !grid->reached || gr_grid_is_reached(grid, x, y, z)};
        if (span.ceiling - span.floor < floors->least_height)
            continue;
        if (!GR_PUSH(arena, &floors->spans, span))
            return false;
        floors->spans.count -= ground && gr_is_outdoors(ground, gr_span_point(floors, floors->spans.count - 1), pitch);
    }
    return true;
}

static bool list_spans(gr_floors *floors, const gr_land *ground, gr_arena *arena) {
    const gr_sample_grid *grid = floors->grid;
    const int32_t *size = grid->size;
    uint32_t column = 0;
    for (int32_t z = 0; z < size[2]; z++) {
        const bool *written = grid->written ? grid->written + gr_grid_stack(grid, 0, z) : NULL;
        for (int32_t x = 0; x < size[0]; x++, column++) {
            floors->starts[column] = floors->spans.count;
            if ((!written || written[x / GR_BRICK]) && x > 0 && z > 0 && x + 1 < size[0] && z + 1 < size[2] &&
                !list_column(floors, ground, x, z, arena))
                return false;
        }
    }
    floors->starts[column] = floors->spans.count;
    return true;
}

static uint32_t nearest_of(const gr_floors *floors, uint32_t first, uint32_t end, float floor, float within) {
    uint32_t nearest = GR_NO_SPAN;
    for (uint32_t at = first; at < end; at++) {
        const float apart = fabsf(floors->spans.items[at].floor - floor);
        nearest = apart <= within ? at : nearest;
        within = apart <= within ? apart : within;
    }
    return nearest;
}

// The neighbours that a pass of erosion takes in: to the sides and to the corners by turns, which makes an octagon.
static uint32_t neighbour_in_pass(const gr_floors *floors, uint32_t column, int pass, int side) {
    return column + (uint32_t)(floors->sides[side] + (pass % 2 ? floors->sides[(side + 1) % 4] : 0));
}

static const gr_floor_span *span_beside(const gr_floors *floors, const gr_floor_span *span, int pass, int side) {
    const uint32_t column = neighbour_in_pass(floors, span->column, pass, side);
    const uint32_t found = nearest_of(floors, floors->starts[column], floors->starts[column + 1], span->floor,
                                      floors->rise * (pass % 2 ? 1.5F : 1));
    return found == GR_NO_SPAN ? NULL : &floors->spans.items[found];
}

static bool is_gentle(const gr_floors *floors, const gr_floor_span *span) {
    float rises[2] = {0, 0};
    for (int side = 0; side < 4; side++) {
        const gr_floor_span *other = span_beside(floors, span, 0, side);
        if (!other)
            return false;
        const float rise = fabsf(other->floor - span->floor);
        rises[side % 2] = rise > rises[side % 2] ? rise : rises[side % 2];
    }
    return span->ceiling - span->floor >= floors->height + (float)spare_headroom &&
           rises[0] * rises[0] + rises[1] * rises[1] <= floors->rise * floors->rise;
}

static bool mark_walkable(gr_floors *floors, int passes, gr_arena *arena) {
    gr_floor_span *spans = floors->spans.items;
    bool *kept = GR_ALLOC(arena, bool, floors->spans.count);
    if (!kept)
        return false;
    for (uint32_t at = 0; at < floors->spans.count; at++)
        spans[at].walkable = is_gentle(floors, &spans[at]);
    for (int pass = 0; pass < passes; pass++) {
        for (uint32_t at = 0; at < floors->spans.count; at++) {
            kept[at] = spans[at].walkable;
            for (int side = 0; side < 4 && kept[at]; side++) {
                const gr_floor_span *other = span_beside(floors, &spans[at], pass, side);
                kept[at] = other && other->walkable;
            }
        }
        for (uint32_t at = 0; at < floors->spans.count; at++)
            spans[at].walkable = kept[at];
    }
    for (uint32_t at = 0; at < floors->spans.count; at++)
        spans[at].walkable |= spans[at].promised;
    return true;
}

// How much higher the floor is in the next column on this side, which is put in `next`; or INFINITY.
static float rise_beside(const gr_floors *floors, const gr_floor_span *span, int side, const gr_floor_span **next) {
    const uint32_t column = span->column + (uint32_t)floors->sides[side];
    const uint32_t other =
        nearest_of(floors, floors->starts[column], floors->starts[column + 1], span->floor, floors->stride);
    *next = other == GR_NO_SPAN ? NULL : &floors->spans.items[other];
    return *next ? (*next)->floor - span->floor : INFINITY;
}

// In place of mark_walkable: with no margins but `trusted`. Each of the four squares of ground that meet at a span may
// give it a footing, and it is walkable if all do. A corridor has a footing on a steeper one. The banks
// of a stream are marked as corridors are, but lose that here if they are steeper still.
static void mark_footings(gr_floors *floors, float rise) {
    for (gr_floor_span *span = floors->spans.items; span < floors->spans.items + floors->spans.count; span++) {
        float rises[4];
        const gr_floor_span *next = NULL;
        for (int side = 0; side < 4; side++)
            rises[side] = rise_beside(floors, span, side, &next);
        float least = INFINITY, most = 0; // squares of the rise across a square
        for (int side = 0; side < 4; side++) {
            const float squared = rises[side] * rises[side] + rises[(side + 1) % 4] * rises[(side + 1) % 4];
            least = squared < least ? squared : least;
            most = squared > most ? squared : most;
        }
        span->promised &= least <= floors->stride * floors->stride;
        span->footing = least <= rise * rise || span->promised;
        span->walkable = most <= rise * rise;
    }
}

// Where the samples show a flat between two slopes, dual contouring meshes a V, whose sides may be twice as steep as
// those. This takes away the footing on both ends of the flat if that would be more than `rise`.
static void mark_grooves(gr_floors *floors, float rise) {
    const float least_bend = (float)(GR_EXTRACTOR_DOUBT / 2 * floors->pitch);
    for (gr_floor_span *span = floors->spans.items; span < floors->spans.items + floors->spans.count; span++) {
        for (int side = 0; side < 4 && span->footing && !span->promised; side++) {
            const gr_floor_span *next = NULL, *far = NULL;
            const float behind = rise_beside(floors, span, (side + 2) % 4, &far);
            const float flat = behind > 0 ? rise_beside(floors, span, side, &next) : INFINITY;
            const float ahead = next ? rise_beside(floors, next, side, &far) : 0;
            if (ahead > 0 && fminf(behind + flat, ahead - flat) > least_bend && fminf(behind, ahead) > rise / 2)
                span->footing = span->walkable = false;
        }
    }
}

// What is left of a span beside a neighbour. The body is rounded, so the neighbour's floor lifts it only by what is
// more than `sag`. `ground` is its floor before any neighbour had.
static inline gr_floor_span beside(const gr_floors *from, gr_floor_span span, const gr_floor_span *other, float ground,
                                   float sag) {
    span.ceiling = other->ceiling + sag < span.ceiling ? other->ceiling + sag : span.ceiling;
    if (other->floor - sag > span.floor) {
        span.floor = other->floor - sag;
        span.walkable &= span.floor - ground < from->step / 2;
        span.footing &= span.floor - ground < from->step / 2;
        span.promised &= span.floor - ground < sag;
    }
    return span;
}

// Adds to `into` what is left of a span beside its neighbours from this side on.
static bool narrow(const gr_floors *from, gr_floor_span span, float ground, int pass, int side, gr_arena *arena,
                   gr_floors *into) {
    if (side == 4)
        return GR_PUSH(arena, &into->spans, span);
    const uint32_t column = neighbour_in_pass(from, span.column, pass, side);
    const float sag = from->rise * (pass % 2 ? 1.5F : 1);
    for (uint32_t at = from->starts[column]; at < from->starts[column + 1]; at++) {
        const gr_floor_span part = beside(from, span, &from->spans.items[at], ground, sag);
        if (part.ceiling - part.floor >= from->height && !narrow(from, part, ground, pass, side + 1, arena, into))
            return false;
    }
    return true;
}

// For a span that erosion has left nothing of near its floor. The samples say how far the walls are from the body's
// axis.
static gr_floor_span squeeze_of(const gr_floors *floors, gr_floor_span span) {
    const int8_t *samples = floors->grid->samples + (size_t)span.column * (size_t)floors->grid->size[1];
    const int32_t knee = (int32_t)((span.floor + floors->radius) / floors->pitch + 0.8),
                  neck = (int32_t)((span.floor + floors->height - floors->radius) / floors->pitch);
    const double least = 2 * GR_GRID_STEPS * gr_min(0.8 * floors->radius / floors->pitch, GR_BAND);
    bool snug = span.ceiling - span.floor >= floors->height + (float)spare_headroom;
    for (int32_t y = knee; snug && y <= neck; y++)
        snug = samples[y] >= least;
    return (gr_floor_span){span.floor,
                           span.ceiling,
                           span.column,
                           .footing = span.footing,
                           .reached = span.reached,
                           .fit = snug ? GR_SNUG : GR_TIGHT};
}

// With `keep_squeezes`, a span whose floor is too narrow to count on stays as well, with a worse fit.
static bool erode(gr_floors *floors, int pass, bool keep_squeezes, gr_arena *arena) {
    const gr_floors from = *floors;
    floors->spans.count = 0;
    floors->spans.capacity = from.spans.count + from.spans.count / 2;
    floors->spans.items = GR_ALLOC(arena, gr_floor_span, floors->spans.capacity);
    floors->starts = GR_ALLOC(arena, uint32_t, from.columns + 1);
    if (!floors->spans.items || !floors->starts)
        return false;
    for (uint32_t column = 0; column < from.columns; column++) {
        floors->starts[column] = floors->spans.count;
        for (uint32_t at = from.starts[column]; at < from.starts[column + 1]; at++) {
            const gr_floor_span span = from.spans.items[at];
            const uint32_t first = floors->spans.count;
            if (!narrow(&from, span, span.floor, pass, 0, arena, floors))
                return false;
            const bool fits = first < floors->spans.count && floors->spans.items[first].floor < span.floor + from.rise;
            if (keep_squeezes && !fits && !GR_PUSH(arena, &floors->spans, squeeze_of(floors, span)))
                return false;
        }
    }
    floors->starts[from.columns] = floors->spans.count;
    return true;
}

bool gr_find_floors(const gr_sample_grid *grid, const gr_spec *spec, const gr_land *ground, gr_arena *arena,
                    gr_floors *floors) {
    const gr_agent *agent = &spec->agent;
    const double pitch = grid->level->cell;
    const int32_t row = grid->size[0];
    *floors = (gr_floors){
        .grid = grid,
        .columns = (uint32_t)(row * grid->size[2]),
        .sides = {1, row, -1, -row},
        .pitch = pitch,
        .height = (float)agent->height,
        .radius = (float)agent->radius,
        .least_height = (float)(agent->height - 0.3 * pitch),
        .least_shared = (float)gr_max(agent->height - 2 * pitch, 0),
        .smoothness = (float)spec->smoothness,
        .rise = (float)(spare_grade * grid->level->clearances->grade * pitch),
    };
    floors->starts = GR_ALLOC(arena, uint32_t, floors->columns + 1);
    bool complete = floors->starts && list_spans(floors, ground, arena);
    floors->stride = 1.3F * floors->rise; // a corridor is steeper on the inside of a bend
    // A step carries the body about this far forwards. What is too steep and longer than that is a slope, not a step.
    const double tread = 1.5 * agent->radius;
    const bool has_creases = spec->extractor == GR_DUAL_CONTOURING; // so a dip may be deeper than the samples show
    const double crease = has_creases ? gr_min(GR_EXTRACTOR_DOUBT * pitch, 0.4 * agent->step) : 0;
    const double step = trusted * agent->step - crease;
    floors->hop = (float)gr_min(step, tread * gr_tan(agent->max_slope));
    if (complete && grid->reached) {
        const float rise = (float)(gr_tan(trusted * agent->max_slope) * pitch);
        floors->step = pitch <= tread ? (float)step : floors->hop;
        floors->stride = fmaxf(floors->stride, rise);
        mark_footings(floors, rise);
        if (has_creases)
            mark_grooves(floors, rise);
    } else if (complete) {
        complete = mark_walkable(floors, (int)ceil((agent->radius + spare_width) / pitch) - 1, arena);
    }
    const int passes = gr_columns_round(floors->radius, pitch) - 1;
    for (int pass = 0; complete && pass < passes; pass++)
        complete = erode(floors, pass, pass + 1 == passes, arena);
    return complete;
}

uint32_t gr_spans_at(const gr_floors *floors, gr_vec3 point, uint32_t *first) {
    const gr_sample_grid *grid = floors->grid;
    const double x = gr_clamp((point.x - grid->origin.x) * grid->level->per_cell + 0.5, 0, grid->size[0] - 1);
    const double z = gr_clamp((point.z - grid->origin.z) * grid->level->per_cell + 0.5, 0, grid->size[2] - 1);
    const uint32_t column = (uint32_t)z * (uint32_t)grid->size[0] + (uint32_t)x;
    *first = floors->starts[column];
    return floors->starts[column + 1];
}

uint32_t gr_span_near(const gr_floors *floors, gr_vec3 point, double within) {
    uint32_t first = 0;
    const uint32_t end = gr_spans_at(floors, point, &first);
    return nearest_of(floors, first, end, (float)(point.y - floors->grid->origin.y), (float)within);
}
