#include "field/floors/explore.h"

#include "base/error.h"
#include "base/trig.h"
#include "field/floors/floors.h"
#include "field/internal.h"

static const double spare_slope = 10, steepest = 70; // degrees

// The lowest sample of air over a floor.
typedef struct stand {
    int32_t x, y, z;
} stand;

typedef struct visit {
    stand at;
    int32_t grip; // for how many more columns the agent's foot is partly on the last footing
} visit;

typedef struct explorer {
    gr_sample_grid *grid;
    const gr_land *ground;
    const gr_job *job;
    grotto_status status;
    gr_held_regions held;
    gr_window **windows; // each is gathered when it is first needed
    int32_t window_counts[3];
    GR_LIST(visit) queue;
    // In cells.
    int32_t around, above;  // what is sampled beside and over a stand
    int32_t headroom, foot; // the second is its radius
    float climb, grade;
    float smoothness;
} explorer;

bool gr_sample_grid_make_sparse(gr_sample_grid *grid, gr_arena *arena) {
    const size_t stacks = (size_t)grid->bricks[0] * (size_t)grid->bricks[2];
    grid->written = GR_ZEROED(arena, bool, stacks);
    grid->reached = GR_ALLOC(arena, uint64_t, stacks * (size_t)grid->bricks[1]);
    return grid->written && grid->reached;
}

static void clear_stack(gr_sample_grid *grid, int32_t x, int32_t z) {
    for (int32_t row = 0; row < GR_BRICK; row++)
        memset(gr_grid_column(grid, x * GR_BRICK, z * GR_BRICK + row), GR_GRID_ROCK,
               (size_t)GR_BRICK * (size_t)grid->size[1]);
    memset(&grid->reached[gr_grid_brick(grid, x, 0, z)], 0, (size_t)grid->bricks[1] * sizeof *grid->reached);
}

static grotto_status sample_brick(explorer *run, const int32_t at[3]) {
    gr_sample_grid *grid = run->grid;
    int32_t first[3], index = 0;
    for (int axis = 0; axis < 3; axis++) {
        first[axis] = grid->first[axis] + at[axis] / GR_WINDOW * GR_WINDOW;
        index = index * run->window_counts[axis] + at[axis] / GR_WINDOW;
    }
    gr_window **window = &run->windows[index];
    if (!*window) {
        if (!(*window = GR_ALLOC(run->job->scratch, gr_window, 1)))
            return gr_no_memory(run->job->error);
        GR_TRY(gr_check_cancel(run->job->cancel, run->job->error));
        GR_TRY(gr_window_gather(grid->level, first, &run->held, run->job, *window));
        if (!gr_window_cull(*window, false, run->job->scratch))
            return gr_no_memory(run->job->error);
    }
    bool *written = &grid->written[at[2] * grid->bricks[0] + at[0]];
    if (!*written)
        clear_stack(grid, at[0], at[2]);
    *written = true;
    gr_sample_grid_brick(grid, *window, run->job->isa, at);
    return GROTTO_OK;
}

// The brick along an axis that holds a sample, or else the nearest.
static uint32_t brick_holding(const gr_sample_grid *grid, int axis, int32_t sample) {
    return (uint32_t)(sample < 0 ? 0 : sample < grid->size[axis] ? sample : grid->size[axis] - 1) / GR_BRICK;
}

// Samples the stale bricks that hold any of the samples from `low` to `high`. False if that failed.
static inline bool sample_box(explorer *run, stand low, stand high) {
    const gr_sample_grid *grid = run->grid;
    const uint32_t west = brick_holding(grid, 0, low.x), east = brick_holding(grid, 0, high.x),
                   bottom = brick_holding(grid, 1, low.y), top = brick_holding(grid, 1, high.y);
    for (uint32_t z = brick_holding(grid, 2, low.z), south = brick_holding(grid, 2, high.z); z <= south; z++) {
        for (uint32_t x = west; x <= east; x++) {
            const bool *stale = &grid->stale[gr_grid_brick(grid, (int32_t)x, 0, (int32_t)z)];
            for (uint32_t y = bottom; y <= top; y++)
                if (stale[y] && run->status == GROTTO_OK)
                    run->status = sample_brick(run, (int32_t[]){(int32_t)x, (int32_t)y, (int32_t)z});
        }
    }
    return run->status == GROTTO_OK;
}

