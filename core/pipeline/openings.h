// Where a chunk's shell is left open: at the doorways of open POIs, and where the terrain passes the bounds.
#pragma once

#include "mesh/trim.h"
#include "pipeline/cave.h"

bool gr_shell_is_closed(const grotto_cave *cave);
// Removes the triangles that are in an opening.
grotto_status gr_cut_part(const grotto_cave *cave, grotto_chunk_key key, const gr_job *job, gr_mesh *mesh);
// Removes the props that are anchored in an opening.
grotto_status gr_cut_props(const grotto_cave *cave, const gr_job *job, gr_props *props);
// The boxes in front of the doorways near a chunk, which its hull must leave clear. False when memory runs out.
bool gr_find_clearings(const grotto_cave *cave, grotto_chunk_key key, gr_arena *scratch, gr_trim *trim);
