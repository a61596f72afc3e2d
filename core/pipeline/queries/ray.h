// Raycasts against the level 0 shell. Call these between gr_query_begin and gr_query_end.
#pragma once

#include "pipeline/queries/context.h"

typedef enum gr_sides {
    GR_FRONT_FACES, // a ray that starts in rock passes into the air
    GR_BOTH_FACES,
} gr_sides;

// `hit->material` is left NULL. With GR_BOTH_FACES the normal still points into the air.
grotto_status gr_query_cast_ray(grotto_query *query, gr_vec3 from, gr_vec3 to, gr_sides sides, grotto_hit *hit);
