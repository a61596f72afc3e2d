// Draws a graph with loops so that its links are short and seldom cross: stress majorization, after Gansner, Koren and
// North (2004), "Graph Drawing by Stress Majorization", moving one point at a time.
#include "plan/placing/placer.h"

enum {
    SWEEPS = 48
};

// The shortest ways along the links between all pairs, by Floyd and Warshall's method: `count` rows of `count`.
static double *measure_ways(const gr_placer *place, const gr_ids *members) {
    const size_t count = members->count;
    double *ways = GR_ALLOC(place->job->scratch, double, count *count);
    if (!ways)
        return NULL;
    for (size_t a = 0; a < count; a++) {
        const uint32_t poi = members->items[a];
        for (size_t b = 0; b < count; b++)
            ways[a * count + b] = a == b ? 0 : INFINITY;
        for (uint32_t at = place->link_ends[poi]; at < place->link_ends[poi + 1]; at++) {
            const uint32_t other = gr_far_end(place, poi, at);
            const double usual =
                place->pois[poi].radius + place->pois[other].radius + 1.8 * GR_WANTED_GAP * place->unit;
            for (size_t b = 0; b < count; b++)
                if (members->items[b] == other)
                    ways[a * count + b] = gr_given_or(place->spec->links[place->links_of[at]].length, usual);
        }
    }
    for (size_t by = 0; by < count; by++)
        for (size_t a = 0; a < count; a++)
            for (size_t b = 0; b < count; b++)
                ways[a * count + b] = gr_min(ways[a * count + b], ways[a * count + by] + ways[by * count + b]);
    return ways;
}

// The row whose nearest among `pivots` is farthest.
static const double *farthest_from(const double *ways, size_t count, const double *const *pivots, int pivot_count) {
    size_t best = 0;
    double most = -1;
    for (size_t at = 0; at < count; at++) {
        double nearest = INFINITY;
        for (int pivot = 0; pivot < pivot_count; pivot++)
            nearest = gr_min(nearest, pivots[pivot][at]);
        best = nearest > most ? at : best;
        most = gr_max(most, nearest);
    }
    return &ways[best * count];
}

// A start that is already unfolded: each axis runs between two members that are far apart.
static void unfold(const gr_placer *place, const gr_ids *members, const double *ways, gr_vec3 *points) {
    const double *pivots[4] = {ways};
    pivots[0] = farthest_from(ways, members->count, pivots, 1);
    for (int pivot = 1; pivot < 3; pivot++)
        pivots[pivot] = farthest_from(ways, members->count, pivots, pivot);
    pivots[3] = farthest_from(ways, members->count, &pivots[2], 1);
    for (uint32_t at = 0; at < members->count; at++) {
        // The jitter parts members that have the same links.
        const uint64_t key = gr_hash(gr_node_key(place->spec, place->pois[members->items[at]].name), 7);
        const gr_vec3 jitter = {gr_random(key, 0), 0, gr_random(key, 1)};
        const gr_vec3 along = {pivots[0][at] - pivots[1][at], 0, pivots[2][at] - pivots[3][at]};
        points[at] = gr_add(gr_scale(along, 0.5), gr_scale(jitter, GR_WANTED_GAP * place->unit));
    }
}

gr_vec3 *gr_draw_ring(const gr_placer *place, const gr_ids *members) {
    const size_t count = members->count;
    const double *ways = measure_ways(place, members);
    gr_vec3 *points = GR_ALLOC(place->job->scratch, gr_vec3, count);
    if (!ways || !points)
        return NULL;
    unfold(place, members, ways, points);
    for (int sweep = 0; sweep < SWEEPS; sweep++) {
        for (size_t a = 0; a < count; a++) {
            gr_vec3 sum = {0};
            double total = 0;
            for (size_t b = 0; b < count; b++) {
                if (b == a)
                    continue;
                const double way = ways[a * count + b], weight = 1 / (way * way);
                const gr_vec3 ideal = gr_add(points[b], gr_scale(gr_normalize(gr_sub(points[a], points[b])), way));
                sum = gr_add(sum, gr_scale(ideal, weight));
                total += weight;
            }
            points[a] = gr_scale(sum, 1 / total);
        }
    }
    return points;
}
