// A cave's materials by number: the built-in ones as its spec has changed them, and its own.
#pragma once

#include "geology/lithology.h"
#include "spec/spec.h"

typedef struct gr_material_table {
    gr_material_row rows[GR_MAX_MATERIALS];
    bool undiggable[GR_MAX_MATERIALS];
} gr_material_table;

gr_material_row gr_material_row_of(const gr_spec *spec, uint32_t number);
void gr_material_table_make(const gr_spec *spec, gr_material_table *table);
