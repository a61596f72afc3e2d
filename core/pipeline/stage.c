#include "pipeline/stage.h"

#include "base/error.h"
#include "dressing/water.h"
#include "encode/bake.h"
#include "encode/unwrap.h"
#include "paint/paint.h"
#include "pipeline/openings.h"
#include "pipeline/range.h"
#include "pipeline/seams.h"

static grotto_status add_part(gr_scene *scene, gr_chunk_field *field, gr_part part, uint32_t extras,
                              const gr_job *job) {
    gr_mesh *mesh = &part.mesh;
    if (!mesh->triangle_count)
        return GROTTO_OK;
    const bool unwrapped = extras & (GROTTO_EXTRA_UVS | GROTTO_EXTRA_TEXTURES);
    const bool weighed = extras & GROTTO_EXTRA_WEIGHTS, classed = extras & GROTTO_EXTRA_SURFACE || unwrapped;
    mesh->weights = weighed ? GR_ALLOC(job->scratch, gr_weights, mesh->vertex_count) : NULL;
    mesh->surfaces = classed ? GR_ALLOC(job->scratch, gr_surface, mesh->vertex_count) : NULL;
    if ((weighed && !mesh->weights) || (classed && !mesh->surfaces))
        return gr_no_memory(job->error);
    const gr_vertex_attributes canvas = {mesh->vertex_count,
                                         (const int16_t(*)[4])mesh->positions,
                                         (const float(*)[3])mesh->normals,
                                         mesh->colours,
                                         mesh->weights,
                                         mesh->surfaces};
    GR_TRY(gr_paint_vertices(field, &canvas));
    if (unwrapped)
        return gr_add_unwrapped(scene, &part, extras, job);
    scene->parts[scene->part_count++] = part;
    return GROTTO_OK;
}

static grotto_status dress_scene(const grotto_cave *cave, grotto_edits edits, uint32_t layers, const gr_job *job,
                                 gr_scene *scene) {
    const bool has_wall = scene->content == GROTTO_GEOMETRY;
    if (layers & GROTTO_LAYER_PROPS && has_wall)
        GR_TRY(gr_dress_chunk(cave->dressing, scene->key, scene->volume, edits, job, &scene->props));
    gr_mesh water = {0};
    if (layers & GROTTO_LAYER_WATER && cave->resolved->water.enabled)
        GR_TRY(gr_make_water(cave->dressing, scene->key, has_wall ? scene->volume.samples : NULL, job, &water));
    GR_TRY(gr_cut_props(cave, job, &scene->props));
    GR_TRY(gr_cut_part(cave, scene->key, job, &water));
    if (water.triangle_count)
        scene->parts[scene->part_count++] = (gr_part){.name = "water", .layer = GROTTO_LAYER_WATER, .mesh = water};
    return GROTTO_OK;
}

static grotto_status fill_scene(const grotto_cave *cave, grotto_edits edits, gr_chunk_field *field, uint32_t layers,
                                uint32_t extras, grotto_worker *worker, const gr_job *job, gr_scene *scene) {
    const gr_spec *spec = cave->resolved;
    GR_TRY(gr_chunk_field_sample(field, &scene->content, &scene->volume));
    gr_worker_lap(worker, GROTTO_STAGE_FIELD);
    GR_TRY(gr_check_cancel(job->cancel, job->error));
    const gr_mesh_input input = {spec->extractor, (float)spec->smoothness, scene->volume, gr_chunk_field_probe(field)};
    if (scene->content == GROTTO_GEOMETRY && layers & GROTTO_LAYER_SHELL) {
        gr_mesh shell;
        GR_TRY(gr_extract(&input, job, &shell));
        GR_TRY(gr_cut_part(cave, scene->key, job, &shell));
        gr_worker_lap(worker, GROTTO_STAGE_MESH);
        GR_TRY(add_part(scene, field, (gr_part){.name = "shell", .layer = GROTTO_LAYER_SHELL, .mesh = shell}, extras,
                        job));
    }
    if (scene->content != GROTTO_ALL_ROCK && layers & (GROTTO_LAYER_PROPS | GROTTO_LAYER_WATER)) {
        gr_worker_lap(worker, GROTTO_STAGE_FIELD);
        GR_TRY(dress_scene(cave, edits, layers, job, scene));
        gr_worker_lap(worker, GROTTO_STAGE_DRESSING);
    }
    if (layers & GROTTO_LAYER_SEAMS) {
        gr_part seams[3];
        GR_TRY(gr_build_seams(cave, scene, input, edits, job, seams));
        gr_worker_lap(worker, GROTTO_STAGE_MESH);
        for (gr_part *seam = seams; seam < seams + 3; seam++) {
            GR_TRY(gr_cut_part(cave, scene->key, job, &seam->mesh));
            GR_TRY(add_part(scene, field, *seam, extras, job));
        }
    }
    if (scene->content == GROTTO_GEOMETRY && layers & GROTTO_LAYER_HULL) {
        gr_part hull;
        GR_TRY(gr_build_hull(cave, scene, job, &hull));
        gr_worker_lap(worker, GROTTO_STAGE_MESH);
        GR_TRY(add_part(scene, field, hull, extras, job));
    }
    return GROTTO_OK;
}

static uint32_t layers_for(const gr_format *format, grotto_output output) {
    if (format->subject == GR_SHOWS_PARTS)
        return output.layers;
    return format->subject == GR_SHOWS_PROPS ? GROTTO_LAYER_PROPS : 0;
}

grotto_status gr_stage_scene(const grotto_cave *cave, const grotto_chunk_def *def, const gr_format *format,
                             grotto_worker *worker, const gr_job *job, gr_scene *scene) {
    const gr_spec *spec = cave->resolved;
    *scene = (gr_scene){
        .key = def->key, .voxel_size = spec->voxel_size, .geology = &spec->geology, .content = GROTTO_ALL_ROCK};
    GR_TRY(gr_check_key(def->key, job->error));
    GR_TRY(gr_check_cancel(job->cancel, job->error));
    if (!gr_boxes_overlap(gr_range_support(spec->voxel_size, (gr_chunk_range){def->key, def->key}), spec->bounds))
        return GROTTO_OK;

    gr_chunk_field *field = NULL;
    GR_TRY(gr_chunk_field_open(cave->field, def->key, def->edits, job, &field));
    const uint32_t layers = layers_for(format, def->output);
    const grotto_status status = fill_scene(cave, def->edits, field, layers, def->output.extras, worker, job, scene);
    gr_chunk_field_close(field);
    gr_worker_lap(worker, GROTTO_STAGE_FIELD);
    const bool baked = format->subject == GR_SHOWS_PARTS && !format->add_props && scene->props.count;
    return status == GROTTO_OK && baked ? gr_bake_props(scene, job) : status;
}
