// Steady flow in a graph of fissures. Each sample gets a head: by a priority flood above the water table, and by
// solving Kirchhoff's equations below it. Heads only say which way is down. Water is then passed from the highest
// sample to the lowest, shared in proportion to conductance times fall, so it is conserved even if the solver has not
// converged.
#include "plan/growth/flow.h"

enum {
    SOLVER_STEPS = 24, // of conjugate gradients in each run, which starts from the last one's answer
    WORK_VECTORS = 4,
};

static const uint32_t unranked = UINT32_MAX;
// Above the water table, the head rises across a fissure by `backing` / conductance, and by `most_backing` at most. In
// metres.
static const double backing = 0.03, most_backing = 5;

bool gr_groundwater_create(gr_groundwater *water, const gr_bedrock *rock, gr_arena *arena) {
    const uint32_t count = rock->samples.count;
    *water = (gr_groundwater){
        .rock = rock,
        .samples = GR_ZEROED(arena, gr_groundwater_sample, count),
        .conductances = GR_ZEROED(arena, double, rock->fissures.count),
        .flows = GR_ZEROED(arena, double, rock->fissures.count),
        .order = {GR_ALLOC(arena, uint32_t, count), 0, count},
        .ranks = GR_ALLOC(arena, uint32_t, count),
        .work = GR_ALLOC(arena, double, (size_t)WORK_VECTORS *count),
    };
    return water->samples && water->conductances && water->flows && water->order.items && water->ranks && water->work;
}

static bool take_next(gr_groundwater *water, uint32_t *sample) {
    while (water->open.count) {
        const double head = water->open.items[0].cost;
        *sample = gr_heap_pop(&water->open);
        if (water->ranks[*sample] != unranked)
            continue;
        water->ranks[*sample] = water->order.count;
        water->order.items[water->order.count++] = *sample;
        water->samples[*sample].head = head;
        return true;
    }
    return false;
}

// Orders the flooded samples by a priority flood from the outlets. That raises any local minimum of the head until it
// spills, so that every sample has a way down.
static bool rank_the_flooded(gr_groundwater *water, gr_arena *arena) {
    const gr_bedrock *rock = water->rock;
    bool complete = true;
    water->order.count = 0;
    for (uint32_t at = 0; at < rock->samples.count; at++) {
        water->ranks[at] = water->samples[at].flooded ? unranked : water->ranks[at];
        complete &= !water->samples[at].is_outlet || gr_heap_push(arena, &water->open, 0, at);
    }
    for (uint32_t from; take_next(water, &from);) {
        const double least = water->samples[from].head * (1 + 1e-9) + 1e-30;
        GR_EACH_SPOKE(spoke, &rock->graph, from)
        if (water->samples[spoke->other].flooded && water->ranks[spoke->other] == unranked)
            complete &=
                gr_heap_push(arena, &water->open, gr_max(least, water->samples[spoke->other].head), spoke->other);
    }
    return complete;
}

// The dry rock is ranked once: water there runs along a bed to where it can most easily fall to the next.
bool gr_groundwater_flood(gr_groundwater *water, double table, gr_arena *arena) {
    const gr_bedrock *rock = water->rock;
    for (uint32_t at = 0; at < rock->samples.count; at++) {
        water->samples[at].flooded = water->samples[at].is_outlet || rock->samples.items[at].y <= table;
        water->ranks[at] = unranked;
    }
    bool complete = rank_the_flooded(water, arena);
    water->flooded_count = water->order.count;
    for (uint32_t at = 0; at < rock->samples.count; at++)
        water->samples[at].flooded = water->ranks[at] != unranked;
    for (uint32_t rank = 0, from; rank < water->order.count || take_next(water, &from); rank++) {
        from = water->order.items[rank];
        const double head = water->samples[from].flooded ? rock->samples.items[from].y : water->samples[from].head;
        GR_EACH_SPOKE(spoke, &rock->graph, from) {
            const double spill = gr_max(head, rock->samples.items[spoke->other].y);
            if (water->ranks[spoke->other] == unranked)
                complete &= gr_heap_push(
                    arena, &water->open,
                    spill + gr_clamp(backing / water->conductances[spoke->edge], 1e-3, most_backing), spoke->other);
        }
    }
    return complete;
}

// Conductance times fall along the spoke; 0 if it leads uphill.
static double draw_of(const gr_groundwater *water, uint32_t from, const gr_spoke *spoke) {
    const gr_groundwater_sample *own = &water->samples[from], *other = &water->samples[spoke->other];
    if (water->ranks[spoke->other] > water->ranks[from])
        return 0;
    const double below = other->flooded && !own->flooded ? water->rock->samples.items[spoke->other].y : other->head;
    return water->conductances[spoke->edge] * gr_max(0, own->head - below);
}

