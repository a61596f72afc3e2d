// The graph's list of deposits.
#pragma once

#include "base/json_writer.h"
#include "encode/graph/graph.h"
#include "field/field.h"

// Gives the graph the deposits that overlap the area. They last as long as it does.
grotto_status gr_graph_gather_ores(const gr_field *field, const gr_spec *spec, gr_area area, const gr_job *job,
                                   gr_graph *graph);
// Writes the member `ores`, if the spec has any.
void gr_graph_write_ores(const gr_graph *graph, gr_json *json);