static bool sample_round(explorer *run, stand at) {
    return sample_box(run, (stand){at.x - run->around, at.y - 2, at.z - run->around},
                      (stand){at.x + run->around, at.y + run->above, at.z + run->around});
}

// Moves a place to the floor that the agent would come to in its column, if there is one. The column
// must have been sampled round the place.
static inline bool settle(explorer *run, stand *at) {
    const int8_t *column = gr_grid_column(run->grid, at->x, at->z);
    const int32_t highest = at->y + (int32_t)run->climb + 1, last = run->grid->size[1] - run->headroom - 1;
    while (at->y <= last && at->y < highest && column[at->y] <= 1)
        at->y++;
    for (int32_t up = 0; up < run->headroom; up++)
        if (at->y > last || column[at->y + up] <= 1)
            return false;
    while (at->y > 0 && column[at->y - 1] > 1)
        if (at->y--, !sample_round(run, *at))
            return false;
    return at->y > 0;
}

static float floor_under(const explorer *run, stand at) {
    return gr_grid_crossing(gr_grid_column(run->grid, at.x, at.z), at.y - 1, run->smoothness);
}

static void enqueue(explorer *run, stand at, int32_t grip) {
    const gr_sample_grid *grid = run->grid;
    const gr_vec3 point = gr_add(grid->origin, gr_scale((gr_vec3){at.x, at.y, at.z}, grid->level->cell));
    if (gr_is_outdoors(run->ground, point, 0))
        return;
    if (!GR_PUSH(run->job->scratch, &run->queue, (visit){at, grip}))
        run->status = gr_no_memory(run->job->error);
}

static void reach(explorer *run, stand at, int32_t grip) {
    const gr_sample_grid *grid = run->grid;
    if (gr_grid_is_reached(grid, at.x, at.y, at.z))
        return;
    *gr_grid_marks(grid, at.x, at.y, at.z) |= gr_grid_bit(at.x, at.y, at.z);
    enqueue(run, at, grip);
}

static bool is_inside(const gr_sample_grid *grid, stand at) {
    return at.x >= 0 && at.y >= 0 && at.z >= 0 && at.x < grid->size[0] && at.y < grid->size[1] && at.z < grid->size[2];
}

// The gentler of two slopes along an axis, or none on a ridge or in a groove.
static float least_slope(float before, float after) {
    return (before > 0) == (after > 0) ? 0 : fminf(fabsf(before), fabsf(after));
}

static void go_on_from(explorer *run, visit last) {
    const stand from = last.at;
    if (!sample_round(run, from))
        return;
    stand beside[4] = {{from.x - 1, from.y, from.z},
                       {from.x + 1, from.y, from.z},
                       {from.x, from.y, from.z - 1},
                       {from.x, from.y, from.z + 1}};
    bool has_floor[4], has_news = false;
    for (int side = 0; side < 4; side++) {
        stand *next = &beside[side];
        has_floor[side] = is_inside(run->grid, *next) && settle(run, next);
        has_news |= has_floor[side] && !gr_grid_is_reached(run->grid, next->x, next->y, next->z);
    }
    if (!has_news)
        return;
    const float floor = floor_under(run, from);
    float rises[4];
    for (int side = 0; side < 4; side++)
        rises[side] = has_floor[side] ? floor_under(run, beside[side]) - floor : INFINITY;
    const float along_x = least_slope(rises[0], rises[1]), along_z = least_slope(rises[2], rises[3]);
    const int32_t grip = along_x * along_x + along_z * along_z <= run->grade * run->grade ? run->foot + 1 : last.grip;
    for (int side = 0; side < 4 && run->status == GROTTO_OK; side++)
        if (rises[side] <= (grip > 0 ? run->climb : 0.1F))
            reach(run, beside[side], grip - 1);
}

static void start_at(explorer *run, stand at) {
    if (is_inside(run->grid, at) && sample_round(run, at) && settle(run, &at))
        reach(run, at, 0);
}

static void start_in_column(explorer *run, int32_t x, int32_t z) {
    const int32_t end = run->grid->size[1];
    const int8_t *column = gr_grid_column(run->grid, x, z);
    if (!sample_box(run, (stand){x, 0, z}, (stand){x, end, z}))
        return;
    for (int32_t y = 1; y < end; y++)
        if (column[y] > 1 && column[y - 1] <= 1)
            start_at(run, (stand){x, y, z});
}

