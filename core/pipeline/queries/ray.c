// Walks a ray through the cells of the grid (Amanatides and Woo 1987), and tests the triangles that are listed in each
// (Moeller and Trumbore 1997). A time is a share of the ray's length. The walk keeps times as integers, so it needs no
// branch to choose an axis, and can leap over an empty chunk to exactly where stepping would have come out.
#include "pipeline/queries/ray.h"

#define WHOLE_RAY 0x1p56 // in the walk's times. None is kept above twice this, so 32 periods cannot overflow

// A share of a triangle's size. Triangles overlap by this much, so that rounding lets no ray between two of them.
static const double overlap = 1e-7;

typedef struct caster {
    gr_vec3 from, along; // in lattice steps from the world's origin
    gr_sides sides;
    double time;    // of the nearest hit so far, or just over 1
    gr_vec3 normal; // of that hit, at any length
} caster;

// For each axis. A time's two lowest bits hold its axis, so that no two are equal and the least says where to step.
typedef struct grid_walk {
    int32_t cell[3], sign[3];
    int64_t next[3];   // when the ray enters the next cell
    int64_t period[3]; // the time from one cell to the next
} grid_walk;

static inline int64_t earlier(int64_t a, int64_t b) {
    return a < b ? a : b;
}

static inline int64_t walk_time(double share) {
    return (int64_t)(gr_min(share, 2) * WHOLE_RAY) & ~INT64_C(3);
}

static inline grid_walk start_walk(const caster *ray) {
    grid_walk walk;
    for (int axis = 0; axis < 3; axis++) {
        const double from = gr_axis(ray->from, axis) / GR_SUBCELLS, along = gr_axis(ray->along, axis) / GR_SUBCELLS;
        const int32_t truncated = (int32_t)from, cell = truncated - (truncated > from), backwards = along < 0;
        const double period = 1 / gr_max(fabs(along), 1e-30);
        walk.cell[axis] = cell;
        walk.sign[axis] = 1 - 2 * backwards;
        walk.next[axis] = walk_time(fabs(cell + !backwards - from) * period) | axis;
        walk.period[axis] = walk_time(period);
    }
    return walk;
}

static inline int64_t chunk_exit(const grid_walk *walk) {
    int64_t exit = INT64_MAX;
    for (int axis = 0; axis < 3; axis++) {
        const int64_t cells_left = (walk->cell[axis] ^ -(walk->sign[axis] > 0)) & (GR_CELLS - 1);
        exit = earlier(exit, walk->next[axis] + cells_left * walk->period[axis]);
    }
    return exit;
}

// Takes every step up to and including the one at this time.
static inline void leap(grid_walk *walk, int64_t time) {
    for (int axis = 0; axis < 3; axis++) {
        const int64_t steps = time < walk->next[axis] ? 0 : (time - walk->next[axis]) / walk->period[axis] + 1;
        walk->cell[axis] += walk->sign[axis] * (int32_t)steps;
        walk->next[axis] += walk->period[axis] * steps;
    }
}

// The cell must be occupied.
static inline void test_cell(caster *ray, const gr_shell *shell, grotto_chunk_key key, size_t cell) {
    const gr_cell_base base = gr_base_of_cell(cell);
    const gr_vec3 origin = gr_scale((gr_vec3){key.x, key.y, key.z}, GR_CHUNK_STEPS);
    const gr_vec3 from = gr_sub(ray->from, gr_add(origin, (gr_vec3){base.x, base.y, base.z}));
    const uint32_t *start = gr_shell_list_start(shell, cell);
    for (uint32_t at = start[0]; at < start[1]; at++) {
        const uint32_t *corners = shell->listed[at].corners;
        const gr_vec3 first = gr_listed_corner(corners[0], base), offset = gr_sub(from, first);
        const gr_vec3 one = gr_sub(gr_listed_corner(corners[1], base), first);
        const gr_vec3 other = gr_sub(gr_listed_corner(corners[2], base), first);
        const gr_vec3 normal = gr_cross(one, other), swept = gr_cross(offset, ray->along);
        const double facing = -gr_dot(ray->along, normal), side = ray->sides == GR_BOTH_FACES && facing < 0 ? -1 : 1;
        // Each of these is multiplied by `size`, which saves dividing for a miss.
        const double size = side * facing, time = side * gr_dot(offset, normal);
        const double u = side * gr_dot(other, swept), v = -side * gr_dot(one, swept);
        const double inside = gr_min(gr_min(u, v), size - u - v) + overlap * size;
        if ((gr_min(inside, time) >= 0) & (time < ray->time * size)) {
            ray->time = time / size;
            ray->normal = normal;
        }
    }
}

