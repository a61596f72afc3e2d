// Box-projected texture coordinates.
#pragma once

#include "encode/scene.h"

// Adds the part, which has `surfaces`, to the scene as up to three: its floor, its walls and its ceiling. Vertices are
// split where the projection changes.
grotto_status gr_add_unwrapped(gr_scene *scene, const gr_part *part, uint32_t extras, const gr_job *job);
