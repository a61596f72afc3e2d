// What is at a point. Call these between gr_query_begin and gr_query_end.
#pragma once

#include "pipeline/queries/context.h"

// All but `material`, which is left NULL. Its names are added to the query's `names`.
grotto_status gr_query_describe_point(grotto_query *query, gr_vec3 position, grotto_point *point);

// Fills in only `room` and `passage`, whether the point is in air or not.
grotto_status gr_query_name_space(grotto_query *query, gr_vec3 position, grotto_point *point);
