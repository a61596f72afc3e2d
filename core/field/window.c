#include "field/window.h"

#include "base/error.h"
#include "base/trig.h"
#include "field/channels.h"
#include "field/features.h"
#include "field/landforms.h"
#include "field/pieces.h"
#include "field/ways/ways.h"
#include "geology/kernels/biomes.h"
#include "plan/events/event.h"
#include "plan/index.h"
#include "plan/lattice.h"

static const double path_shoulder = 2; // metres beside a corridor over which the floor's mounds come back

typedef struct gatherer {
    gr_window *window;
    gr_held_regions *held;
    const gr_job *job;
    gr_box box, search; // the window's; and that grown by the most that an envelope passes its box in the plan's index
    gr_ids found;
} gatherer;

// A station's point on the line that the section is swept along: the middle of the floor if it is walked.
static gr_vec3 line_point(const gr_passage *passage, uint32_t at) {
    const gr_station *station = &passage->stations[at];
    return gr_sub(station->centre, (gr_vec3){0, passage->traverse == GR_WALK ? station->half_height : 0, 0});
}

// The unit vector to a segment's side. An upright segment has no heading to take it from, so the steeper one is, the
// more it uses the heading of the whole passage.
static gr_vec3 side_of(const gr_passage *passage, gr_vec3 direction) {
    const gr_vec3 overall = gr_normalize(gr_flat(gr_sub(passage->end, passage->start)));
    const double steepness = gr_max(0, 2 * fabs(direction.y) - 1.5);
    const gr_vec3 heading = gr_normalize(gr_add(gr_flat(direction), gr_scale(overall, steepness)));
    const gr_vec3 level = {-heading.z, 0, heading.x};
    return gr_normalize(gr_sub(level, gr_scale(direction, gr_dot(level, direction))));
}

// A segment and the box round its envelope. Its planes cost more, and are left until the box is known to meet the
// window.
static gr_segment segment_of(const gr_level *level, const gr_passage *passage, uint32_t at, gr_box *box) {
    const bool walked = passage->traverse == GR_WALK;
    const gr_station *first = &passage->stations[at], *second = first + 1;
    const gr_vec3 start = line_point(passage, at), end = line_point(passage, at + 1);
    const double reliefs[2] = {gr_is_faceted(passage) ? 0 : gr_station_relief(level->clearances, first),
                               gr_is_faceted(passage) ? 0 : gr_station_relief(level->clearances, second)};
    const double slack = gr_max(reliefs[0], reliefs[1]) + level->margin + level->bank_width;
    const double half_height = gr_max(first->half_height, second->half_height);
    const double reach =
        gr_max(gr_max(first->half_width, second->half_width) + slack, walked ? level->lane + path_shoulder : 0);
    const double highest = (walked ? 2 : 1) * half_height + slack,
                 lowest = walked ? -level->underside - level->margin : -highest;

    const double out = GR_MITRE_REACH * (walked ? reach : sqrt(reach * reach + highest * highest)) + 0.1;
    *box = gr_box_union(gr_box_around(start, 0), gr_box_around(end, 0));
    box->min = gr_add(box->min, (gr_vec3){-out, walked ? lowest - 0.1 : -out, -out});
    box->max = gr_add(box->max, (gr_vec3){out, walked ? highest + 0.1 : out, out});
    return (gr_segment){
        .climb = walked ? (float)(end.y - start.y) : 0,
        .half_width = gr_ramp_between(first->half_width, second->half_width),
        .half_height = gr_ramp_between(first->half_height, second->half_height),
        .relief = gr_ramp_between(reliefs[0], reliefs[1]),
        .start_cap = at == 0 || first->corner ? 1 : 0,
        .end_cap = at + 2 == passage->station_count || second->corner ? 1 : 0,
        .reach = (float)reach,
        .lowest = (float)lowest,
        .highest = (float)highest,
    };
}

// The direction of a segment, and of those on either side. Each is worked out once for a run of segments.
typedef struct directions {
    gr_vec3 before, forward, after;
    int64_t segment;
} directions;

