#include "field/floors/straits.h"

#include "base/wide.h"

static const float facet_doubt = 0.25F; // as GR_EXTRACTOR_DOUBT, for facets
static const float rung = 0.25F;        // cells between the heights at which the body is tried

enum {
    WAYS = 4,       // along X, Z and the two diagonals, each a lane of a vector
    MOST_SIGHT = 8, // columns; a wall that is farther is left to erosion
    KEPT_LAYERS = 16,
};
_Static_assert(GR_LANES == WAYS, "This is no kernel, so it has the baseline's vectors.");

// The field round a column at the foot and the head of one layer of cells, as facets leave it.
typedef struct layer {
    int32_t y; // of its head; 0 if it is yet to be read
    float middle[2];
    gr_wf round[2][MOST_SIGHT][2]; // forwards and backwards, by distance
} layer;

// What is round one column. Many bodies are tried there, so each layer is read once.
typedef struct view {
    const int8_t *column;
    ptrdiff_t strides[WAYS];
    int32_t sight;         // columns to each side that are known to have been sampled
    float faceted[2][256]; // gr_faceted of each sample: with the cave's smoothness, and on a corridor's floor
    layer layers[KEPT_LAYERS];
} view;

// In cells.
typedef struct body {
    view *view;
    float radius, height;
} body;

static inline float value_of(const view *seen, const int8_t *below, int end) {
    return seen->faceted[below[0] & below[1] & 1][(uint8_t)below[end]];
}

static const layer *layer_at(view *seen, int32_t y) {
    layer *own = &seen->layers[(uint32_t)y % KEPT_LAYERS];
    if (own->y == y + 1)
        return own;
    own->y = y + 1;
    const int8_t *below = seen->column + y;
    const ptrdiff_t *strides = seen->strides;
    for (int end = 0; end < 2; end++)
        own->middle[end] = value_of(seen, below, end);
    for (int back = 0; back < 2; back++) {
        for (int32_t out = 0; out < seen->sight; out++) {
            const ptrdiff_t far = back ? -1 - out : 1 + out;
            for (int end = 0; end < 2; end++)
                own->round[back][out][end] = (gr_wf){
                    value_of(seen, below + far * strides[0], end), value_of(seen, below + far * strides[1], end),
                    value_of(seen, below + far * strides[2], end), value_of(seen, below + far * strides[3], end)};
        }
    }
    return own;
}

// Columns from one that is air, whose value is `middle`, to the wall; INFINITY if that is out of sight.
static inline gr_wf walls_along(const gr_wf (*round)[2], int32_t sight, float share, float middle) {
    gr_wf last = gr_wf_all(middle), walls = gr_wf_all(INFINITY);
    for (int32_t out = 0; out < sight; out++) {
        const gr_wf next = round[out][0] * (1 - share) + round[out][1] * share;
        walls = gr_select((next <= 0) & (walls == INFINITY), (float)out + last / (last - next), walls);
        last = next;
    }
    return walls;
}

// How far the body's axis may be from the column, forwards and backwards along each way.
typedef struct play {
    gr_wf ahead, behind;
} play;

// Narrows the play to what the walls leave a slice of the body at this height. False if that is none.
static inline bool fit_slice(const body *own, float y, float radius, play *left) {
    const layer *near = layer_at(own->view, (int32_t)y);
    const float share = y - (float)(int32_t)y, middle = near->middle[0] * (1 - share) + near->middle[1] * share;
    if (middle <= 0)
        return false;
    const gr_wf columns = radius * (gr_wf){1, 1, (float)M_SQRT1_2, (float)M_SQRT1_2};
    left->ahead = gr_wmin(left->ahead, walls_along(near->round[0], own->view->sight, share, middle) - columns);
    left->behind = gr_wmin(left->behind, walls_along(near->round[1], own->view->sight, share, middle) - columns);
    return !gr_any(left->ahead + left->behind < 0);
}

