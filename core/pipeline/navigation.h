// Runs the stages that a navigation tile needs, for its chunk and for those round it.
#pragma once

#include "nav/tile.h"
#include "pipeline/cave.h"
#include "pipeline/worker.h"

#include <grotto/query.h>

// A level 0 chunk's tile, in the job's scratch arena. `edits` are at least those that touch it. `solids` keeps what is
// made of each chunk for the tiles round it.
grotto_status gr_stage_tile(const grotto_cave *cave, grotto_chunk_key key, grotto_edits edits, grotto_cache *solids,
                            grotto_worker *worker, const gr_job *job, gr_nav_tile *tile);