static void move_on(const gr_passage *passage, int64_t segment, directions *known) {
    const bool follows = segment == known->segment + 1;
    known->before = follows ? known->forward : gr_segment_direction(passage, segment - 1);
    known->forward = follows ? known->after : gr_segment_direction(passage, segment);
    known->after = gr_segment_direction(passage, segment + 1);
    known->segment = segment;
}

static void lay_planes(const gr_passage *passage, const directions *known, gr_vec3 anchor, gr_segment *segment) {
    const uint32_t at = (uint32_t)known->segment;
    const gr_vec3 start = gr_sub(line_point(passage, at), anchor), end = gr_sub(line_point(passage, at + 1), anchor);
    const gr_vec3 forward = known->forward, side = side_of(passage, forward);
    const gr_vec3 before = passage->stations[at].corner ? forward : known->before;
    const gr_vec3 after = passage->stations[at + 1].corner ? forward : known->after;
    segment->start = gr_plane_through(start, gr_normalize(gr_add(before, forward)));
    segment->end = gr_plane_through(end, gr_normalize(gr_add(forward, after)));
    segment->side = gr_plane_through(start, side);
    segment->up = gr_plane_through(start, passage->traverse == GR_WALK ? (gr_vec3){0, 1, 0} : gr_cross(side, forward));
}

// Adds those of the stretch that come near, and then the stretch itself if there are any.
static bool add_segments(gatherer *gather, const gr_passage *passage, gr_stretch stretch) {
    gr_window *window = gather->window;
    gr_arena *arena = gather->job->scratch;
    const double step = window->level->clearances->voxel / GR_SUBCELLS;
    const gr_vec3 anchor = gr_snapped(passage->stations[stretch.first].centre, step);
    directions known = {.segment = INT32_MIN};
    for (uint32_t at = stretch.first; at < stretch.last; at++) {
        gr_footprint footprint = {.anchor = anchor};
        gr_segment segment = segment_of(window->level, passage, at, &footprint.box);
        if (!gr_boxes_overlap(footprint.box, gather->box))
            continue;
        move_on(passage, at, &known);
        lay_planes(passage, &known, anchor, &segment);
        segment.stretch = window->stretches.count;
        if (!GR_PUSH(arena, &window->segments, segment) || !GR_PUSH(arena, &window->footprints[GR_SEGMENT], footprint))
            return false;
    }
    if (known.segment < 0)
        return true;
    const bool walked = passage->traverse == GR_WALK;
    const double silt = walked ? passage->section->silt : 0, rows_a_half = (GR_SECTION_SIDE - 1) / 4.0;
    const gr_window_stretch made = {
        .anchor = gr_place_near(anchor, step),
        .walked = walked,
        .section = passage->section,
        .per_width = (float)(1 / passage->section->half_width),
        .per_height = (float)(1 / (passage->section->half_height * (1 - silt))),
        .row_scale = (float)((1 - silt) * rows_a_half),
        .row_offset = (float)((2 + silt) * rows_a_half),
        .core = (float)gr_crawl_radius(window->level->clearances),
        .headroom = (float)gr_stretch_headroom(window->level->clearances, passage, stretch),
    };
    return GR_PUSH(arena, &window->stretches, made);
}

static bool add_stretch(gatherer *gather, const gr_passage *passage, gr_stretch stretch) {
    return add_segments(gather, passage, stretch) &&
           gr_gather_features(gather->window, passage, stretch, gather->box, gather->job->scratch);
}

