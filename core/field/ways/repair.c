// The rounds of search and repair.
#include "field/ways/repair.h"

#include "base/error.h"
#include "base/hash.h"
#include "field/floors/explore.h"
#include "field/ways/ways.h"
#include "plan/pieces/piece.h"

enum {
    JOINING_ROUNDS = 2, // in which every large area is given a way in, and not only those that are traps a way out
    DIGGING_ROUNDS = 7, // after these, pits are only silted up, which makes no new ones of any size
    MOST_ROUNDS = 16,
};

// The rock under a way must not fill air that is promised, nor may a way show at a doorway or climb beside a drop.
static grotto_status keep_out_of(void *context, const gr_region *region) {
    gr_repair *repair = context;
    gr_arena *scratch = repair->job->scratch;
    const gr_clearances *clearances = repair->clearances;
    bool complete = true;
    for (uint32_t at = 0; complete && at < region->chamber_count; at++) {
        const gr_chamber *chamber = &region->chambers[at];
        gr_box core = gr_box_around(chamber->position, gr_poi_air_radius(clearances));
        if (chamber->has_spawn) {
            core.min.y = gr_max(core.min.y, chamber->floor + clearances->headroom + 0.5);
        } else { // a way may pass under it, to the room's ledge
            core.min.y += clearances->headroom;
            core.max.y = gr_max(core.max.y, core.min.y + clearances->voxel);
        }
        complete = gr_box_is_empty(core) || gr_index_add(&repair->keep_out, scratch, core);
    }
    for (const gr_passage *passage = region->passages; passage < region->passages + region->passage_count; passage++)
        for (uint32_t at = 0; complete && at < passage->station_count; at++)
            if ((passage->traverse != GR_WALK && !passage->surveyed) || (passage->lip && at == passage->lip))
                complete = gr_index_add(&repair->keep_out, scratch,
                                        gr_box_around(passage->stations[at].centre,
                                                      passage->lip ? 4 * clearances->lane : clearances->spacing));
    for (uint32_t at = 0; complete && at < region->piece_count; at++)
        complete =
            gr_index_add(&repair->keep_out, scratch, gr_piece_box(&region->pieces[at], gr_porch_distance(clearances)));
    for (uint32_t at = 0; complete && at < region->doorway_count; at++)
        complete = gr_index_add(&repair->keep_out, scratch,
                                gr_box_grow(region->doorways[at].clearing, clearances->lane + clearances->relief));
    return complete ? GROTTO_OK : gr_no_memory(repair->job->error);
}

// Silt must not close a climb.
static grotto_status keep_silt_out_of(void *context, const gr_region *region) {
    gr_repair *repair = context;
    bool complete = true;
    for (const gr_passage *passage = region->passages; passage < region->passages + region->passage_count; passage++) {
        for (uint32_t at = 0; complete && passage->traverse != GR_WALK && at < passage->station_count; at++) {
            const gr_station *station = &passage->stations[at];
            const double reach = gr_max(station->half_width, station->half_height) + repair->clearances->relief;
            complete = gr_index_add(&repair->keep_out, repair->job->scratch, gr_box_around(station->centre, reach));
        }
    }
    return complete ? GROTTO_OK : gr_no_memory(repair->job->error);
}

static grotto_status add_anchors(void *context, const gr_region *region) {
    gr_repair *repair = context;
    bool complete = true;
    for (const gr_chamber *room = region->chambers; room < region->chambers + region->chamber_count; room++)
        if (room->has_spawn)
            complete = complete && GR_PUSH(repair->working, &repair->anchors,
                                           (gr_vec3){room->position.x, room->floor, room->position.z});
    for (uint32_t passage = 0; passage < region->passage_count; passage++) {
        for (uint32_t at = 0;
             region->passages[passage].traverse == GR_WALK && at < region->passages[passage].station_count; at++) {
            const gr_station *station = &region->passages[passage].stations[at];
            complete = complete && GR_PUSH(repair->working, &repair->anchors,
                                           gr_sub(station->centre, (gr_vec3){0, station->half_height, 0}));
        }
    }
    return complete ? GROTTO_OK : gr_no_memory(repair->job->error);
}

static grotto_status publish(gr_repair *repair, gr_plugs plugs, gr_arena *arena, gr_region *region) {
    repair->ways.kept = arena;
    GR_TRY(gr_network_finish(&repair->ways, region));
    gr_index *index = GR_ZEROED(arena, gr_index, 1);
    region->ground = NULL;
    region->plugs = gr_arena_copy(arena, plugs.items, plugs.count, sizeof(gr_plug));
    region->plug_index = index;
    bool complete = index && region->plugs;
    for (uint32_t at = 0; complete && at < plugs.count; at++)
        complete = gr_index_add(index, arena, gr_plug_box(&plugs.items[at]));
    return complete ? GROTTO_OK : gr_no_memory(repair->job->error);
}

