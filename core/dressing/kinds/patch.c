#include "base/trig.h"
#include "dressing/kinds/kinds.h"

// Vogel's sunflower spiral, shaken so that its arms do not show.
gr_vec3 gr_place_in_patch(gr_sculpt *sculpt, uint32_t index, uint32_t count, double radius) {
    const double bearing = 137.5 * index + gr_sculpt_between(sculpt, -25, 25);
    const double out = radius * sqrt((index + gr_sculpt_between(sculpt, 0, 1)) / count);
    return (gr_vec3){out * gr_cos(bearing), 0, out * gr_sin(bearing)};
}

void gr_root_patch(gr_sculpt *sculpt, double depth, double radius, double tip) {
    gr_model *model = sculpt->model;
    gr_sculpt_roots(sculpt, 8, -depth, radius);
    model->roots[model->root_count++] = (gr_vec3){0, -depth, 0};
    model->tip = (gr_vec3){0, tip, 0};
}
