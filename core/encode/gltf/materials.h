// The materials of rock, water and props. Each function adds to the open list of materials.
#pragma once

#include "dressing/dressing.h"
#include "encode/gltf/document.h"

// `geology` may be NULL.
void gr_write_rock_material(gr_json *json, const gr_geology_spec *geology);
void gr_write_water_material(gr_json *json);
void gr_write_lava_material(gr_json *json);
// Three: the floor's, the wall's and the ceiling's.
void gr_write_facing_materials(gr_json *json, const gr_geology_spec *geology, bool textured);
// With any `glow`, it is emissive, and named glowing_SUBSTANCE.
void gr_write_prop_material(gr_json *json, gr_substance substance, gr_vec3 glow);
