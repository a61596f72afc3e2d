// Sorts the floors into areas, and decides which of them must be joined.
#include "base/error.h"
#include "base/sets.h"
#include "field/ways/repair.h"

static const double least_area = 20; // square metres of walkable floor that deserve a way in, at a scale of 1
// Dissolution leaves ledges all along its canyons, and a way up to each would ruin them. So there a floor must be this
// large, unless it is that of a surveyed passage.
static const double least_ledge = 200;

typedef struct tally {
    uint32_t spans;
    uint32_t home;              // of a body: one more than its best area so far
    float lowest, lowest_owned; // as depths under the grid's top, so that 0 stands for none
    bool planned, surveyed;
} tally;

bool gr_is_on_rim(const gr_repair *repair, uint32_t span) {
    if (repair->def->margin == 0)
        return false;
    const gr_box seen = gr_box_grow(repair->def->box, repair->def->margin - repair->clearances->lane);
    const gr_vec3 point = gr_span_point(&repair->floors, span);
    return point.x < seen.min.x || point.x > seen.max.x || point.z < seen.min.z || point.z > seen.max.z;
}

static void join_spans(gr_repair *repair) {
    const gr_floors *floors = &repair->floors;
    uint32_t entered = GR_NO_SPAN; // in part of a cave, all that is entered may be joined somewhere else
    for (uint32_t at = 0; at < floors->spans.count; at++) {
        const gr_floor_span *own = &floors->spans.items[at];
        GR_FOR_SPANS_MET(other, floors, own) {
            if (other > at)
                continue;
            gr_sets_join(repair->bodies, at, other);
            if (gr_spans_walk(floors, own, &floors->spans.items[other]))
                gr_sets_join(repair->areas, at, other);
        }
        if (repair->def->margin > 0 && (own->promised || gr_is_on_rim(repair, at))) {
            entered = entered == GR_NO_SPAN ? at : entered;
            gr_sets_join(repair->bodies, at, entered);
        }
    }
}

uint32_t gr_anchor_span(const gr_repair *repair, uint32_t anchor) {
    const uint32_t span = gr_span_near(&repair->floors, repair->anchors.items[anchor], repair->floors.pitch);
    return span != GR_NO_SPAN && repair->floors.spans.items[span].promised ? span : GR_NO_SPAN;
}

static void mark_planned(gr_repair *repair) {
    for (uint32_t at = 0; at < repair->anchors.count; at++) {
        const uint32_t span = gr_anchor_span(repair, at);
        if (span != GR_NO_SPAN)
            repair->planned[gr_set_of(repair->areas, span)] = true;
    }
}

static void mark_surveyed(gr_repair *repair, tally *areas) {
    const gr_floors *floors = &repair->floors;
    const gr_region *home = gr_plan_home(repair->def->plan);
    for (const gr_passage *passage = home->passages; passage < home->passages + home->passage_count; passage++) {
        for (uint32_t at = 0; passage->surveyed && at < passage->station_count; at++) {
            const gr_station *station = &passage->stations[at];
            const uint32_t span = gr_span_near(floors, gr_station_floor(station), station->half_height);
            if (span == GR_NO_SPAN)
                continue;
            areas[gr_set_of(repair->areas, span)].surveyed = true;
            repair->survey_heights[span] = (float)(station->centre.y - repair->grid.origin.y);
        }
    }
}

static void count_spans(gr_repair *repair, tally *areas) {
    const gr_floors *floors = &repair->floors;
    const float top = (float)(repair->grid.size[1] * floors->pitch);
    for (uint32_t at = 0; at < floors->spans.count; at++) {
        const gr_floor_span *own = &floors->spans.items[at];
        if (!own->walkable)
            continue;
        tally *area = &areas[gr_set_of(repair->areas, at)];
        const float depth = top - own->floor;
        area->spans++;
        area->planned = repair->planned[area - areas];
        area->lowest = depth > area->lowest ? depth : area->lowest;
        if (depth > area->lowest_owned && gr_repair_owns(repair, gr_span_point(floors, at)))
            area->lowest_owned = depth;
    }
}

// Home is an area that reaches into the box, has a corridor of the plan's, and is large, in that order of importance.
static bool is_better_home(const tally *area, const tally *than) {
    if ((area->lowest_owned > 0) != (than->lowest_owned > 0))
        return area->lowest_owned > 0;
    return area->planned != than->planned ? area->planned : area->spans > than->spans;
}

typedef struct census {
    const gr_repair *repair;
    const tally *tallies;
} census;

// Silt may have sealed off floors that were given ways. The air of those would be kept, as a pocket.
static bool is_sealed_off(const void *context, uint32_t span) {
    const census *all = context;
    const uint32_t home = all->tallies[gr_set_of(all->repair->bodies, span)].home;
    return !home || !all->tallies[home - 1].planned;
}

grotto_status gr_find_areas(gr_repair *repair) {
    gr_arena *scratch = repair->job->scratch;
    const uint32_t count = repair->floors.spans.count;
    tally *tallies = GR_ZEROED(scratch, tally, count);
    repair->areas = gr_sets_create(scratch, count);
    repair->bodies = gr_sets_create(scratch, count);
    repair->roles = GR_ZEROED(scratch, uint8_t, count);
    repair->planned = GR_ZEROED(scratch, bool, count);
    repair->survey_heights = GR_ZEROED(scratch, float, count);
    if (!tallies || !repair->survey_heights || !repair->planned || !repair->areas || !repair->bodies || !repair->roles)
        return gr_no_memory(repair->job->error);
    join_spans(repair);
    mark_planned(repair);
    mark_surveyed(repair, tallies);
    count_spans(repair, tallies);
    uint32_t best = 0;
    for (uint32_t at = 0; at < count; at++) {
        uint32_t *home = tallies[at].spans ? &tallies[gr_set_of(repair->bodies, at)].home : NULL;
        if (home && (!*home || is_better_home(&tallies[at], &tallies[*home - 1])))
            *home = at + 1;
        best = home && is_better_home(&tallies[at], &tallies[best]) ? at : best;
    }
    if (count && tallies[best].planned)
        gr_abandon_ways(repair, is_sealed_off, &(census){repair, tallies});
    const double scale = repair->clearances->scale, cell_area = repair->floors.pitch * repair->floors.pitch;
    for (uint32_t at = 0; at < count; at++) {
        const tally *area = &tallies[at];
        if (!area->spans)
            continue;
        // Air with no corridor is a pocket, unless the cave has no corridor at all.
        const uint32_t home = tallies[gr_set_of(repair->bodies, at)].home - 1;
        if (!tallies[home].planned && tallies[best].planned)
            continue;
        const double least =
            repair->def->setting->spec->dissolution.enabled && !area->surveyed ? least_ledge : least_area;
        if (at == home)
            repair->roles[at] = GR_AREA_HOME;
        else if (area->planned || area->spans * cell_area >= least * scale * scale)
            repair->roles[at] = area->lowest_owned + 0.05F >= area->lowest ? GR_AREA_CUT_OFF : GR_AREA_FOREIGN;
    }
    return GROTTO_OK;
}
