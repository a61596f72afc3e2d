#include "field/joins.h"

#include "base/error.h"
#include "field/memo.h"
#include "field/signs.h"

static const float sign_margin = 1e-4F; // cells; any above 0 would do, and the least ends the search soonest

bool gr_may_have_joins(const gr_chunk_field *chunk) {
    uint32_t faced = 0, parts = 0;
    for (uint32_t at = 0; chunk->level->growth > 0 && !(faced && parts > 1) && at < chunk->solids.count; at++) {
        const gr_window_solid *solid = &chunk->solids.items[at];
        faced += gr_carves(solid) && solid->faced_parts;
        parts += gr_carves(solid) ? 1U + (solid->faced_parts > 1) : 0;
    }
    return faced && parts > 1;
}

void gr_sample_limit(const gr_limit *limit, bool only_signs, gr_batch *batch) {
    for (int at = 0; at < batch->count; at++)
        batch->values[at] = limit->which == GR_FROM_ROCK ? -GR_BAND : GR_BAND;
    GR_PICK(limit->chunk->job->isa, gr_apply_shortlist)
    (limit->near, only_signs ? sign_margin : gr_limit_exact_within, batch);
}

// ---- A wall one cell thick whose faces are on the grid would vanish, since all its samples lie on dug faces

typedef struct wall_search {
    const gr_limit *limit;
    bool only_signs; // were carved. The limits then do not say what is near a face, so the search only sets `suspects`
    bool suspects;
    uint64_t on_face[GR_LIMITS_ROWS], kept[GR_LIMITS_ROWS]; // laid out as gr_limits_row's
} wall_search;

static uint64_t samples_on_faces(const wall_search *search, size_t row) {
    const gr_limit *limit = search->limit;
    const gr_limits_row *bits = &limit->limits->rows[row];
    const float *samples = limit->limits->samples[GR_FROM_ROCK][row], most = gr_on_face_within(limit->chunk->level);
    uint64_t found = 0;
    for (uint64_t left = bits->air[GR_FROM_ROCK] & (search->only_signs ? UINT64_MAX : bits->near_faced); left;
         left &= left - 1)
        found |= samples[__builtin_ctzll(left)] <= most ? left & -left : 0;
    return found;
}

static void keep_rock_cells(wall_search *search, int y, int z) {
    const size_t row = gr_limits_row_index(y, z);
    const size_t corners[4] = {row, row + 1, row + GR_LIMITS_SIDE, row + GR_LIMITS_SIDE + 1};
    uint64_t cells = UINT64_MAX;
    for (int corner = 0; corner < 4; corner++)
        cells &= search->on_face[corners[corner]] & search->on_face[corners[corner]] >> 1;
    search->suspects |= cells != 0;
    if (!cells || search->only_signs)
        return;
    const gr_chunk_field *chunk = search->limit->chunk;
    gr_batch batch;
    gr_box box = gr_box_empty();
    int count = 0;
    for (uint64_t left = cells; left; left &= left - 1) {
        const int at[3] = {__builtin_ctzll(left) + GR_LIMITS_FIRST, y, z}, half = GR_SUBCELLS / 2;
        gr_batch_set(&batch, count++, gr_place_in_chunk(chunk, at, (int[]){half, half, half}));
        box = gr_box_union(box, gr_cell_box(chunk, at));
    }
    gr_batch_pad(&batch, count);
    gr_shortlist_fill(search->limit->near, box);
    gr_sample_limit(search->limit, true, &batch);
    for (const float *middle = batch.values; cells; cells &= cells - 1, middle++)
        for (int corner = 0; corner < 4 && *middle <= 0; corner++)
            search->kept[corners[corner]] |= 3 * (cells & -cells);
}

static void find_thin_walls(wall_search *search) {
    const gr_sample_span span = search->limit->span;
    for (int z = span.low[2] - 1; z <= span.high[2] + 1; z++)
        for (int y = span.low[1] - 1; y <= span.high[1] + 1; y++)
            search->on_face[gr_limits_row_index(y, z)] = samples_on_faces(search, gr_limits_row_index(y, z));
    for (int z = span.low[2] - 1; z <= span.high[2]; z++)
        for (int y = span.low[1] - 1; y <= span.high[1]; y++)
            keep_rock_cells(search, y, z);
}

