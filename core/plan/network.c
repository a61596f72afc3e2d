// Queries on a region's obstacles while it is planned, and the spatial index that it is finished with.
#include "plan/network.h"

#include "base/error.h"
#include "plan/events/events.h"
#include "plan/forms/forms.h"
#include "plan/volumes/volumes.h"
#include "plan/water/planner.h"

enum {
    LONGEST_STRETCH = 12, // segments
    MOST_STATIONS = 1500000,
};

double gr_outline_depth(const gr_outline *outline, gr_vec3 point) {
    double depth = INFINITY;
    for (int side = 0; side < 4; side++)
        depth = gr_min(depth, gr_dot(gr_sub(point, outline->corners[side]), outline->normals[side]));
    return depth;
}

static bool find_among(const gr_obstacles *obstacles, gr_box box, gr_arena *scratch, gr_neighbours *found) {
    if (!gr_index_find(&obstacles->index, box, scratch, &found->ids))
        return false;
    for (uint32_t at = 0; at < found->ids.count; at++)
        if (!GR_PUSH(scratch, &found->slices, &obstacles->slices.items[found->ids.items[at]]))
            return false;
    return true;
}

bool gr_network_find(const gr_network *network, const gr_slice *slice, double swing, gr_neighbours *found) {
    gr_box box = gr_box_grow(gr_slice_box(slice), network->setting->clearances.wall);
    box.min.y -= swing;
    box.max.y += swing;
    found->slices.count = 0;
    if (network->reading)
        network->reading->box = gr_box_union(network->reading->box, box);
    return find_among(&network->obstacles, box, network->job->scratch, found) &&
           (!network->foreign || find_among(network->foreign, box, network->job->scratch, found));
}

void gr_start_reading(gr_network *network, gr_reading *reading) {
    *reading = (gr_reading){gr_box_empty(), network->obstacles.slices.count};
    network->reading = reading;
}

bool gr_reading_holds(const gr_network *network, gr_reading reading) {
    return gr_index_is_unchanged(&network->obstacles.index, reading.box, reading.obstacle_count);
}

grotto_status gr_refuse_crowd(grotto_error *error, const char *pointer) {
    return gr_fail_at(
        error, GROTTO_OVER_LIMIT, pointer,
        "More than the limit of %d chambers and stations of passages crowd one place. Spread the POIs out.",
        GR_MOST_NEIGHBOURS);
}

grotto_status gr_network_add_obstacle(gr_network *network, const gr_slice *slice) {
    // Checking the limit at every 16th obstacle is enough, since the count can pass it only by a little in between.
    if (network->obstacles.slices.count % 16 == 15) {
        const gr_arena_mark mark = gr_arena_save(network->job->scratch);
        gr_ids near = {0};
        if (!gr_index_find(&network->obstacles.index, gr_box_around(slice->at, 0), network->job->scratch, &near))
            return gr_no_memory(network->job->error);
        gr_arena_rewind(network->job->scratch, mark);
        if (near.count > GR_MOST_NEIGHBOURS)
            return gr_refuse_crowd(network->job->error, "/pois");
    }
    return gr_obstacles_add(&network->obstacles, network->working, slice) ? GROTTO_OK
                                                                          : gr_no_memory(network->job->error);
}

grotto_status gr_network_add_passage(gr_network *network, gr_passage passage, const gr_slice *slices) {
    passage.first_slice = network->obstacles.slices.count;
    if (passage.first_slice + passage.station_count > MOST_STATIONS)
        return gr_fail(network->job->error, GROTTO_OVER_LIMIT,
                       "The passages need more than the limit of %d stations, which are %.1f m apart.", MOST_STATIONS,
                       network->setting->clearances.spacing);
    passage.stations = gr_arena_copy(network->kept, passage.stations, passage.station_count, sizeof(gr_station));
    if (!passage.stations)
        return gr_no_memory(network->job->error);
    for (uint32_t at = 0; at < passage.station_count; at++) {
        gr_slice slice = slices[at];
        slice.from = passage.from;
        slice.to = passage.to;
        GR_TRY(gr_network_add_obstacle(network, &slice));
    }
    network->next_zone += passage.door || passage.lip;
    return GR_PUSH(network->working, &network->passages, passage) ? GROTTO_OK : gr_no_memory(network->job->error);
}

static uint32_t end_of_stretch(const gr_passage *passage, uint32_t first) {
    uint32_t last = first + 1;
    while (last + 1 < passage->station_count && last - first < LONGEST_STRETCH && !passage->stations[last].corner &&
           gr_dot(gr_segment_direction(passage, first), gr_segment_direction(passage, last)) > 0.3)
        last++;
    return last;
}

