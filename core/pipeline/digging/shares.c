#include "pipeline/digging/shares.h"

#include "field/makeup.h"

enum {
    COARSE = 2, // points along a cell
    FINE = 4,
    MOST_POINTS = FINE * FINE * FINE,
    SMALL_VOLUME = 512, // cubic cells; coarse points would miscount less of a material by more than a percent or two
};

static const double sliver = 1.0 / 64; // cubic cells; so little of a fill may lie between the points

// Points in a cell, from 0 to 1.
typedef struct pattern {
    int count;
    gr_vec3 points[MOST_POINTS];
} pattern;

typedef struct sharer {
    gr_dug_tile *tile;
    gr_yield *yield;
    pattern coarse, fine;
    GR_LIST(gr_box) small; // round the deposits, fills and paints that need fine points
    // Where edits are mixed, the shell cannot tell their rock apart. So it is pooled, and each material gets at most
    // what the digs' own solids took of it. The rest is plain stratum. All in cubic cells.
    double pool[GR_MAX_MATERIALS]; // by stratum
    double taken[GR_MAX_MATERIALS];
} sharer;

// Some cells in a row that have the same pattern, and fill one batch.
typedef struct group {
    const pattern *pattern;
    const gr_cell_loss *cells;
    int count;
    gr_assay native[MOST_POINTS], before[MOST_POINTS], after[MOST_POINTS];
} group;

// Multi-jittered (Chiu, Shirley and Wang, 1994), but regular: no two points share a coordinate, and none lies on a
// round number, where a box's face would catch a whole layer of them.
static void make_pattern(int side, pattern *made) {
    made->count = side * side * side;
    for (int point = 0; point < made->count; point++) {
        const int at[3] = {point % side, point / side % side, point / side / side};
        double place[3];
        for (int axis = 0; axis < 3; axis++)
            place[axis] =
                ((at[axis] * side + at[(axis + 1) % 3]) * side + side - 0.55 - at[(axis + 2) % 3]) / made->count;
        made->points[point] = gr_vec3_of(place);
    }
}

static grotto_status find_small_bodies(sharer *work, const gr_deposits *deposits) {
    const gr_draft *draft = work->tile->before.draft;
    const gr_chunk_field *field = work->tile->before.field;
    const double most = SMALL_VOLUME * draft->cell * draft->cell * draft->cell;
    bool complete = true;
    for (uint32_t at = 0; at < deposits->count; at++)
        if (draft->spec->ores[deposits->items[at].ore].volume < most)
            complete &= GR_PUSH(draft->job->scratch, &work->small, deposits->items[at].box);
    for (uint32_t at = field->shape_solids; at < field->solids.count; at++) {
        const gr_window_solid *solid = &field->solids.items[at];
        const gr_vec3 size = gr_sub(solid->body.max, solid->body.min);
        if (solid->material && size.x * size.y * size.z < 2 * most)
            complete &= GR_PUSH(draft->job->scratch, &work->small, solid->body);
    }
    return complete ? GROTTO_OK : gr_no_memory(draft->job->error);
}

static gr_vec3 position_in(const gr_dug_tile *tile, const gr_cell_loss *cell, gr_vec3 point) {
    const gr_vec3 first = {tile->corner[0] + cell->at[0], tile->corner[1] + cell->at[1], tile->corner[2] + cell->at[2]};
    return gr_scale(gr_add(first, point), tile->before.draft->cell);
}

static const pattern *pattern_of(const sharer *work, const gr_cell_loss *cell) {
    const gr_box box = {position_in(work->tile, cell, (gr_vec3){0}), position_in(work->tile, cell, (gr_vec3){1, 1, 1})};
    for (uint32_t at = 0; at < work->small.count; at++)
        if (gr_boxes_overlap(work->small.items[at], box))
            return &work->fine;
    return &work->coarse;
}

// A bit for each point that is rock by the samples. With `or_nearest` and none such, for the one nearest to being so.
static uint64_t find_rock(const gr_tile_field *field, const gr_cell_loss *cell, const pattern *points,
                          bool or_nearest) {
    double corners[8], least = INFINITY;
    bool has_air = false;
    for (int at = 0; at < 8; at++) {
        corners[at] = gr_tile_sample(
            field, gr_sample_index(cell->at[0] + (at & 1), cell->at[1] + (at >> 1 & 1), cell->at[2] + (at >> 2)));
        has_air |= corners[at] > 0;
    }
    if (!has_air)
        return UINT64_MAX;
    uint64_t rock = 0, nearest = 0;
    for (int at = 0; at < points->count; at++) {
        const gr_vec3 point = points->points[at];
        double rows[4];
        for (size_t row = 0; row < 4; row++)
            rows[row] = gr_lerp(corners[2 * row], corners[2 * row + 1], point.x);
        const double value = gr_lerp(gr_lerp(rows[0], rows[1], point.y), gr_lerp(rows[2], rows[3], point.y), point.z);
        rock |= (uint64_t)(value <= 0) << at;
        nearest = value < least ? UINT64_C(1) << at : nearest;
        least = gr_min(least, value);
    }
    return or_nearest ? rock | nearest : rock;
}

