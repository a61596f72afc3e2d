// The materials of hits and of points in rock. Call this between gr_query_begin and gr_query_end.
#pragma once

#include "pipeline/queries/context.h"

typedef struct gr_material_request {
    gr_vec3 position;
    gr_vec3 normal;    // of the wall that it is on; all zeros inside the rock
    const char **name; // takes the answer, which lives as long as the cave
} gr_material_request;

// At least one. Many at once cost less each, since those in one chunk share its edits and its ores.
grotto_status gr_query_name_materials(grotto_query *query, const gr_material_request *requests, size_t count);

static inline gr_material_request gr_material_of_hit(grotto_hit *hit) {
    return (gr_material_request){gr_vec3_of(hit->position), gr_vec3_of(hit->normal), &hit->material};
}