// At 0.3 of its radius from an end, a capsule has 0.71 of its width.
static bool fits_at(const body *own, float feet, bool only_foot) {
    const float radius = own->radius, cap = radius < own->height / 2 ? radius : own->height / 2,
                head = feet + own->height;
    play left = {gr_wf_all(INFINITY), gr_wf_all(INFINITY)};
    bool fits = fit_slice(own, feet + 0.3F * cap, 0.71F * radius, &left) && fit_slice(own, feet + cap, radius, &left);
    if (only_foot)
        return fits;
    for (int32_t up = 1; fits && (float)up < own->height - 2 * cap; up++)
        fits = fit_slice(own, feet + cap + (float)up, radius, &left);
    return fits && fit_slice(own, head - cap, radius, &left) &&
           fit_slice(own, head - 0.3F * cap, 0.71F * radius, &left);
}

// The least height for the feet in this range at which the body fits; or INFINITY.
static float lowest_fit(const body *own, float lowest, float highest, bool only_foot) {
    for (int32_t up = 0; lowest + (float)up * rung <= highest; up++)
        if (fits_at(own, lowest + (float)up * rung, only_foot))
            return lowest + (float)up * rung;
    return INFINITY;
}

static body grown(body own, float by) {
    own.radius += by;
    own.height += by;
    return own;
}

// A body that is stouter by the doubt, the body itself and a slimmer one are tried in turn. However tight its fit, the
// walls may hold it as high as they would the foot of the stout one.
static void measure(const gr_floors *floors, body own, float doubt, gr_floor_span *span) {
    const float pitch = (float)floors->pitch, floor = span->floor / pitch, top = (float)floors->grid->size[1] - 1;
    const float ceiling = fminf(span->ceiling / pitch, top);
    const body bodies[GR_TIGHT] = {grown(own, doubt), own, grown(own, -fminf(doubt, own.radius / 2))};
    for (; span->fit < GR_TIGHT; span->fit++) {
        const float feet = lowest_fit(&bodies[span->fit], floor, ceiling - bodies[span->fit].height, false);
        if (isinf(feet))
            continue;
        const float held = span->fit == GR_ROOMY
                               ? feet
                               : lowest_fit(bodies, feet, fminf(feet + 3 * doubt, top - bodies->height), true);
        span->lift = ((isinf(held) ? feet : held) - floor) * pitch;
        return;
    }
}

void gr_measure_straits(gr_floors *floors) {
    const gr_sample_grid *grid = floors->grid;
    const ptrdiff_t along_x = grid->size[1], along_z = along_x * grid->size[0];
    const float pitch = (float)floors->pitch, doubt = GR_EXTRACTOR_DOUBT + facet_doubt * (1 - floors->smoothness);
    const int32_t sight = (int32_t)gr_min(gr_columns_round(floors->radius, floors->pitch), MOST_SIGHT);
    view seen = {.strides = {along_x, along_z, along_z + along_x, along_z - along_x}, .sight = sight};
    for (int sample = INT8_MIN; sample <= INT8_MAX; sample++)
        for (int on_floor = 0; on_floor < 2; on_floor++)
            seen.faceted[on_floor][(uint8_t)sample] = gr_faceted((int8_t)sample, on_floor ? 1 : floors->smoothness);
    for (gr_floor_span *span = floors->spans.items; span < floors->spans.items + floors->spans.count; span++) {
        // Walkable ground is a cell or more from the walls.
        const bool is_open = span->walkable && floors->radius / pitch + doubt <= 1.05F &&
                             span->ceiling - span->floor > floors->height + pitch;
        // Silt never comes into a corridor, but it may hang over the bed of a stream.
        const bool is_corridor = span->promised && span->ceiling - span->floor > floors->height + doubt * pitch;
        if (is_open || is_corridor || !span->reached)
            continue;
        const int32_t x = (int32_t)(span->column % (uint32_t)grid->size[0]),
                      z = (int32_t)(span->column / (uint32_t)grid->size[0]);
        if (x < sight || z < sight || x + sight >= grid->size[0] || z + sight >= grid->size[2])
            continue;
        seen.column = gr_grid_column(grid, x, z);
        for (int at = 0; at < KEPT_LAYERS; at++)
            seen.layers[at].y = 0;
        const body own = {&seen, floors->radius / pitch, floors->height / pitch};
        measure(floors, own, doubt, span);
    }
}
