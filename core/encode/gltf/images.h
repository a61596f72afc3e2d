// The rock's textures: a picture for each facing, which is the user's URL or else is generated and embedded as PNG.
#pragma once

#include "encode/gltf/document.h"
#include "mesh/vertex_attributes.h"

extern const char *const gr_facing_names[GR_FACINGS];

// Whether any texture has to be generated, for want of a URL.
bool gr_needs_images(const gr_geology_spec *geology);
// Gives a finished addendum its images, samplers and textures. `before` counts the document's views so far, and the
// bytes that precede the addendum's.
grotto_status gr_add_textures(gr_gltf_addendum *more, gr_gltf_counts before, grotto_error *error);
