// Runs of rays and of points, for the public calls and for batches. Call these between gr_query_begin and
// gr_query_end.
#pragma once

#include "pipeline/queries/context.h"

enum {
    GR_LONGEST_RUN = 1024
};

// At most GR_LONGEST_RUN items.
typedef struct gr_run {
    size_t count;
    uint32_t flags;
    size_t chunks; // it stops early, after at least one item, once the query has made this many
    size_t done;   // how many it answered; after a failure, the index of the item at fault
} gr_run;

grotto_status gr_query_run_rays(grotto_query *query, const grotto_ray *rays, gr_run *run, grotto_hit *hits);
grotto_status gr_query_run_points(grotto_query *query, const double (*positions)[3], gr_run *run, grotto_point *points);

// Puts an item's place, such as "/rays" and 3, before the pointer of an error that the item caused.
void gr_blame_item(grotto_error *error, const char *list, size_t index);
