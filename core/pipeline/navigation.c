#include "pipeline/navigation.h"

#include "base/error.h"
#include "encode/scene.h"
#include "pipeline/openings.h"
#include "pipeline/range.h"
#include "pipeline/water.h"
#include "plan/water/waters.h"
#include "query/cache.h"

#include <sodium.h>
#include <stdlib.h>

// One allocation, with its arrays after it.
typedef struct chunk_solids {
    gr_nav_solids solids;
    grotto_content fill;
    bool has_floors;
    gr_nav_window floors;
} chunk_solids;

static const char solids_kind; // its address stands for chunk_solids in a cache

typedef struct staging {
    const grotto_cave *cave;
    grotto_edits edits;
    grotto_cache *cache;
    grotto_worker *worker;
    const gr_job *job;
    gr_nav_grid grid;
} staging;

static grotto_status bar_liquids(const staging *s, const gr_scene *scene, grotto_edits edits, gr_chunk_field *field,
                                 gr_nav_obstacles *obstacles) {
    const gr_spec *spec = s->cave->resolved;
    const double table =
        gr_plan_water_level(s->cave->plan) - gr_chunks_box(spec->voxel_size, scene->key, scene->key).min.y;
    gr_mesh surfaces[GR_LIQUIDS];
    GR_TRY(gr_stage_water(s->cave, scene, edits, field, s->job, surfaces));
    bool complete =
        scene->content != GROTTO_GEOMETRY || gr_nav_bar_table(&s->grid, spec, table, s->job->scratch, obstacles);
    for (gr_liquid liquid = 0; complete && liquid < GR_LIQUIDS; liquid++)
        complete = gr_nav_bar_liquid(&s->grid, spec, liquid, &surfaces[liquid], table, s->job->scratch, obstacles);
    return complete ? GROTTO_OK : gr_no_memory(s->job->error);
}

// It runs the very stages that a delivered chunk does, but for its paint.
static grotto_status find_solids(const staging *s, grotto_chunk_key key, grotto_edits edits, gr_chunk_field *field,
                                 chunk_solids *found) {
    const gr_spec *spec = s->cave->resolved;
    const gr_job *job = s->job;
    grotto_content content = GROTTO_ALL_ROCK;
    gr_volume volume = {0};
    GR_TRY(gr_chunk_field_sample(field, &content, &volume));
    gr_worker_lap(s->worker, GROTTO_STAGE_FIELD);
    const gr_scene scene = {key, .content = content, .volume = volume};
    found->fill = gr_scene_fill(&scene);
    GR_TRY(bar_liquids(s, &scene, edits, field, &found->solids.obstacles));
    if (content != GROTTO_GEOMETRY)
        return GROTTO_OK;
    gr_props props;
    GR_TRY(gr_dress_chunk(s->cave->dressing, key, field, edits, (gr_plot_memory){0}, job, &props));
    GR_TRY(gr_cut_props(s->cave, job, &props));
    gr_worker_lap(s->worker, GROTTO_STAGE_DRESSING);
    gr_mesh shell;
    GR_TRY(gr_extract(
        &(gr_mesh_input){spec->extractor, (float)spec->smoothness, volume, .probe = gr_chunk_field_probe(field)}, job,
        &shell));
    GR_TRY(gr_cut_rock(s->cave, key, GR_KEEP_CAVE | GR_KEEP_STAND_INS, job, &shell));
    gr_worker_lap(s->worker, GROTTO_STAGE_MESH);

    found->has_floors = gr_nav_find_floors(&s->grid, volume, &found->floors);
    bool complete = gr_nav_cross_shell(&s->grid, &shell, job->scratch, &found->solids.crossings);
    for (uint32_t at = 0; complete && at < props.count; at++)
        complete = gr_nav_slice_prop(&s->grid, spec, key, &props.items[at], job->scratch, &found->solids.obstacles);
    gr_worker_lap(s->worker, GROTTO_STAGE_NAV);
    return complete ? GROTTO_OK : gr_no_memory(job->error);
}

static grotto_status make_solids(const staging *s, grotto_chunk_key key, grotto_edits edits, gr_cached *made) {
    GR_TRY(gr_check_cancel(s->job->cancel, s->job->error));
    chunk_solids found = {.fill = GROTTO_ALL_ROCK};
    if (gr_boxes_overlap(gr_range_support(s->grid.voxel_size, (gr_chunk_range){key, key}), s->cave->resolved->bounds)) {
        gr_chunk_field *field = NULL;
        GR_TRY(gr_chunk_field_open(s->cave->field, key, edits, s->job, &field));
        const grotto_status status = find_solids(s, key, edits, field, &found);
        gr_chunk_field_close(field);
        GR_TRY(status);
    }
    const gr_nav_solids lists = found.solids;
    const size_t obstacles = lists.obstacles.count * sizeof(gr_nav_obstacle),
                 crossings = lists.crossings.count * sizeof(gr_nav_crossing);
    const size_t runs = (lists.crossings.count + GR_NAV_RUN - 1) / GR_NAV_RUN * sizeof(gr_nav_window),
                 bytes = sizeof found + runs + obstacles + crossings;
    chunk_solids *kept = malloc(bytes);
    if (!kept)
        return gr_no_memory(s->job->error);
    *kept = found;
    gr_nav_bound_runs(&lists.crossings, (gr_nav_window *)(kept + 1));
    kept->solids.runs = (const gr_nav_window *)(kept + 1);
    char *rest = (char *)(kept + 1) + runs;
    if (obstacles)
        kept->solids.obstacles.items = memcpy(rest, lists.obstacles.items, obstacles);
    if (crossings)
        kept->solids.crossings.items = memcpy(rest + obstacles, lists.crossings.items, crossings);
    *made = (gr_cached){kept, bytes, free};
    gr_worker_lap(s->worker, GROTTO_STAGE_NAV);
    return GROTTO_OK;
}