// ---- The whole

void gr_clear_limits(gr_sample_span span, gr_limits *limits) {
    for (int z = span.low[2]; z <= span.high[2]; z++) {
        for (size_t row = gr_limits_row_index(span.low[1], z); row <= gr_limits_row_index(span.high[1], z); row++) {
            limits->rows[row] = (gr_limits_row){0};
            for (int x = 0; x < GR_LIMITS_SIDE; x++) {
                limits->samples[GR_FROM_ROCK][row][x] = -GR_BAND;
                limits->samples[GR_FROM_AIR][row][x] = GR_BAND;
            }
        }
    }
}

static void clamp_row(const float *restrict lower, const float *restrict upper, float *restrict samples) {
    for (int x = 0; x < GR_SIDE; x++) {
        const float below = samples[x] < upper[x] ? samples[x] : upper[x];
        samples[x] = below > lower[x] ? below : lower[x];
    }
}

static void clamp_samples(const gr_limit *limit, const uint64_t *kept) {
    const gr_sample_span span = limit->span;
    for (int z = span.low[2]; z <= span.high[2]; z++) {
        for (int y = span.low[1]; y <= span.high[1]; y++) {
            const size_t row = gr_limits_row_index(y, z);
            float *lower = limit->limits->samples[GR_FROM_ROCK][row];
            for (uint64_t left = kept[row]; left; left &= left - 1)
                lower[__builtin_ctzll(left)] = 0;
            clamp_row(lower + GR_LIMITS_MARGIN, limit->limits->samples[GR_FROM_AIR][row] + GR_LIMITS_MARGIN,
                      limit->chunk->volume.samples + gr_sample_index(-GR_HALO, y, z));
        }
    }
}

static gr_sample_span with_margin(gr_sample_span span) {
    for (int axis = 0; axis < 3; axis++) {
        span.low[axis] -= GR_LIMITS_MARGIN;
        span.high[axis] += GR_LIMITS_MARGIN;
    }
    return span;
}

gr_box gr_reach_of_solids(gr_solids solids) {
    gr_box reach = gr_box_empty();
    for (uint32_t at = 0; at < solids.count; at++)
        reach = gr_box_union(reach, solids.items[at].box);
    return reach;
}

// Carves into the memo's limits the solids that they lack.
static grotto_status update_memo(const gr_chunk_field *chunk, gr_memo *memo) {
    if (!memo->limits) {
        memo->limits = GR_ALLOC(&memo->arena, gr_limits, 1);
        if (!memo->limits)
            return gr_no_memory(chunk->job->error);
        gr_clear_limits(gr_span_in(chunk, gr_box_grow(chunk->box, INFINITY), GR_LIMITS_MARGIN), memo->limits);
        memo->reach = memo->unmended = gr_box_empty();
    }
    gr_chunk_field rest = *chunk;
    rest.solids = (gr_solids){chunk->solids.items + memo->carved, .count = chunk->solids.count - memo->carved};
    memo->unmended = gr_box_union(memo->unmended, gr_reach_of_solids(rest.solids));
    memo->reach = gr_box_union(memo->reach, memo->unmended);
    memo->carved = chunk->solids.count;
    return gr_carve_each_solid(&rest, false, memo->limits);
}

static grotto_status carve_limits(const gr_limit *limit, bool only_signs) {
    const gr_sample_span wide = with_margin(limit->span);
    if (limit->chunk->memo) {
        *limit->limits = *limit->chunk->memo->limits;
    } else {
        gr_clear_limits(wide, limit->limits);
        if (limit->chunk->signs)
            gr_unpack_patch_signs(limit->chunk, limit->limits);
        GR_TRY(gr_carve_each_solid(limit->chunk, only_signs, limit->limits));
    }
    GR_PICK(limit->chunk->job->isa, gr_sign_limits)(&wide, limit->limits);
    return GROTTO_OK;
}

