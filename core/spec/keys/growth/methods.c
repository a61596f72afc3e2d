// The keys of the growth methods that have no notation of their own.
#include "spec/keys/growth/keys.h"

#define SPACING_KEY                                                                                                    \
    GROWTH_KEY("spacing", number, step),                                                                               \
        .fallback = "9", .min = 6, .max = 64,                                                                          \
        .about = "The least distance between samples of the rock, and so between junctions."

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

static const gr_key dla_keys[] = {
    {FROM_KEY},
    {TREES_KEY},
    {GROWTH_KEY("particles", count, dla.particles), .fallback = "30", .min = 1, .max = 500,
     .about = "The most that stick to one tree."},
    {GROWTH_KEY("levels", count, dla.levels), .fallback = "2", .min = 1, .max = 4,
     .about = "Sizes of particle, each half the one before."},
    {GROWTH_KEY("step", number, step), .fallback = "9", .min = 4, .max = 32,
     .about = "The size of the finest particles."},
    {BEARING_KEY},
    {DIP_KEY},
    {WITHIN_KEY},
    {RADIUS_KEY(2.6), .about = "Half the width of a tree's trunk. Its twigs are half as wide."},
    {PROFILE_KEY},
    {TRAVERSE_KEY},
    {0},
};

// Each level has three times the particles of the one before, at half the size, so a particle is under two steps long
// on average.
static grotto_status check_dla(gr_reader *reader, void *value) {
    const gr_growth_spec *growth = value;
    return gr_limit_trees(reader, growth, 2.0 * growth->dla.particles, "fewer particles");
}

const gr_record gr_dla_record = {.name = "dla", .keys = dla_keys, .check = check_dla};

static const char *const sources[] = {"noise", "automaton", NULL};

static const gr_key rooms_keys[] = {
    {GROWTH_KEY("count", number, count), .fallback = "6", .min = 1, .max = 256, .whole = true,
     .about = "The most places along passages that get rooms, in the cave or in each region of an endless one."},
    {GROWTH_KEY("source", keyword, rooms.source), .fallback = "\"noise\"", .words = sources,
     .about = "What draws the pockets."},
    {GROWTH_KEY("fill", number, rooms.fill), .fallback = "0.45", .min = 0, .max = 0.9,
     .about = "About the share of the floor plan that starts as rock."},
    {GROWTH_KEY("radius", number, radius), .fallback = "16", .min = 6, .max = 32,
     .about = "The farthest that pockets go from their place on the passage."},
    {GROWTH_KEY("height", number, rooms.height), .fallback = "5", .min = 3, .max = 16, .about = "From floor to roof."},
    {WITHIN_KEY},
    {0},
};

static grotto_status check_rooms(gr_reader *reader, void *value) {
    enum {
        MOST_IN_A_REGION = 16
    };
    if (!reader->spec->endless || gr_growth_count(value) <= MOST_IN_A_REGION)
        return GROTTO_OK;
    gr_enter_key(reader, "count");
    return gr_refuse_excess(reader, "is over the limit of %d in each region of an endless cave.", MOST_IN_A_REGION);
}

const gr_record gr_rooms_record = {.name = "rooms", .keys = rooms_keys, .check = check_rooms};
