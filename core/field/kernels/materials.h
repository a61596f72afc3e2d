// The inner loops that say what rock is made of, each compiled for several instruction sets.
#pragma once

#include "base/kernel.h"
#include "field/forms.h"

// The rock at a batch's places, before ores and edits.
typedef struct gr_bedrock {
    uint8_t materials[GR_BATCH];
} gr_bedrock;

typedef void gr_find_bedrock_fn(const gr_rock *rock, const gr_batch *batch, gr_bedrock *bedrock);

GR_DECLARE_KERNEL(gr_find_bedrock_fn, gr_find_bedrock);
