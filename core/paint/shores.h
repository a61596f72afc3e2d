// What water leaves on the rock: dark wet banks, charred ones by lava, and the calcite of rimstone.
#pragma once

#include "field/internal.h"
#include "mesh/vertex_attributes.h"

grotto_status gr_paint_shores(const gr_chunk_field *chunk, const gr_vertex_attributes *attributes);
