// Closes a side of a chunk against a neighbour one level coarser.
//
// The two walls are not stitched, since they need not agree even on which passages exist. Each level's rock is closed
// off as a solid of its own, and two solids that touch or overlap leave no way between them. That holds side by side,
// so the edges and corners where several chunks meet need nothing more.
#pragma once

#include "mesh/mesh.h"

// The seam on one axis, in the chunk's own lattice. Only a side that the chunk shares with its parent can meet a
// coarser chunk: the high side where the key is odd, and the low side where it is even. The seam reaches up to two
// cells outside the chunk, and may have no triangles.
grotto_status gr_make_seam(const gr_mesh_input *chunk, const gr_mesh_input *parent, grotto_chunk_key key, int axis,
                           const gr_job *job, gr_mesh *seam);
