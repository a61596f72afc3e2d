// What a run of digs takes: the volume between the shells before and after it, by material.
#pragma once

#include "pipeline/digging/draft.h"

typedef struct gr_yield {
    double volumes[GR_MAX_MATERIALS]; // m³
    gr_box box;                       // round the walls of the samples that became air; empty if none did
} gr_yield;

grotto_status gr_measure_yield(const gr_draft *draft, gr_run digs, gr_yield *yield);
