// One thread's scratch memory, and the clock that charges its time to the stages.
#pragma once

#include "base/job.h"

struct grotto_worker {
    gr_arena scratch;
    gr_isa isa;
    grotto_crew crew;
    grotto_profile profile;
    uint64_t lap_start; // nanoseconds
    struct libdeflate_compressor *compressor;
    struct gr_brick_cache *bricks;
    struct gr_plot_cache *plots;
    struct grotto_cache *nav_solids;           // NULL until it makes a navigation mesh; see pipeline/navigation.h
    struct grotto_cache *shared_cache, *memos; // the second is its own, and NULL until it is needed; see memos.h
    uint64_t lineage; // of the edits that grotto_chunk_build_from is building, and their layers; otherwise 0
};

// Starts the clock. Every job is ended, and only then may the next begin.
gr_job gr_worker_begin(grotto_worker *worker, const grotto_cancel *cancel, grotto_error *error);
// Charges the time since the job began, or since the last lap, to a stage.
void gr_worker_lap(grotto_worker *worker, grotto_stage stage);
// Takes back the job's scratch memory.
void gr_worker_end(grotto_worker *worker);

// Shrinks the allocation to the bytes' size, which is above 0, since a cache that keeps them counts only that.
void gr_fit_bytes(grotto_bytes *bytes);
