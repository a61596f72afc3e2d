// Finds the pits by flooding outwards from home, as Priority-Flood (Barnes, Lehman and Mulla 2014) finds the hollows of
// a terrain. A span's spill level is the least height that the agent must be lifted to, to get home from it.
#include "base/error.h"
#include "base/heap.h"
#include "base/sets.h"
#include "field/floors/straits.h"
#include "field/ways/repair.h"

// At a scale of 1. A pit gets a way if it is this wide and this deep, or very wide; any other is silted up.
static const double wide_area = 45, very_wide_area = 250, deep = 1.5;
static const double plug_cover = 1; // metres round a plug's middle within which it fills the spans
// The share of its lift that the body is sure to have. So a groove drains only if it falls faster than its walls vary.
static const float sure_lift = 0.7F;

typedef struct flood {
    gr_repair *repair;
    float *spill;
    bool *settled; // whether a span's spill level is final: it is in a pit, or was found with less doubt than now
    float kerb;    // the most that the agent is trusted to climb off walkable ground
    gr_heap heap;
    gr_ids dry; // spans that need no lift but a kerb's, or are settled. Their order does not matter, so they bypass the
                // heap
} flood;

// The lowest that the body may come to rest on a span.
static float lowest_rest(const gr_floor_span *span) {
    return span->floor + sure_lift * span->lift;
}

static bool lower(flood *run, uint32_t span, float spill) {
    if (spill >= run->spill[span])
        return true;
    run->spill[span] = spill;
    gr_arena *scratch = run->repair->job->scratch;
    return spill - run->repair->floors.spans.items[span].floor <= run->kerb
               ? GR_PUSH(scratch, &run->dry, span)
               : gr_heap_push(scratch, &run->heap, spill, span);
}

// The spill level of a span whose way home is through its neighbour `exit`.
static float spill_through(const flood *run, uint32_t exit, uint32_t span) {
    const gr_floors *floors = &run->repair->floors;
    const gr_floor_span *own = &floors->spans.items[span], *next = &floors->spans.items[exit];
    const float sill = fmaxf(run->spill[exit], next->floor + next->lift);
    const bool walks_home = sill - next->floor <= run->kerb && gr_span_climbs(floors, own, next);
    return lowest_rest(own) > sill || walks_home ? own->floor : sill;
}

static bool is_under(const flood *run, uint32_t span, float spill) {
    const gr_floor_span *own = &run->repair->floors.spans.items[span];
    return !run->settled[span] && run->spill[span] - own->floor > run->kerb && lowest_rest(own) <= spill;
}

// Settles the whole of a pit before the flood climbs its shores. Those lead home only once the pit is repaired, so a
// ramp up to one is no way out of it. The list of dry spans must be empty.
static bool drown(flood *run, uint32_t first, gr_fit worst) {
    const gr_floors *floors = &run->repair->floors;
    gr_arena *scratch = run->repair->job->scratch;
    const float spill = run->spill[first];
    if (!is_under(run, first, spill))
        return true;
    run->settled[first] = true;
    bool complete = GR_PUSH(scratch, &run->dry, first);
    for (uint32_t at = 0; complete && at < run->dry.count; at++) {
        const gr_floor_span *own = &floors->spans.items[run->dry.items[at]];
        if (own->floor + own->lift > spill)
            continue;
        GR_FOR_SPANS_MET(other, floors, own) {
            if (is_under(run, other, spill) && gr_spans_meet_with(floors, own, &floors->spans.items[other], worst)) {
                run->spill[other] = spill;
                run->settled[other] = true;
                complete = complete && GR_PUSH(scratch, &run->dry, other);
            }
        }
    }
    return complete;
}

// Floods on from the spans that are queued.
static bool spread(flood *run, gr_fit worst) {
    const gr_floors *floors = &run->repair->floors;
    const gr_floor_span *spans = floors->spans.items;
    bool complete = true;
    while (complete && run->dry.count + run->heap.count) {
        if (!run->dry.count) {
            complete = drown(run, gr_heap_pop(&run->heap), worst);
            continue;
        }
        const uint32_t at = run->dry.items[--run->dry.count];
        const gr_floor_span *own = &spans[at];
        GR_FOR_SPANS_MET(other, floors, own) {
            if (run->spill[other] > spans[other].floor && !run->settled[other] &&
                gr_spans_meet_with(floors, own, &spans[other], worst))
                complete = complete && lower(run, other, spill_through(run, at, other));
        }
    }
    return complete;
}

