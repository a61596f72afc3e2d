// A request's edits laid over the history, so that the cave can be seen as it is after any number of them.
#pragma once

#include "field/talus/talus.h"
#include "pipeline/queries/context.h"
#include "pipeline/range.h"
#include "plan/index.h"

// What was last fetched from the history for sampling. A request samples many tiles of the same few chunks.
typedef struct gr_fetched {
    gr_chunk_range range;
    grotto_edits edits;
    gr_box *reaches;             // of each, from malloc; NULL until something is fetched
    struct gr_kept_signs *signs; // a list; see kept_signs.h
} gr_fetched;

typedef struct gr_draft {
    grotto_query *query; // between gr_query_begin and gr_query_end
    const gr_job *job;
    const gr_spec *spec;
    double cell;                // metres, at level 0
    GR_LIST(grotto_edit) edits; // retained
    gr_talus_budget spent;
    gr_fetched *fetched; // NULL if memory ran out
    gr_index index;      // of each edit's reach
    gr_arena arena;      // holds those two, which outlive what is rewound of the job's
} gr_draft;

// Some of a draft's edits, from `first` up to but not including `end`.
typedef struct gr_run {
    uint32_t first, end;
} gr_run;

// One state of the cave.
typedef struct gr_moment {
    uint32_t count;     // of the draft's edits that follow the history
    bool without_fills; // so that the only rock is what was there from the start and has never been dug
    bool unedited;      // with neither those nor the history
    bool only_signs;    // of its samples are right: enough to tell rock from air, and much quicker among many edits
} gr_moment;

// Begins the query's job, and ending it frees the draft and returns `status`.
gr_draft gr_draft_begin(grotto_query *query, grotto_error *error);
grotto_status gr_draft_end(gr_draft *draft, grotto_status status);

grotto_status gr_draft_add(gr_draft *draft, grotto_edit edit);
// In order, at least the edits that reach the box. Free them with grotto_edits_free, whatever the status.
grotto_status gr_draft_edits(const gr_draft *draft, gr_moment moment, gr_box box, grotto_edits *edits);
// The same, but quicker in a much dug chunk: only those that may change a sample in the box.
grotto_status gr_draft_solids(const gr_draft *draft, gr_moment moment, gr_box box, grotto_edits *edits);
// As gr_draft_edits now, but it may leave out all that are not marks.
grotto_status gr_draft_marks(const gr_draft *draft, gr_box box, grotto_edits *edits);
// As gr_draft_solids, without the history's.
grotto_status gr_draft_own_solids(const gr_draft *draft, gr_moment moment, gr_box box, grotto_edits *edits);
// Makes `fetched` hold at least the history's edits in these chunks.
grotto_status gr_draft_fetch(const gr_draft *draft, gr_chunk_range range);
void gr_drop_fills(grotto_edits *edits);

static inline gr_moment gr_draft_now(const gr_draft *draft) {
    return (gr_moment){.count = draft->edits.count};
}
