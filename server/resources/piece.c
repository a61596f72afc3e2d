#include "resources/piece.h"

#include "resources/service.h"

#include <stdlib.h>

static void destroy_piece(job *self) {
    grotto_piece_free(((piece *)self)->built);
}

static const job_type piece_type = {sizeof(piece), CACHE_ANSWERS, NULL, destroy_piece};

static problem *build(job *self, const tools *with) {
    piece *part = (piece *)self;
    grotto_cancel cancel = job_cancel_of(self);
    grotto_edits edits = history_edits_of_chunk(part->cave->edited, part->key, part->output.layers);
    grotto_error error;
    grotto_status status =
        grotto_piece_build(part->plan->cave, &(grotto_chunk_def){part->key, part->output, edits, &cancel}, with->worker,
                           &part->built, &error);
    free(edits.items);
    return problem_from_core(status, &error);
}

piece *piece_start(const job *whole, cave *source, plan *made, grotto_chunk_key key, grotto_output output) {
    piece *part = job_new(source->job.scheduler, &piece_type);
    part->cave = job_use(&part->job, job_retain(&source->job));
    part->plan = job_use(&part->job, job_retain(&made->job));
    part->job.began = whole->began;
    part->key = key;
    part->output = output;
    job_run_bulk(&part->job, LANE_EXPORT, made, build, job_finish);
    return part;
}
