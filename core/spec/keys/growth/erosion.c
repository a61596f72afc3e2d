// The keys and limits of channels worn by flowing water.
#include "spec/keys/growth/keys.h"

static const gr_key erosion_keys[] = {
    {GROWTH_KEY("tributaries", count, erosion.tributaries), .fallback = "10", .min = 0, .max = 500,
     .about = "Places where water seeps in besides the inlets, which the seed chooses."},
    {GROWTH_KEY("steps", count, erosion.steps), .fallback = "24", .min = 1, .max = 500,
     .about = "Rounds of flow and widening. Few leave a braided maze; many leave a tree."},
    {GROWTH_KEY("water_table", number, erosion.water_table), .min = -1e6, .max = 1e6,
     .about = "The Y below which the rock is flooded. Left out, 4 m above the highest outlet."},
    {GROWTH_KEY("porosity", number, erosion.porosity), .fallback = "0.5", .min = 0, .max = 1,
     .about = "How much the rock's first openings vary from place to place."},
    {SPACING_KEY},
    {WITHIN_KEY},
    {RADIUS_KEY(3.4), .about = "Half the width of a channel that carries all the water."},
    {TRAVERSE_KEY},
    {0},
};

static grotto_status check_erosion(gr_reader *reader, void *value) {
    (void)value;
    return gr_require_an_end(reader, "erosion solves for the pressure in all the rock at once");
}

const gr_record gr_erosion_record = {.name = "erosion", .keys = erosion_keys, .check = check_erosion};
