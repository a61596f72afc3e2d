// materials.json: a cave's materials, and all that a triplanar shader needs to draw them.
#pragma once

#include "base/buffer.h"
#include "encode/look.h"

void gr_write_material_list(const gr_spec *spec, const gr_look *look, gr_buffer *file);
