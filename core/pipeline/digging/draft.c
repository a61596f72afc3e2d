#include "pipeline/digging/draft.h"

#include "pipeline/digging/kept_signs.h"
#include "pipeline/key_set.h"

#include <stdlib.h>

enum {
    MOST_FETCHED_SIDE = 3 // chunks
};

gr_draft gr_draft_begin(grotto_query *query, grotto_error *error) {
    gr_query_begin(query, error);
    const gr_spec *spec = query->def.cave->resolved;
    return (gr_draft){query, &query->job, spec, .cell = spec->voxel_size,
                      .fetched = GR_ZEROED(query->job.scratch, gr_fetched, 1)};
}

static void forget(gr_fetched *fetched) {
    grotto_edits_free(&fetched->edits);
    free(fetched->reaches);
    *fetched = (gr_fetched){.signs = fetched->signs};
}

grotto_status gr_draft_end(gr_draft *draft, grotto_status status) {
    grotto_edits_release((grotto_edits){draft->edits.items, draft->edits.count});
    if (draft->fetched) {
        gr_return_kept_signs(draft);
        forget(draft->fetched);
    }
    gr_arena_free(&draft->arena);
    return gr_query_end(draft->query, status);
}

grotto_status gr_draft_add(gr_draft *draft, grotto_edit edit) {
    gr_box reach = gr_box_intersection(gr_edit_reach(draft->query->def.cave->field, &edit, 0), draft->query->extent);
    if (gr_box_is_empty(reach)) // the index takes no empty box, and an edit too many does no harm
        reach = gr_box_around(draft->query->extent.min, 0);
    if (!GR_PUSH(&draft->arena, &draft->edits, edit))
        return gr_no_memory(draft->job->error);
    grotto_edits_retain((grotto_edits){&edit, 1});
    return gr_index_add(&draft->index, &draft->arena, reach) ? GROTTO_OK : gr_no_memory(draft->job->error);
}

static bool append_own(const gr_draft *draft, uint32_t count, gr_box box, grotto_edits *edits) {
    gr_ids near = {0};
    if (!gr_index_find(&draft->index, box, draft->job->scratch, &near))
        return false;
    grotto_edit *items = reallocarray(edits->items, edits->count + near.count + 1, sizeof *items);
    if (!items)
        return false;
    edits->items = items;
    gr_sort_ids(&near);
    for (uint32_t at = 0; at < near.count && near.items[at] < count; at++)
        items[edits->count++] = draft->edits.items[near.items[at]];
    return true;
}

void gr_drop_fills(grotto_edits *edits) {
    size_t kept = 0;
    for (size_t at = 0; at < edits->count; at++)
        if (edits->items[at].op != GROTTO_FILL)
            edits->items[kept++] = edits->items[at];
    edits->count = kept;
}

static bool fetch(const gr_draft *draft, gr_chunk_range range, grotto_edits *edits) {
    const grotto_history *history = draft->query->def.history;
    return history->edits_in(history->context, range.first, range.last, edits);
}

static bool fetch_all(const gr_draft *draft, gr_chunk_range range, gr_box box, grotto_edits *edits) {
    (void)box;
    return fetch(draft, range, edits);
}

static bool fetch_marks(const gr_draft *draft, gr_chunk_range range, gr_box box, grotto_edits *edits) {
    const grotto_history *history = draft->query->def.history;
    if (!history->some_edits_in)
        return fetch_all(draft, range, box, edits);
    return history->some_edits_in(history->context, range.first, range.last, (grotto_edit_filter){.only_marks = true},
                                  edits);
}

// Makes `fetched` hold the range, and also what it held if that is near.
static bool widen(const gr_draft *draft, gr_chunk_range range, gr_fetched *fetched) {
    if (fetched->reaches) {
        const grotto_chunk_key a = fetched->range.first, b = fetched->range.last;
        const gr_chunk_range both = {{0, (int32_t)gr_min(a.x, range.first.x), (int32_t)gr_min(a.y, range.first.y),
                                      (int32_t)gr_min(a.z, range.first.z)},
                                     {0, (int32_t)gr_max(b.x, range.last.x), (int32_t)gr_max(b.y, range.last.y),
                                      (int32_t)gr_max(b.z, range.last.z)}};
        if (!gr_compare_keys(both.first, a) && !gr_compare_keys(both.last, b))
            return true;
        if (both.last.x - both.first.x < MOST_FETCHED_SIDE && both.last.y - both.first.y < MOST_FETCHED_SIDE &&
            both.last.z - both.first.z < MOST_FETCHED_SIDE)
            range = both;
    }
    forget(fetched);
    fetched->range = range;
    if (!fetch(draft, range, &fetched->edits))
        return false;
    fetched->reaches = reallocarray(NULL, fetched->edits.count + 1, sizeof *fetched->reaches);
    for (size_t at = 0; fetched->reaches && at < fetched->edits.count; at++)
        fetched->reaches[at] = gr_edit_reach(draft->query->def.cave->field, &fetched->edits.items[at], 0);
    return fetched->reaches;
}

grotto_status gr_draft_fetch(const gr_draft *draft, gr_chunk_range range) {
    return widen(draft, range, draft->fetched) ? GROTTO_OK : gr_no_memory(draft->job->error);
}

static bool fetch_near(const gr_draft *draft, gr_chunk_range range, gr_box box, grotto_edits *edits) {
    gr_fetched *fetched = draft->fetched;
    if (!fetched || !widen(draft, range, fetched))
        return false;
    edits->items = reallocarray(NULL, fetched->edits.count + 1, sizeof *edits->items);
    for (size_t at = 0; edits->items && at < fetched->edits.count; at++)
        if (gr_boxes_overlap(fetched->reaches[at], box))
            edits->items[edits->count++] = fetched->edits.items[at];
    return edits->items;
}

static grotto_status find_edits(const gr_draft *draft, gr_moment moment, gr_box box,
                                bool from_history(const gr_draft *, gr_chunk_range, gr_box, grotto_edits *),
                                grotto_edits *edits) {
    gr_chunk_range range;
    *edits = (grotto_edits){0};
    if (moment.unedited || !gr_range_in(draft->cell, 0, box, &range))
        return GROTTO_OK;
    if ((draft->query->def.history && from_history && !from_history(draft, range, box, edits)) ||
        !append_own(draft, moment.count, box, edits))
        return gr_no_memory(draft->job->error);
    if (moment.without_fills)
        gr_drop_fills(edits);
    return GROTTO_OK;
}

grotto_status gr_draft_edits(const gr_draft *draft, gr_moment moment, gr_box box, grotto_edits *edits) {
    return find_edits(draft, moment, box, fetch_all, edits);
}

grotto_status gr_draft_solids(const gr_draft *draft, gr_moment moment, gr_box box, grotto_edits *edits) {
    return find_edits(draft, moment, box, fetch_near, edits);
}

grotto_status gr_draft_marks(const gr_draft *draft, gr_box box, grotto_edits *edits) {
    return find_edits(draft, gr_draft_now(draft), box, fetch_marks, edits);
}

grotto_status gr_draft_own_solids(const gr_draft *draft, gr_moment moment, gr_box box, grotto_edits *edits) {
    return find_edits(draft, moment, box, NULL, edits);
}
