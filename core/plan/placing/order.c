// The order in which stable placement takes the POIs, and the loops among them.
#include "plan/placing/placer.h"

#include "base/heap.h"
#include "base/sets.h"

// The earliest in the list goes first, so a POI that is added at its end takes no other's place.
uint32_t *gr_order_pois(const gr_placer *place, bool from_placed) {
    gr_arena *scratch = place->job->scratch;
    uint32_t *order = GR_ALLOC(scratch, uint32_t, place->count);
    bool *seen = GR_ZEROED(scratch, bool, place->count);
    gr_heap waiting = {0};
    bool complete = order && seen;
    for (uint32_t poi = 0; complete && from_placed && poi < place->count; poi++) {
        seen[poi] = gr_is_placed(&place->pois[poi]);
        complete = !seen[poi] || gr_heap_push(scratch, &waiting, (double)poi - place->count, poi);
    }
    for (uint32_t done = 0, root = 0; complete && done < place->count; done++) {
        while (!waiting.count && seen[root])
            root++;
        const uint32_t poi = order[done] = waiting.count ? gr_heap_pop(&waiting) : root;
        seen[poi] = true;
        for (uint32_t at = place->link_ends[poi]; complete && at < place->link_ends[poi + 1]; at++) {
            const uint32_t next = gr_far_end(place, poi, at);
            complete = seen[next] || gr_heap_push(scratch, &waiting, next, next);
            seen[next] = true;
        }
    }
    return complete ? order : NULL;
}

// Each POI's first link to an earlier one makes a tree. Every other link closes a loop, and the loop's POIs are merged
// up the tree until its two sides meet.
uint32_t *gr_find_rings(const gr_placer *place, const uint32_t *order) {
    gr_arena *scratch = place->job->scratch;
    uint32_t *rings = gr_sets_create(scratch, place->count), *ranks = GR_ALLOC(scratch, uint32_t, place->count),
             *parents = gr_sets_create(scratch, place->count);
    if (!rings || !ranks || !parents)
        return NULL;
    for (uint32_t rank = 0; rank < place->count; rank++)
        ranks[order[rank]] = rank;
    for (uint32_t rank = 0; rank < place->count; rank++) {
        const uint32_t poi = order[rank];
        for (uint32_t at = place->link_ends[poi]; at < place->link_ends[poi + 1]; at++) {
            const uint32_t other = gr_far_end(place, poi, at);
            if (ranks[other] > rank)
                continue;
            if (parents[poi] == poi) {
                parents[poi] = other;
                continue;
            }
            for (uint32_t a = gr_set_of(rings, poi), b = gr_set_of(rings, other); a != b;) {
                uint32_t *later = ranks[a] > ranks[b] ? &a : &b;
                rings[*later] = parents[*later];
                *later = gr_set_of(rings, *later);
            }
        }
    }
    for (uint32_t poi = 0; poi < place->count; poi++)
        rings[poi] = gr_set_of(rings, poi);
    return rings;
}
