// Whether the rock round a site can spare what was built there.
#pragma once

#include "plan/events/site.h"

// The air of a site, as the network's obstacles: a slice for each station that changed, and for each hollow.
typedef GR_LIST(gr_slice) gr_slices;

// Whether a station is so far inside the chamber that nothing of a passage would show there.
bool gr_is_within_chamber(const gr_chamber *chamber, const gr_station *station);

// These return false when memory runs out. The lists are in the job's scratch.
bool gr_list_site_air(const gr_event_site *site, gr_slices *air);
// Sets `fits` if the air is inside the bounds and under the terrain, and leaves a wall between itself and every other
// space. So it opens no way round a gate, and undermines nothing.
bool gr_test_room(const gr_event_site *site, const gr_slices *air, gr_neighbours *near, bool *fits);

// Whether a slice's body is inside the bounds, under the terrain and in its region.
bool gr_is_underground(const gr_network *network, const gr_slice *slice);
