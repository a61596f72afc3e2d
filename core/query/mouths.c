#include "query/mouths.h"

enum {
    HALVINGS = 12 // of a segment, which finds the wall to a millimetre
};

static gr_station between(const gr_station *from, const gr_station *to, double share) {
    return (gr_station){.centre = gr_mix(from->centre, to->centre, share),
                        .half_width = gr_lerp(from->half_width, to->half_width, share),
                        .half_height = gr_lerp(from->half_height, to->half_height, share)};
}

static bool is_inside(const gr_clearances *clearances, const gr_chamber *chamber, gr_vec3 point) {
    return gr_chamber_depth(clearances, chamber, point, clearances->voxel) >= 0;
}

// A passage that never leaves, as between rooms that overlap, has its mouth halfway along.
static gr_mouth mouth_of(const gr_clearances *clearances, const gr_chamber *chamber, const gr_passage *passage,
                         bool at_start) {
    const ptrdiff_t way = at_start ? 1 : -1, last = (ptrdiff_t)passage->station_count - 1;
    const gr_station *first = passage->stations + (at_start ? 0 : last);
    ptrdiff_t steps = 0;
    while (steps < last && is_inside(clearances, chamber, first[way * (steps + 1)].centre))
        steps++;
    const bool leaves = steps < last;
    const gr_station *inner = first + way * (leaves ? steps : (last - 1) / 2), *outer = inner + way;
    double low = 0, high = 1;
    for (int halving = 0; leaves && halving < HALVINGS; halving++) {
        const double middle = (low + high) / 2;
        *(is_inside(clearances, chamber, gr_mix(inner->centre, outer->centre, middle)) ? &low : &high) = middle;
    }
    return (gr_mouth){passage, at_start, between(inner, outer, (low + high) / 2),
                      gr_normalize(gr_sub(outer->centre, inner->centre))};
}

bool gr_find_mouths(const gr_clearances *clearances, const gr_region *region, const gr_chamber *chamber,
                    gr_arena *arena, gr_mouths *mouths) {
    gr_ids near = {0};
    if (!gr_index_find(region->index, gr_box_grow(gr_chamber_box(chamber), clearances->wall), arena, &near))
        return false;
    gr_sort_ids(&near);
    uint32_t previous = UINT32_MAX;
    for (uint32_t at = 0; at < near.count; at++) {
        if (near.items[at] < region->chamber_count)
            continue;
        const uint32_t number = region->stretches[near.items[at] - region->chamber_count].passage;
        const gr_passage *passage = &region->passages[number];
        for (int end = 0; end < 2 && number != previous; end++)
            if (!strcmp(end ? passage->to : passage->from, chamber->name) &&
                !GR_PUSH(arena, mouths, mouth_of(clearances, chamber, passage, !end)))
                return false;
        previous = number;
    }
    return true;
}
