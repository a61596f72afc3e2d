// The surfaces of a chunk's water and lava.
#pragma once

#include "dressing/dressing.h"
#include "mesh/mesh.h"

typedef struct gr_water_input {
    grotto_chunk_key key;
    grotto_edits edits;
    const float *samples; // NULL for a chunk that is all air
    // NULL, or the samples without the edits. A pool then stays out of what has been dug in its shore and under it.
    const float *unedited;
} gr_water_input;

// A mesh for each liquid, which runs on a little way into the rock. The fourth colour
// channel is the opacity. If any of it flows, the `uvs` are its velocity along X and Z, in metres a second. A mesh may
// be empty, and lives in the job's scratch arena.
grotto_status gr_make_water(const gr_dressing *dressing, const gr_water_input *input, const gr_job *job,
                            gr_mesh meshes[GR_LIQUIDS]);
