// The props that a request removes.
#pragma once

#include "pipeline/digging/draft.h"

typedef GR_LIST(uint64_t) gr_prop_ids;

// Adds the level 0 props that the history leaves and the draft's edits do not. The list grows in `arena`.
grotto_status gr_list_removed_props(const gr_draft *draft, gr_arena *arena, gr_prop_ids *removed);
