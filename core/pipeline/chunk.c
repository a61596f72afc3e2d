// One chunk as a file.
#include "base/error.h"
#include "pipeline/stage.h"

static bool has_anything(const gr_scene *scene, gr_subject subject) {
    if (subject == GR_SHOWS_PARTS)
        return gr_scene_has_triangles(scene);
    return subject == GR_SHOWS_SAMPLES || scene->content == GROTTO_GEOMETRY;
}

static grotto_status build(const grotto_cave *cave, const grotto_chunk_def *def, grotto_worker *worker,
                           const gr_job *job, grotto_chunk *chunk) {
    const gr_format *format = NULL;
    GR_TRY(gr_find_format(def->output, &format, job->error));
    gr_scene scene;
    GR_TRY(gr_stage_scene(cave, def, format, worker, job, &scene));
    if (!has_anything(&scene, format->subject)) {
        chunk->content = gr_scene_fill(&scene);
        return GROTTO_OK;
    }
    gr_buffer file = {0};
    const grotto_status status = format->write_chunk(&scene, def->output, job, &file);
    gr_worker_lap(worker, GROTTO_STAGE_ENCODE);
    if (status != GROTTO_OK) {
        gr_buffer_free(&file);
        return status;
    }
    GR_TRY(gr_buffer_finish(&file, &chunk->bytes, job->error));
    gr_fit_bytes(&chunk->bytes);
    return GROTTO_OK;
}

grotto_status grotto_chunk_build(const grotto_cave *cave, const grotto_chunk_def *def, grotto_worker *worker,
                                 grotto_chunk *chunk, grotto_error *error) {
    *chunk = (grotto_chunk){.content = GROTTO_GEOMETRY};
    const gr_job job = gr_worker_begin(worker, def->cancel, error);
    const grotto_status status = build(cave, def, worker, &job, chunk);
    gr_worker_end(worker);
    return status;
}