// Floods the spans that have not been reached, from those that have.
static bool spread_further(flood *run, gr_fit worst) {
    const gr_floors *floors = &run->repair->floors;
    const gr_floor_span *spans = floors->spans.items;
    bool complete = true;
    for (uint32_t at = 0; at < floors->spans.count; at++)
        run->settled[at] = !isinf(run->spill[at]);
    for (uint32_t at = 0; complete && at < floors->spans.count; at++) {
        if (run->settled[at] || spans[at].fit > worst)
            continue;
        GR_FOR_SPANS_MET(other, floors, &spans[at]) {
            if (run->settled[other] && gr_spans_meet_with(floors, &spans[at], &spans[other], worst))
                complete = complete && lower(run, at, spill_through(run, other, at));
        }
    }
    return complete && spread(run, worst);
}

static bool make_home(flood *run, uint32_t span) {
    return span == GR_NO_SPAN || lower(run, span, run->repair->floors.spans.items[span].floor);
}

// Home is the rim, and the areas that have a corridor. A search that only silts has no areas, and starts from the
// corridors' anchors: the beds of streams and pools are marked as corridors are, but must show that they lead home.
static bool start_from_home(flood *run) {
    const gr_repair *repair = run->repair;
    bool complete = true;
    for (uint32_t at = 0; at < repair->floors.spans.count; at++) {
        const uint32_t area = repair->areas ? gr_set_of(repair->areas, at) : GR_NO_SPAN;
        run->spill[at] = INFINITY;
        if ((repair->areas && (repair->roles[area] == GR_AREA_HOME || repair->planned[area])) ||
            gr_is_on_rim(repair, at))
            complete = complete && make_home(run, at);
    }
    for (uint32_t at = 0; !repair->areas && at < repair->anchors.count; at++)
        complete = complete && make_home(run, gr_anchor_span(repair, at));
    return complete;
}

// A way home counts on a squeeze only where there is no roomier way in, so that the agent can leave as it came.
static bool find_spill_levels(flood *run) {
    bool complete = start_from_home(run) && spread(run, GR_ROOMY);
    for (int worst = GR_SNUG; worst <= GR_TIGHT; worst++)
        complete = complete && spread_further(run, (gr_fit)worst);
    return complete;
}

// Lists the spans that are under the same spill level as the first, and joined to it there. It marks them as seen.
static bool list_pit(flood *run, uint32_t first, gr_ids *pit) {
    const gr_floors *floors = &run->repair->floors;
    gr_arena *scratch = run->repair->job->scratch;
    const float spill = run->spill[first];
    run->spill[first] = INFINITY;
    pit->count = 0;
    bool complete = GR_PUSH(scratch, pit, first);
    for (uint32_t at = 0; complete && at < pit->count; at++) {
        const gr_floor_span *own = &floors->spans.items[pit->items[at]];
        GR_FOR_SPANS_MET(other, floors, own) {
            if (run->spill[other] == spill && floors->spans.items[other].floor < spill - run->kerb / 2) {
                run->spill[other] = INFINITY;
                complete = complete && GR_PUSH(scratch, pit, other);
            }
        }
    }
    return complete;
}

// Facets draw a floor towards the middle of its cell. This is the height for silt whose floor is then at `spill`, or
// else as little above it as can be.
static double silt_level(const gr_floors *floors, float spill) {
    const double smoothness = floors->smoothness, cells = spill / floors->pitch, cell = floor(cells);
    const double off_middle = cells - cell - 0.5;
    if (smoothness == 1)
        return spill;
    if (off_middle > smoothness / 2 + 0.05)
        return (cell + 1.02) * floors->pitch;
    return (cell + 0.5 + gr_clamp(off_middle / gr_max(smoothness, 0.01), -0.48, 0.48)) * floors->pitch;
}

// Covers the pit with plugs, from its deepest span up.
static bool silt_up(gr_repair *repair, const gr_ids *pit, double top) {
    const gr_floors *floors = &repair->floors;
    // A plug's rim may jut out past the pit's, so a small pit gets a small one.
    const double cover =
        gr_min(gr_max(plug_cover * repair->clearances->scale, floors->pitch), (sqrt(pit->count) - 0.9) * floors->pitch);
    const double radius = cover + repair->def->setting->spec->agent.radius + floors->pitch;
    const uint32_t first = repair->plugs.count;
    gr_heap by_depth = {0};
    for (uint32_t at = 0; at < pit->count; at++)
        if (!gr_heap_push(repair->job->scratch, &by_depth, floors->spans.items[pit->items[at]].floor, pit->items[at]))
            return false;
    while (by_depth.count) {
        const gr_vec3 point = gr_span_point(floors, gr_heap_pop(&by_depth));
        uint32_t near = first;
        while (near < repair->plugs.count && gr_flat_distance(repair->plugs.items[near].top, point) > cover)
            near++;
        if (near < repair->plugs.count)
            continue;
        const gr_plug plug = {{point.x, top, point.z}, radius, top - point.y + radius};
        if (!GR_PUSH(repair->working, &repair->plugs, plug))
            return false;
        gr_sample_grid_invalidate(&repair->grid, gr_box_grow(gr_plug_box(&plug), repair->grid.level->band));
    }
    return true;
}

