// What the growth methods' tables share.
#pragma once

#include "spec/growth.h"
#include "spec/keys/keys.h"
#include "spec/reader.h"

#define DECLARE_RECORD(name) extern const gr_record gr_##name##_record;
GR_GROWTH_METHODS(DECLARE_RECORD)
#undef DECLARE_RECORD

extern const gr_type gr_within_type, gr_from_type; // in a gr_growth_spec
extern const gr_key gr_growth_name_item;
extern const char *const gr_growth_traverses[], *const gr_growth_profiles[];

#define GROWTH_KEY(text, kind, member) GR_KEY(text, kind, gr_growth_spec, member)

#define TRAVERSE_KEY                                                                                                   \
    GROWTH_KEY("traverse", keyword, traverse),                                                                         \
        .fallback = "\"walk\"", .words = gr_growth_traverses,                                                          \
        .about = "walk makes each passage walkable where its course allows; any asks only for open air."
#define PROFILE_KEY                                                                                                    \
    GROWTH_KEY("profile", keyword, profile), .fallback = "\"seeded\"", .words = gr_growth_profiles,                    \
                                             .about = "The passages' cross-section."
#define RADIUS_KEY(usual) GROWTH_KEY("radius", number, radius), .fallback = #usual, .min = 0.5, .max = 8
#define WITHIN_KEY                                                                                                     \
    GROWTH_KEY("within", within, within), .record = &gr_bounds_record,                                                 \
                                          .about = "A box that the passages' courses stay inside."
#define POI_NAMES GR_ITEMS(&gr_growth_name_item, uint32_t, gr_growth_spec, poi_count), .max = 256
#define FROM_KEY                                                                                                       \
    GROWTH_KEY("from", from, pois), POI_NAMES,                                                                         \
        .min = 1, .fallback = "\"chambers\"",                                                                          \
        .about = "Where trees start: in chambers, along passages, or in the POIs named."
#define TREES_KEY                                                                                                      \
    GROWTH_KEY("count", number, count),                                                                                \
        .min = 1, .max = 256, .whole = true,                                                                           \
        .about = "The most trees, in the cave or in each region of an endless one. Left out, 3, or one for each name."
#define BEARING_KEY                                                                                                    \
    GROWTH_KEY("bearing", number, bearing),                                                                            \
        .min = -360, .max = 360,                                                                                       \
        .about =                                                                                                       \
            "The way that trees set out, or the nearest with room, in degrees from +X to +Z. Left out, the roomiest."
#define DIP_KEY                                                                                                        \
    GROWTH_KEY("dip", number, dip), .fallback = "0", .min = -60, .max = 60,                                            \
                                    .about = "How steeply a tree falls away from its start, in degrees."
#define SPACING_KEY                                                                                                    \
    GROWTH_KEY("spacing", number, step),                                                                               \
        .fallback = "9", .min = 6, .max = 64,                                                                          \
        .about = "The least distance between samples of the rock, and so between junctions."

// Refuses a method that needs the whole cave at once, if the cave is endless.
grotto_status gr_require_an_end(gr_reader *reader, const char *why);
// Refuses an entry whose trees, each of this many steps at most, would be too much to grow.
grotto_status gr_limit_trees(gr_reader *reader, const gr_growth_spec *growth, double steps, const char *remedy);
