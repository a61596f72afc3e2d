// The level 0 chunks whose navigation tile an edit may change. A tile depends on rock outside its chunk's samples, by
// the agent's height and radius, and on the large props of other chunks.
//
// Nothing here plans a region. The props that a small edit takes are looked up if the whole cave is planned. Otherwise
// settling marks those that matter. A mark, or an edit that can have neither, reaches as far as any prop could.
#pragma once

#include "pipeline/cave.h"

enum {
    GR_PROP_BOX_BYTES = 512 << 10 // the budget of a cave's `prop_boxes`
};

// Every such chunk overlaps this box, which may be empty.
gr_box gr_edit_nav_box(const grotto_cave *cave, const grotto_edit *edit);
bool gr_edit_touches_nav(const grotto_cave *cave, const grotto_edit *edit, grotto_chunk_key key);
// An edit that does not reach this box touches the tile of none of these chunks.
gr_box gr_nav_sources_box(const grotto_cave *cave, grotto_chunk_key first, grotto_chunk_key last);

// Whether it reaches so few chunks that their props may be made for it.
bool gr_edit_is_small(const grotto_cave *cave, const grotto_edit *edit);
// Whether it counts on a GROTTO_LOST_PROP for each prop that it takes and does not cover.
bool gr_edit_needs_marks(const grotto_cave *cave, const grotto_edit *edit);
// Whether it touches every chunk whose tile has the prop with this gr_nav_prop_box.
bool gr_edit_covers_prop(const grotto_cave *cave, const grotto_edit *edit, gr_box prop);
