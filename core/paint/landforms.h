// What a landform does to its rock's colour. The slopes of its heap of debris are loose and dark between its blocks,
// and show no strata. Its depths are dark and cold with damp, which shows how far down they are under any lamp. Its
// pillars have a pale crust, and so stand out from the walls behind them.
#pragma once

#include "field/internal.h"
#include "mesh/vertex_attributes.h"

grotto_status gr_paint_landforms(const gr_chunk_field *chunk, const gr_vertex_attributes *attributes);
