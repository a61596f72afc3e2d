// An obstacle's top is level, so a triangle that slopes becomes several: one for each band of its height.
#include "nav/solids.h"

static void include_point(const gr_nav_grid *grid, gr_vec3 point, gr_nav_obstacle *bounds) {
    const double along[4] = {point.x, point.z, point.x + point.z, point.x - point.z};
    for (int way = 0; way < 4; way++) {
        bounds->low[way] = (int16_t)gr_min(bounds->low[way], ceil(along[way] / grid->cell_steps));
        bounds->high[way] = (int16_t)gr_max(bounds->high[way], floor(along[way] / grid->cell_steps));
    }
}

static gr_nav_obstacle bound_band(const gr_nav_grid *grid, const gr_vec3 corners[3], double bottom, double top) {
    gr_nav_obstacle bounds = {{INT16_MAX, INT16_MAX, INT16_MAX, INT16_MAX},
                              {INT16_MIN, INT16_MIN, INT16_MIN, INT16_MIN},
                              (int32_t)floor(bottom / GR_NAV_UNIT_STEPS),
                              (int32_t)floor(top / GR_NAV_UNIT_STEPS)};
    for (int corner = 0; corner < 3; corner++) {
        const gr_vec3 from = corners[corner], to = corners[(corner + 1) % 3];
        if (from.y >= bottom && from.y <= top)
            include_point(grid, from, &bounds);
        for (int end = 0; end < 2; end++) {
            const double y = end ? top : bottom;
            if ((from.y - y) * (to.y - y) < 0)
                include_point(grid, gr_mix(from, to, (y - from.y) / (to.y - from.y)), &bounds);
        }
    }
    return bounds;
}

bool gr_nav_band_triangle(const gr_nav_grid *grid, const gr_vec3 corners[3], gr_arena *arena,
                          gr_nav_obstacles *obstacles) {
    const double thickness = GR_SUBCELLS / 16.0; // lattice steps
    const gr_box box = gr_triangle_box(corners);
    const int bands = (int)gr_max(1, ceil((box.max.y - box.min.y) / thickness));
    for (int at = 0; at < bands; at++) {
        const double top = box.max.y - at * thickness;
        const gr_nav_obstacle band = bound_band(grid, corners, gr_max(box.min.y, top - thickness), top);
        bool has_column = true;
        for (int way = 0; way < 4; way++)
            has_column &= band.low[way] <= band.high[way];
        if (has_column && !GR_PUSH(arena, obstacles, band))
            return false;
    }
    return true;
}
