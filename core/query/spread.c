// Dart throwing: random points of the triangles are taken in turn, each unless it is too near one already taken. That
// leaves gaps, so if it falls short the same points are taken again in sweeps across the room, which pack half as many
// again. Either way it stops short only when every point that it has left out is too near a spot.
#include "query/spread.h"

#include "base/error.h"
#include "base/hash.h"
#include "base/heap.h"
#include "base/trig.h"

enum {
    LEAST_DARTS = 16384,
    DARTS_A_SPOT = 24,
    SWEEPS = 6,
    GRID_SIDE = 64,
};

static const double rounding = 2e-4; // metres by which printing two spots may bring them nearer

typedef enum dart_state {
    UNSETTLED,
    ACCEPTED,
    REFUSED,
} dart_state;

typedef struct dart {
    grotto_spot spot;
    dart_state state;
} dart;

// The spots taken so far, chained by the square of a grid that each is in. A link is one more than an index.
typedef struct packing {
    const gr_spread_def *def;
    double square; // its side, which is at least the spacing
    uint32_t first[GRID_SIDE + 2][GRID_SIDE + 2], *next;
    grotto_spot *spots;
    size_t count;
} packing;

static gr_vec3 area_of(const gr_vec3 corners[3]) {
    return gr_scale(gr_cross(gr_sub(corners[1], corners[0]), gr_sub(corners[2], corners[0])), 0.5);
}

bool gr_add_facet(gr_arena *arena, gr_facets *facets, const gr_vec3 corners[3]) {
    const double before = facets->count ? facets->items[facets->count - 1].area_so_far : 0;
    return GR_PUSH(arena, facets,
                   (gr_facet){{corners[0], corners[1], corners[2]}, before + gr_length(area_of(corners))});
}

static dart throw_dart(const gr_facets *facets, uint64_t key) {
    const double area = gr_random(key, 0) * facets->items[facets->count - 1].area_so_far;
    uint32_t low = 0;
    for (uint32_t high = facets->count - 1; low < high;) {
        const uint32_t middle = (low + high) / 2;
        if (facets->items[middle].area_so_far > area)
            high = middle;
        else
            low = middle + 1;
    }
    const gr_vec3 *corners = facets->items[low].corners, area_vector = area_of(corners);
    const gr_vec3 at = gr_mix(corners[0], gr_mix(corners[1], corners[2], gr_random(key, 1)), sqrt(gr_random(key, 2)));
    const gr_vec3 normal = gr_normalize(area_vector);
    return (dart){{{at.x, at.y, at.z}, {normal.x, normal.y, normal.z}}, UNSETTLED};
}

// From 1 to GRID_SIDE.
static int square_of(const packing *taken, const grotto_spot *spot, int axis) {
    const double squares = (spot->position[axis] - gr_axis(taken->def->box.min, axis)) / taken->square;
    return 1 + (int)gr_clamp(squares, 0, GRID_SIDE - 1);
}

static bool is_clear(const packing *taken, const grotto_spot *spot) {
    const int x = square_of(taken, spot, 0), z = square_of(taken, spot, 2);
    for (int near = 0; near < 9; near++)
        for (uint32_t link = taken->first[z + near / 3 - 1][x + near % 3 - 1]; link; link = taken->next[link - 1])
            if (gr_distance(gr_vec3_of(taken->spots[link - 1].position), gr_vec3_of(spot->position)) <
                taken->def->spacing + rounding)
                return false;
    return true;
}

static grotto_status try_dart(packing *taken, dart *thrown) {
    if (thrown->state == UNSETTLED) {
        bool accepted = false;
        GR_TRY(taken->def->settle(taken->def->context, &thrown->spot, &accepted));
        thrown->state = accepted ? ACCEPTED : REFUSED;
    }
    if (thrown->state == REFUSED || !is_clear(taken, &thrown->spot))
        return GROTTO_OK;
    uint32_t *first = &taken->first[square_of(taken, &thrown->spot, 2)][square_of(taken, &thrown->spot, 0)];
    taken->next[taken->count] = *first;
    taken->spots[taken->count++] = thrown->spot;
    *first = (uint32_t)taken->count;
    return GROTTO_OK;
}

static grotto_status sweep(packing *taken, dart *darts, uint32_t count, double bearing, const gr_job *job) {
    const gr_vec3 direction = {gr_cos(bearing), 0, gr_sin(bearing)};
    const gr_arena_mark mark = gr_arena_save(job->scratch);
    gr_heap order = {0};
    GR_TRY(gr_check_cancel(job->cancel, job->error));
    for (uint32_t at = 0; at < count; at++)
        if (darts[at].state == ACCEPTED &&
            !gr_heap_push(job->scratch, &order, gr_dot(gr_vec3_of(darts[at].spot.position), direction), at))
            return gr_no_memory(job->error);
    memset(taken->first, 0, sizeof taken->first);
    for (taken->count = 0; order.count && taken->count < taken->def->count;)
        GR_TRY(try_dart(taken, &darts[gr_heap_pop(&order)]));
    gr_arena_rewind(job->scratch, mark);
    return GROTTO_OK;
}

grotto_status gr_spread_spots(const gr_spread_def *def, const gr_job *job, grotto_spot *spots, size_t *found) {
    *found = 0;
    if (!def->facets.count)
        return GROTTO_OK;
    const uint32_t count = LEAST_DARTS + DARTS_A_SPOT * (uint32_t)def->count;
    const gr_vec3 size = gr_sub(def->box.max, def->box.min);
    dart *darts = GR_ALLOC(job->scratch, dart, count);
    packing taken = {def, gr_max(def->spacing + rounding, gr_max(size.x, size.z) / GRID_SIDE),
                     .next = GR_ALLOC(job->scratch, uint32_t, def->count),
                     .spots = GR_ALLOC(job->scratch, grotto_spot, def->count)};
    if (!darts || !taken.next || !taken.spots)
        return gr_no_memory(job->error);
    for (uint32_t at = 0; at < count && taken.count < def->count; at++) {
        darts[at] = throw_dart(&def->facets, gr_hash(def->key, at));
        GR_TRY(try_dart(&taken, &darts[at]));
    }
    for (int swept = 0;; swept++) {
        if (taken.count > *found)
            memcpy(spots, taken.spots, (*found = taken.count) * sizeof *spots);
        if (*found == def->count || swept == SWEEPS)
            return GROTTO_OK;
        GR_TRY(sweep(&taken, darts, count, (swept + gr_random(def->key, count)) * 360 / SWEEPS, job));
    }
}
