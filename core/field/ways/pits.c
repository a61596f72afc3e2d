// Lists the pits that the spill levels show, and gives each a way home or silt.
#include "base/error.h"
#include "base/heap.h"
#include "field/floors/straits.h"
#include "field/ways/repair.h"

// At a scale of 1. A pit gets a way if it is this wide and this deep, or very wide; any other is silted up.
static const double wide_area = 45, very_wide_area = 250, deep = 1.5;
static const double plug_cover = 1; // metres round a plug's middle within which it fills the spans

// Lists the spans that are under the same spill level as the first, and joined to it there. It marks them as seen.
static bool list_pit(const gr_repair *repair, float *spills, float kerb, uint32_t first, gr_ids *pit) {
    const gr_floors *floors = &repair->floors;
    gr_arena *scratch = repair->job->scratch;
    const float spill = spills[first];
    spills[first] = INFINITY;
    pit->count = 0;
    bool complete = GR_PUSH(scratch, pit, first);
    for (uint32_t at = 0; complete && at < pit->count; at++) {
        const gr_floor_span *own = &floors->spans.items[pit->items[at]];
        GR_FOR_SPANS_MET(other, floors, own) {
            if (spills[other] == spill && floors->spans.items[other].floor < spill - kerb / 2) {
                spills[other] = INFINITY;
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
static bool silt_up(gr_repair *repair, const gr_ids *pit, double top, bool is_own) {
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
        if (!GR_PUSH(repair->working, &repair->plugs, plug) ||
            (is_own && !GR_PUSH(repair->working, &repair->own_plugs, plug)))
            return false;
        gr_sample_grid_invalidate(&repair->grid, gr_box_grow(gr_plug_box(&plug), repair->grid.level->band));
    }
    return true;
}

// Whether the agent might be caught in a pit of a chamber or a walked passage. It cannot be in one that is no deeper
// than a hop, and one that a climb or a drop goes through is meant.
static grotto_status is_a_trap(gr_repair *repair, const gr_ids *pit, double depth, bool *trap) {
    const gr_floors *floors = &repair->floors;
    uint32_t reached = 0, fitting = 0, roomy = 0;
    for (uint32_t at = 0; at < pit->count; at++) {
        reached += floors->spans.items[pit->items[at]].reached;
        fitting += floors->spans.items[pit->items[at]].fit != GR_TIGHT;
        roomy += floors->spans.items[pit->items[at]].fit == GR_ROOMY;
    }
    // In a slot the agent rides on the walls, and the last footing may be too far from the sill for a hop.
    const bool is_slot = roomy < fitting / 4;
    *trap = (depth > floors->hop || is_slot) && reached > 0 && (fitting > 0 || pit->count > 1);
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

// Whether it is known what the next box does to a pit with this bottom. It is not where that may dig a way, nor near
// the rim, where the pit may be seen only in part.
static bool is_foreseen(const gr_repair_def *def, gr_vec3 bottom) {
    return def->only_silts && gr_box_contains(gr_box_grow(def->box, def->margin / 2), bottom);
}

static grotto_status repair_pit(gr_repair *repair, const gr_ids *pit, float spill, bool may_dig) {
    const gr_floor_span *spans = repair->floors.spans.items;
    uint32_t bottom = pit->items[0];
    float deepest = INFINITY;
    bool holds_a_way = false; // which silt would not fill, or a surveyed passage, which it should not
    for (uint32_t at = 0; at < pit->count; at++) {
        bottom = spans[pit->items[at]].floor < spans[bottom].floor ? pit->items[at] : bottom;
        deepest = fminf(deepest, gr_lowest_rest(&spans[pit->items[at]]));
        const float line = repair->def->only_silts ? 0 : repair->survey_heights[pit->items[at]];
        holds_a_way |= spans[pit->items[at]].promised || (line > 0 && line < spill + repair->floors.pitch);
    }
    // The next box has another grid, but the same samples, so the two agree on the bottom.
    const gr_vec3 lowest = gr_span_point(&repair->floors, bottom);
    const bool is_own = gr_repair_owns(repair, lowest);
    if (!is_own && !is_foreseen(repair->def, lowest))
        return GROTTO_OK;
    const double scale = repair->clearances->scale, side = repair->floors.pitch / scale;
    const double area = pit->count * side * side, depth = spill - deepest;
    bool trap = true;
    if (repair->def->only_silts)
        GR_TRY(is_a_trap(repair, pit, depth, &trap));
    if (!trap)
        return GROTTO_OK;
    repair->changed = true;
    bool made = false;
    if (may_dig && (area >= very_wide_area || (area >= wide_area && depth >= deep * scale) || holds_a_way))
        GR_TRY(gr_lead_home(repair, pit, bottom, &made));
    if (holds_a_way && !made)
        gr_abandon_ways(repair, is_in_pit, pit);
    return made || silt_up(repair, pit, repair->grid.origin.y + silt_level(&repair->floors, spill), is_own)
               ? GROTTO_OK
               : gr_no_memory(repair->job->error);
}

grotto_status gr_repair_pits(gr_repair *repair, bool may_dig) {
    gr_floors *floors = &repair->floors;
    gr_measure_straits(floors);
    const float kerb = fminf((float)(0.5 * repair->def->setting->spec->agent.step), floors->hop);
    float *spills = gr_find_spill_levels(repair, kerb);
    if (!spills)
        return gr_no_memory(repair->job->error);
    gr_ids pit = {0};
    for (uint32_t at = 0; at < floors->spans.count; at++) {
        const float spill = spills[at];
        if (isinf(spill) || spill - gr_lowest_rest(&floors->spans.items[at]) <= kerb)
            continue;
        if (!list_pit(repair, spills, kerb, at, &pit))
            return gr_no_memory(repair->job->error);
        GR_TRY(repair_pit(repair, &pit, spill, may_dig));
    }
    return GROTTO_OK;
}
