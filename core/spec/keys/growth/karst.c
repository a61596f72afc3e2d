// The keys and limits of a karst network.
#include "spec/keys/growth/keys.h"

static const gr_key karst_keys[] = {
    {GROWTH_KEY("through", list, pois), POI_NAMES,
     .about = "POIs to join besides the inlets and outlets. If that makes none, all the POIs are joined."},
    {GROWTH_KEY("waypoints", count, karst.waypoints), .fallback = "12", .min = 0, .max = 200,
     .about = "More points to join, which the seed places."},
    {GROWTH_KEY("gamma", number, karst.gamma), .fallback = "2", .min = 1, .max = 16,
     .about = "A higher one prunes more paths, and leaves fewer loops."},
    {GROWTH_KEY("dead_ends", count, karst.dead_ends), .fallback = "20", .min = 0, .max = 2000,
     .about = "The most blind passages added to the network."},
    {SPACING_KEY},
    {WITHIN_KEY},
    {RADIUS_KEY(2.2), .about = "Half the width of the paths between the points. Dead ends are narrower."},
    {PROFILE_KEY},
    {TRAVERSE_KEY},
    {0},
};

static grotto_status check_karst(gr_reader *reader, void *value) {
    (void)value;
    return gr_require_an_end(reader, "karst compares the paths between all its points");
}

const gr_record gr_karst_record = {.name = "karst", .keys = karst_keys, .check = check_karst};
