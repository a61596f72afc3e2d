// The water table and pools.
#include "spec/keys/keys.h"
#include "spec/reader.h"

static const gr_key water_keys[] = {
    {GR_KEY("table", flag, gr_water_spec, table), .fallback = "true",
     .about = "Whether all air below one level is under water."},
    {GR_KEY("level", number, gr_water_spec, level), .min = -1e8, .max = 1e8,
     .about = "The table's Y. Left out, it just covers the lowest walking floor, or half of a flooded cave."},
    {GR_KEY("flooded", flag, gr_water_spec, flooded), .fallback = "false",
     .about = "Lets the table stand deeper than the agent's step on walking routes."},
    {GR_KEY("pools", number, gr_water_spec, pools), .fallback = "1", .min = 0, .max = 3,
     .about = "Multiplies the shallow pools that are sunk in the floors of chambers, beside the paths."},
    {0},
};

static grotto_status check_water(gr_reader *reader, void *value) {
    const gr_water_spec *water = value;
    if (!water->table && (water->flooded || gr_is_given(water->level)))
        return gr_refuse_key(reader, "table", "cannot be false with a level, or in a flooded cave.");
    return GROTTO_OK;
}

const gr_record gr_water_record = {.name = "water", .keys = water_keys, .check = check_water};
