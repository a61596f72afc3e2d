// Swelling or shrinking a deposit until it holds its volume of rock.
#pragma once

#include "field/ores/sites.h"

// Sets the deposit's `swell` and `box`. What is air, outside its limits or in one of the `earlier` deposits, a list
// that ends with NULL, does not count. False if it cannot be made to hold the volume, or to be hidden or show as it
// should.
bool gr_size_deposit(const gr_ore_search *search, const gr_deposit_set *const *earlier, gr_deposit *deposit);
