// The graph's `volume`, `reverb` and `mouths`.
#pragma once

#include "base/json_writer.h"
#include "encode/graph/graph.h"

// Measures one of the region's chambers, and appends it to the graph's `room_list`.
grotto_status gr_graph_add_room(const gr_plan *plan, const gr_field *field, const gr_region *region,
                                const gr_chamber *chamber, const gr_job *job, gr_graph *graph);
// As members of the open object. Lengths get so many decimals.
void gr_graph_write_room(gr_json *json, const gr_graph_room *room, int decimals);
// Likewise, the cross-section of a mouth or a door.
void gr_graph_write_opening(gr_json *json, const gr_graph_point *point, gr_vec3 direction, int decimals);
