// Volumes are differences between states of the delivered shell, so rock is counted once however it is dug. A cell's
// volume is shared among those of eight points in it that changed side, each of which has one material.
#include "pipeline/digging/yield.h"

#include "pipeline/digging/cell_volumes.h"
#include "pipeline/digging/patch.h"

enum {
    POINTS = 8,
    BATCH_CELLS = 128,
};

// Cells. A dig changes samples up to GR_BAND away, those move the vertices of their cells, and a dual extractor joins
// these to the next cells.
static const double dig_reach = GR_BAND + 2.1;
static const double least_change = 1e-9; // cubic cells; less is rounding

typedef struct weighing {
    const gr_draft *draft;
    gr_tiling tiling;
    gr_run digs;
    gr_yield *yield;                                     // in cells until the end
    double under[GR_MOST_TILE_SIDE * GR_MOST_TILE_SIDE]; // for each column of cells, the `area` of those so far
    // The tile in hand, and its cells that wait for their materials.
    int32_t corner[3];
    gr_tile_field before, after;
    uint32_t cell_count, point_count;
    double volumes[BATCH_CELLS];
    uint32_t ends[BATCH_CELLS]; // of each one's points
    gr_vec3 points[BATCH_CELLS * POINTS];
} weighing;

static grotto_status assign_materials(weighing *work) {
    uint8_t numbers[BATCH_CELLS * POINTS];
    bool undiggable[BATCH_CELLS * POINTS];
    if (!work->cell_count)
        return GROTTO_OK;
    GR_TRY(gr_tile_materials(&work->before, work->points, work->point_count, numbers, undiggable));
    for (uint32_t cell = 0, first = 0; cell < work->cell_count; first = work->ends[cell++]) {
        int count = 0;
        for (uint32_t at = first; at < work->ends[cell]; at++)
            count += !undiggable[at];
        work->yield->unassigned += count ? 0 : work->volumes[cell];
        for (uint32_t at = first; at < work->ends[cell]; at++)
            work->yield->volumes[numbers[at]] += undiggable[at] ? 0 : work->volumes[cell] / count;
    }
    work->cell_count = work->point_count = 0;
    return GROTTO_OK;
}

static void read_corners(const gr_tile_field *tile, const int at[3], float values[POINTS]) {
    for (int corner = 0; corner < POINTS; corner++)
        values[corner] = gr_tile_sample(
            tile, gr_sample_index(at[0] + (corner & 1), at[1] + (corner >> 1 & 1), at[2] + (corner >> 2)));
}

// Replaces a cell's corners with the values a quarter of the way in from each.
static void move_inwards(float values[POINTS]) {
    for (int bit = 1; bit < POINTS; bit *= 2) {
        for (int low = 0; low < POINTS; low = (low + bit + 1) & ~bit) {
            const float change = (values[low + bit] - values[low]) / 4;
            values[low] += change;
            values[low + bit] -= change;
        }
    }
}

static void add_point(weighing *work, const int at[3], int corner, double inset) {
    double cells[3];
    for (int axis = 0; axis < 3; axis++)
        cells[axis] = work->corner[axis] + at[axis] + (corner >> axis & 1 ? 1 - inset : inset);
    work->points[work->point_count++] = gr_scale(gr_vec3_of(cells), work->draft->cell);
}

// If no point changed side, the rock that is nearest to doing so stands for what was taken.
static grotto_status add_cell(weighing *work, const int at[3], double volume) {
    float before[POINTS], after[POINTS];
    read_corners(&work->before, at, before);
    read_corners(&work->after, at, after);
    int deepest_corner = 0, shallowest = -1;
    for (int corner = 1; corner < POINTS; corner++)
        deepest_corner = before[corner] < before[deepest_corner] ? corner : deepest_corner;
    move_inwards(before);
    move_inwards(after);
    const uint32_t first = work->point_count;
    for (int point = 0; point < POINTS; point++) {
        if (before[point] <= 0 && after[point] > 0)
            add_point(work, at, point, 0.25);
        if (before[point] <= 0 && (shallowest < 0 || after[point] > after[shallowest]))
            shallowest = point;
    }
    if (work->point_count == first)
        add_point(work, at, shallowest < 0 ? deepest_corner : shallowest, shallowest < 0 ? 0 : 0.25);
    work->volumes[work->cell_count] = volume;
    work->ends[work->cell_count++] = work->point_count;
    return work->cell_count == BATCH_CELLS ? assign_materials(work) : GROTTO_OK;
}