// Shares a sample's water among the fissures that lead down from it. Those that would get less than `least_flow` get
// none, unless one is the strongest.
static void pass_water_down(gr_groundwater *water, uint32_t from, double least_flow) {
    gr_groundwater_sample *own = &water->samples[from];
    if (own->is_outlet || own->through == 0)
        return;
    double most = 0, all = 0, total = 0;
    GR_EACH_SPOKE(spoke, &water->rock->graph, from) {
        most = gr_max(most, draw_of(water, from, spoke));
        all += draw_of(water, from, spoke);
    }
    const double least = gr_min(most, all * least_flow / own->through);
    GR_EACH_SPOKE(spoke, &water->rock->graph, from)
    total += draw_of(water, from, spoke) >= least ? draw_of(water, from, spoke) : 0;
    GR_EACH_SPOKE(spoke, &water->rock->graph, from) {
        const double draw = draw_of(water, from, spoke);
        if (draw == 0 || draw < least)
            continue;
        const double flow = own->through * (draw / total);
        water->flows[spoke->edge] = water->rock->fissures.items[spoke->edge].ends[0] == from ? flow : -flow;
        water->samples[spoke->other].through += flow;
    }
}

static void start_again(gr_groundwater *water) {
    memset(water->flows, 0, water->rock->fissures.count * sizeof *water->flows);
    for (uint32_t at = 0; at < water->rock->samples.count; at++)
        water->samples[at].through = water->samples[at].inflow;
}

// The net flow that these pressures drive out of a flooded sample. Also sets the total conductance of its flooded
// fissures.
static double outflow_of(const gr_groundwater *water, uint32_t from, const double *pressures, double *conductance) {
    double outflow = *conductance = 0;
    GR_EACH_SPOKE(spoke, &water->rock->graph, from) {
        const double open = water->samples[spoke->other].flooded ? water->conductances[spoke->edge] : 0;
        outflow += open * (pressures[from] - pressures[spoke->other]);
        *conductance += open;
    }
    return outflow;
}

// Kirchhoff's law in the flooded rock, by conjugate gradients with Jacobi's preconditioner. Outlets stay at 0.
static void solve_pressure(gr_groundwater *water) {
    const size_t count = water->rock->samples.count;
    double *residual = water->work, *way = residual + count, *response = way + count, *diagonal = response + count;
    const uint32_t *first = water->order.items, *end = first + water->flooded_count;
    while (first < end && water->samples[*first].is_outlet)
        first++;
    for (size_t at = 0; at < count; at++)
        way[at] = water->samples[at].head;
    for (const uint32_t *at = first; at < end; at++)
        residual[*at] = water->samples[*at].through - outflow_of(water, *at, way, &diagonal[*at]);
    memset(way, 0, count * sizeof *way);
    double last_error = INFINITY;
    for (int step = 0; step < SOLVER_STEPS; step++) {
        double error = 0, curvature = 0;
        for (const uint32_t *at = first; at < end; at++)
            error += residual[*at] * residual[*at] / diagonal[*at];
        for (const uint32_t *at = first; at < end; at++)
            way[*at] = residual[*at] / diagonal[*at] + error / last_error * way[*at];
        for (const uint32_t *at = first; at < end; at++) {
            response[*at] = outflow_of(water, *at, way, &diagonal[*at]);
            curvature += way[*at] * response[*at];
        }
        if (!(error > 1e-60 && curvature > 1e-60))
            return;
        for (const uint32_t *at = first; at < end; at++) {
            water->samples[*at].head += error / curvature * way[*at];
            residual[*at] -= error / curvature * response[*at];
        }
        last_error = error;
    }
}

bool gr_groundwater_run(gr_groundwater *water, gr_arena *arena) {
    const uint32_t count = water->order.count;
    start_again(water);
    for (uint32_t rank = count; rank > water->flooded_count; rank--)
        pass_water_down(water, water->order.items[rank - 1], 0);
    solve_pressure(water);
    if (!rank_the_flooded(water, arena))
        return false;
    water->order.count = count;
    for (uint32_t rank = water->flooded_count; rank > 0; rank--)
        pass_water_down(water, water->order.items[rank - 1], 0);
    return true;
}

void gr_groundwater_confine(gr_groundwater *water, double least_flow) {
    start_again(water);
    for (uint32_t rank = water->order.count; rank > 0; rank--)
        pass_water_down(water, water->order.items[rank - 1], least_flow);
}
