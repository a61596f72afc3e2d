// Growth: methods that add passages and rooms to a network whose links are already routed.
#pragma once

#include "plan/network.h"
#include "spec/growth.h"

// Runs the spec's `growth` entries in order. `nodes` are those of the network's first `count` chambers. `region` is
// NULL for the network that holds the spec's own POIs, and otherwise names a region of an endless cave.
grotto_status gr_grow(gr_network *network, const gr_node *nodes, uint32_t count, const char *region);

// Whether an entry will look for level places along passages.
bool gr_growth_wants_terraces(const gr_spec *spec);
// Whether an entry lays out a cave of its own, which the seed should not scatter POIs over.
bool gr_growth_draws_a_cave(const gr_spec *spec);
// What bounds that are fitted to the content must take in. It may be empty.
gr_box gr_growth_box(const gr_spec *spec);
