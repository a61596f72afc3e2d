#include "pipeline/digging/kept_signs.h"

#include "field/memo.h"
#include "pipeline/key_set.h"

#include <stdlib.h>

typedef struct gr_kept_signs {
    struct gr_kept_signs *next; // of the draft's
    grotto_chunk_key chunk;
    bool without_fills;
    bool is_current;   // with the draft's history
    size_t length;     // of the history that it has taken
    size_t edit_count; // of those, in the chunk
    gr_signs signs;
} gr_kept_signs;

static gr_cache_key key_of(const gr_draft *draft, grotto_chunk_key chunk, bool without_fills) {
    static const char kinds[2];
    gr_cache_key key = {.kind = &kinds[without_fills], .chunk = chunk, .version = draft->query->def.history->lineage};
    memcpy(key.cave, grotto_spec_id(draft->query->def.cave->spec), sizeof key.cave);
    return key;
}

// NULL if there is none and `make` is false, or if memory runs out.
static gr_kept_signs *take(const gr_draft *draft, grotto_chunk_key chunk, bool without_fills, bool make) {
    gr_kept_signs *kept = draft->fetched->signs;
    for (; kept; kept = kept->next)
        if (kept->without_fills == without_fills && !gr_compare_keys(kept->chunk, chunk))
            return kept;
    const gr_cache_key key = key_of(draft, chunk, without_fills);
    kept = gr_cache_take(draft->query->def.cache, &key);
    if (!kept && !(make && (kept = calloc(1, sizeof *kept))))
        return NULL;
    kept->next = draft->fetched->signs;
    kept->chunk = chunk;
    kept->without_fills = without_fills;
    kept->is_current = false;
    return draft->fetched->signs = kept;
}

static void start_afresh(gr_kept_signs *kept) {
    kept->length = kept->edit_count = 0;
    memset(&kept->signs, 0, sizeof kept->signs);
}

static grotto_status update(const gr_draft *draft, gr_kept_signs *kept) {
    const grotto_history *history = draft->query->def.history;
    if (kept->is_current)
        return GROTTO_OK;
    if (kept->length > history->length)
        start_afresh(kept);
    grotto_edits edits = {0};
    if (!history->some_edits_in(history->context, kept->chunk, kept->chunk, (grotto_edit_filter){.first = kept->length},
                                &edits))
        return gr_no_memory(draft->job->error);
    kept->edit_count += edits.count;
    if (kept->without_fills)
        gr_drop_fills(&edits);
    const grotto_status status =
        gr_signs_carve(&kept->signs, draft->query->def.cave->field, kept->chunk, edits, draft->job);
    free(edits.items);
    kept->length = history->length;
    kept->is_current = status == GROTTO_OK;
    if (!kept->is_current)
        start_afresh(kept);
    return status;
}

// Corners are numbered with X in the lowest bit.
static grotto_chunk_key corner_of(gr_chunk_range range, int corner) {
    return (grotto_chunk_key){0, corner & 1 ? range.last.x : range.first.x, corner & 2 ? range.last.y : range.first.y,
                              corner & 4 ? range.last.z : range.first.z};
}

static grotto_chunk_key chunk_of(const int32_t sample[3]) {
    return (grotto_chunk_key){0, gr_divide(sample[0], GR_CELLS), gr_divide(sample[1], GR_CELLS),
                              gr_divide(sample[2], GR_CELLS)};
}

static grotto_status is_much_dug(const gr_draft *draft, gr_chunk_range range, bool without_fills, bool *found) {
    for (int corner = 0; corner < 8 && !*found; corner++) {
        const gr_kept_signs *kept = take(draft, corner_of(range, corner), without_fills, false);
        *found = kept && kept->edit_count >= GR_MEMO_FEWEST_EDITS;
    }
    if (*found)
        return GROTTO_OK;
    GR_TRY(gr_draft_fetch(draft, range));
    *found = draft->fetched->edits.count >= GR_MEMO_FEWEST_EDITS;
    return GROTTO_OK;
}

grotto_status gr_find_kept_signs(const gr_draft *draft, bool without_fills, const int32_t first[3],
                                 const int32_t last[3], gr_patch_signs *signs, bool *found) {
    const grotto_query_def *def = &draft->query->def;
    const gr_chunk_range range = {chunk_of(first), chunk_of(last)};
    *found = false;
    *signs = (gr_patch_signs){0};
    if (!def->history || !def->history->some_edits_in || def->history->length < GR_MEMO_FEWEST_EDITS ||
        def->cave->field->has_undiggable || !draft->fetched || gr_check_key(range.first, NULL) != GROTTO_OK ||
        gr_check_key(range.last, NULL) != GROTTO_OK)
        return GROTTO_OK;
    GR_TRY(is_much_dug(draft, range, without_fills, found));
    for (int corner = 0; corner < 8 && *found; corner++) {
        gr_kept_signs *kept = take(draft, corner_of(range, corner), without_fills, true);
        GR_TRY(kept ? update(draft, kept) : gr_no_memory(draft->job->error));
        signs->chunks[corner >> 2][corner >> 1 & 1][corner & 1] = &kept->signs;
    }
    return GROTTO_OK;
}

// If memory runs out, they are only not kept.
void gr_return_kept_signs(const gr_draft *draft) {
    grotto_cache *cache = draft->query->def.cache;
    for (gr_kept_signs *kept = draft->fetched->signs, *next = NULL; kept; kept = next) {
        const gr_cache_key key = key_of(draft, kept->chunk, kept->without_fills);
        next = kept->next;
        gr_cache_release(cache, gr_cache_add(cache, &key, (gr_cached){kept, sizeof *kept, free}));
    }
}