// A chunk's definition has its edits but no version of them, so the key is a digest of the spec's id and the edits that
// reach the chunk.
static grotto_status hold_solids(const staging *s, grotto_chunk_key key, const gr_cached **held) {
    const gr_box support = gr_range_support(s->grid.voxel_size, (gr_chunk_range){key, key});
    GR_LIST(grotto_edit) near = {0};
    for (size_t at = 0; at < s->edits.count; at++)
        if (gr_edit_reaches(s->cave->field, &s->edits.items[at], 0, support) &&
            !GR_PUSH(s->job->scratch, &near, s->edits.items[at]))
            return gr_no_memory(s->job->error);
    gr_cache_key full = {.kind = &solids_kind, .chunk = key, .version = near.count};
    const char *id = grotto_spec_id(s->cave->spec);
    memcpy(full.cave, id, sizeof full.cave);
    if (near.count)
        crypto_generichash((uint8_t *)full.cave, sizeof full.cave, (const uint8_t *)near.items,
                           near.count * sizeof *near.items, (const uint8_t *)id, GROTTO_ID_LENGTH);
    *held = gr_cache_find(s->cache, &full);
    if (*held)
        return GROTTO_OK;
    gr_cached made;
    GR_TRY(make_solids(s, key, (grotto_edits){near.items, near.count}, &made));
    *held = gr_cache_add(s->cache, &full, made);
    return *held ? GROTTO_OK : gr_no_memory(s->job->error);
}

static grotto_status hold_and_rewind(const staging *s, grotto_chunk_key key, const gr_cached **held) {
    const gr_arena_mark mark = gr_arena_save(s->job->scratch);
    const grotto_status status = hold_solids(s, key, held);
    gr_arena_rewind(s->job->scratch, mark);
    return status;
}

static grotto_status gather(const staging *s, grotto_chunk_key own, gr_nav_window window, gr_nav_solids *gathered) {
    // A dual extractor's triangles reach a voxel past their chunk's low faces.
    gr_box box = gr_box_grow(gr_nav_window_box(&s->grid, own, window), s->grid.voxel_size);
    // A lake's surface may be higher over its bed than the window reaches.
    box.max.y += gr_max(0, GR_DEEPEST_WATER - s->cave->resolved->agent.height - s->grid.prop_reach.y);
    gr_chunk_range range;
    if (!gr_range_in(s->grid.voxel_size, 0,
                     (gr_box){gr_sub(box.min, s->grid.prop_reach), gr_add(box.max, s->grid.prop_reach)}, &range))
        return GROTTO_OK;
    grotto_chunk_key key = range.first;
    for (key.x = range.first.x; key.x <= range.last.x; key.x++) {
        for (key.y = range.first.y; key.y <= range.last.y; key.y++) {
            for (key.z = range.first.z; key.z <= range.last.z; key.z++) {
                const gr_cached *held = NULL;
                GR_TRY(hold_and_rewind(s, key, &held));
                const chunk_solids *chunk = held->data;
                const bool complete =
                    gr_nav_gather(&s->grid, window, &chunk->solids,
                                  (int32_t[]){key.x - own.x, key.y - own.y, key.z - own.z}, s->job->scratch, gathered);
                gr_cache_release(s->cache, held);
                if (!complete)
                    return gr_no_memory(s->job->error);
            }
        }
    }
    return GROTTO_OK;
}

grotto_status gr_stage_tile(const grotto_cave *cave, grotto_chunk_key key, grotto_edits edits, grotto_cache *solids,
                            grotto_worker *worker, const gr_job *job, gr_nav_tile *tile) {
    *tile = (gr_nav_tile){0};
    GR_TRY(gr_nav_check_built(job->error));
    const staging s = {cave, edits, solids, worker, job, cave->nav_grid};
    const gr_cached *held = NULL;
    GR_TRY(hold_and_rewind(&s, key, &held));
    const chunk_solids own = *(const chunk_solids *)held->data;
    gr_cache_release(solids, held);
    tile->fill = own.fill;
    if (!own.has_floors)
        return GROTTO_OK;
    const gr_nav_window window = gr_nav_window_round(&s.grid, own.floors);
    gr_nav_solids gathered = {0};
    GR_TRY(gather(&s, key, window, &gathered));
    GR_TRY(gr_nav_make_tile(&s.grid, window, &gathered, job, tile));
    gr_worker_lap(worker, GROTTO_STAGE_NAV);
    return GROTTO_OK;
}
