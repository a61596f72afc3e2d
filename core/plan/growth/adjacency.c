// Builds adjacency lists in compressed sparse row form, by a counting sort.
#include "plan/growth/adjacency.h"

static const uint32_t *ends_of(const void *edges, size_t edge_size, uint32_t edge) {
    return (const uint32_t *)((const char *)edges + edge * edge_size);
}

bool gr_adjacency_build(gr_adjacency *graph, uint32_t vertex_count, const void *edges, uint32_t edge_count,
                        size_t edge_size, gr_arena *arena) {
    graph->starts = GR_ZEROED(arena, uint32_t, (size_t)vertex_count + 1);
    graph->spokes = GR_ALLOC(arena, gr_spoke, (size_t)2 * edge_count);
    if (!graph->starts || !graph->spokes)
        return false;
    for (uint32_t edge = 0; edge < edge_count; edge++)
        for (int end = 0; end < 2; end++)
            graph->starts[ends_of(edges, edge_size, edge)[end]]++;
    for (uint32_t vertex = 0; vertex < vertex_count; vertex++)
        graph->starts[vertex + 1] += graph->starts[vertex];
    for (uint32_t edge = edge_count; edge-- > 0;) {
        const uint32_t *ends = ends_of(edges, edge_size, edge);
        for (int end = 0; end < 2; end++)
            graph->spokes[--graph->starts[ends[end]]] = (gr_spoke){edge, ends[1 - end]};
    }
    return true;
}