// The shell may lose a little beside rock that cannot be dug, which is never a yield of it.
static void add_volume(const sharer *work, size_t material, double volume) {
    const bool undiggable = work->tile->before.field->level->rock->materials.undiggable[material];
    *(undiggable ? &work->yield->unassigned : &work->yield->volumes[material]) += volume;
}

static void share_native(sharer *work, const gr_cell_loss *cell, const pattern *points, const gr_assay *assays) {
    const uint64_t rock = find_rock(&work->tile->unedited, cell, points, true);
    int count = 0;
    for (int at = 0; at < points->count; at++)
        count += (rock >> at & 1) && !assays[at].undiggable;
    if (!count) {
        work->yield->unassigned += cell->native;
        return;
    }
    const double share = cell->native / count;
    for (int at = 0; at < points->count; at++) {
        if (!(rock >> at & 1) || assays[at].undiggable)
            continue;
        if (work->tile->is_mixed && assays[at].placed)
            work->pool[assays[at].host] += share;
        else
            work->yield->volumes[assays[at].material] += share;
    }
}

// A fill that comes within a cell of a wall closes the gap, with rock that nobody placed. That is plain stratum.
static void share_filled(sharer *work, const gr_cell_loss *cell, const pattern *points, const gr_assay *assays) {
    const uint64_t rock = find_rock(&work->tile->before, cell, points, false);
    uint64_t filled = 0;
    for (int at = 0; at < points->count; at++)
        filled |= (uint64_t)(assays[at].placed || assays[at].backfill || ((rock >> at & 1) && !assays[at].rock)) << at;
    if (!filled) {
        const bool is_own = work->tile->filling && cell->filled < sliver;
        add_volume(work, is_own ? work->tile->filling - 1 : assays->host, cell->filled);
        return;
    }
    const double share = cell->filled / __builtin_popcountll(filled);
    for (; filled; filled &= filled - 1) {
        const gr_assay *point = &assays[__builtin_ctzll(filled)];
        add_volume(work, point->placed ? point->material : point->host, share);
    }
}

static void pool_filled(sharer *work, const gr_cell_loss *cell, int count, const gr_assay *before,
                        const gr_assay *after) {
    for (int at = 0; at < count; at++) {
        work->pool[before[at].host] += cell->filled / count;
        if ((before[at].placed || before[at].backfill) && before[at].rock && !after[at].rock)
            work->taken[before[at].material] += 1.0 / count;
    }
}

static void share_pool(sharer *work) {
    double pooled = 0, taken = 0;
    for (size_t number = 0; number < GR_MAX_MATERIALS; number++) {
        pooled += work->pool[number];
        taken += work->taken[number];
    }
    const double granted = gr_clamp(pooled, 0, taken);
    for (size_t number = 0; number < GR_MAX_MATERIALS; number++) {
        const double volume = granted > 0
                                  ? work->taken[number] * granted / taken + work->pool[number] * (1 - granted / pooled)
                                  : work->pool[number];
        add_volume(work, number, volume);
    }
}

static void share_group(sharer *work, group *some) {
    const gr_dug_tile *tile = work->tile;
    const gr_isa isa = tile->before.draft->job->isa;
    const int each = some->pattern->count;
    gr_vec3 positions[MOST_POINTS];
    size_t count = 0;
    for (int cell = 0; cell < some->count; cell++)
        for (int at = 0; at < each; at++)
            positions[count++] = position_in(tile, &some->cells[cell], some->pattern->points[at]);
    gr_assay_points(tile->before.materials, isa, positions, count, some->before);
    if (tile->has_fills)
        gr_assay_points(tile->native_before.materials, isa, positions, count, some->native);
    if (tile->is_mixed)
        gr_assay_points(tile->after.materials, isa, positions, count, some->after);
    for (int at = 0, first = 0; at < some->count; at++, first += each) {
        const gr_cell_loss *cell = &some->cells[at];
        share_native(work, cell, some->pattern, (tile->has_fills ? some->native : some->before) + first);
        if (tile->is_mixed)
            pool_filled(work, cell, each, some->before + first, some->after + first);
        else if (cell->filled != 0)
            share_filled(work, cell, some->pattern, some->before + first);
    }
}

grotto_status gr_share_losses(gr_dug_tile *tile, const gr_cell_loss *cells, size_t count, gr_yield *yield) {
    sharer work = {tile, .yield = yield};
    make_pattern(COARSE, &work.coarse);
    make_pattern(FINE, &work.fine);
    GR_TRY(gr_tile_find_materials(&tile->before));
    if (tile->has_fills)
        GR_TRY(gr_tile_find_materials(&tile->native_before));
    if (tile->is_mixed)
        GR_TRY(gr_tile_find_materials(&tile->after));
    GR_TRY(find_small_bodies(&work, &tile->before.materials->deposits));
    group some;
    for (const gr_cell_loss *end = cells + count; cells < end; cells += some.count) {
        some.pattern = pattern_of(&work, cells);
        some.cells = cells;
        some.count = 1;
        while (some.count * some.pattern->count < MOST_POINTS && cells + some.count < end &&
               pattern_of(&work, cells + some.count) == some.pattern)
            some.count++;
        share_group(&work, &some);
    }
    share_pool(&work);
    return GROTTO_OK;
}
