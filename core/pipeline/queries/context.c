#include "pipeline/queries/context.h"

#include "base/error.h"
#include "pipeline/openings.h"
#include "pipeline/range.h"

#include <stdlib.h>

enum {
    LEAST_RECENT_BYTES = 2 << 20 // that a query may hold whatever the cache's budget: the chunks round one ray
};

grotto_status grotto_query_open(const grotto_query_def *def, grotto_query **query, grotto_error *error) {
    *query = NULL;
    if (!def->cave || !def->cache || !def->worker)
        return gr_fail(error, GROTTO_INVALID, "A query needs a cave, a cache and a worker.");
    *query = calloc(1, sizeof **query);
    if (!*query)
        return gr_no_memory(error);
    const gr_spec *spec = def->cave->resolved;
    const double farthest = gr_chunk_size(spec->voxel_size, 0) * (GROTTO_MAX_CHUNK_INDEX - 1);
    (*query)->def = *def;
    (*query)->clearances = gr_clearances_of(spec);
    (*query)->extent = gr_box_intersection(gr_box_grow(spec->bounds, GR_HALO * spec->voxel_size),
                                           gr_box_around((gr_vec3){0}, farthest));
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
    if (!query)
        return;
    forget_all(query);
    gr_arena_free(&query->names);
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

grotto_status gr_query_edits(grotto_query *query, grotto_chunk_key key, uint32_t layers, grotto_edits *edits) {
    const grotto_history *history = query->def.history;
    *edits = (grotto_edits){0};
    if (!history)
        return GROTTO_OK;
    const gr_chunk_range range = source_range(key, layers);
    return history->edits_in(history->context, range.first, range.last, edits) ? GROTTO_OK
                                                                               : gr_no_memory(query->job.error);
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
    if (key->version)
        GR_TRY(gr_query_edits(query, key->chunk, product->layers, &chunk.edits));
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
    if (def->history && !product->unedited)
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
    static const gr_format bare_triangles = {GR_SHOWS_PARTS, .unpainted = true};
    const grotto_cave *cave = query->def.cave;
    gr_scene scene;
    GR_TRY(gr_stage_scene(cave, chunk, &bare_triangles, query->def.worker, &query->job, &scene));
    gr_shell_def def = {
        .content = scene.content,
        .volume = scene.volume,
        .dual = cave->resolved->extractor != GR_MC33,
        .water_table =
            gr_plan_water_level(cave->plan) / gr_step_size(scene.voxel_size, 0) - (double)chunk->key.y * GR_CHUNK_STEPS,
    };
    for (const gr_part *part = scene.parts; part < scene.parts + scene.part_count; part++)
        *(part->layer == GROTTO_LAYER_SHELL ? &def.rock : &def.liquids[part->liquid]) = part->mesh;
    if (gr_is_near_piece(cave, chunk->key) && !gr_halve_long_triangles(query->job.scratch, &def.rock))
        return gr_no_memory(query->job.error);
    made->free = free;
    made->data = gr_shell_create(&def, query->job.scratch, &made->bytes);
    gr_worker_lap(query->def.worker, GROTTO_STAGE_MESH);
    return made->data ? GROTTO_OK : gr_no_memory(query->job.error);
}

const gr_product gr_shell_product = {GROTTO_LAYER_SHELL | GROTTO_LAYER_WATER, .make = make_shell};

grotto_status gr_query_fetch_shell(grotto_query *query, grotto_chunk_key key, gr_recent_shell *slot) {
    forget(query, slot);
    if (query->recent_bytes > LEAST_RECENT_BYTES && query->recent_bytes > gr_cache_budget(query->def.cache) / 4)
        forget_all(query);
    const gr_cached *held = NULL;
    GR_TRY(gr_query_hold(query, &gr_shell_product, key, &held));
    *slot = (gr_recent_shell){key.x, key.y, key.z, held->data, held};
    query->recent_bytes += held->bytes;
    return GROTTO_OK;
}
