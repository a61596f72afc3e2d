// A chunk removes a prop whose anchor an edit disturbs. But a body may reach far from its chunk, so a dig that breaks
// one leaves a mark at the anchor. Both start from the props of the unedited cave, which the cache keeps.
#include "pipeline/digging/props.h"

#include "dressing/removal.h"
#include "nav/solids.h"
#include "pipeline/digging/effects.h"
#include "pipeline/digging/tiling.h"
#include "pipeline/nav_reach.h"
#include "pipeline/range.h"

#include <stdlib.h>

// The cache may outlive the cave, so it keeps no pointer to a model or a name.
typedef struct kept_prop {
    gr_box box;     // round its body and its anchors
    gr_box nav_box; // empty unless the agent must go round it
    uint32_t model; // one more than its index, or 0
    gr_prop prop;
} kept_prop;

typedef struct kept_props {
    uint32_t count;
    kept_prop items[];
} kept_props;

static grotto_status make_props(grotto_query *query, const grotto_chunk_def *chunk, gr_cached *made) {
    static const gr_format placements = {.subject = GR_SHOWS_PROPS};
    gr_scene scene;
    GR_TRY(gr_stage_scene(query->def.cave, chunk, &placements, query->def.worker, &query->job, &scene));
    const size_t bytes = sizeof(kept_props) + scene.props.count * sizeof(kept_prop);
    kept_props *kept = malloc(bytes);
    if (!kept)
        return gr_no_memory(query->job.error);
    kept->count = scene.props.count;
    for (uint32_t at = 0; at < kept->count; at++) {
        const gr_prop *prop = &scene.props.items[at];
        gr_box nav_box;
        if (!gr_nav_prop_box(query->def.cave->resolved, prop, &nav_box))
            nav_box = gr_box_empty();
        kept->items[at] = (kept_prop){gr_prop_box(prop), nav_box, prop->model ? prop->model->index + 1 : 0, *prop};
        kept->items[at].prop.model = NULL;
        kept->items[at].prop.kind = NULL;
    }
    *made = (gr_cached){kept, bytes, free};
    return GROTTO_OK;
}

static const gr_product unedited_props = {GROTTO_LAYER_PROPS, make_props, .unedited = true};

// Finds the props that some edits `take`, and that are still there at one moment.
typedef struct search {
    const gr_draft *draft;
    gr_run run;
    gr_margins margins; // round the edits, in which those props' anchors are
    bool (*takes)(const gr_draft *draft, const grotto_edit *edit, const kept_prop *one);
    gr_moment moment;
    gr_box reach;           // round all that the edits may disturb
    GR_LIST(gr_prop) found; // in the job's scratch arena
} search;

static bool is_taken(const search *find, gr_ids near, const kept_prop *one) {
    const gr_draft *draft = find->draft;
    const gr_box box = gr_box_grow(one->box, draft->cell);
    for (const uint32_t *id = near.items; id < near.items + near.count; id++)
        if (*id >= find->run.first && *id < find->run.end && gr_boxes_overlap(draft->index.boxes.items[*id], box) &&
            find->takes(draft, &draft->edits.items[*id], one))
            return true;
    return false;
}

// `edits` are fetched for the first prop that is taken.
static grotto_status search_props(search *find, gr_box chunk, const kept_props *kept, grotto_edits *edits) {
    const gr_draft *draft = find->draft;
    const gr_job *job = draft->job;
    gr_ids near = {0};
    gr_box reach = gr_box_grow(chunk, find->margins.outside);
    reach.max.y += find->margins.below;
    if (!gr_index_find(&draft->index, reach, job->scratch, &near))
        return gr_no_memory(job->error);
    for (uint32_t at = 0; near.count && at < kept->count; at++) {
        if (!gr_boxes_overlap(kept->items[at].box, find->reach))
            continue;
        kept_prop one = kept->items[at];
        one.prop.model = one.model ? draft->query->def.cave->dressing->models.items[one.model - 1] : NULL;
        if (!is_taken(find, near, &one))
            continue;
        if (!edits->items)
            GR_TRY(gr_draft_edits(draft, find->moment, chunk, edits));
        if (!gr_edits_remove_prop(*edits, &one.prop, draft->cell, 0) && !GR_PUSH(job->scratch, &find->found, one.prop))
            return gr_no_memory(job->error);
    }
    return GROTTO_OK;
}

