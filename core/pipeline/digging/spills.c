// A stream whose bed or bank is dug through spills into the breach and soaks away there. Below that its bed is dry, for
// good.
#include "dressing/water/cuts.h"
#include "pipeline/digging/effects.h"
#include "pipeline/digging/view.h"

#include <stdlib.h>

static const double longest_spill = 256; // metres

typedef struct spiller {
    gr_draft *draft;
    gr_box dug;
    gr_view today, unedited;
    GR_LIST(uint64_t) done; // the keys of watercourses
} spiller;

static bool is_dug(spiller *work, gr_vec3 point) {
    const double value = gr_box_contains(work->dug, point) ? gr_view_value(&work->today, point) : 0;
    return value > 0 && value > gr_view_value(&work->unedited, point) + 0.05;
}

// A hollow that stays under the ribbon, and within a voxel and a half of the bed, only makes the water deeper.
static bool is_breached(spiller *work, const gr_transect *here) {
    const double cell = work->draft->cell, edge = here->half_width + cell,
                 under = gr_max(0, here->at.y - here->bed) + 1.5 * cell;
    const gr_vec3 side = gr_transect_side(here);
    const int across = (int)ceil(edge / cell * 2), down = (int)ceil(under / cell * 2);
    for (int x = -across; x <= across; x++)
        for (int y = abs(x) == across ? 0 : down; y <= down; y++)
            if (is_dug(work, gr_add(here->at, gr_raised(gr_scale(side, edge * x / across), -under * y / down))))
                return true;
    return false;
}

// The step from which the water spills, or `last` if it is held as far as that. A fall whose pool is breached spills
// from its own lip.
static uint32_t find_breach(spiller *work, const gr_watercourse *course, uint32_t last) {
    const gr_transect *lip = NULL; // of the fall that has yet to land
    uint32_t held = 0;
    for (uint32_t step = 0; step <= last; step++) {
        gr_transect here = gr_transect_at(course, (double)step / GR_CUT_STEPS);
        const bool is_lip = here.link == GR_FALLS && step % GR_CUT_STEPS == 0;
        const bool is_end = step == last && step % GR_CUT_STEPS == 0;
        if (here.link != GR_RUNS && !is_lip && !is_end)
            continue;
        if (is_end && lip && lip->plunge > 0) { // what matters is the bed of the pool, where it lands
            here.at = gr_add(lip->at, gr_scale(lip->forward, lip->leap));
            here.at.y = here.bed = lip[1].at.y - lip->plunge;
        }
        if (gr_boxes_overlap(gr_box_around(here.at, 2 * here.half_width + 2 * work->draft->cell), work->dug) &&
            is_breached(work, &here))
            return held;
        if (lip && gr_dot(gr_sub(here.at, lip->at), lip->forward) > lip->leap + 0.5 * lip->half_width)
            lip = NULL;
        held = lip ? held : step;
        lip = is_lip && !lip ? &course->transects[step / GR_CUT_STEPS] : lip;
    }
    return last;
}

// The Y of the lowest rock that the spill's middle and sides come down on.
static double find_foot(spiller *work, const gr_transect *lip) {
    const double step = work->draft->cell / 2;
    double lowest = lip->at.y;
    for (int side = -2; side <= 2; side++) {
        gr_vec3 point = gr_add(lip->at, gr_add(gr_scale(lip->forward, gr_spill_leap(lip)),
                                               gr_scale(gr_transect_side(lip), 0.5 * side * lip->half_width)));
        // Past any rock that the arc passes through, to where the lowest so far came down.
        point.y = gr_min(lowest, lip->bed) - step;
        while (gr_view_value(&work->today, point) > 0 && lip->at.y - point.y < longest_spill)
            point.y -= step;
        lowest = point.y + step;
    }
    return lowest - step;
}

static grotto_status mark(spiller *work, grotto_effect effect, uint64_t id, gr_vec3 from, gr_vec3 to, double radius) {
    return gr_draft_add(work->draft,
                        (grotto_edit){GROTTO_MARK, GROTTO_CAPSULE, .from = {from.x, from.y, from.z},
                                      .to = {to.x, to.y, to.z}, .radius = radius, .effect = effect, .id = id});
}

