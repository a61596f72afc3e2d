#include "geology/materials.h"

static const gr_material_row plain = {
    {{0.3F, 0.3F, 0.3F}, {0.4F, 0.4F, 0.4F}}, .hardness = 0.5, .affinity = 0.2, .bed = 1.2};

gr_material_row gr_material_row_of(const gr_spec *spec, uint32_t number) {
    gr_material_row row = number < GR_MATERIALS ? gr_materials[number] : plain;
    for (const gr_material_spec *listed = spec->materials; listed && listed < spec->materials + spec->material_count;
         listed++)
        for (int channel = 0; listed->number == number && gr_is_given(listed->colour[0]) && channel < 3; channel++) {
            row.colours[0][channel] = (float)(0.75 * listed->colour[channel]);
            row.colours[1][channel] = (float)listed->colour[channel];
        }
    return row;
}

void gr_material_table_make(const gr_spec *spec, gr_material_table *table) {
    *table = (gr_material_table){0};
    for (uint32_t number = 0, count = gr_material_count(spec); number < count; number++)
        table->rows[number] = gr_material_row_of(spec, number);
    for (uint32_t at = 0; at < spec->material_count; at++)
        table->undiggable[spec->materials[at].number] = spec->materials[at].undiggable;
}