static grotto_status search_chunks(search *find) {
    const gr_draft *draft = find->draft;
    grotto_chunk_list chunks = {0};
    find->reach = gr_run_box(draft, find->run, GR_DISTURBED_CELLS * draft->cell);
    if (gr_has_props(draft->spec))
        GR_TRY(gr_list_tiles(draft, gr_chunk_tiling, find->run, find->margins, &chunks));
    for (const grotto_chunk_key *key = chunks.keys; key && key < chunks.keys + chunks.count; key++) {
        if (gr_check_key(*key, NULL) != GROTTO_OK)
            continue;
        const gr_cached *held = NULL;
        GR_TRY(gr_query_hold(draft->query, &unedited_props, *key, &held));
        // A cell more, for the edits that disturb an anchor on the chunk's border.
        const gr_box box = gr_box_grow(gr_chunks_box(draft->cell, *key, *key), draft->cell);
        grotto_edits edits = {0};
        const grotto_status status = search_props(find, box, held->data, &edits);
        grotto_edits_free(&edits);
        gr_cache_release(draft->query->def.cache, held);
        GR_TRY(status);
    }
    return GROTTO_OK;
}

static grotto_status mark_props(gr_draft *draft, search find) {
    GR_TRY(search_chunks(&find));
    for (uint32_t at = 0; at < find.found.count; at++) {
        const gr_prop *prop = &find.found.items[at];
        GR_TRY(gr_draft_add(draft, (grotto_edit){GROTTO_MARK,
                                                 GROTTO_SPHERE,
                                                 {prop->position.x, prop->position.y, prop->position.z},
                                                 .effect = GROTTO_LOST_PROP,
                                                 .id = prop->id}));
    }
    return GROTTO_OK;
}

static bool breaks(const gr_draft *draft, const grotto_edit *edit, const kept_prop *one) {
    return !edit->effect && gr_dig_breaks_prop(edit, &one->prop, draft->cell);
}

grotto_status gr_break_props(gr_draft *draft, gr_run digs) {
    // An anchor inside a dig needs no mark.
    const gr_prop_limits limits = gr_prop_limits_of(draft->spec);
    const gr_margins margins = {limits.longest, 0,
                                gr_max(limits.column + GR_DISTURBED_CELLS * draft->cell - limits.longest, 0)};
    return mark_props(draft, (search){draft, digs, margins, breaks, .moment = gr_draft_now(draft)});
}

static bool removes(const gr_draft *draft, const grotto_edit *edit, const kept_prop *one) {
    return gr_edit_removes_prop(edit, &one->prop, draft->cell, 0);
}

static bool removes_unseen(const gr_draft *draft, const grotto_edit *edit, const kept_prop *one) {
    return !gr_box_is_empty(one->nav_box) && removes(draft, edit, one) &&
           !gr_edit_covers_prop(draft->query->def.cave, edit, one->nav_box);
}

grotto_status gr_mark_lost_obstacles(gr_draft *draft, gr_run run) {
    const gr_margins margins = {GR_DISTURBED_CELLS * draft->cell, .inside = INFINITY};
    for (uint32_t at = run.first; at < run.end; at++) {
        const gr_arena_mark mark = gr_arena_save(draft->job->scratch);
        if (gr_edit_needs_marks(draft->query->def.cave, &draft->edits.items[at]))
            GR_TRY(mark_props(draft, (search){draft, {at, at + 1}, margins, removes_unseen, .moment = {.count = at}}));
        gr_arena_rewind(draft->job->scratch, mark);
    }
    return GROTTO_OK;
}

grotto_status gr_list_removed_props(const gr_draft *draft, gr_arena *arena, gr_prop_ids *removed) {
    const gr_margins margins = {GR_DISTURBED_CELLS * draft->cell, .inside = INFINITY};
    search find = {draft, {0, draft->edits.count}, margins, .takes = removes};
    GR_TRY(search_chunks(&find));
    for (uint32_t at = 0; at < find.found.count; at++)
        if (!GR_PUSH(arena, removed, find.found.items[at].id))
            return gr_no_memory(draft->job->error);
    return GROTTO_OK;
}
