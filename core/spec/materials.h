// What a spec says of materials and ores. Materials are numbered: the built-in ones as gr_material has them, and then
// the spec's own, in the order in which it lists them.
#pragma once

#include "spec/geology.h"

#include <stdbool.h>

enum {
    GR_MAX_LISTED_MATERIALS = 128,
    GR_MAX_MATERIALS = GR_MATERIALS + GR_MAX_LISTED_MATERIALS, // a number fits a byte, and is never 255
    GR_MAX_MATERIAL_NAME = 31,                                 // bytes
};

// An entry of `materials`: a new material, or changes to the built-in one of that name.
typedef struct gr_material_spec {
    const char *name;
    double colour[3];
    bool undiggable;
    uint32_t number;
} gr_material_spec;

typedef struct gr_ore_spec gr_ore_spec; // see ores.h
typedef struct gr_spec gr_spec;

uint32_t gr_material_count(const gr_spec *spec);
// `number` is below gr_material_count.
const char *gr_material_name(const gr_spec *spec, uint32_t number);
// Names match as keywords do, whatever their letter case. False if there is no such material.
bool gr_find_material(const gr_spec *spec, const char *name, uint32_t *number);
