// A spawn that shapes bury or undercut goes to the nearest floor in its room.
#include "base/error.h"
#include "base/sets.h"
#include "field/floors/floors.h"
#include "field/spawns/spawns.h"

static const double most_cells = 96; // from the spawn, along each axis, that are searched

static gr_box body_box(const gr_agent *agent, gr_vec3 feet, double spare) {
    const gr_vec3 out = {agent->radius, 0, agent->radius};
    return gr_box_grow((gr_box){gr_sub(feet, out), gr_add(feet, (gr_vec3){out.x, agent->height, out.z})}, spare);
}

static grotto_status survey(const gr_field *field, gr_box box, const gr_job *job, gr_sample_grid *grid,
                            gr_floors *floors) {
    if (!gr_sample_grid_create(&field->levels[0], box, job->scratch, grid))
        return gr_no_memory(job->error);
    GR_TRY(gr_sample_grid_finished(grid, field, job));
    return gr_find_floors(grid, field->spec, NULL, job->scratch, floors) ? GROTTO_OK : gr_no_memory(job->error);
}

static bool can_stand_at(const gr_floors *floors, gr_vec3 feet) {
    uint32_t at = 0;
    for (const uint32_t end = gr_spans_at(floors, feet, &at); at < end; at++) {
        const gr_floor_span *span = &floors->spans.items[at];
        if (span->fit == GR_ROOMY && fabs(gr_span_point(floors, at).y - feet.y) < 0.1 * floors->pitch + 0.02 &&
            span->ceiling - span->floor >= floors->height)
            return true;
    }
    return false;
}

// A floor is the room's if the air over it reaches the room's height.
static bool is_in_room(const gr_floors *floors, const gr_chamber *room, uint32_t span) {
    const gr_floor_span *own = &floors->spans.items[span];
    const gr_vec3 feet = gr_span_point(floors, span);
    return own->walkable && gr_flat_distance(feet, room->position) <= room->reach && feet.y < room->roof &&
           feet.y + own->ceiling - own->floor > room->floor + floors->pitch;
}

// The bottom of a new pit or the top of a new block may be nearest, but the agent would be cut off there. So only the
// room's larger floors count.
static grotto_status choose_floor(const gr_floors *floors, const gr_chamber *room, const gr_job *job, gr_spawn *spawn) {
    const uint32_t count = floors->spans.count;
    uint32_t *areas = gr_sets_create(job->scratch, count), *sizes = GR_ZEROED(job->scratch, uint32_t, count),
             largest = 0;
    if (!areas || !sizes)
        return gr_no_memory(job->error);
    for (uint32_t at = 0; at < count; at++) {
        const gr_floor_span *own = &floors->spans.items[at];
        GR_FOR_SPANS_MET(other, floors, own) {
            if (gr_spans_walk(floors, own, &floors->spans.items[other]))
                gr_sets_join(areas, at, other);
        }
    }
    for (uint32_t at = 0; at < count; at++)
        if (is_in_room(floors, room, at) && ++sizes[gr_set_of(areas, at)] > largest)
            largest++;
    const gr_vec3 old = spawn->position;
    double nearest = INFINITY;
    for (uint32_t at = 0; at < count; at++) {
        const gr_vec3 feet = gr_span_point(floors, at);
        if (is_in_room(floors, room, at) && 2 * sizes[gr_set_of(areas, at)] >= largest &&
            gr_distance(feet, old) < nearest) {
            nearest = gr_distance(feet, old);
            spawn->position = (gr_vec3){feet.x, floor(feet.y * 100 + 0.5) / 100, feet.z};
        }
    }
    spawn->exists = spawn->moved = largest > 0;
    return GROTTO_OK;
}

static grotto_status move_spawn(const gr_field *field, const gr_chamber *room, const gr_job *job, gr_spawn *spawn) {
    const gr_spec *spec = field->spec;
    const double lane = field->clearances.lane;
    gr_ids shapes = {0};
    if (!gr_index_find(&field->shapes, body_box(&spec->agent, spawn->position, spec->voxel_size), job->scratch,
                       &shapes))
        return gr_no_memory(job->error);
    if (!shapes.count)
        return GROTTO_OK;
    gr_sample_grid grid;
    gr_floors floors;
    GR_TRY(survey(field, body_box(&spec->agent, spawn->position, lane), job, &grid, &floors));
    if (can_stand_at(&floors, spawn->position))
        return GROTTO_OK;
    gr_box box = gr_box_grow(gr_chamber_box(room), lane);
    box.min.y -= room->reach;
    GR_TRY(survey(field, gr_box_intersection(box, gr_box_around(spawn->position, most_cells * spec->voxel_size)), job,
                  &grid, &floors));
    return choose_floor(&floors, room, job, spawn);
}

grotto_status gr_move_spawns(gr_field *field, const gr_job *job) {
    if (!field->spec->shape_count || !gr_generator_of(field->spec->generator)->sure_spawns)
        return GROTTO_OK;
    gr_arena scratch = {0}; // its own, as a large room takes more than a worker's arena should keep
    gr_job own = *job;
    own.scratch = &scratch;
    grotto_status status = GROTTO_OK;
    const gr_arena_mark mark = gr_arena_save(&scratch);
    for (uint32_t poi = 0; status == GROTTO_OK && poi < field->spec->poi_count; poi++) {
        if (field->spawns[poi].exists && !gr_is_piece(&field->spec->pois[poi]))
            status = move_spawn(field, gr_plan_poi(field->plan, poi), &own, &field->spawns[poi]);
        gr_arena_rewind(&scratch, mark);
    }
    gr_arena_free(&scratch);
    return status;
}