static gr_window_lattice lattice_of(const gr_level *level, const gr_lattice *lattice) {
    const double step = level->clearances->voxel / GR_SUBCELLS, cell = lattice->cell_size;
    const gr_vec3 first = {(double)lattice->first[0], (double)lattice->first[1], (double)lattice->first[2]};
    gr_window_lattice made = {
        .anchor = gr_place_near(gr_scale(first, cell), step),
        .samples = lattice->samples,
        .row = (int32_t)lattice->size[0],
        .layer = (int32_t)(lattice->size[0] * lattice->size[2]),
        .per_step = (float)(step / cell),
        .metres = (float)(cell / GR_LATTICE_STEPS),
        .relief = (float)(level->clearances->relief * gr_lattice_detail(cell)),
        .low = gr_place_near(lattice->box.min, step),
        .high = gr_place_near(lattice->box.max, step),
    };
    for (int axis = 0; axis < 3; axis++)
        made.last[axis] = (float)(lattice->size[axis] - 1) * (1 - 0x1p-22F);
    return made;
}

static const gr_window_basin *basins_of(const gr_level *level, const gr_chamber *chamber, gr_vec3 anchor,
                                        gr_arena *arena) {
    gr_window_basin *basins = GR_ALLOC(arena, gr_window_basin, chamber->basin_count);
    for (uint32_t at = 0; basins && at < chamber->basin_count; at++) {
        const gr_basin basin = chamber->basins[at];
        basins[at] = (gr_window_basin){(float)(basin.x - anchor.x), (float)(basin.z - anchor.z),
                                       (float)(1 / (basin.radius * basin.radius)),
                                       (float)gr_min(GR_BASIN_DEPTH, level->basin_slope * basin.radius / 2)};
    }
    return basins;
}

static bool add_chamber(gatherer *gather, const gr_chamber *room) {
    if (room->piece)
        return true;
    gr_window *window = gather->window;
    const gr_clearances *clearances = window->level->clearances;
    const double step = clearances->voxel / GR_SUBCELLS,
                 margin = window->level->margin + window->level->bank_width + 0.1;
    gr_footprint footprint = {gr_box_grow(gr_chamber_box(room), margin), gr_snapped(room->position, step)};
    footprint.box.min.y -= window->level->bank_relief > 0 ? window->level->underside : clearances->slab;
    if (!gr_boxes_overlap(footprint.box, gather->box))
        return true;
    footprint.anchor = room->landform ? room->landform->anchor : footprint.anchor;
    const gr_chamber *chamber = room->landform ? &room->landform->vault : room;
    const double cell = chamber->lattice ? chamber->lattice->cell_size : 0;
    const double open = cell > 0 ? gr_lattice_open_share(chamber->span, cell) : 1;
    const double span = open * chamber->span, height = open * (chamber->roof - chamber->floor);
    const double relief = gr_chamber_relief(clearances, chamber) * (cell > 0 ? gr_lattice_detail(cell) : 1);
    const double breadth = 1 - chamber->narrowing, squeeze = sqrt(1 / (breadth * breadth) - 1);
    const double core_top = chamber->position.y + gr_poi_air_radius(clearances) - chamber->floor;
    gr_window_chamber made = {
        .anchor = gr_place_near(footprint.anchor, step),
        .x = (float)(chamber->position.x - footprint.anchor.x),
        .floor = (float)(chamber->floor - footprint.anchor.y),
        .z = (float)(chamber->position.z - footprint.anchor.z),
        .reach = (float)chamber->reach,
        .top = (float)(chamber->top - chamber->floor),
        .relief = (float)relief,
        .per_span = (float)(1 / span),
        .per_height = (float)(1 / height),
        .across_x = (float)(-gr_sin(chamber->bearing) * squeeze),
        .across_z = (float)(gr_cos(chamber->bearing) * squeeze),
        .dome_size = (float)gr_min(span * breadth, height),
        .core_radius = (float)gr_max(gr_poi_air_radius(clearances),
                                     chamber->has_spawn ? clearances->lane + chamber->pad_spare : 0),
        .core_top = (float)gr_max(core_top, chamber->has_spawn ? clearances->headroom : 0),
        .sure = (float)(cell > 0 ? gr_lattice_connected_depth(clearances, cell) + cell / GR_LATTICE_STEPS
                                 : relief + 0.9 * clearances->voxel),
        .has_pad = chamber->has_spawn,
        .has_lattice = chamber->lattice,
        .basins = basins_of(window->level, chamber, footprint.anchor, gather->job->scratch),
        .basin_count = chamber->basin_count,
    };
    if (chamber->lattice)
        made.lattice = lattice_of(window->level, chamber->lattice);
    if (room->landform && !gr_gather_landform(window->level, room, gather->box, gather->job->scratch, &made))
        return false;
    return made.basins && GR_PUSH(gather->job->scratch, &window->chambers, made) &&
           GR_PUSH(gather->job->scratch, &window->footprints[GR_CHAMBER], footprint);
}

