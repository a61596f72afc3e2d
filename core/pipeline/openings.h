// Where a chunk's shell is left open: at the doors of pieces, at the doorways of open POIs, and where the terrain
// passes the bounds.
#pragma once

#include "mesh/doorframes.h"
#include "mesh/trim.h"
#include "pipeline/cave.h"

bool gr_shell_is_closed(const grotto_cave *cave);
// Whether a piece may show in the chunk.
bool gr_is_near_piece(const grotto_cave *cave, grotto_chunk_key key);
// False if gr_cut_rock is sure to leave the chunk's meshes as they are.
bool gr_may_cut_rock(const grotto_cave *cave, grotto_chunk_key key);
// These remove the triangles that are in an opening. `keep` says which side of the pieces' doors is left, or both.
grotto_status gr_cut_rock(const grotto_cave *cave, grotto_chunk_key key, uint32_t keep, const gr_job *job,
                          gr_mesh *mesh);
grotto_status gr_cut_part(const grotto_cave *cave, grotto_chunk_key key, const gr_job *job, gr_mesh *mesh);
// Removes the props that are anchored in an opening, or reach into a piece or its doorways.
grotto_status gr_cut_props(const grotto_cave *cave, const gr_job *job, gr_props *props);
// Marks the samples in and beside pieces as air, in a copy of the volume's bits. False when memory runs out.
bool gr_clear_pieces(const grotto_cave *cave, grotto_chunk_key key, gr_arena *scratch, gr_volume *volume);
// The boxes in front of the doorways near a chunk, which its hull must leave clear. False when memory runs out.
bool gr_find_clearings(const grotto_cave *cave, grotto_chunk_key key, gr_arena *scratch, gr_trim *trim);
