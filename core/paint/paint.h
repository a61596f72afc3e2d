// The paint stage: gives a chunk's vertices their colours, material weights and ambient occlusion.
#pragma once

#include "field/field.h"
#include "mesh/vertex_attributes.h"

// Only after gr_chunk_field_sample. Neighbouring chunks agree on the vertices that they share, and an edit changes the
// colours of only those chunks that it reaches.
grotto_status gr_paint_vertices(gr_chunk_field *chunk, const gr_vertex_attributes *attributes);