static grotto_status add_ground(gatherer *gather, const gr_plan *plan) {
    const gr_land *ground = gr_plan_home(plan)->ground;
    if (!ground)
        return GROTTO_OK;
    gr_footprint footprint = {.box = gr_box_grow(gather->box, 1)};
    footprint.box.min.y = gr_land_bottom(gather->window->level, ground) - 0.1;
    if (gr_box_is_empty(footprint.box))
        return GROTTO_OK;
    if (!GR_PUSH(gather->job->scratch, &gather->window->footprints[GR_GROUND], footprint))
        return gr_no_memory(gather->job->error);
    // A seam's coarser vertices, which are painted from it, lie a little outside the window.
    return gr_plan_ground(plan, gr_box_grow(gather->box, 2 * gather->window->level->cell), gather->job,
                          &gather->window->ground);
}

static bool add_plugs(gatherer *gather, const gr_region *region) {
    gr_window *window = gather->window;
    gr_arena *arena = gather->job->scratch;
    const double step = window->level->clearances->voxel / GR_SUBCELLS, reach = window->level->band + 0.1;
    bool complete = gr_index_find(region->plug_index, gr_box_grow(gather->box, reach), arena, &gather->found);
    for (uint32_t at = 0; complete && at < gather->found.count; at++) {
        const gr_plug *plug = &region->plugs[gather->found.items[at]];
        const gr_window_plug made = {gr_place_near(plug->top, step), (float)plug->radius, (float)plug->depth};
        complete =
            GR_PUSH(arena, &window->plugs, made) &&
            GR_PUSH(arena, &window->footprints[GR_PLUG], (gr_footprint){.box = gr_box_grow(gr_plug_box(plug), reach)});
    }
    return complete;
}

static bool hold(gr_held_regions *held, const gr_region *region, gr_arena *arena) {
    for (uint32_t at = 0; at < held->regions.count; at++)
        if (held->regions.items[at] == region)
            return true;
    if (!GR_PUSH(arena, &held->regions, region))
        return false;
    gr_plan_hold_region(held->plan, region);
    return true;
}

static grotto_status gather_items(void *context, const gr_region *region) {
    gatherer *gather = context;
    gr_window *window = gather->window;
    gr_arena *arena = gather->job->scratch;
    bool complete = (!region->plug_index || add_plugs(gather, region)) &&
                    gr_index_find_in_order(region->index, gather->search, arena, &gather->found);
    for (uint32_t at = 0; complete && at < gather->found.count; at++) {
        const uint32_t id = gather->found.items[at];
        if (id < region->chamber_count) {
            complete = add_chamber(gather, &region->chambers[id]);
        } else {
            const gr_stretch stretch = region->stretches[id - region->chamber_count];
            const gr_passage *passage = &region->passages[stretch.passage];
            complete = passage->surveyed || add_stretch(gather, passage, stretch);
        }
    }
    for (uint32_t at = 0; complete && at < region->volume_count; at++)
        complete = GR_PUSH(arena, &window->lattices, lattice_of(window->level, region->volumes[at])) &&
                   GR_PUSH(arena, &window->footprints[GR_LATTICE],
                           (gr_footprint){.box = gr_box_grow(region->volumes[at]->box, 0.1)});
    complete = complete && gr_gather_pieces(region, gather->box, arena, window);
    complete = complete && gr_gather_channels(window, region, gather->box, arena);
    return complete ? GROTTO_OK : gr_no_memory(gather->job->error);
}

