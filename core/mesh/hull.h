// A few faces that keep outside light from the back of the shell.
//
// They are the parts of a chunk's six sides that lie in rock, facing outwards. Light can then enter a chunk that has
// air only from the air of another, so between them the chunks enclose the whole cave, however it is edited.
#pragma once

#include "mesh/trim.h"

// `holes` are left clear. A chunk with no air of its own has no hull. False when memory runs out.
bool gr_make_hull(const gr_volume *volume, const gr_step_box *holes, uint32_t hole_count, gr_arena *scratch,
                  gr_mesh *mesh);
