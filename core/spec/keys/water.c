// The water table, pools and streams.
#include "spec/keys/keys.h"
#include "spec/reader.h"

const char *const gr_liquid_names[GR_LIQUIDS + 1] = {[GR_WATER] = "water", [GR_LAVA] = "lava"};

static const gr_key water_keys[] = {
    {GR_KEY("table", flag, gr_water_spec, table), .fallback = "true",
     .about = "Whether all air below one level is under water."},
    {GR_KEY("level", number, gr_water_spec, level), .min = -1e8, .max = 1e8,
     .about = "The table's Y. Left out, it just covers the lowest walking floor, or half of a flooded cave."},
    {GR_KEY("flooded", flag, gr_water_spec, flooded), .fallback = "false",
     .about = "Lets the table stand deeper than the agent's step on walking routes."},
    {GR_KEY("pools", number, gr_water_spec, pools), .fallback = "1", .min = 0, .max = 3,
     .about = "Multiplies the shallow pools that are sunk in the floors of chambers, beside the paths."},
    {GR_KEY("streams", number, gr_water_spec, streams), .fallback = "0", .since = 2, .min = 0, .max = 3,
     .about = "Multiplies the streams, which run downhill in channels beside the paths, with falls at steps."},
    {GR_KEY("liquid", keyword, gr_water_spec, liquid), .fallback = "\"water\"", .since = 2, .words = gr_liquid_names,
     .about = "What the table, pools, lakes and streams are of. No promised walk crosses lava."},
    {0},
};

static grotto_status check_water(gr_reader *reader, void *value) {
    const gr_water_spec *water = value;
    if (!water->table && (water->flooded || gr_is_given(water->level)))
        return gr_refuse_key(reader, "table", "cannot be false with a level, or in a flooded cave.");
    if (water->flooded && water->liquid == GR_LAVA)
        return gr_refuse_key(reader, "flooded", "cannot be true with lava, which may cover no walk.");
    return GROTTO_OK;
}

const gr_record gr_water_record = {.name = "water", .keys = water_keys, .check = check_water};
