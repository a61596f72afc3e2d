// The navigation mesh, for queries. Call these between gr_query_begin and gr_query_end.
#pragma once

#include "nav/paths/map.h"
#include "pipeline/queries/context.h"

gr_nav_source gr_query_nav_source(grotto_query *query);

// Visits, in a fixed order, each triangle of the mesh that overlaps the box, and that the agent can walk to from `from`
// by such triangles. There are none if `from` is off the mesh.
grotto_status gr_visit_reachable_floor(grotto_query *query, gr_vec3 from, gr_box within,
                                       grotto_status (*visit)(void *context, const gr_vec3 corners[3]), void *context);
