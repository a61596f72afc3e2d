// What a run of digs takes: the volume between the shells before and after it, by material.
#pragma once

#include "pipeline/digging/draft.h"

typedef struct gr_yield {
    // In m³, and signed: near a dig a wall may move a little into the air, as a dual extractor's vertices do.
    double volumes[GR_MAX_MATERIALS];
    double unassigned; // what the shell lost in cells whose points cannot be dug
    gr_box box;        // round the walls of the samples that became air; empty if none did
} gr_yield;

grotto_status gr_measure_yield(const gr_draft *draft, gr_run digs, gr_yield *yield);
