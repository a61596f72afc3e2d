// Props as plain triangles, for a format that cannot share a mesh.
#pragma once

#include "encode/scene.h"

// Replaces the scene's props with a part for each kind. They live in the job's scratch arena.
grotto_status gr_bake_props(gr_scene *scene, const gr_job *job);
