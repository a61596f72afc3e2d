// The channels of streams, as items of a window.
#pragma once

#include "field/window.h"

// One link of a watercourse; see gr_transect. Like a passage's segment, it ends at the planes that bisect its corners.
typedef struct gr_channel {
    gr_place anchor; // its reach's. A point takes the nearest channel of each reach, and the union of reaches
    uint32_t reach;
    gr_plane start, end, side; // upright
    float start_cap, end_cap;  // 1 where it is rounded off; else 0
    gr_ramp half_width, bed, brim, bench, bank, arch_middle, arch_radius, roof;
    float ford; // 1 if it may lower a corridor's floor; else 0
    float relief;
    float out;             // the envelope: across,
    float lowest, highest; // and up, which is the same for all of the reach
} gr_channel;

// Metres beside the water over which a floor's mounds come back.
#define GR_CHANNEL_SHOULDER 2.3

// Adds the region's channels that may affect the box to the window. False when memory runs out.
bool gr_gather_channels(gr_window *window, const gr_region *region, gr_box box, gr_arena *arena);