static grotto_status redistance_both(gr_limit limit) {
    for (limit.which = GR_FROM_ROCK; limit.which <= GR_FROM_AIR; limit.which++)
        GR_TRY(gr_redistance(&limit));
    return GROTTO_OK;
}

// Only near the new solids: a sample's distance comes from the edges within two cells of it.
static grotto_status redistance_with_memo(gr_limit limit, gr_memo *memo) {
    if (!memo->mended && !(memo->mended = gr_arena_copy(&memo->arena, limit.limits, 1, sizeof *limit.limits)))
        return gr_no_memory(limit.chunk->job->error);
    const gr_box near = gr_box_grow(memo->unmended, 3 * limit.chunk->level->cell);
    const gr_sample_span span = limit.span = gr_span_in(limit.chunk, gr_box_intersection(near, memo->reach), 0);
    if (span.low[0] <= span.high[0] && span.low[1] <= span.high[1] && span.low[2] <= span.high[2]) {
        GR_TRY(redistance_both(limit));
        const int x = span.low[0] - GR_LIMITS_FIRST;
        for (int which = GR_FROM_ROCK; which <= GR_FROM_AIR; which++)
            for (int z = span.low[2]; z <= span.high[2]; z++)
                for (size_t row = gr_limits_row_index(span.low[1], z); row <= gr_limits_row_index(span.high[1], z);
                     row++)
                    memcpy(&memo->mended->samples[which][row][x], &limit.limits->samples[which][row][x],
                           (size_t)(span.high[0] + 1 - span.low[0]) * sizeof(float));
    }
    memo->unmended = gr_box_empty();
    memcpy(limit.limits->samples, memo->mended->samples, sizeof memo->mended->samples);
    return GROTTO_OK;
}

static grotto_status mend_joins(const gr_limit *lower, wall_search *walls) {
    const bool only_signs = lower->chunk->only_signs;
    walls->limit = lower;
    walls->only_signs = only_signs;
    find_thin_walls(walls);
    if (lower->chunk->signs) {
        lower->chunk->signs->fall_short = walls->suspects;
    } else if (only_signs && walls->suspects) {
        GR_TRY(carve_limits(lower, false));
        walls->only_signs = false;
        find_thin_walls(walls);
    }
    if (only_signs)
        return GROTTO_OK;
    return lower->chunk->memo ? redistance_with_memo(*lower, lower->chunk->memo) : redistance_both(*lower);
}

static grotto_status carve(const gr_chunk_field *chunk) {
    gr_arena *scratch = chunk->job->scratch;
    if (chunk->memo)
        GR_TRY(update_memo(chunk, chunk->memo));
    const gr_box reach = chunk->signs  ? gr_box_grow(chunk->box, INFINITY)
                         : chunk->memo ? chunk->memo->reach
                                       : gr_reach_of_solids(chunk->solids);
    gr_shortlist near;
    const gr_limit lower = {chunk, GR_ALLOC(scratch, gr_limits, 1), GR_FROM_ROCK, gr_span_in(chunk, reach, 0), &near};
    wall_search *walls = GR_ZEROED(scratch, wall_search, 1);
    if (!lower.limits || !walls || !gr_shortlist_open(chunk, 0, gr_limit_exact_within, &near))
        return gr_no_memory(chunk->job->error);
    GR_TRY(carve_limits(&lower, chunk->only_signs));
    if (chunk->signs || gr_may_have_joins(chunk))
        GR_TRY(mend_joins(&lower, walls));
    clamp_samples(&lower, walls->kept);
    return GROTTO_OK;
}

grotto_status gr_carve_joined(const gr_chunk_field *chunk) {
    const gr_arena_mark mark = gr_arena_save(chunk->job->scratch);
    const grotto_status status = carve(chunk);
    gr_arena_rewind(chunk->job->scratch, mark);
    return status;
}
