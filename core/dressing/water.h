// The surface of a chunk's water.
#pragma once

#include "dressing/dressing.h"
#include "mesh/mesh.h"

// Level squares on the chunk's lattice, which run on a little way into the rock. The fourth colour channel is the
// opacity. `samples` is NULL for a chunk that is all air. The mesh may be empty, and lives in the job's scratch arena.
grotto_status gr_make_water(const gr_dressing *dressing, grotto_chunk_key key, const float *samples, const gr_job *job,
                            gr_mesh *mesh);
