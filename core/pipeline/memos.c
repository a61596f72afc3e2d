#include "pipeline/memos.h"

#include "base/error.h"
#include "base/hash.h"
#include "field/memo.h"

#include <grotto/history.h>
#include <stdlib.h>

enum {
    OWN_CACHE_BYTES = 32 << 20 // a memo takes from 1 MB, up to 17 with 20,000 edits
};

static const char memo_kind, list_kind; // their addresses stand for gr_memo and grotto_edits in a cache

void grotto_worker_use_cache(grotto_worker *worker, grotto_cache *cache) {
    worker->shared_cache = cache;
}

// NULL when memory runs out.
static grotto_cache *cache_of(grotto_worker *worker) {
    if (!worker->shared_cache && !worker->memos)
        worker->memos = grotto_cache_create(OWN_CACHE_BYTES);
    return worker->shared_cache ? worker->shared_cache : worker->memos;
}

grotto_status gr_open_with_memo(const grotto_cave *cave, const grotto_chunk_def *def, grotto_worker *worker,
                                const gr_job *job, gr_chunk_field **field, gr_memo_loan *loan) {
    *loan = (gr_memo_loan){0};
    if (def->edits.count < GR_MEMO_FEWEST_EDITS)
        return gr_chunk_field_open(cave->field, def->key, def->edits, job, field);
    loan->cache = cache_of(worker);
    if (!loan->cache)
        return gr_no_memory(job->error);
    // The first edits tell worlds apart. Layers that are made from more chunks come with more edits.
    const uint64_t salt = (uintptr_t)loan->cache;
    grotto_chunk_key sources[GROTTO_MAX_CHUNK_SOURCES];
    const size_t source_count = grotto_chunk_sources(def->key, def->output.layers, sources);
    loan->key = (gr_cache_key){.kind = &memo_kind,
                               .chunk = def->key,
                               .version = gr_digest_edits(salt, source_count, def->edits.items, GR_MEMO_FEWEST_EDITS)};
    memcpy(loan->key.cave, grotto_spec_id(cave->spec), sizeof loan->key.cave);
    loan->memo = gr_cache_take(loan->cache, &loan->key);
    if (!loan->memo && !(loan->memo = calloc(1, sizeof *loan->memo)))
        return gr_no_memory(job->error);
    GR_TRY(gr_chunk_field_open(cave->field, def->key, (grotto_edits){0}, job, field));
    return gr_chunk_field_resume(*field, loan->memo, salt, worker->lineage, def->edits);
}

grotto_status gr_end_loan(const gr_memo_loan *loan, grotto_status status, const gr_job *job) {
    if (status != GROTTO_OK || !loan->memo || !loan->memo->carved) {
        gr_memo_free(loan->memo);
        return status;
    }
    const gr_cached *kept =
        gr_cache_add(loan->cache, &loan->key, (gr_cached){loan->memo, gr_memo_bytes(loan->memo), gr_memo_free});
    gr_cache_release(loan->cache, kept);
    return kept ? GROTTO_OK : gr_no_memory(job->error);
}

static void free_list(void *list) {
    if (list)
        free(((grotto_edits *)list)->items);
    free(list);
}

grotto_status grotto_chunk_build_from(const grotto_cave *cave, const grotto_chunk_def *def, grotto_edit_source source,
                                      grotto_worker *worker, grotto_chunk *chunk, grotto_error *error) {
    *chunk = (grotto_chunk){0};
    grotto_cache *cache = cache_of(worker);
    if (!cache)
        return gr_no_memory(error);
    const uint64_t lineage = gr_hash(gr_hash((uintptr_t)cache, source.lineage), def->output.layers);
    gr_cache_key key = {.kind = &list_kind, .chunk = def->key, .version = lineage};
    memcpy(key.cave, grotto_spec_id(cave->spec), sizeof key.cave);
    grotto_edits *list = gr_cache_take(cache, &key);
    list = list ? list : calloc(1, sizeof *list);
    if (!list || !source.update(source.context, list)) {
        free_list(list);
        return gr_no_memory(error);
    }
    grotto_chunk_def whole = *def;
    whole.edits = *list;
    worker->lineage = lineage;
    const grotto_status status = grotto_chunk_build(cave, &whole, worker, chunk, error);
    worker->lineage = 0;
    if (list->count < GR_MEMO_FEWEST_EDITS)
        free_list(list);
    else // if memory runs out, it is only not kept
        gr_cache_release(cache,
                         gr_cache_add(cache, &key, (gr_cached){list, list->count * sizeof *list->items, free_list}));
    return status;
}
