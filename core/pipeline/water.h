// A chunk's water and lava, as it is delivered.
#pragma once

#include "encode/scene.h"
#include "pipeline/cave.h"

// A mesh for each liquid, in the job's scratch. `field` was opened with these edits, and its sampling gave `scene` its
// content and volume.
grotto_status gr_stage_water(const grotto_cave *cave, const gr_scene *scene, grotto_edits edits, gr_chunk_field *field,
                             const gr_job *job, gr_mesh meshes[GR_LIQUIDS]);
