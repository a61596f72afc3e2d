// Runs the stages between the plan and the encoder for one chunk.
#pragma once

#include "encode/format.h"
#include "pipeline/cave.h"
#include "pipeline/worker.h"

// Checks the key, and makes as much of the scene as the format needs. It lives in the job's scratch arena.
grotto_status gr_stage_scene(const grotto_cave *cave, const grotto_chunk_def *def, const gr_format *format,
                             grotto_worker *worker, const gr_job *job, gr_scene *scene);
