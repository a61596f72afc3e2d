#include "query/mouths.h"

#include "plan/pieces/piece.h"

enum {
    HALVINGS = 12 // of a segment, which finds the wall to a millimetre
};

typedef struct room {
    const gr_clearances *clearances;
    const gr_region *region;
    const gr_chamber *chamber;
    GR_LIST(gr_stretch) walks; // those that are part of it
} room;

static gr_station section_between(const gr_station *inner, const gr_station *outer, double share) {
    return (gr_station){.centre = gr_mix(inner->centre, outer->centre, share),
                        .half_width = gr_lerp(inner->half_width, outer->half_width, share),
                        .half_height = gr_lerp(inner->half_height, outer->half_height, share)};
}

static gr_mouth mouth_at(const gr_passage *passage, const gr_station *inner, const gr_station *outer, double share) {
    return (gr_mouth){passage, outer > inner, section_between(inner, outer, share),
                      gr_normalize(gr_sub(outer->centre, inner->centre))};
}

// The centre of a passage that is taller than the room may be above the roof, so it is judged at half the room's
// height.
static bool is_inside(const room *walls, gr_station section) {
    gr_vec3 point = section.centre;
    point.y -= gr_max(0, section.half_height - (walls->chamber->roof - walls->chamber->floor) / 2);
    const double slack = walls->clearances->voxel;
    bool inside = gr_chamber_depth(walls->clearances, walls->chamber, point, slack) >= 0;
    for (uint32_t at = 0; at < walls->walks.count && !inside; at++) {
        const gr_stretch stretch = walls->walks.items[at];
        inside = gr_stretch_depth(&walls->region->passages[stretch.passage], stretch, point, slack) >= 0;
    }
    return inside;
}

// Between a station that is inside the chamber and the one beside it, which is not.
static gr_mouth mouth_between(const room *walls, const gr_passage *passage, const gr_station *inner,
                              const gr_station *outer) {
    double low = 0, high = 1;
    for (int halving = 0; halving < HALVINGS; halving++) {
        const double middle = (low + high) / 2;
        *(is_inside(walls, section_between(inner, outer, middle)) ? &low : &high) = middle;
    }
    return mouth_at(passage, inner, outer, (low + high) / 2);
}

// The way from a landform's spawn may pass through rock and come out again, so its mouth is sought from the port.
static gr_mouth mouth_behind_port(const room *walls, const gr_passage *passage, bool at_start) {
    const gr_passage *whole = passage->whole;
    const ptrdiff_t way = at_start ? -1 : 1;
    const gr_station *spawn = whole->stations + (at_start ? 0 : whole->station_count - 1);
    const gr_station *inner = whole->stations + whole->lead_in + (at_start ? 0 : passage->station_count - 1) + way;
    while (inner != spawn && !is_inside(walls, *inner))
        inner += way;
    return mouth_between(walls, whole, inner, inner - way);
}

// A passage that never leaves, as between rooms that overlap, has its mouth halfway along.
static gr_mouth mouth_of(const room *walls, const gr_passage *passage, bool at_start) {
    if (passage->landforms[!at_start])
        return mouth_behind_port(walls, passage, at_start);
    const ptrdiff_t way = at_start ? 1 : -1, last = (ptrdiff_t)passage->station_count - 1;
    const gr_station *first = passage->stations + (at_start ? 0 : last);
    ptrdiff_t steps = 0;
    while (steps < last && is_inside(walls, first[way * (steps + 1)]))
        steps++;
    const bool leaves = steps < last;
    const gr_station *inner = first + way * (leaves ? steps : (last - 1) / 2), *outer = inner + way;
    return leaves ? mouth_between(walls, passage, inner, outer) : mouth_at(passage, inner, outer, 0.5);
}

// For a passage that runs through the chamber, or branches off another in it. Where it only links two of the chamber's
// own bays, it has no mouths.
static bool add_crossings(const room *walls, const gr_passage *passage, gr_arena *arena, gr_mouths *mouths) {
    bool was_inside = is_inside(walls, passage->stations[0]);
    bool stayed_near = false; // ever since it last left
    for (const gr_station *next = passage->stations + 1; next < passage->stations + passage->station_count; next++) {
        const bool inside = is_inside(walls, *next);
        const gr_station *inner = inside ? next : next - 1, *outer = inside ? next - 1 : next;
        if (inside && !was_inside && stayed_near)
            mouths->count--;
        else if (inside != was_inside && !GR_PUSH(arena, mouths, mouth_between(walls, passage, inner, outer)))
            return false;
        stayed_near = (was_inside || stayed_near) && gr_box_contains(gr_chamber_box(walls->chamber), next->centre);
        was_inside = inside;
    }
    return true;
}

static bool add_doors(const gr_piece *piece, const gr_passage *passage, gr_arena *arena, gr_mouths *mouths) {
    for (int end = 0; end < 2; end++) {
        const gr_door *door = passage->doors[end];
        if (!door || door->piece != piece)
            continue;
        const gr_station section = {end ? passage->end : passage->start, door->spec->width / 2,
                                    .half_height = door->spec->height / 2};
        if (!GR_PUSH(arena, mouths, (gr_mouth){passage, !end, section, door->outwards}))
            return false;
    }
    return true;
}

static bool add_mouths(const room *walls, const gr_passage *passage, gr_arena *arena, gr_mouths *mouths) {
    const gr_chamber *chamber = walls->chamber;
    if (chamber->piece)
        return add_doors(chamber->piece, passage, arena, mouths);
    const bool starts = !strcmp(passage->from, chamber->name), ends = !strcmp(passage->to, chamber->name);
    if (starts || ends)
        return (!starts || GR_PUSH(arena, mouths, mouth_of(walls, passage, true))) &&
               (!ends || GR_PUSH(arena, mouths, mouth_of(walls, passage, false)));
    return add_crossings(walls, passage, arena, mouths);
}

bool gr_find_mouths(const gr_clearances *clearances, const gr_region *region, const gr_chamber *chamber,
                    gr_arena *arena, gr_mouths *mouths) {
    gr_ids near = {0};
    if (!gr_index_find_in_order(region->index, gr_box_grow(gr_chamber_box(chamber), clearances->wall), arena, &near))
        return false;
    uint32_t first = 0;
    while (first < near.count && near.items[first] < region->chamber_count)
        first++;
    room walls = {clearances, region, .chamber = chamber};
    for (uint32_t at = first; at < near.count; at++) {
        const gr_stretch stretch = region->stretches[near.items[at] - region->chamber_count];
        if (gr_room_of_walk(region, &region->passages[stretch.passage]) == chamber &&
            !GR_PUSH(arena, &walls.walks, stretch))
            return false;
    }
    uint32_t previous = UINT32_MAX;
    for (uint32_t at = first; at < near.count; at++) {
        const uint32_t number = region->stretches[near.items[at] - region->chamber_count].passage;
        if (number != previous && !region->passages[number].walk_of &&
            !add_mouths(&walls, &region->passages[number], arena, mouths))
            return false;
        previous = number;
    }
    return true;
}
