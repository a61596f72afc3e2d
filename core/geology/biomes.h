// Where the biomes are: a weight for each, as a function of position. The weights add up to 1, and change over a few
// metres at a border. Field, paint, dressing, yields and queries all ask here, so they agree.
//
// From the bottom up, each of these covers the last: patches, which are the cave's own biome unless some are listed;
// bands of depth; the space round links that name a biome; and that round such POIs.
#pragma once

#include "spec/spec.h"

typedef struct gr_biome_map gr_biome_map;

// A bit for each biome, by its number.
typedef uint32_t gr_biome_set;

// Those that have patches, a band, or a room or a link.
gr_biome_set gr_mapped_biomes(const gr_biome_map *map);
// Holds every biome that has any weight in the box, and perhaps some that are only near it.
gr_biome_set gr_biomes_near(const gr_biome_map *map, gr_box box);

// Sets the weight of each of the spec's biomes, by its number.
void gr_biome_weights_at(const gr_biome_map *map, gr_vec3 point, float weights[GR_MAX_BIOMES]);
// The one with the most weight.
const gr_biome_spec *gr_biome_at(const gr_biome_map *map, gr_vec3 point);
// One chosen by its weight, with a `draw` from 0 to 1. Things that are placed so mingle across a border.
const gr_biome_spec *gr_draw_biome(const gr_biome_map *map, gr_vec3 point, double draw);