static grotto_status find_floors(gr_repair *repair) {
    const gr_plan *plan = repair->def->plan;
    repair->keep_out = (gr_index){0};
    return gr_find_floors(&repair->grid, gr_plan_resolved(plan), repair->ground, repair->job->scratch, &repair->floors)
               ? GROTTO_OK
               : gr_no_memory(repair->job->error);
}

// Silt gives the agent new floors to go on from. It may also dam a floor that is far away, so all are flooded again.
static grotto_status run_silting_round(gr_repair *repair, int round) {
    const gr_repair_def *def = repair->def;
    gr_explore_def starts = {def->plan, repair->ground, repair->anchors.items, .point_count = repair->anchors.count,
                             .rim = def->margin > 0};
    if (round > 0)
        starts = (gr_explore_def){def->plan, repair->ground, .plugs = repair->plugs.items + repair->plugs_explored,
                                  .plug_count = repair->plugs.count - repair->plugs_explored};
    repair->plugs_explored = repair->plugs.count;
    GR_TRY(gr_explore(&repair->grid, &starts, repair->job));
    GR_TRY(find_floors(repair));
    GR_TRY(gr_plan_visit_regions(def->plan, gr_box_grow(def->box, def->margin), repair->job, keep_silt_out_of, repair));
    return gr_repair_pits(repair, false);
}

static grotto_status run_round(gr_repair *repair, int round) {
    const gr_job *job = repair->job;
    const gr_plan *plan = repair->def->plan;
    GR_TRY(gr_sample_grid_refresh(&repair->grid, plan, job));
    GR_TRY(find_floors(repair));
    repair->landing_starts = NULL;
    repair->landings.count = repair->landings.capacity = 0;
    GR_TRY(gr_plan_visit_regions(plan, repair->def->box, job, keep_out_of, repair));
    GR_TRY(gr_map_corridors(repair));
    GR_TRY(gr_find_areas(repair));
    if (round < DIGGING_ROUNDS)
        GR_TRY(gr_join_areas(repair, round >= JOINING_ROUNDS));
    // New ways change the floors, so the pits wait until those have been sampled.
    if (!repair->changed)
        GR_TRY(gr_repair_pits(repair, round < DIGGING_ROUNDS));
    return GROTTO_OK;
}

// Whether the plugs from `first` on are just those before them again. Such silt changes no sample.
static bool repeats_plugs(const gr_plugs *plugs, uint32_t first) {
    const uint32_t count = plugs->count - first;
    return count > 0 && count <= first &&
           // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): the bits must be the same
           !memcmp(plugs->items + first - count, plugs->items + first, count * sizeof *plugs->items);
}

static grotto_status run_rounds(gr_repair *repair, gr_region *region) {
    const gr_repair_def *def = repair->def;
    gr_region draft; // the repairs so far, which the grid is sampled with
    gr_level level = *def->level;
    level.ways = &(gr_ways){.whole = &draft};
    const gr_box seen = gr_box_intersection(gr_box_grow(def->box, def->margin), def->setting->spec->bounds);
    if (!gr_sample_grid_create(&level, seen, repair->working, &repair->grid) ||
        (def->only_silts && !gr_sample_grid_make_sparse(&repair->grid, repair->working)))
        return gr_no_memory(repair->job->error);
    GR_TRY(gr_plan_ground(def->plan, seen, repair->job, &repair->ground));
    GR_TRY(gr_plan_visit_regions(def->plan, seen, repair->job, add_anchors, repair));
    if (level.ledges)
        GR_TRY(add_anchors(repair, level.ledges));
    const gr_arena_mark mark = gr_arena_save(repair->job->scratch);
    for (int round = 0; round < MOST_ROUNDS; round++) {
        repair->changed = false;
        repair->key = gr_hash(gr_hash_text(def->setting->spec->seed, "ways"), (uint64_t)round);
        GR_TRY(publish(repair, repair->plugs, repair->job->scratch, &draft));
        const uint32_t plugs = repair->plugs.count, ways = repair->ways.passages.count;
        GR_TRY(def->only_silts ? run_silting_round(repair, round) : run_round(repair, round));
        gr_arena_rewind(repair->job->scratch, mark);
        // A round that digs nothing leaves nothing to chance, so the rest would all be like this one.
        const bool is_stuck = (def->only_silts || round >= DIGGING_ROUNDS) && ways == repair->ways.passages.count &&
                              repeats_plugs(&repair->plugs, plugs);
        if (!repair->changed || is_stuck)
            break;
    }
    return publish(repair, repair->own_plugs, repair->kept, region);
}

grotto_status gr_repair_traps(const gr_repair_def *def, gr_arena *kept, const gr_job *job, gr_region *region) {
    gr_arena scratch = {0}, working = {0}; // its own, as this takes far more than a worker's arena should keep
    gr_job own = *job;
    own.scratch = &scratch;
    gr_repair repair = {.def = def,
                        .clearances = &def->setting->clearances,
                        .job = &own,
                        .kept = kept,
                        .working = &working,
                        .ways = {.setting = def->setting, .job = &own, .working = &working}};
    const grotto_status status = run_rounds(&repair, region);
    gr_arena_free(&scratch);
    gr_arena_free(&working);
    return status;
}
