#include "nav/grid.h"

#include "base/trig.h"
#include "dressing/removal.h"

// Metres. No built-in prop is wider or longer than this from its anchor, but for a column. What a column
// has more than that above its chunk stands in open air, where the agent cannot be.
static const double widest_prop = 4, longest_prop = 7.5;

static const double skin_share =
    0.125; // of the radius: what a character controller keeps clear, above and below together

// About half the agent's radius, as Recast advises, and from an eighth to a half of a voxel.
static int32_t cell_steps_for(const gr_spec *spec) {
    int32_t steps = GR_SUBCELLS / 2;
    while (steps > GR_SUBCELLS / 8 && steps * gr_step_size(spec->voxel_size, 0) > 0.65 * spec->agent.radius)
        steps /= 2;
    return steps;
}

// A block has vertices only on its outline, so a wide one would cut across bumps. It is four voxels or about 2 m,
// whichever is less, and at least 8 cells.
static int32_t block_cells_for(int32_t cell_steps, double cell_size) {
    int32_t cells = 4 * GR_SUBCELLS / cell_steps;
    while (cells > 8 && cells * cell_size > 2.8)
        cells /= 2;
    return cells;
}

// A kind of the user's own counts up to a chunk from its anchor's chunk, which bounds the cost of a tile.
static gr_vec3 prop_reach_of(const gr_spec *spec) {
    if (!gr_has_props(spec))
        return (gr_vec3){0};
    const double own = gr_min(gr_prop_limits_of(spec).own, gr_chunk_size(spec->voxel_size, 0));
    return (gr_vec3){gr_max(widest_prop, own), gr_max(longest_prop, own), gr_max(widest_prop, own)};
}

gr_nav_grid gr_nav_grid_of(const gr_spec *spec) {
    const gr_agent *agent = &spec->agent;
    const int32_t steps = cell_steps_for(spec);
    const double cell = steps * gr_step_size(spec->voxel_size, 0),
                 unit = GR_NAV_UNIT_STEPS * gr_step_size(spec->voxel_size, 0), rounding = 1e-6;
    const double rise = gr_tan(agent->max_slope) * cell / unit, step = agent->step / unit; // `rise` is for each cell
    gr_nav_grid grid = {
        .voxel_size = spec->voxel_size,
        .cell_size = cell,
        .unit_size = unit,
        .cell_steps = steps,
        .chunk_cells = GR_CHUNK_STEPS / steps,
        .block_cells = block_cells_for(steps, cell),
        .flatness = gr_min(spec->voxel_size / 5, agent->step / 3) / unit,
        .capsule_radius = agent->radius / unit,
        .skin = skin_share * agent->radius / unit,
        .radius = (int32_t)ceil(agent->radius / cell - rounding),
        .height = (int32_t)ceil(agent->height / unit - rounding),
        .rim_height = (int32_t)ceil(gr_max(agent->height - agent->radius, 0.75 * agent->height) / unit),
        .step = (int32_t)(step + rounding),
        .kerb = GR_SUBCELLS / steps,
        .slope_cosine = gr_cos(agent->max_slope),
        .prop_reach = prop_reach_of(spec),
    };
    grid.climb =
        (int32_t)gr_min(gr_max(grid.step, ceil(rise) + 1), gr_min(grid.rim_height - 1, GR_NAV_CHUNK_UNITS / 4.0));
    // The rise along a block's diagonal.
    grid.overhang = (int32_t)gr_clamp(1.25 * grid.block_cells * rise + step, 2 * grid.climb, GR_NAV_CHUNK_UNITS / 2.0);
    grid.margin = grid.kerb + grid.radius + 2; // one for the tile's neighbouring cells, and one for theirs
    grid.height_margin = (int32_t)gr_min(grid.margin * rise + step, 2 * GR_NAV_CHUNK_UNITS);
    return grid;
}

gr_nav_window gr_nav_whole_chunk(const gr_nav_grid *grid) {
    return (gr_nav_window){{0, 0, 0}, {grid->chunk_cells - 1, GR_NAV_CHUNK_UNITS - 1, grid->chunk_cells - 1}};
}

gr_nav_window gr_nav_window_round(const gr_nav_grid *grid, gr_nav_window floors) {
    gr_nav_window window = {.low[1] = -grid->height_margin,
                            .high[1] = GR_NAV_CHUNK_UNITS + grid->overhang + grid->height_margin + grid->height +
                                       (int32_t)(2 * grid->capsule_radius)};
    for (int axis = 0; axis < 3; axis += 2) {
        window.low[axis] = (floors.low[axis] & -grid->block_cells) - grid->margin;
        window.high[axis] = (floors.high[axis] | (grid->block_cells - 1)) + grid->margin;
    }
    return window;
}

gr_box gr_nav_window_box(const gr_nav_grid *grid, grotto_chunk_key key, gr_nav_window window) {
    const gr_vec3 corner = gr_chunks_box(grid->voxel_size, key, key).min;
    const double cell = grid->cell_size, unit = grid->unit_size;
    return (gr_box){
        gr_add(corner, (gr_vec3){window.low[0] * cell, window.low[1] * unit, window.low[2] * cell}),
        gr_add(corner, (gr_vec3){window.high[0] * cell, (window.high[1] + 1) * unit, window.high[2] * cell}),
    };
}
