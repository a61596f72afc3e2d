// Bodies of rock: samples that are joined face to face, as every extractor joins them.
#pragma once

#include "pipeline/digging/view.h"

typedef GR_LIST(gr_sample_at) gr_sample_list;

// All zeros is an empty one, and it may be used again. Its lists grow in the job's scratch arena.
typedef struct gr_body {
    gr_sample_list samples;
    gr_sample_list frontier; // neighbours in tiles that are not made yet, which are tried last
    bool held;
} gr_body;

// Follows the body from a sample of rock that no search has marked, and stops as soon as it is known to be held. That
// is when it does not fit the box of `digging.collapse`. If `unfilled` is given it must also have rock in that view,
// since what was built in mid-air is held by nothing, however large.
// Its samples are then marked GR_HELD, or else it is complete and they are marked GR_FOLLOWED.
grotto_status gr_follow_body(gr_view *view, gr_view *unfilled, gr_sample_at seed, gr_body *body);
void gr_mark_body(gr_view *view, const gr_body *body, gr_mark mark);

// Adds boxes that dig away a complete body, and hold no sample of other rock or beside it.
grotto_status gr_dig_body_away(gr_draft *draft, gr_view *view, const gr_body *body);