// Marks for the links from `first` to `last`, a few in each.
static grotto_status mark_dry_bed(spiller *work, const gr_watercourse *course, uint64_t id, uint32_t first,
                                  uint32_t last) {
    for (uint32_t from = first, to = first; from < last; from = to) {
        to = from + 6 < last ? from + 6 : last;
        const gr_vec3 start = course->transects[from].at, end = course->transects[to].at;
        double radius = 0;
        for (const gr_transect *here = course->transects + from; here <= course->transects + to; here++)
            radius = gr_max(radius, gr_distance(here->at, gr_mix(start, end, gr_nearest_share(start, end, here->at))) +
                                        1.5 * here->half_width + here->leap + work->draft->cell);
        GR_TRY(mark(work, GROTTO_DRY_BED, id, start, end, radius));
    }
    return GROTTO_OK;
}

static grotto_status cut_stream(spiller *work, const gr_watercourse *course, gr_stream_cut before) {
    const uint32_t step = find_breach(work, course, before.step);
    if (step == before.step && !before.spill)
        return GROTTO_OK;
    const uint64_t id = gr_cut_id(course, step);
    const gr_transect lip = gr_transect_at(course, (double)step / GR_CUT_STEPS);
    gr_vec3 foot = gr_add(lip.at, gr_scale(lip.forward, gr_spill_leap(&lip)));
    foot.y = step ? find_foot(work, &lip) : lip.at.y;
    if (step < before.step) {
        const uint32_t last = before.step / GR_CUT_STEPS + 1;
        GR_TRY(mark_dry_bed(work, course, id, step / GR_CUT_STEPS, last < course->count ? last : course->count - 1));
        if (before.spill)
            GR_TRY(mark(work, GROTTO_DRY_BED, id, gr_vec3_of(before.spill->from), gr_vec3_of(before.spill->to),
                        before.spill->radius));
    } else if (foot.y > before.spill->to[1] - work->draft->cell / 4) {
        return GROTTO_OK;
    }
    return step ? mark(work, GROTTO_SPILL, id, lip.at, foot,
                       1.5 * lip.half_width + gr_spill_leap(&lip) + work->draft->cell)
                : GROTTO_OK;
}

static grotto_status settle_stream(void *context, const gr_watercourse *course, gr_reach reach) {
    (void)reach;
    spiller *work = context;
    for (uint32_t at = 0; at < work->done.count; at++)
        if (work->done.items[at] == course->key)
            return GROTTO_OK;
    if (!GR_PUSH(work->draft->job->scratch, &work->done, course->key))
        return gr_no_memory(work->draft->job->error);
    gr_box all = gr_box_empty();
    for (uint32_t at = 0; at < course->count; at++)
        all = gr_box_union(all, gr_box_around(course->transects[at].at, 0));
    grotto_edits edits;
    grotto_status status = gr_draft_marks(work->draft, all, &edits);
    if (status == GROTTO_OK)
        status = cut_stream(work, course, gr_find_cut(course->key, course->last_wet * GR_CUT_STEPS, edits));
    grotto_edits_free(&edits);
    return status != GROTTO_OK ? status : work->today.status != GROTTO_OK ? work->today.status : work->unedited.status;
}

// The streams that pass through a box, and those whose spills do.
static grotto_status settle_near(spiller *work, gr_box box) {
    const gr_draft *draft = work->draft;
    const gr_plan *plan = draft->query->def.cave->plan;
    const gr_water_visitor visitor = {.reach = settle_stream, .context = work};
    GR_TRY(gr_visit_waters(plan, box, draft->job, visitor));
    grotto_edits edits;
    grotto_status status = gr_draft_marks(draft, box, &edits);
    for (size_t at = 0; status == GROTTO_OK && at < edits.count; at++)
        if (edits.items[at].effect == GROTTO_SPILL)
            status = gr_visit_waters(plan, gr_box_around(gr_vec3_of(edits.items[at].from), 0), draft->job, visitor);
    grotto_edits_free(&edits);
    return status;
}

grotto_status gr_spill_streams(gr_draft *draft, gr_run digs) {
    const gr_tiling fine = {.side = 4 * GR_BRICK}, coarse = {.side = 2 * GR_CELLS};
    const double margin = 2 * draft->cell;
    spiller work = {draft, gr_run_box(draft, digs, margin), .today = {draft, fine, .moment = gr_draft_now(draft)},
                    .unedited = {draft, fine, .moment = {.unedited = true}}};
    // Tile by tile, since a long dig's box holds regions that it never comes near.
    grotto_chunk_list tiles;
    GR_TRY(gr_list_tiles(draft, coarse, digs, (gr_margins){margin, INFINITY, 0}, &tiles));
    for (size_t at = 0; at < tiles.count; at++) {
        const gr_box near = gr_box_intersection(work.dug, gr_tile_box(draft, coarse, tiles.keys[at]));
        if (!gr_box_is_empty(near))
            GR_TRY(settle_near(&work, near));
    }
    return GROTTO_OK;
}
