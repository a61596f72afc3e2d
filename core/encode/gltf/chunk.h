#pragma once

#include "base/buffer.h"
#include "encode/scene.h"

// gr_format's write_chunk, for GLB and glTF.
grotto_status gr_gltf_write_chunk(const gr_scene *scene, grotto_output output, const gr_job *job, gr_buffer *file);
