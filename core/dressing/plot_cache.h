// A plot lies under two to six chunks, which all sow it alike. A worker keeps the seeds of its latest plots.
#pragma once

#include "dressing/dresser.h"

// All that the seeds depend on.
typedef struct gr_plot_name {
    uint64_t key;
    uint32_t set;
    int32_t lod;
    const char *cave; // its id
} gr_plot_name;

typedef struct gr_seeds {
    const gr_seed *first, *end;
} gr_seeds;

// False if it lacks the plot. The seeds last until the next is kept.
bool gr_find_sown_plot(const gr_plot_cache *cache, gr_plot_name name, gr_seeds *found);
void gr_keep_sown_plot(gr_plot_cache *cache, gr_plot_name name, const gr_plot *plot);