static void add_to_box(weighing *work, const int at[3]) {
    const size_t index = gr_sample_index(at[0], at[1], at[2]);
    const float rock = gr_tile_sample(&work->before, index);
    if (rock > 0 || gr_tile_sample(&work->after, index) <= 0)
        return;
    const int32_t place[3] = {work->corner[0] + at[0], work->corner[1] + at[1], work->corner[2] + at[2]};
    for (size_t axis = 0, stride = 1; axis < 3; axis++, stride *= GR_SIDE) {
        for (int way = -1; way <= 1; way += 2) {
            const float beside = gr_tile_sample(&work->before, way < 0 ? index - stride : index + stride);
            if (beside > 0)
                work->yield->box = gr_box_with_wall(work->yield->box, place, (int)axis, way, rock, beside);
        }
    }
}

static grotto_status make_shell(const weighing *work, const gr_tile_field *tile, gr_mesh *mesh) {
    *mesh = (gr_mesh){0};
    if (!tile->volume.samples)
        return GROTTO_OK;
    const gr_spec *spec = work->draft->spec;
    const gr_mesh_input input = {spec->extractor, (float)spec->smoothness, tile->volume,
                                 gr_chunk_field_probe(tile->field), .cells = work->tiling.side + 1};
    return gr_extract(&input, work->draft->job, mesh);
}

static grotto_status weigh_tile(weighing *work, grotto_chunk_key tile) {
    const gr_draft *draft = work->draft;
    const int side = work->tiling.side;
    const gr_moment before = {.count = work->digs.first}, after = {.count = work->digs.end};
    GR_TRY(gr_tile_field_open(draft, work->tiling, tile, before, NULL, &work->before));
    GR_TRY(gr_tile_field_open(draft, work->tiling, tile, after, &work->before, &work->after));
    gr_mesh shells[2];
    GR_TRY(make_shell(work, &work->before, &shells[0]));
    GR_TRY(make_shell(work, &work->after, &shells[1]));
    gr_cell_sums *sums = GR_ZEROED(draft->job->scratch, gr_cell_sums, (size_t)side * (size_t)side * (size_t)side);
    if (!sums || !gr_sum_cell_volumes(&shells[0], &shells[1], side, draft->job->scratch, sums))
        return gr_no_memory(draft->job->error);
    for (int axis = 0; axis < 3; axis++)
        work->corner[axis] = gr_tile_corner(work->tiling, tile, axis);
    for (int y = 0; y < side; y++) {
        for (int column = 0; column < side * side; column++, sums++) {
            const double volume = work->under[column] + sums->volume;
            work->under[column] += sums->area;
            if (fabs(volume) < least_change)
                continue;
            const int at[3] = {column % side, y, column / side};
            add_to_box(work, at);
            GR_TRY(add_cell(work, at, volume));
        }
    }
    return assign_materials(work);
}

static void convert_to_metres(gr_yield *yield, double cell) {
    for (size_t at = 0; at < GR_MAX_MATERIALS; at++)
        yield->volumes[at] *= cell * cell * cell;
    yield->unassigned *= cell * cell * cell;
    yield->box = (gr_box){gr_scale(yield->box.min, cell), gr_scale(yield->box.max, cell)};
}

grotto_status gr_measure_yield(const gr_draft *draft, gr_run digs, gr_yield *yield) {
    gr_arena *scratch = draft->job->scratch;
    const double reach = dig_reach * draft->cell;
    *yield = (gr_yield){.box = gr_box_empty()};
    weighing *work = GR_ZEROED(scratch, weighing, 1);
    if (!work)
        return gr_no_memory(draft->job->error);
    work->draft = draft;
    work->tiling = gr_tiling_round(draft, gr_run_box(draft, digs, reach));
    work->digs = digs;
    work->yield = yield;
    grotto_chunk_list tiles;
    GR_TRY(gr_list_tiles(draft, work->tiling, digs, (gr_margins){reach, INFINITY}, &tiles));
    // Above a column's last tile the shells are the same, so `under` is back at 0 for the next.
    const gr_arena_mark mark = gr_arena_save(scratch);
    for (size_t at = 0; at < tiles.count; at++) {
        work->before = work->after = (gr_tile_field){0};
        const grotto_status status = weigh_tile(work, tiles.keys[at]);
        gr_tile_field_close(&work->after);
        gr_tile_field_close(&work->before);
        gr_arena_rewind(scratch, mark);
        GR_TRY(status);
    }
    convert_to_metres(yield, draft->cell);
    return GROTTO_OK;
}
