// The level 0 chunks whose navigation tile an edit may change. A tile depends on rock outside its chunk's samples, by
// the agent's height and radius, and on the large props of other chunks.
#pragma once

#include "pipeline/cave.h"

enum {
    GR_PROP_BOX_BYTES = 512 << 10 // the budget of a cave's `prop_boxes`
};

// Every such chunk overlaps this box, which may be empty.
gr_box gr_edit_nav_box(const grotto_cave *cave, const grotto_edit *edit);
bool gr_edit_touches_nav(const grotto_cave *cave, const grotto_edit *edit, grotto_chunk_key key);
