// A chunk's scene, kept from the worker that made it until an export takes it.
#pragma once

#include "encode/format.h"

struct grotto_piece {
    grotto_output output;
    gr_scene scene;
    gr_arena arena; // holds all that the scene points to
};

// As gr_find_format, for the formats that can hold many chunks.
grotto_status gr_find_export_format(grotto_output output, const gr_format **format, grotto_error *error);
