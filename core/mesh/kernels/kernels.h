// The loops of the mesh stage that work on a vector of vertices at a time.
#pragma once

#include "mesh/dual.h"

// Lists the crossed cells of a block, as gr_crossed_cells describes, and returns how many there are.
typedef uint32_t gr_list_crossed_cells_kernel(const uint64_t *air, gr_cell_span block, gr_cell *cells);
GR_DECLARE_KERNEL(gr_list_crossed_cells_kernel, gr_list_crossed_cells);

// Adds a sheet for each cell from this one on. Returns the first cell that is not plain, or the end.
typedef const gr_cell *gr_list_plain_sheets_kernel(const gr_cell *cell, gr_dual *dual);
GR_DECLARE_KERNEL(gr_list_plain_sheets_kernel, gr_list_plain_sheets);

// Fills in `cell_at` as if no cell had links.
typedef void gr_index_sheets_kernel(const gr_dual *dual);
GR_DECLARE_KERNEL(gr_index_sheets_kernel, gr_index_sheets);

// Lists the keys of the crossed edges that this chunk makes polygons for, which start at samples of 0 and up, and
// returns their count. A key's top bit is set if its lower sample is air. `keys` needs four of slack.
typedef uint32_t gr_list_own_edges_kernel(gr_crossed_cells cells, const int first[3], uint32_t *keys);
GR_DECLARE_KERNEL(gr_list_own_edges_kernel, gr_list_own_edges);

// Puts a vertex where the samples say that the wall crosses the edge with each key, and passes over keys that name no
// edge. Each depends on the samples round its edge alone, so chunks that share the edge agree to the bit.
typedef void gr_place_crossings_kernel(const gr_mesh_input *input, const uint32_t *keys, uint32_t count,
                                       int16_t (*positions)[4], float (*normals)[3]);
GR_DECLARE_KERNEL(gr_place_crossings_kernel, gr_place_crossings);

// Puts each sheet's vertex at the mean of its crossings.
typedef void gr_place_means_kernel(const gr_mesh_input *input, const gr_sheet *sheets, const gr_mesh *mesh);
GR_DECLARE_KERNEL(gr_place_means_kernel, gr_place_means);

// Puts each sheet's vertex where the planes of its crossings meet, unless it is to be kept at their mean. Lists the
// creased.
typedef void gr_solve_qefs_kernel(const gr_mesh_input *input, const gr_sheet *sheets, gr_hermite *hermite,
                                  const gr_mesh *mesh);
GR_DECLARE_KERNEL(gr_solve_qefs_kernel, gr_solve_qefs);

// Gives an empty mesh two triangles round each edge. Edges that need a fan instead have their keys moved to the front,
// and their count is returned. The indices need slack for GR_MOST_LANES quads.
typedef uint32_t gr_split_quads_kernel(uint32_t *keys, uint32_t count, gr_dual *dual);
GR_DECLARE_KERNEL(gr_split_quads_kernel, gr_split_quads);

// A triangle is a sliver if the sum of its corners' normals points behind it, or within a few degrees of that, since
// normals are quantized later.
static const float gr_sliver_margin = 0.1F;

// Lists those among the first triangles, which are a multiple of GR_MOST_LANES. It may read one vertex past the last.
typedef uint32_t gr_list_slivers_kernel(const gr_mesh *mesh, uint32_t triangles, uint32_t *slivers);
GR_DECLARE_KERNEL(gr_list_slivers_kernel, gr_list_slivers);

// Appends a vertex for each key, and returns the index of the first.
static inline uint32_t gr_add_crossings(const gr_mesh_input *input, const uint32_t *keys, uint32_t count,
                                        const gr_job *job, gr_mesh *mesh) {
    const uint32_t first = mesh->vertex_count;
    GR_PICK(job->isa, gr_place_crossings)(input, keys, count, mesh->positions + first, mesh->normals + first);
    mesh->vertex_count += count;
    return first;
}
