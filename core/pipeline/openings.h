// Where a chunk's shell is left open: at open POIs, and where the ground passes the bounds.
#pragma once

#include "encode/scene.h"
#include "pipeline/cave.h"

grotto_status gr_cut_part(const grotto_cave *cave, grotto_chunk_key key, const gr_job *job, gr_mesh *mesh);
// Drops those that stood on what was cut away.
grotto_status gr_cut_props(const grotto_cave *cave, const gr_job *job, gr_props *props);
grotto_status gr_build_hull(const grotto_cave *cave, const gr_scene *scene, const gr_job *job, gr_part *part);
