// Finds the pits by flooding outwards from home, as Priority-Flood (Barnes, Lehman and Mulla 2014) finds the hollows of
// a terrain. A span's spill level is the least height that the agent must be lifted to, to get home from it.
#include "base/heap.h"
#include "base/sets.h"
#include "field/floors/straits.h"
#include "field/ways/repair.h"

typedef struct flood {
    gr_repair *repair;
    float *spill;
    bool *settled; // whether a span's spill level is final: it is in a pit, or was found with less doubt than now
    float kerb;
    gr_heap heap;
    gr_ids dry; // spans that need no lift but a kerb's, or are settled. Their order does not matter, so they bypass the
                // heap
} flood;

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
    return gr_lowest_rest(own) > sill || walks_home ? own->floor : sill;
}

static bool is_under(const flood *run, uint32_t span, float spill) {
    const gr_floor_span *own = &run->repair->floors.spans.items[span];
    return !run->settled[span] && run->spill[span] - own->floor > run->kerb && gr_lowest_rest(own) <= spill;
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

static void settle_flooded(flood *run) {
    for (uint32_t at = 0; at < run->repair->floors.spans.count; at++)
        run->settled[at] = !isinf(run->spill[at]);
}

// Sets `sills` to the least height that the agent must come down from to get to each span through a squeeze, starting
// on a settled one. It stops where there is room again, and lists those spans.
static bool follow_squeezes(const flood *run, float *sills, gr_ids *entries) {
    const gr_floors *floors = &run->repair->floors;
    const gr_floor_span *spans = floors->spans.items;
    gr_arena *scratch = run->repair->job->scratch;
    gr_heap heap = {0};
    bool complete = true;
    for (uint32_t at = 0; complete && at < floors->spans.count; at++) {
        sills[at] = INFINITY;
        if (run->settled[at] || !spans[at].reached)
            continue;
        GR_FOR_SPANS_MET(other, floors, &spans[at]) {
            if (run->settled[other] && spans[other].reached && spans[at].floor <= spans[other].floor + run->kerb)
                sills[at] = fminf(sills[at], spill_through(run, other, at));
        }
        complete = isinf(sills[at]) || gr_heap_push(scratch, &heap, sills[at], at);
    }
    while (complete && heap.count) {
        const uint32_t at = gr_heap_pop(&heap);
        if (spans[at].fit <= GR_SNUG) {
            complete = GR_PUSH(scratch, entries, at);
            continue;
        }
        GR_FOR_SPANS_MET(other, floors, &spans[at]) {
            const float sill = fmaxf(fmaxf(sills[at], spans[at].floor + spans[at].lift), spans[other].floor);
            if (run->settled[other] || sill >= sills[other] || spans[other].floor > spans[at].floor + run->kerb)
                continue;
            sills[other] = sill;
            complete = complete && gr_heap_push(scratch, &heap, sill, other);
        }
    }
    return complete;
}

// A nook that only squeezes lead into must be left as it was entered, since the others may be shut. So `nooks`, a copy
// of the flood so far, goes on into each from its highest way in.
static bool spread_into_nooks(const flood *run, flood *nooks) {
    const uint32_t count = run->repair->floors.spans.count;
    gr_arena *scratch = run->repair->job->scratch;
    float *sills = GR_ALLOC(scratch, float, count);
    *nooks = (flood){run->repair, gr_arena_copy(scratch, run->spill, count, sizeof(float)),
                     GR_ALLOC(scratch, bool, count), .kerb = run->kerb};
    if (!sills || !nooks->spill || !nooks->settled)
        return false;
    settle_flooded(nooks);
    gr_ids entries = {0};
    bool complete = follow_squeezes(nooks, sills, &entries);
    while (complete && entries.count) {
        const uint32_t entry = entries.items[--entries.count];
        if (isinf(nooks->spill[entry]))
            complete = lower(nooks, entry, sills[entry]) && spread(nooks, GR_SNUG);
    }
    return complete;
}

// Floods the spans that have not been reached, from those that have.
static bool spread_further(flood *run, gr_fit worst) {
    const gr_floors *floors = &run->repair->floors;
    const gr_floor_span *spans = floors->spans.items;
    bool complete = true;
    settle_flooded(run);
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
static bool flood_all(flood *run) {
    flood nooks;
    if (!start_from_home(run) || !spread(run, GR_ROOMY) || !spread_further(run, GR_SNUG) ||
        !spread_into_nooks(run, &nooks) || !spread_further(run, GR_NARROW) || !spread_further(run, GR_TIGHT))
        return false;
    for (uint32_t at = 0; at < run->repair->floors.spans.count; at++)
        if (!isinf(nooks.spill[at]))
            run->spill[at] = fmaxf(run->spill[at], nooks.spill[at]);
    return true;
}

float *gr_find_spill_levels(gr_repair *repair, float kerb) {
    const uint32_t count = repair->floors.spans.count;
    flood run = {repair, GR_ALLOC(repair->job->scratch, float, count), GR_ZEROED(repair->job->scratch, bool, count),
                 .kerb = kerb};
    return run.spill && run.settled && flood_all(&run) ? run.spill : NULL;
}
