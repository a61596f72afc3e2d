// A much dug chunk keeps its shell in its memo, and makes anew only the block that new edits may have changed.
#pragma once

#include "pipeline/layers/layer.h"

// False if the chunk has no memo, or its shell is reworked as a whole after it is extracted.
bool gr_can_keep_shell(const gr_layer_job *work);
// The mesh that gr_extract and gr_paint_rock_mesh would give.
grotto_status gr_update_kept_shell(const gr_layer_job *work, gr_mesh *mesh);
