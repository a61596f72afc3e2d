// The keys and limits of rooms along passages.
#include "spec/keys/growth/keys.h"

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
