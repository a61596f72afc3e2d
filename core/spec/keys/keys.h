// What the files of keys offer each other, and the limits that more than one of them states.
#pragma once

#include "spec/table.h"

enum {
    GR_MAX_VOXEL_SIZE = 4,
    GR_MAX_NAME_BYTES = 200,
    GR_MAX_POIS = 20000,
    GR_MAX_STEPS = 64,
};

extern const gr_record gr_spec_record, gr_bounds_record, gr_poi_record, gr_link_record, gr_automata_record,
    gr_rule_record, gr_shape_record;
extern const gr_record gr_growth_record;

extern const gr_record gr_walls_record, gr_geology_record;

// These keep their value in several members of the struct that they name.
extern const gr_type gr_seed_type, gr_generator_type, gr_bounds_type, gr_pois_type, gr_links_type; // gr_spec
extern const gr_type gr_profile_type;                                                              // gr_link_spec
extern const gr_type gr_automata_type; // gr_automata_spec in place, or false

extern const gr_type gr_point_type; // a triple that chunks can reach
extern const gr_type gr_place_type; // a point that the cave must hold
extern const gr_type gr_poi_type;   // uint32_t: the index of a listed POI, given by its name

extern const gr_record gr_edit_record, gr_noise_record, gr_grammar_record, gr_terrain_record;
extern const char *const gr_material_words[]; // "native", and then those of gr_material

extern const gr_record gr_dressing_record, gr_water_record;

// Counts a box as content of the cave, which is refused if bounds fitted to all of it would be too large.
grotto_status gr_add_content(gr_reader *reader, gr_box box);
