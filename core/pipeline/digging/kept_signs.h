// The signs of much dug chunks wait in the query's cache between requests, and take only the edits that are new. A
// draft takes out those that it needs, so no two threads share any.
#pragma once

#include "field/signs.h"
#include "pipeline/digging/draft.h"

// Finds what the history makes of the samples from `first` to `last`, which count cells from the origin and are at
// most GR_CELLS a side. They are not `found` where carving is as quick, or where the signs would not be enough.
grotto_status gr_find_kept_signs(const gr_draft *draft, bool without_fills, const int32_t first[3],
                                 const int32_t last[3], gr_patch_signs *signs, bool *found);

// At the end of the draft.
void gr_return_kept_signs(const gr_draft *draft);
