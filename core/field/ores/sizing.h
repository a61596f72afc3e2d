// Swelling or shrinking a deposit until it holds its volume of rock.
#pragma once

#include "field/ores/sites.h"

typedef GR_LIST(const gr_deposit *) gr_neighbours;

// Round all the rock that a deposit could take as it is sized.
gr_box gr_sizing_box(const gr_ore_search *search, const gr_deposit *deposit);
// Sets the deposit's `swell` and `box`. What is air, outside its limits or in one of its neighbours does not count.
// False if it cannot be made to hold the volume, or to be hidden or show as it should.
bool gr_size_deposit(const gr_ore_search *search, const gr_neighbours *neighbours, gr_deposit *deposit);
