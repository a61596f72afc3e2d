// Volumes are differences between states of the delivered shell, so rock is counted once however it is dug.
#include "pipeline/digging/yield.h"

#include "field/internal.h"
#include "pipeline/digging/cell_volumes.h"
#include "pipeline/digging/shares.h"

// Cells. A dig changes samples up to GR_BAND away, those move the vertices of their cells, and a dual extractor joins
// these to the next cells.
static const double dig_reach = GR_BAND + 2.1;
static const double least_change = 1e-9; // cubic cells; less is rounding

typedef struct weighing {
    const gr_draft *draft;
    gr_tiling tiling;
    gr_run digs;
    gr_box near;     // round all that they change
    gr_yield *yield; // in cells until the end
    // For each column of cells, the `area` of those so far: in the shell, and in the shell without fills.
    double under[GR_MOST_TILE_SIDE * GR_MOST_TILE_SIDE], native_under[GR_MOST_TILE_SIDE * GR_MOST_TILE_SIDE];
    gr_dug_tile tile; // the one in hand
} weighing;

static void add_to_box(weighing *work, const int at[3]) {
    const size_t index = gr_sample_index(at[0], at[1], at[2]);
    const float rock = gr_tile_sample(&work->tile.before, index);
    if (rock > 0 || gr_tile_sample(&work->tile.after, index) <= 0)
        return;
    const int32_t place[3] = {work->tile.corner[0] + at[0], work->tile.corner[1] + at[1], work->tile.corner[2] + at[2]};
    for (size_t axis = 0, stride = 1; axis < 3; axis++, stride *= GR_SIDE) {
        for (int way = -1; way <= 1; way += 2) {
            const float beside = gr_tile_sample(&work->tile.before, way < 0 ? index - stride : index + stride);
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
    const int last = work->tiling.side;
    const gr_mesh_input input = {spec->extractor, (float)spec->smoothness, tile->volume,
                                 gr_chunk_field_probe(tile->field),
                                 .block = &(gr_cell_span){.last = {last, last, last}}};
    return gr_extract(&input, work->draft->job, mesh);
}

static void survey_edits(weighing *work) {
    gr_dug_tile *tile = &work->tile;
    const gr_chunk_field *field = tile->before.field;
    const gr_window_solid *last = NULL;
    for (uint32_t at = field->shape_solids; at < field->solids.count; at++) {
        const gr_window_solid *solid = &field->solids.items[at];
        if (solid->op == GROTTO_DIG || !gr_boxes_overlap(solid->box, work->near))
            continue;
        tile->has_fills |= solid->op == GROTTO_FILL;
        tile->is_mixed |= last && (solid->op != last->op || solid->material != last->material);
        last = solid;
    }
    tile->is_mixed &= tile->has_fills;
    tile->filling = last ? last->material : 0;
}

static grotto_status open_tile(weighing *work, grotto_chunk_key key) {
    const gr_draft *draft = work->draft;
    const gr_tiling tiling = work->tiling;
    gr_dug_tile *tile = &work->tile;
    gr_moment before = {.count = work->digs.first}, after = {.count = work->digs.end};
    for (int axis = 0; axis < 3; axis++)
        tile->corner[axis] = gr_tile_corner(tiling, key, axis);
    GR_TRY(gr_tile_field_open(draft, tiling, key, before, NULL, &tile->before));
    GR_TRY(gr_tile_field_open(draft, tiling, key, after, &tile->before, &tile->after));
    GR_TRY(gr_tile_field_open(draft, tiling, key, (gr_moment){.unedited = true}, &tile->after, &tile->unedited));
    survey_edits(work);
    if (!tile->has_fills)
        return GROTTO_OK;
    before.without_fills = after.without_fills = true;
    GR_TRY(gr_tile_field_open(draft, tiling, key, before, &tile->after, &tile->native_before));
    return gr_tile_field_open(draft, tiling, key, after, &tile->after, &tile->native_after);
}

static void close_tile(gr_dug_tile *tile) {
    gr_tile_field_close(&tile->native_after);
    gr_tile_field_close(&tile->native_before);
    gr_tile_field_close(&tile->unedited);
    gr_tile_field_close(&tile->after);
    gr_tile_field_close(&tile->before);
}

static grotto_status sum_cells(const weighing *work, const gr_tile_field *before, const gr_tile_field *after,
                               gr_cell_sums **sums) {
    const gr_job *job = work->draft->job;
    const size_t side = (size_t)work->tiling.side;
    gr_mesh shells[2];
    GR_TRY(make_shell(work, before, &shells[0]));
    GR_TRY(make_shell(work, after, &shells[1]));
    *sums = GR_ZEROED(job->scratch, gr_cell_sums, side * side * side);
    return *sums && gr_sum_cell_volumes(&shells[0], &shells[1], (int)side, job->scratch, *sums)
               ? GROTTO_OK
               : gr_no_memory(job->error);
}

static grotto_status weigh_tile(weighing *work, grotto_chunk_key key) {
    const gr_job *job = work->draft->job;
    const int side = work->tiling.side;
    gr_dug_tile *tile = &work->tile;
    gr_cell_sums *sums = NULL;
    GR_TRY(open_tile(work, key));
    GR_TRY(sum_cells(work, &tile->before, &tile->after, &sums));
    gr_cell_sums *native_sums = sums;
    if (tile->has_fills)
        GR_TRY(sum_cells(work, &tile->native_before, &tile->native_after, &native_sums));
    GR_LIST(gr_cell_loss) losses = {0};
    for (int y = 0; y < side; y++) {
        for (int column = 0; column < side * side; column++, sums++, native_sums++) {
            const double volume = work->under[column] + sums->volume;
            const double native = tile->has_fills ? work->native_under[column] + native_sums->volume : volume;
            work->under[column] += sums->area;
            work->native_under[column] += native_sums->area;
            if (fabs(volume) < least_change && fabs(native) < least_change)
                continue;
            const gr_cell_loss loss = {{column % side, y, column / side}, native, volume - native};
            add_to_box(work, loss.at);
            if (!GR_PUSH(job->scratch, &losses, loss))
                return gr_no_memory(job->error);
        }
    }
    return losses.count ? gr_share_losses(tile, losses.items, losses.count, work->yield) : GROTTO_OK;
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
    work->near = gr_run_box(draft, digs, reach);
    work->tiling = gr_tiling_round(draft, work->near);
    work->digs = digs;
    work->yield = yield;
    grotto_chunk_list tiles;
    GR_TRY(gr_list_tiles(draft, work->tiling, digs, (gr_margins){reach, INFINITY, 0}, &tiles));
    // Above a column's last tile the shells are the same, so `under` is back at 0 for the next.
    const gr_arena_mark mark = gr_arena_save(scratch);
    for (size_t at = 0; at < tiles.count; at++) {
        work->tile = (gr_dug_tile){0};
        const grotto_status status = weigh_tile(work, tiles.keys[at]);
        close_tile(&work->tile);
        gr_arena_rewind(scratch, mark);
        GR_TRY(status);
    }
    convert_to_metres(yield, draft->cell);
    return GROTTO_OK;
}
