// The seams layer of one chunk, which needs the field of the chunk one level up as well as its own.
#pragma once

#include "encode/scene.h"
#include "pipeline/cave.h"

// The chunk one level up that the seam on this axis closes against.
grotto_chunk_key gr_coarser_neighbour(grotto_chunk_key key, int axis);

// A part for each axis, not yet coloured and perhaps empty. `chunk` needs no volume if the scene has none.
grotto_status gr_build_seams(const grotto_cave *cave, const gr_scene *scene, gr_mesh_input chunk, grotto_edits edits,
                             const gr_job *job, gr_part parts[3]);
