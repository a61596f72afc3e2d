#include "spec/materials.h"

#include "spec/keys/keys.h"
#include "spec/reader.h"

const char *const gr_material_words[] = {"native", "limestone", "dolomite", "shale",  "sandstone", "basalt", "scoria",
                                         "ice",    "firn",      "calcite",  "quartz", "amethyst",  "gold",   NULL};

uint32_t gr_material_count(const gr_spec *spec) {
    uint32_t count = GR_MATERIALS;
    for (uint32_t at = 0; at < spec->material_count; at++)
        count += spec->materials[at].number >= GR_MATERIALS;
    return count;
}

const char *gr_material_name(const gr_spec *spec, uint32_t number) {
    if (number < GR_MATERIALS)
        return gr_material_words[number + 1];
    const gr_material_spec *listed = spec->materials + (number - GR_MATERIALS);
    while (listed->number != number)
        listed++;
    return listed->name;
}

bool gr_find_material(const gr_spec *spec, const char *name, uint32_t *number) {
    for (uint32_t at = 0; at < spec->material_count; at++) {
        *number = spec->materials[at].number;
        if (gr_same_word(name, spec->materials[at].name))
            return true;
    }
    for (*number = 0; *number < GR_MATERIALS; ++*number)
        if (gr_same_word(name, gr_material_words[*number + 1]))
            return true;
    return false;
}
