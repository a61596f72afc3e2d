// Lava, and water that is too deep to wade, as obstacles.
#include "nav/solids.h"
#include "plan/water/waters.h"

static const double wading_share = 0.5; // of the agent's height

static double wading_depth(const gr_spec *spec, gr_liquid liquid) {
    return liquid == GR_LAVA ? 0 : wading_share * spec->agent.height;
}

// The columns under a triangle, with the lowest and the highest of its corners. False for part of a fall.
static bool bound_triangle(const gr_nav_grid *grid, const gr_mesh *surface, const uint32_t *corners,
                           gr_nav_obstacle *bounds) {
    *bounds = (gr_nav_obstacle){{INT16_MAX, INT16_MAX, INT16_MAX, INT16_MAX},
                                {INT16_MIN, INT16_MIN, INT16_MIN, INT16_MIN},
                                INT32_MAX,
                                INT32_MIN};
    for (int corner = 0; corner < 3; corner++) {
        const int16_t *at = surface->positions[corners[corner]];
        const double along[4] = {at[0], at[2], at[0] + at[2], at[0] - at[2]};
        if (surface->normals[corners[corner]][1] < 0.9F)
            return false;
        for (int way = 0; way < 4; way++) {
            bounds->low[way] = (int16_t)gr_min(bounds->low[way], ceil(along[way] / grid->cell_steps));
            bounds->high[way] = (int16_t)gr_max(bounds->high[way], floor(along[way] / grid->cell_steps));
        }
        const int32_t y = at[1] / GR_NAV_UNIT_STEPS;
        bounds->bottom = y < bounds->bottom ? y : bounds->bottom;
        bounds->top = y > bounds->top ? y : bounds->top;
    }
    return true;
}

bool gr_nav_bar_liquid(const gr_nav_grid *grid, const gr_spec *spec, gr_liquid liquid, const gr_mesh *surface,
                       double table, gr_arena *arena, gr_nav_obstacles *obstacles) {
    const int32_t wading = (int32_t)(wading_depth(spec, liquid) / grid->unit_size);
    const int32_t deepest = (int32_t)(GR_DEEPEST_WATER / grid->unit_size) + 2;
    for (size_t at = 0; at < surface->triangle_count && wading < deepest; at++) {
        gr_nav_obstacle barred;
        if (!bound_triangle(grid, surface, surface->indices + 3 * at, &barred) ||
            barred.top <= table / grid->unit_size + 0.5)
            continue;
        // An obstacle also bars the floors that are less than the agent's height below it.
        barred.bottom += grid->height - deepest;
        barred.top -= wading;
        if (!GR_PUSH(arena, obstacles, barred))
            return false;
    }
    return true;
}

bool gr_nav_bar_table(const gr_nav_grid *grid, const gr_spec *spec, double table, gr_arena *arena,
                      gr_nav_obstacles *obstacles) {
    const double top = gr_min((table - wading_depth(spec, spec->water.liquid)) / grid->unit_size, GR_NAV_CHUNK_UNITS);
    const int16_t low = (int16_t)-grid->kerb, high = (int16_t)grid->chunk_cells;
    const int32_t voxel = GR_SUBCELLS / GR_NAV_UNIT_STEPS; // a dual extractor's floors reach this far under their chunk
    return spec->water.flooded || top <= -voxel ||
           GR_PUSH(arena, obstacles,
                   (gr_nav_obstacle){{low, low, (int16_t)(2 * low), (int16_t)(low - high)},
                                     {high, high, (int16_t)(2 * high), (int16_t)(high - low)},
                                     -voxel,
                                     (int32_t)top + (top == GR_NAV_CHUNK_UNITS)});
}
