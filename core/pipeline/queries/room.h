// Finding a room by its name. Call this between gr_query_begin and gr_query_end.
#pragma once

#include "pipeline/queries/context.h"

// The caller gives the region back with gr_plan_release_region. An unknown name is GROTTO_INVALID, at /room.
grotto_status gr_query_hold_room(grotto_query *query, const char *name, const gr_region **region,
                                 const gr_chamber **chamber);
