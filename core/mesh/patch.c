#include "mesh/patch.h"

#include "mesh/crossing.h"

static float interpolate(const float values[GR_CORNERS], const int16_t point[3]) {
    const float x = (float)point[0] / GR_SUBCELLS, y = (float)point[1] / GR_SUBCELLS, z = (float)point[2] / GR_SUBCELLS;
    float rows[4];
    for (size_t row = 0; row < 4; row++)
        rows[row] = values[2 * row] + (values[2 * row + 1] - values[2 * row]) * x;
    const float near = rows[0] + (rows[1] - rows[0]) * y, far = rows[2] + (rows[3] - rows[2]) * y;
    return near + (far - near) * z;
}

// A chord joins the crossings on two edges. Its cost is the field's size at its middle, which measures how far it
// strays from the wall. One that lies in a face is ruled out: the neighbour could make it too.
static float chord_cost(const float values[GR_CORNERS], const gr_patch *patch, int from, int to) {
    if (gr_edge_faces(from) & gr_edge_faces(to))
        return INFINITY;
    int16_t middle[3];
    for (int axis = 0; axis < 3; axis++)
        middle[axis] = (int16_t)((patch->points[from][axis] + patch->points[to][axis]) / 2);
    return fabsf(interpolate(values, middle));
}

// at[from][to] is the third corner of the triangle on the chord between those places in a loop.
typedef struct apex_table {
    uint8_t at[GR_EDGES][GR_EDGES];
} apex_table;

// The cheapest triangulation, by dynamic programming over ever longer parts of the loop. False if there is none.
static bool choose_chords(const float values[GR_CORNERS], const gr_loop *loop, const gr_patch *patch,
                          apex_table *apexes) {
    float costs[GR_EDGES][GR_EDGES], best = INFINITY;
    for (int from = 0; from + 1 < loop->length; from++)
        costs[from][from + 1] = 0;
    for (int span = 2; span < loop->length; span++) {
        for (int from = 0, to = span; to < loop->length; from++, to++) {
            best = INFINITY;
            for (int apex = from + 1; apex < to; apex++) {
                const float cost = costs[from][apex] + costs[apex][to];
                apexes->at[from][to] = cost < best ? (uint8_t)apex : apexes->at[from][to];
                best = cost < best ? cost : best;
            }
            if (span + 1 < loop->length)
                costs[from][to] = best + chord_cost(values, patch, loop->edges[from], loop->edges[to]);
        }
    }
    return best < INFINITY;
}

static void add_span(const gr_loop *loop, const apex_table *apexes, int from, int to, gr_patch *patch) {
    if (to - from < 2)
        return;
    const int apex = apexes->at[from][to];
    gr_patch_add(patch, loop->edges[from], loop->edges[apex], loop->edges[to]);
    add_span(loop, apexes, from, apex, patch);
    add_span(loop, apexes, apex, to, patch);
}

static void add_fan(const gr_loop *loop, gr_patch *patch) {
    const int centre = GR_EDGES; // only a loop of eight or more edges needs a fan, so a cell has at most one
    for (int axis = 0; axis < 3; axis++) {
        int sum = 0;
        for (int i = 0; i < loop->length; i++)
            sum += patch->points[loop->edges[i]][axis];
        patch->points[centre][axis] = (int16_t)gr_snap((float)sum / (float)(loop->length * GR_SUBCELLS));
    }
    for (int i = 0; i < loop->length; i++)
        gr_patch_add(patch, loop->edges[i], gr_edge_after(loop, i), centre);
}

static void add_disc(const float values[GR_CORNERS], const gr_loop *loop, gr_patch *patch) {
    apex_table apexes = {0};
    if (choose_chords(values, loop, patch, &apexes))
        add_span(loop, &apexes, 0, loop->length - 1, patch);
    else
        add_fan(loop, patch);
}

void gr_make_patch(const float values[GR_CORNERS], const int steps[GR_EDGES], gr_patch *patch) {
    patch->triangle_count = 0;
#pragma GCC unroll 12
    for (int edge = 0; edge < GR_EDGES; edge++)
        for (int axis = 0; axis < 3; axis++)
            patch->points[edge][axis] =
                (int16_t)(axis == edge >> 2 ? steps[edge] : (gr_edge_end(edge, 0) >> axis & 1) * GR_SUBCELLS);

    gr_cell_loops traced;
    gr_trace_loops(values, &traced);
    const unsigned tunnelled = traced.count > 1 ? gr_add_tunnel(values, &traced, patch) : 0;
    for (int sheet = 0; sheet < traced.count; sheet++)
        if (!(tunnelled >> sheet & 1))
            add_disc(values, &traced.loops[sheet], patch);
}
