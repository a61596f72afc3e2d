// The navigation mesh. Every normal is straight up, so that a vertex is all the same in each chunk that has it.
#include "base/error.h"
#include "pipeline/layers/table.h"
#include "pipeline/navigation.h"

enum {
    KEPT_SOLIDS = 8 << 20 // bytes for each worker: a few hundred chunks' worth
};

static const float up[3] = {0, 1, 0};
static const uint8_t blue[4] = {10, 130, 255, 255};

static grotto_status build(const gr_layer_job *work) {
    const gr_job *job = work->job;
    grotto_worker *worker = work->worker;
    if (work->scene->key.lod > 0)
        return GROTTO_OK;
    if (!worker->nav_solids && !(worker->nav_solids = grotto_cache_create(KEPT_SOLIDS)))
        return gr_no_memory(job->error);
    gr_nav_tile tile;
    GR_TRY(gr_stage_tile(work->cave, work->scene->key, work->edits, worker->nav_solids, worker, job, &tile));
    if (!work->scene->volume.samples)
        work->scene->content = tile.fill;
    const gr_mesh mesh = {
        tile.vertex_count,
        tile.triangle_count,
        tile.positions,
        .normals = gr_arena_alloc(job->scratch, tile.vertex_count, sizeof up),
        .colours = gr_arena_alloc(job->scratch, tile.vertex_count, sizeof blue),
        .indices = gr_arena_alloc(job->scratch, tile.triangle_count, sizeof(uint32_t[3])),
    };
    if (!mesh.normals || !mesh.colours || !mesh.indices)
        return gr_no_memory(job->error);
    for (uint32_t at = 0; at < tile.vertex_count; at++) {
        memcpy(mesh.normals[at], up, sizeof up);
        memcpy(mesh.colours[at], blue, sizeof blue);
    }
    for (uint32_t at = 0; at < 3 * tile.triangle_count; at++)
        mesh.indices[at] = tile.triangles[at / 3].corners[at % 3];
    gr_add_part(work, (gr_part){.name = "nav", .layer = GROTTO_LAYER_NAV, .mesh = mesh});
    return GROTTO_OK;
}

const gr_layer gr_nav_layer = {GROTTO_LAYER_NAV, GR_NEEDS_WALL, GROTTO_STAGE_NAV, build};
