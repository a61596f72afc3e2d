#include "pipeline/queries/context.h"

#include "base/error.h"
#include "pipeline/range.h"

#include <stdlib.h>

grotto_status grotto_query_open(const grotto_query_def *def, grotto_query **query, grotto_error *error) {
    *query = NULL;
    if (!def->cave || !def->cache || !def->worker)
        return gr_fail(error, GROTTO_INVALID, "A query needs a cave, a cache and a worker.");
    *query = calloc(1, sizeof **query);
    if (!*query)
        return gr_no_memory(error);
    (*query)->def = *def;
    return GROTTO_OK;
}

static void forget(grotto_query *query, gr_recent_shell *slot) {
    if (!slot->shell)
        return;
    query->recent_bytes -= slot->held->bytes;
    gr_cache_release(query->def.cache, slot->held);
    slot->shell = NULL;
}

static void forget_all(grotto_query *query) {
    for (size_t at = 0; at < GR_RECENT_SHELLS && query->recent_bytes; at++)
        forget(query, &query->recent[at]);
}

void grotto_query_free(grotto_query *query) {
    if (query)
        forget_all(query);
    free(query);
}

size_t grotto_query_chunks_made(const grotto_query *query) {
    return query->chunks_made;
}

void gr_query_begin(grotto_query *query, grotto_error *error) {
    query->job = gr_worker_begin(query->def.worker, query->def.cancel, error);
}

grotto_status gr_query_end(grotto_query *query, grotto_status status) {
    gr_worker_end(query->def.worker);
    return status;
}

// The box of chunks round those that these layers are made from.
static gr_chunk_range source_range(grotto_chunk_key key, uint32_t layers) {
    grotto_chunk_key sources[GROTTO_MAX_CHUNK_SOURCES];
    gr_chunk_range range = {key, key};
    for (size_t left = grotto_chunk_sources(key, layers, sources); left--;) {
        const grotto_chunk_key source = sources[left], low = range.first, high = range.last;
        range.first = (grotto_chunk_key){0, source.x < low.x ? source.x : low.x, source.y < low.y ? source.y : low.y,
                                         source.z < low.z ? source.z : low.z};
        range.last = (grotto_chunk_key){0, source.x > high.x ? source.x : high.x, source.y > high.y ? source.y : high.y,
                                        source.z > high.z ? source.z : high.z};
    }
    return range;
}

static grotto_status make(grotto_query *query, const gr_product *product, const gr_cache_key *key, gr_cached *made) {
    const grotto_query_def *def = &query->def;
    const gr_job *job = &query->job;
    GR_TRY(gr_check_cancel(job->cancel, job->error));
    if (def->chunk_limit && query->chunks_made >= def->chunk_limit)
        return gr_fail(job->error, GROTTO_OVER_LIMIT,
                       "The query needs more than the limit of %zu new chunks. Ask about a smaller part of the cave.",
                       def->chunk_limit);
    query->chunks_made++;
    grotto_chunk_def chunk = {key->chunk, {GROTTO_GLB, .layers = product->layers}, .cancel = def->cancel};
    if (key->version) {
        const gr_chunk_range range = source_range(key->chunk, product->layers);
        if (!def->history->edits_in(def->history->context, range.first, range.last, &chunk.edits))
            return gr_no_memory(job->error);
    }
    const gr_arena_mark mark = gr_arena_save(job->scratch);
    const grotto_status status = product->make(query, &chunk, made);
    gr_arena_rewind(job->scratch, mark);
    free(chunk.edits.items);
    return status;
}

grotto_status gr_query_hold(grotto_query *query, const gr_product *product, grotto_chunk_key key,
                            const gr_cached **held) {
    const grotto_query_def *def = &query->def;
    *held = NULL;
    GR_TRY(gr_check_key(key, query->job.error));
    gr_cache_key full = {.kind = product, .chunk = key};
    memcpy(full.cave, grotto_spec_id(def->cave->spec), sizeof full.cave);
    if (def->history)
        full.version = def->history->version_of(def->history->context, key, product->layers);
    *held = gr_cache_find(def->cache, &full);
    if (*held)
        return GROTTO_OK;
    gr_cached made;
    GR_TRY(make(query, product, &full, &made));
    *held = gr_cache_add(def->cache, &full, made);
    return *held ? GROTTO_OK : gr_no_memory(query->job.error);
}

// It runs the very stages that a delivered chunk does, so that the two cannot disagree.
static grotto_status make_shell(grotto_query *query, const grotto_chunk_def *chunk, gr_cached *made) {
    gr_scene scene;
    GR_TRY(gr_stage_scene(query->def.cave, chunk, &gr_gltf_format, query->def.worker, &query->job, &scene));
    const gr_mesh mesh = scene.part_count ? scene.parts[0].mesh : (gr_mesh){0};
    made->free = free;
    made->data = gr_shell_create(scene.content, scene.volume, &mesh, query->job.scratch, &made->bytes);
    gr_worker_lap(query->def.worker, GROTTO_STAGE_MESH);
    return made->data ? GROTTO_OK : gr_no_memory(query->job.error);
}

const gr_product gr_shell_product = {GROTTO_LAYER_SHELL, make_shell};

grotto_status gr_query_shell(grotto_query *query, grotto_chunk_key key, const gr_shell **shell) {
    gr_recent_shell *slot = &query->recent[(uint32_t)(key.x + 11 * key.z + 121 * key.y) % GR_RECENT_SHELLS];
    if (!slot->shell || slot->x != key.x || slot->y != key.y || slot->z != key.z) {
        forget(query, slot);
        if (query->recent_bytes > gr_cache_budget(query->def.cache) / 4)
            forget_all(query);
        const gr_cached *held = NULL;
        GR_TRY(gr_query_hold(query, &gr_shell_product, key, &held));
        *slot = (gr_recent_shell){key.x, key.y, key.z, held->data, held};
        query->recent_bytes += held->bytes;
    }
    *shell = slot->shell;
    return GROTTO_OK;
}
