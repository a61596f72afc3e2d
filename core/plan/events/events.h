// Gives a region's walked passages their events, and the lesser features between those. It runs after all routing and
// takes only the room that is left, so it changes no passage's course on the map.
#pragma once

#include "plan/events/event.h"
#include "plan/network.h"

// GROTTO_IMPOSSIBLE if an event that a link names has no room.
grotto_status gr_add_events(gr_network *network);