// Whether the agent might be caught in a pit of a chamber or a walked passage. It cannot be in one that is no deeper
// than a hop, and one that a climb or a drop goes through is meant.
static grotto_status is_a_trap(gr_repair *repair, const gr_ids *pit, double depth, bool *trap) {
    const gr_floors *floors = &repair->floors;
    uint32_t reached = 0, fitting = 0;
    for (uint32_t at = 0; at < pit->count; at++) {
        reached += floors->spans.items[pit->items[at]].reached;
        fitting += floors->spans.items[pit->items[at]].fit != GR_TIGHT;
    }
    *trap = depth > floors->hop && reached > 0 && (fitting > 0 || pit->count > 1);
    gr_ids found = {0};
    for (uint32_t at = 0; *trap && at < pit->count; at++) {
        if (!gr_index_find(&repair->keep_out, gr_box_around(gr_span_point(floors, pit->items[at]), 0.1),
                           repair->job->scratch, &found))
            return gr_no_memory(repair->job->error);
        *trap = found.count == 0;
    }
    return GROTTO_OK;
}

static bool is_in_pit(const void *context, uint32_t span) {
    const gr_ids *pit = context;
    uint32_t at = 0;
    while (at < pit->count && pit->items[at] != span)
        at++;
    return at < pit->count;
}

static grotto_status repair_pit(gr_repair *repair, const gr_ids *pit, float spill, bool may_dig) {
    const gr_floor_span *spans = repair->floors.spans.items;
    uint32_t bottom = pit->items[0];
    float deepest = INFINITY;
    bool holds_a_way = false; // which silt would not fill, or a surveyed passage, which it should not
    for (uint32_t at = 0; at < pit->count; at++) {
        bottom = spans[pit->items[at]].floor < spans[bottom].floor ? pit->items[at] : bottom;
        deepest = fminf(deepest, lowest_rest(&spans[pit->items[at]]));
        const float line = repair->def->only_silts ? 0 : repair->survey_heights[pit->items[at]];
        holds_a_way |= spans[pit->items[at]].promised || (line > 0 && line < spill + repair->floors.pitch);
    }
    // The next box has another grid, but the same samples, so the two agree on the bottom.
    if (!gr_repair_owns(repair, gr_span_point(&repair->floors, bottom)))
        return GROTTO_OK;
    const double scale = repair->clearances->scale, side = repair->floors.pitch / scale;
    const double area = pit->count * side * side, depth = spill - deepest;
    bool trap = true;
    if (repair->def->only_silts)
        GR_TRY(is_a_trap(repair, pit, depth, &trap));
    if (!trap)
        return GROTTO_OK;
    repair->changed |= pit->count > 2;
    bool made = false;
    if (may_dig && (area >= very_wide_area || (area >= wide_area && depth >= deep * scale) || holds_a_way))
        GR_TRY(gr_lead_home(repair, pit, bottom, &made));
    if (holds_a_way && !made)
        gr_abandon_ways(repair, is_in_pit, pit);
    return made || silt_up(repair, pit, repair->grid.origin.y + silt_level(&repair->floors, spill))
               ? GROTTO_OK
               : gr_no_memory(repair->job->error);
}

grotto_status gr_repair_pits(gr_repair *repair, bool may_dig) {
    gr_floors *floors = &repair->floors;
    gr_measure_straits(floors);
    flood run = {repair, GR_ALLOC(repair->job->scratch, float, floors->spans.count),
                 GR_ZEROED(repair->job->scratch, bool, floors->spans.count),
                 .kerb = fminf((float)(0.5 * repair->def->setting->spec->agent.step), floors->hop)};
    if (!run.spill || !run.settled || !find_spill_levels(&run))
        return gr_no_memory(repair->job->error);
    gr_ids pit = {0};
    for (uint32_t at = 0; at < floors->spans.count; at++) {
        const float spill = run.spill[at];
        if (isinf(spill) || spill - lowest_rest(&floors->spans.items[at]) <= run.kerb)
            continue;
        if (!list_pit(&run, at, &pit))
            return gr_no_memory(repair->job->error);
        GR_TRY(repair_pit(repair, &pit, spill, may_dig));
    }
    return GROTTO_OK;
}
