// The pairs of nodes that automatic links may join.
#pragma once

#include "plan/layout/layout.h"

typedef struct gr_edge {
    double cost; // about the length of passage that would join them
    uint32_t from, to;
    bool linked;
} gr_edge;

typedef GR_LIST(gr_edge) gr_edges;

// Each node's nearest few, and the edges of Prim's tree, which join clusters that those would leave apart. They are
// listed once each, cheapest first, in the job's scratch. None is over `longest` metres on the map.
grotto_status gr_list_edges(const gr_network *network, const gr_nodes *nodes, double longest, gr_edges *edges);