static gr_box stretch_box(const gr_clearances *clearances, const gr_passage *passage, gr_stretch stretch) {
    gr_box box = gr_box_empty();
    for (uint32_t at = stretch.first; at <= stretch.last; at++) {
        const gr_station *station = &passage->stations[at];
        const double relief = gr_station_relief(clearances, station);
        const double wide = station->half_width + relief, high = station->half_height + relief;
        const double diagonal = sqrt(wide * wide + high * high); // a section that nobody walks may lean any way
        const bool upright = passage->traverse == GR_WALK;
        const double out = GR_MITRE_REACH * (upright ? wide : diagonal);
        const gr_vec3 half = {out, upright ? gr_max(high, station->half_height + clearances->slab) : out, out};
        box = gr_box_union(box, (gr_box){gr_sub(station->centre, half), gr_add(station->centre, half)});
    }
    for (uint32_t at = 0; at < passage->feature_count; at++) {
        const gr_feature *feature = &passage->features[at];
        if (gr_stretch_holds(stretch, feature))
            box = gr_box_union(box, gr_feature_box(feature, gr_feature_extent(feature)));
    }
    return box;
}

typedef GR_LIST(gr_stretch) stretch_list;

static bool index_passage(const gr_clearances *clearances, const gr_passage *passage, uint32_t number, gr_arena *arena,
                          gr_index *index, stretch_list *stretches) {
    for (gr_stretch stretch = {number, 0, 0}; stretch.last + 1 < passage->station_count;) {
        stretch.first = stretch.last + (passage->lip && stretch.last == passage->lip);
        stretch.last = end_of_stretch(passage, stretch.first);
        if (!GR_PUSH_LARGE(arena, stretches, stretch) ||
            !gr_index_add(index, arena, stretch_box(clearances, passage, stretch)))
            return false;
    }
    return true;
}

bool gr_region_add_passages(gr_region *region, const gr_passage *passages, uint32_t count,
                            const gr_clearances *clearances, gr_arena *arena) {
    const uint32_t before = region->passage_count;
    gr_passage *all = GR_ALLOC(arena, gr_passage, before + count);
    gr_index *index = GR_ZEROED(arena, gr_index, 1);
    stretch_list stretches = {0};
    bool complete = all && index;
    for (uint32_t at = 0; complete && at < region->chamber_count; at++)
        complete = gr_index_add(index, arena, region->index->boxes.items[at]);
    for (uint32_t at = 0; complete && at < before + count; at++) {
        all[at] = at < before ? region->passages[at] : passages[at - before];
        complete = index_passage(clearances, &all[at], at, arena, index, &stretches);
    }
    region->passages = all;
    region->passage_count += count;
    region->stretches = stretches.items;
    region->index = index;
    return complete && gr_index_seal(index, arena);
}

grotto_status gr_network_finish(gr_network *network, gr_region *region) {
    GR_TRY(gr_add_events(network));
    gr_arena *kept = network->kept;
    gr_index *index = GR_ZEROED(kept, gr_index, 1);
    stretch_list stretches = {0};
    bool complete = index;
    for (uint32_t at = 0; complete && at < network->openings.count; at++)
        complete = GR_PUSH(network->working, &network->passages, network->openings.items[at]);
    if (complete)
        GR_TRY(gr_build_landforms(network));
    const gr_setting *setting = network->setting;
    for (uint32_t at = 0; complete && at < network->chambers.count; at++) {
        gr_box box = gr_chamber_box(&network->chambers.items[at]);
        box.min.y -= gr_water_spec_at(setting, network->chambers.items[at].position)->pools > 0 ? GR_BASIN_DEPTH : 0;
        complete = gr_index_add(index, kept, box);
    }
    for (uint32_t at = 0; complete && at < network->passages.count; at++)
        complete = index_passage(&setting->clearances, &network->passages.items[at], at, kept, index, &stretches);
    complete = complete && gr_index_seal(index, kept);
    gr_chamber *chambers = gr_arena_copy(kept, network->chambers.items, network->chambers.count, sizeof *chambers);
    *region = (gr_region){
        .chambers = chambers,
        .chamber_count = network->chambers.count,
        .passages = gr_arena_copy(kept, network->passages.items, network->passages.count, sizeof(gr_passage)),
        .passage_count = network->passages.count,
        .joined = true,
        .doorways = network->doorways.items,
        .doorway_count = network->doorways.count,
        .pieces = network->pieces,
        .piece_count = network->piece_count,
        .ground = network->setting->ground,
        .stretches = stretches.items,
        .index = index,
    };
    gr_waters *waters = GR_ZEROED(kept, gr_waters, 1);
    if (!complete || !chambers || !region->passages || !waters)
        return gr_no_memory(network->job->error);
    region->waters = waters;
    GR_TRY(gr_plan_waters(network, region, chambers, waters));
    if (network->frees_working)
        gr_arena_free(network->working);
    return gr_index_waters(waters, kept) ? GROTTO_OK : gr_no_memory(network->job->error);
}