// A window points into the lattices of the plan's regions, so it holds those. It copies all that it needs of additions.
static grotto_status gather_region(void *context, const gr_region *region) {
    const gatherer *gather = context;
    return hold(gather->held, region, gather->job->scratch) ? gather_items(context, region)
                                                            : gr_no_memory(gather->job->error);
}

grotto_status gr_visit_additions(const gr_level *level, gr_box box, double spread, const gr_job *job,
                                 grotto_status (*visit)(void *context, const gr_region *region), void *context) {
    if (level->ledges)
        GR_TRY(visit(context, level->ledges));
    return level->ways ? gr_ways_visit(level->ways, box, spread, job, visit, context) : GROTTO_OK;
}

// Empties the window, and returns its box. `first` may be the window's own.
static gr_box start_window(const gr_level *level, const int32_t first[3], int32_t bricks, gr_arena *arena,
                           gr_window *window) {
    *window = (gr_window){.level = level, .first = {first[0], first[1], first[2]}, .bricks = bricks};
    const gr_vec3 corner = gr_scale(
        gr_sub(gr_scale((gr_vec3){first[0], first[1], first[2]}, GR_BRICK), (gr_vec3){GR_HALO, GR_HALO, GR_HALO}),
        level->cell);
    const double side = (bricks * GR_BRICK + 0.1) * level->cell;
    const gr_box box = {corner, gr_add(corner, (gr_vec3){side, side, side})};
    window->corner = corner;
    window->rock = gr_only_rock(level, gr_biomes_near(level->biomes, box));
    // A small window has too few samples to pay for a map of its own.
    window->biomes =
        window->rock || bricks < GR_WINDOW ? level->biomes : gr_narrow_biome_map(level->biomes, box, arena);
    return box;
}

static void count_words(gr_window *window) {
    size_t items = 0;
    for (int kind = 0; kind < GR_ITEM_KINDS; kind++)
        items += window->footprints[kind].count;
    window->words = (items + 63) / 64;
}

bool gr_window_gather_chosen(const gr_level *level, const int32_t first[3], int32_t bricks, const gr_region *region,
                             const gr_chosen_spaces *spaces, const gr_job *job, gr_window *window) {
    gatherer gather = {window, .job = job, .box = start_window(level, first, bricks, job->scratch, window)};
    bool complete = true;
    for (uint32_t at = 0; complete && at < spaces->chambers.count; at++)
        complete = add_chamber(&gather, &region->chambers[spaces->chambers.items[at]]);
    for (uint32_t at = 0; complete && at < spaces->stretches.count; at++)
        complete =
            add_stretch(&gather, &region->passages[spaces->stretches.items[at].passage], spaces->stretches.items[at]);
    count_words(window);
    return complete;
}

grotto_status gr_window_gather_part(const gr_level *level, const int32_t first[3], int32_t bricks,
                                    gr_held_regions *held, const gr_job *job, gr_window *window) {
    gatherer gather = {window, held, job, .box = start_window(level, first, bricks, job->scratch, window)};
    const double spread = 2 * (level->margin + level->bank_width + path_shoulder) + level->underside;
    gather.search = gr_box_grow(gather.box, spread);
    GR_TRY(gr_plan_visit_regions(held->plan, gather.search, job, gather_region, &gather));
    GR_TRY(gr_visit_additions(level, gr_box_grow(gather.box, level->band), spread - level->band, job, gather_items,
                              &gather));
    GR_TRY(add_ground(&gather, held->plan));
    count_words(window);
    return GROTTO_OK;
}

grotto_status gr_window_gather(const gr_level *level, const int32_t first[3], gr_held_regions *held, const gr_job *job,
                               gr_window *window) {
    return gr_window_gather_part(level, first, GR_WINDOW, held, job, window);
}

void gr_release_regions(gr_held_regions *held) {
    while (held->regions.count)
        gr_plan_release_region(held->plan, held->regions.items[--held->regions.count]);
}
