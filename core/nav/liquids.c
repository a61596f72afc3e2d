// Lava, and water that is too deep to wade, as obstacles.
#include "nav/solids.h"
#include "plan/water/waters.h"

static const double wading_share = 0.5; // of the agent's height

static double wading_depth(const gr_spec *spec, gr_liquid liquid) {
    return liquid == GR_LAVA ? 0 : wading_share * spec->agent.height;
}

// False for part of a fall.
static bool find_corners(const gr_mesh *surface, size_t triangle, gr_vec3 corners[3]) {
    for (size_t corner = 0; corner < 3; corner++) {
        const uint32_t vertex = surface->indices[3 * triangle + corner];
        if (surface->normals[vertex][1] < 0.9F)
            return false;
        const int16_t *at = surface->positions[vertex];
        corners[corner] = (gr_vec3){at[0], at[1], at[2]};
    }
    return true;
}

bool gr_nav_bar_liquid(const gr_nav_grid *grid, const gr_spec *spec, gr_liquid liquid, const gr_mesh *surface,
                       double table, gr_arena *arena, gr_nav_obstacles *obstacles) {
    const int32_t wading = (int32_t)(wading_depth(spec, liquid) / grid->unit_size);
    const int32_t deepest = (int32_t)(GR_DEEPEST_WATER / grid->unit_size) + 2;
    for (size_t at = 0; at < surface->triangle_count && wading < deepest; at++) {
        gr_vec3 corners[3];
        if (!find_corners(surface, at, corners) ||
            floor(gr_triangle_box(corners).max.y / GR_NAV_UNIT_STEPS) <= table / grid->unit_size + 0.5)
            continue;
        uint32_t band = obstacles->count;
        if (!gr_nav_band_triangle(grid, corners, arena, obstacles))
            return false;
        for (; band < obstacles->count; band++) {
            // An obstacle also bars the floors that are less than the agent's height below it.
            obstacles->items[band].bottom += grid->height - deepest;
            obstacles->items[band].top -= wading;
        }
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
