// What is painted over the rock: the materials of feature curves, and turf and paths on the terrain.
#pragma once

#include "paint/paint.h"

// Blends into the colours and weights that gr_paint_rock has left.
void gr_coat_vertices(const gr_chunk_field *chunk, const gr_vertex_attributes *attributes);
