// The loops of the mesh stage that work on a vector of vertices at a time.
#pragma once

#include "mesh/dual.h"

// Puts each vertex at the mean of its sheet's crossings.
typedef void gr_place_means_kernel(const gr_mesh_input *input, const gr_sheet *sheets, const gr_mesh *mesh);
GR_DECLARE_KERNEL(gr_place_means_kernel, gr_place_means);
