// Which edits remove a prop. Props are placed on the unedited rock, so an edit never moves one or grows one.
#pragma once

#include "dressing/dressing.h"

// Cells: the farthest from an anchor that an edit removes a prop. A chunk is given every edit within 4 cells of it
// anyway, so props make no edit touch more chunks.
#define GR_DISTURBED_CELLS 3.0

// Whether it buries an anchor, takes the rock there, marks the prop as lost, or takes a marker's water. `cell` is that
// of the prop's level.
bool gr_edit_removes_prop(const grotto_edit *edit, const gr_prop *prop, double cell, int32_t lod);
bool gr_edits_remove_prop(grotto_edits edits, const gr_prop *prop, double cell, int32_t lod);

// Whether it cuts through the prop's body, short of the tip, takes a good part of it, or takes the rock at a column's
// far top.
bool gr_dig_breaks_prop(const grotto_edit *dig, const gr_prop *prop, double cell);
// Round its body and its anchors.
gr_box gr_prop_box(const gr_prop *prop);

// Metres.
typedef struct gr_prop_limits {
    double longest; // from an anchor, past which only a column has a body
    double own;     // the same for the user's own kinds alone
    double column;  // the tallest that leaves its chunk
} gr_prop_limits;

gr_prop_limits gr_prop_limits_of(const gr_spec *spec);
