// The edges at each vertex of a graph.
#pragma once

#include "base/arena.h"

#include <stdbool.h>
#include <stdint.h>

// A half-edge: an edge as seen from one of its vertices.
typedef struct gr_spoke {
    uint32_t edge, other; // the vertex at its far end
} gr_spoke;

// Vertex n has spokes[starts[n]] up to spokes[starts[n + 1]], in the order of their edges.
typedef struct gr_adjacency {
    uint32_t *starts;
    gr_spoke *spokes;
} gr_adjacency;

// Each edge is a struct of `edge_size` bytes that starts with its two vertices, as uint32_t. False when memory runs
// out.
bool gr_adjacency_build(gr_adjacency *graph, uint32_t vertex_count, const void *edges, uint32_t edge_count,
                        size_t edge_size, gr_arena *arena);

static inline uint32_t gr_degree(const gr_adjacency *graph, uint32_t vertex) {
    return graph->starts[vertex + 1] - graph->starts[vertex];
}

#define GR_EACH_SPOKE(spoke, graph, vertex)                                                                            \
    for (const gr_spoke *(spoke) = &(graph)->spokes[(graph)->starts[vertex]];                                          \
         (spoke) < &(graph)->spokes[(graph)->starts[(vertex) + 1]]; (spoke)++)
