#include "pipeline/cave.h"

#include "base/error.h"
#include "encode/format.h"
#include "encode/texture/list.h"
#include "pipeline/nav_reach.h"
#include "pipeline/worker.h"
#include "plan/biomes.h"

#include <grotto/digging.h>
#include <grotto/query.h>
#include <grotto/textures.h>
#include <stdlib.h>

static gr_look look_of(const gr_plan *plan) {
    return gr_look_of(gr_plan_resolved(plan), gr_mapped_biomes(gr_plan_biomes(plan)), gr_plan_home(plan)->ground);
}

static uint32_t textures_of_props(const gr_dressing *dressing) {
    uint32_t set = 0;
    for (uint32_t at = 0; at < dressing->models.count; at++)
        if (dressing->models.items[at]->texture != GR_NO_TEXTURE)
            set |= 1U << dressing->models.items[at]->texture;
    return set;
}

static grotto_status plan(grotto_cave *cave, const gr_job *job) {
    GR_TRY(gr_check_cancel(job->cancel, job->error));
    GR_TRY(gr_plan_create(&cave->spec->values, job, &cave->plan));
    cave->resolved = gr_plan_resolved(cave->plan);
    cave->nav_grid = gr_nav_grid_of(cave->resolved);
    cave->look = look_of(cave->plan);
    gr_rock_make(cave->resolved, &cave->rock);
    GR_TRY(gr_field_create(cave->plan, &cave->rock, job, &cave->field));
    if (gr_has_props(cave->resolved) && !gr_field_has_regions(cave->field) &&
        !(cave->prop_boxes = grotto_cache_create(GR_PROP_BOX_BYTES)))
        return gr_no_memory(job->error);
    GR_TRY(gr_dressing_create(cave->plan, cave->field, gr_kinds, job, &cave->dressing));
    cave->look.natural_textures |= textures_of_props(cave->dressing);
    return GROTTO_OK;
}

grotto_status grotto_cave_plan(const grotto_spec *spec, grotto_worker *worker, const grotto_cancel *cancel,
                               grotto_cave **cave, grotto_error *error) {
    *cave = calloc(1, sizeof **cave);
    if (!*cave)
        return gr_no_memory(error);
    (*cave)->spec = gr_spec_retain(spec);
    gr_job job = gr_worker_begin(worker, cancel, error);
    job.crew = &worker->crew;
    const grotto_status status = plan(*cave, &job);
    gr_worker_lap(worker, GROTTO_STAGE_PLAN);
    gr_worker_end(worker);
    if (status != GROTTO_OK) {
        grotto_cave_free(*cave);
        *cave = NULL;
    }
    return status;
}

void grotto_cave_free(grotto_cave *cave) {
    if (!cave)
        return;
    grotto_cache_free(cave->prop_boxes);
    gr_dressing_free(cave->dressing);
    if (cave->field)
        gr_field_free(cave->field);
    if (cave->plan)
        gr_plan_free(cave->plan);
    grotto_spec_free(cave->spec);
    free(cave);
}

grotto_cave_info grotto_cave_describe(const grotto_cave *cave) {
    const gr_spec *spec = cave->resolved;
    const gr_vec3 min = spec->bounds.min, max = spec->bounds.max;
    return (grotto_cave_info){
        .voxel_size = spec->voxel_size,
        .chunk_size = gr_chunk_size(spec->voxel_size, 0),
        .bounds = {{min.x, min.y, min.z}, {max.x, max.y, max.z}},
        .endless = spec->endless,
        .water_level = gr_plan_water_level(cave->plan),
        .poi_count = spec->poi_count,
        .memory_bytes = sizeof *cave + cave->spec->arena.reserved + gr_data_bytes(cave->spec->data) +
                        gr_plan_memory_bytes(cave->plan) + gr_field_memory_bytes(cave->field) + sizeof *cave->dressing +
                        cave->dressing->arena.reserved + (cave->prop_boxes ? GR_PROP_BOX_BYTES : 0),
    };
}

grotto_poi grotto_cave_poi(const grotto_cave *cave, size_t index) {
    if (index >= cave->resolved->poi_count)
        return (grotto_poi){0};
    const gr_chamber *chamber = gr_plan_poi(cave->plan, (uint32_t)index);
    const gr_vec3 at = chamber->position;
    const gr_spawn spawn = gr_field_spawn(cave->field, (uint32_t)index);
    return (grotto_poi){
        .name = chamber->name,
        .kind = gr_poi_kind_name(chamber->kind),
        .meta = cave->resolved->pois[index].meta,
        .position = {at.x, at.y, at.z},
        .radius = chamber->radius,
        .has_spawn = spawn.exists,
        .spawn = {spawn.position.x, spawn.position.y, spawn.position.z},
    };
}

grotto_status grotto_cave_write_props(const grotto_cave *cave, grotto_bytes *glb, grotto_error *error) {
    *glb = (grotto_bytes){0};
    if (!cave->dressing->models.count)
        return GROTTO_OK;
    gr_buffer file = {0};
    const grotto_status status = gr_write_models(cave->dressing, &file, error);
    if (status == GROTTO_OK)
        return gr_buffer_finish(&file, glb, error);
    gr_buffer_free(&file);
    return status;
}

grotto_status grotto_cave_write_materials(const grotto_cave *cave, grotto_bytes *json, grotto_error *error) {
    gr_buffer file = {0};
    gr_write_material_list(cave->resolved, &cave->look, &file);
    return gr_buffer_finish(&file, json, error);
}

grotto_status grotto_cave_write_resolved(const grotto_cave *cave, grotto_bytes *json, grotto_error *error) {
    return gr_spec_write(cave->resolved, json, error);
}

const grotto_spec *grotto_cave_spec(const grotto_cave *cave) {
    return cave->spec;
}