static void start_on_rim(explorer *run) {
    const int32_t *size = run->grid->size;
    for (int32_t x = 0; x < size[0]; x++) {
        start_in_column(run, x, 0);
        start_in_column(run, x, size[2] - 1);
    }
    for (int32_t z = 0; z < size[2]; z++) {
        start_in_column(run, 0, z);
        start_in_column(run, size[0] - 1, z);
    }
}

// The nearest sample, or one just outside the grid.
static stand stand_at(const gr_sample_grid *grid, gr_vec3 point) {
    const gr_vec3 cells = gr_scale(gr_sub(point, grid->origin), grid->level->per_cell);
    int32_t at[3];
    for (int axis = 0; axis < 3; axis++)
        at[axis] = (int32_t)floor(gr_clamp(gr_axis(cells, axis) + 0.5, -1, grid->size[axis]));
    return (stand){at[0], at[1], at[2]};
}

// Goes on again from each floor round and over a plug that it had reached. It does not start on the plug itself, which
// may be out of reach: then each round of silt would lead to the next, higher up.
static void start_round_plug(explorer *run, stand low, stand high, int32_t top) {
    const gr_sample_grid *grid = run->grid;
    const int32_t lowest = (int32_t)gr_max(top - 2.0 - run->climb, 1);
    for (stand at = {0, 0, low.z < 0 ? 0 : low.z}; at.z <= high.z && at.z < grid->size[2]; at.z++) {
        for (at.x = low.x < 0 ? 0 : low.x; at.x <= high.x && at.x < grid->size[0]; at.x++) {
            const int8_t *column = gr_grid_column(grid, at.x, at.z);
            for (at.y = lowest; at.y < grid->size[1] && run->status == GROTTO_OK; at.y++)
                if (gr_grid_is_reached(grid, at.x, at.y, at.z) && column[at.y] > 1 && column[at.y - 1] <= 1)
                    enqueue(run, at, 0);
        }
    }
}

static void start(explorer *run, const gr_explore_def *def) {
    const gr_sample_grid *grid = run->grid;
    for (uint32_t at = 0; at < def->plug_count; at++) {
        const gr_box box = gr_box_grow(gr_plug_box(&def->plugs[at]), grid->level->band);
        sample_box(run, stand_at(grid, box.min), stand_at(grid, box.max));
    }
    for (uint32_t at = 0; at < def->plug_count && run->status == GROTTO_OK; at++) {
        const gr_box box = gr_box_grow(gr_plug_box(&def->plugs[at]), grid->level->band);
        start_round_plug(run, stand_at(grid, box.min), stand_at(grid, box.max), stand_at(grid, def->plugs[at].top).y);
    }
    for (uint32_t at = 0; at < def->point_count; at++)
        start_at(run, stand_at(grid, def->points[at]));
    if (def->rim)
        start_on_rim(run);
}

grotto_status gr_explore(gr_sample_grid *grid, const gr_explore_def *def, const gr_job *job) {
    const gr_plan *plan = def->plan;
    const gr_spec *spec = gr_plan_resolved(plan);
    const gr_agent *agent = &spec->agent;
    const double grade = gr_tan(gr_min(agent->max_slope + spare_slope, steepest));
    const double per_cell = grid->level->per_cell, climb = agent->step * per_cell + grade;
    explorer run = {
        .grid = grid,
        .ground = def->ground,
        .job = job,
        .held = {.plan = plan},
        .around = gr_columns_round((float)agent->radius, grid->level->cell),
        .above = (int32_t)(agent->height * per_cell + climb) + 2,
        .headroom = (int32_t)gr_max(agent->height * per_cell - 1, 1),
        .foot = (int32_t)(agent->radius * per_cell),
        .climb = (float)climb,
        .grade = (float)grade,
        .smoothness = (float)spec->smoothness,
    };
    const gr_arena_mark mark = gr_arena_save(job->scratch);
    size_t windows = 1;
    for (int axis = 0; axis < 3; axis++)
        windows *= (size_t)(run.window_counts[axis] = (grid->bricks[axis] + GR_WINDOW - 1) / GR_WINDOW);
    if (!(run.windows = GR_ZEROED(job->scratch, gr_window *, windows)))
        return gr_no_memory(job->error);
    start(&run, def);
    while (run.queue.count && run.status == GROTTO_OK)
        go_on_from(&run, run.queue.items[--run.queue.count]);
    gr_release_regions(&run.held);
    gr_arena_rewind(job->scratch, mark);
    return run.status;
}
