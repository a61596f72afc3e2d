#include "pipeline/queries/lists.h"

#include "pipeline/queries/materials.h"
#include "pipeline/queries/point.h"
#include "pipeline/queries/ray.h"

void gr_blame_item(grotto_error *error, const char *list, size_t index) {
    if (!error || (error->status != GROTTO_INVALID && error->status != GROTTO_OVER_LIMIT))
        return;
    char pointer[sizeof error->pointer];
    snprintf(pointer, sizeof pointer, "%s/%zu%.200s", list, index, error->pointer);
    memcpy(error->pointer, pointer, sizeof pointer);
}

static inline grotto_status check_position(const double position[3], const char *pointer, grotto_error *error) {
    for (int axis = 0; axis < 3; axis++)
        if (!(fabs(position[axis]) <= GROTTO_MAX_COORDINATE))
            return gr_fail_at(error, GROTTO_INVALID, pointer, "A position's %c must be a number from -1e12 to 1e12.",
                              "XYZ"[axis]);
    return GROTTO_OK;
}

static bool goes_on(const grotto_query *query, const gr_run *run) {
    return run->done < run->count && (!run->done || query->chunks_made < run->chunks);
}

static grotto_status make_requests(grotto_query *query, const gr_run *run, gr_material_request **requests) {
    if (run->flags & GROTTO_SKIP_MATERIALS)
        return GROTTO_OK;
    *requests = GR_ALLOC(query->job.scratch, gr_material_request, run->count);
    return *requests ? GROTTO_OK : gr_no_memory(query->job.error);
}

grotto_status gr_query_run_rays(grotto_query *query, const grotto_ray *rays, gr_run *run, grotto_hit *hits) {
    gr_material_request *requests = NULL;
    size_t count = 0;
    GR_TRY(make_requests(query, run, &requests));
    for (; goes_on(query, run); run->done++) {
        const grotto_ray *ray = &rays[run->done];
        grotto_hit *hit = &hits[run->done];
        GR_TRY(check_position(ray->from, "/from", query->job.error));
        GR_TRY(check_position(ray->to, "/to", query->job.error));
        GR_TRY(gr_query_cast_ray(query, gr_vec3_of(ray->from), gr_vec3_of(ray->to), GR_FRONT_FACES, hit));
        if (requests && hit->found)
            requests[count++] = gr_material_of_hit(hit);
    }
    return count ? gr_query_name_materials(query, requests, count) : GROTTO_OK;
}

grotto_status gr_query_run_points(grotto_query *query, const double (*positions)[3], gr_run *run,
                                  grotto_point *points) {
    gr_material_request *requests = NULL;
    size_t count = 0;
    GR_TRY(make_requests(query, run, &requests));
    for (; goes_on(query, run); run->done++) {
        const gr_vec3 position = gr_vec3_of(positions[run->done]);
        grotto_point *point = &points[run->done];
        GR_TRY(check_position(positions[run->done], "", query->job.error));
        GR_TRY(gr_query_describe_point(query, position, point));
        if (requests && !point->air)
            requests[count++] = (gr_material_request){position, .name = &point->material};
    }
    return count ? gr_query_name_materials(query, requests, count) : GROTTO_OK;
}

// Either `rays` and `hits` are given, or `positions` and `points`.
static inline grotto_status run_all(grotto_query *query, const grotto_ray *rays, const double (*positions)[3],
                                    size_t count, uint32_t flags, grotto_hit *hits, grotto_point *points,
                                    grotto_error *error) {
    if (flags & ~(uint32_t)GROTTO_SKIP_MATERIALS)
        return gr_fail(error, GROTTO_INVALID, "The only flag is GROTTO_SKIP_MATERIALS.");
    grotto_status status = GROTTO_OK;
    for (size_t first = 0; first < count && status == GROTTO_OK; first += GR_LONGEST_RUN) {
        gr_run run = {count - first < GR_LONGEST_RUN ? count - first : GR_LONGEST_RUN, flags, .chunks = SIZE_MAX};
        gr_query_begin(query, error);
        status = first ? gr_check_cancel(query->def.cancel, error) : GROTTO_OK;
        if (status == GROTTO_OK)
            status = rays ? gr_query_run_rays(query, rays + first, &run, hits + first)
                          : gr_query_run_points(query, positions + first, &run, points + first);
        if (gr_query_end(query, status) != GROTTO_OK)
            gr_blame_item(error, "", first + run.done);
    }
    return status;
}

grotto_status grotto_query_rays(grotto_query *query, const grotto_ray *rays, size_t count, uint32_t flags,
                                grotto_hit *hits, grotto_error *error) {
    return run_all(query, rays, NULL, count, flags, hits, NULL, error);
}

grotto_status grotto_query_points(grotto_query *query, const double (*positions)[3], size_t count, uint32_t flags,
                                  grotto_point *points, grotto_error *error) {
    gr_arena_rewind(&query->names, (gr_arena_mark){0});
    return run_all(query, NULL, positions, count, flags, NULL, points, error);
}
