// The rock's glTF materials, and their textures.
#pragma once

#include "encode/gltf_json.h"
#include "paint/vertex_attributes.h"

extern const char *const gr_facing_names[GR_FACINGS];

// Each writes items of the array of materials, with a comma after each. The second writes one for each facing.
void gr_write_rock_material(gr_buffer *json, const gr_geology_spec *geology);
void gr_write_facing_materials(gr_buffer *json, const gr_geology_spec *geology, bool textured);

// Whether any texture has to be generated, for want of a URL.
bool gr_needs_images(const gr_geology_spec *geology);
// Writes the document's images and textures, and adds those that are generated to the end of a finished addendum.
// `before` is what the document has without them, but for the addendum's bytes.
grotto_status gr_add_textures(gr_gltf_addendum *more, gr_gltf_counts before, grotto_error *error);