// Tests the triangles that later chunks have in one of this chunk's cells; see gr_shell's `dual`. Those chunks may take
// the place of `*shell`, so it is fetched again.
static grotto_status test_neighbours(grotto_query *query, caster *ray, grotto_chunk_key key, size_t cell,
                                     const gr_shell **shell) {
    const size_t last = GR_HALO + GR_CELLS - 1;
    const int axes =
        (cell % GR_SIDE == last) | (cell / GR_SIDE % GR_SIDE == last) << 1 | (cell / GR_SIDE / GR_SIDE == last) << 2;
    for (int some = axes; some; some = (some - 1) & axes) {
        const int x = some & 1, y = some >> 1 & 1, z = some >> 2;
        const grotto_chunk_key next = {0, key.x + x, key.y + y, key.z + z};
        const size_t same_cell = cell - (size_t)(GR_CELLS * (x + GR_SIDE * (y + GR_SIDE * z)));
        GR_TRY(gr_query_shell(query, next, shell));
        if ((*shell)->occupied && gr_shell_is_occupied(*shell, same_cell))
            test_cell(ray, *shell, next, same_cell);
    }
    return gr_query_shell(query, key, shell);
}

static inline grotto_status walk_chunk(grotto_query *query, caster *ray, const grid_walk *walk, grotto_chunk_key key,
                                       const gr_shell *shell, int64_t exit) {
    const int32_t within = GR_CELLS - 1;
    int64_t cell = (int64_t)gr_sample_index(walk->cell[0] & within, walk->cell[1] & within, walk->cell[2] & within);
    const int64_t strides[3] = {walk->sign[0], (int64_t)walk->sign[1] * GR_SIDE,
                                (int64_t)walk->sign[2] * GR_SIDE * GR_SIDE};
    int64_t x = walk->next[0], y = walk->next[1], z = walk->next[2], end = earlier(exit, walk_time(ray->time));
    for (;;) {
        if (gr_shell_is_occupied(shell, (size_t)cell)) {
            test_cell(ray, shell, key, (size_t)cell);
            if (shell->dual)
                GR_TRY(test_neighbours(query, ray, key, (size_t)cell, &shell));
            end = earlier(end, walk_time(ray->time));
        }
        const int64_t time = earlier(earlier(x, y), z);
        if (time >= end)
            return GROTTO_OK;
        x += walk->period[0] & -(int64_t)(time == x);
        y += walk->period[1] & -(int64_t)(time == y);
        z += walk->period[2] & -(int64_t)(time == z);
        cell += strides[time & 3];
    }
}

static inline grotto_status walk_grid(grotto_query *query, caster *ray) {
    const int shift = __builtin_ctz(GR_CELLS);
    grid_walk walk = start_walk(ray);
    for (;;) {
        const grotto_chunk_key key = {0, walk.cell[0] >> shift, walk.cell[1] >> shift, walk.cell[2] >> shift};
        const gr_shell *shell = NULL;
        GR_TRY(gr_query_shell(query, key, &shell));
        const int64_t exit = chunk_exit(&walk);
        if (shell->occupied)
            GR_TRY(walk_chunk(query, ray, &walk, key, shell, exit));
        if (exit >= walk_time(ray->time))
            return GROTTO_OK;
        leap(&walk, exit);
    }
}

// Narrows a span of times to where the ray is in the box. False if it never is.
static bool clip(gr_box box, gr_vec3 from, gr_vec3 along, double *enter, double *leave) {
    for (int axis = 0; axis < 3; axis++) {
        const double low = gr_axis(box.min, axis) - gr_axis(from, axis), pace = gr_axis(along, axis);
        const double high = gr_axis(box.max, axis) - gr_axis(from, axis);
        if (low > high || (pace == 0 && (low > 0 || high < 0)))
            return false;
        if (pace != 0) {
            *enter = gr_max(*enter, gr_min(low / pace, high / pace));
            *leave = gr_min(*leave, gr_max(low / pace, high / pace));
        }
    }
    return *enter < *leave;
}

grotto_status gr_query_cast_ray(grotto_query *query, gr_vec3 from, gr_vec3 to, gr_sides sides, grotto_hit *hit) {
    *hit = (grotto_hit){0};
    const gr_vec3 along = gr_sub(to, from);
    const double length = gr_length(along), per_step = 1 / gr_step_size(query->def.cave->resolved->voxel_size, 0);
    double enter = 0, leave = 1;
    if (length == 0 || (!(gr_box_contains(query->extent, from) && gr_box_contains(query->extent, to)) &&
                        !clip(query->extent, from, along, &enter, &leave)))
        return GROTTO_OK;
    const bool too_long = (leave - enter) * length > GROTTO_MAX_RAY_LENGTH;
    const double span = too_long ? GROTTO_MAX_RAY_LENGTH / length : leave - enter;
    const gr_vec3 start = gr_add(from, gr_scale(along, enter));
    caster ray = {gr_scale(start, per_step), gr_scale(along, span * per_step), sides, .time = 1 + 0x1p-40};
    GR_TRY(walk_grid(query, &ray));
    if (ray.time > 1 && too_long)
        return gr_fail(query->job.error, GROTTO_OVER_LIMIT,
                       "The ray meets no wall within the limit of %d m. Cast it in shorter parts.",
                       GROTTO_MAX_RAY_LENGTH);
    if (ray.time > 1)
        return GROTTO_OK;
    const gr_vec3 at = gr_add(start, gr_scale(along, span * ray.time)), normal = gr_normalize(ray.normal);
    *hit = (grotto_hit){
        true, {at.x, at.y, at.z}, {normal.x, normal.y, normal.z}, (enter + span * ray.time) * length, NULL};
    return GROTTO_OK;
}
