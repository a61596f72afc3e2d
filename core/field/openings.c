// Measures the hole in the shell of each open POI, in the samples on the plane of its cut.
#include "base/error.h"
#include "field/floors/grid.h"
#include "field/internal.h"

static grotto_status measure(const gr_field *field, const gr_doorway *doorway, const gr_job *job, gr_opening *opening) {
    const double voxel = field->spec->voxel_size;
    const gr_chamber *room = gr_plan_poi(field->plan, doorway->poi);
    const gr_vec3 nearest = gr_box_nearest(doorway->cut, room->position);
    gr_box plane = doorway->cut, air = gr_box_empty();
    if (doorway->side.x != 0)
        plane.min.x = plane.max.x = nearest.x;
    else
        plane.min.z = plane.max.z = nearest.z;
    gr_sample_grid grid;
    if (!gr_sample_grid_create(&field->levels[0], plane, job->scratch, &grid))
        return gr_no_memory(job->error);
    GR_TRY(gr_sample_grid_finished(&grid, field, job));
    const gr_vec3 across = {fabs(doorway->side.z), 0, fabs(doorway->side.x)}, size = gr_sub(plane.max, plane.min);
    for (int row = 0; row * voxel <= size.y; row++) {
        for (int column = 0; column * voxel <= gr_dot(size, across); column++) {
            const gr_vec3 point =
                gr_add(plane.min, gr_scale((gr_vec3){across.x * column, row, across.z * column}, voxel));
            air = gr_sample_grid_is_air(&grid, point) ? gr_box_union(air, gr_box_around(point, voxel / 2)) : air;
        }
    }
    if (gr_box_is_empty(air)) // shapes have filled it
        air = gr_box_around((gr_vec3){nearest.x, room->floor, nearest.z}, 0);
    const gr_vec3 middle = gr_mix(air.min, air.max, 0.5);
    const double sill = fabs(air.min.y - room->floor) <= voxel ? room->floor : air.min.y;
    *opening = (gr_opening){
        {middle.x, sill, middle.z}, doorway->side, gr_dot(gr_sub(air.max, air.min), across), air.max.y - sill};
    return GROTTO_OK;
}

grotto_status gr_measure_openings(gr_field *field, const gr_job *job) {
    const gr_region *home = gr_plan_home(field->plan);
    field->openings = GR_ALLOC(&field->arena, gr_opening, home->doorway_count);
    if (!field->openings)
        return gr_no_memory(job->error);
    for (uint32_t at = 0; at < home->doorway_count; at++) {
        const gr_arena_mark mark = gr_arena_save(job->scratch);
        GR_TRY(measure(field, &home->doorways[at], job, &field->openings[at]));
        gr_arena_rewind(job->scratch, mark);
    }
    return GROTTO_OK;
}

const gr_opening *gr_field_opening(const gr_field *field, uint32_t poi) {
    const gr_region *home = gr_plan_home(field->plan);
    for (uint32_t at = 0; field->spec->pois[poi].open && at < home->doorway_count; at++)
        if (home->doorways[at].poi == poi)
            return &field->openings[at];
    return NULL;
}
