// The parts of `biomes`.
#pragma once

#include "spec/keys/keys.h"

// Objects in a gr_biome_spec. The key's `count_at` is the offset of the object's gr_changes. The geology is read first,
// and settles a `like` that was left out.
extern const gr_type gr_biome_geology_type, gr_biome_walls_type, gr_biome_dressing_type, gr_biome_water_type;

extern const gr_type gr_biomes_type; // the list in gr_spec
extern const gr_key gr_biome_item;

// Numbers the biomes of a spec that has been read, finds those that its POIs and links name, and adds their ores to its
// own.
grotto_status gr_finish_biomes(gr_reader *reader, gr_spec *spec);
