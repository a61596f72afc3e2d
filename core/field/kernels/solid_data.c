#include "field/kernels/solid_data.h"

#include "plan/kernels/polyhedron.h"
#include "spec/talus.h"

void GR_KERNEL(gr_measure_solid_data)(const gr_level *level, const gr_window_solid *solid, const int32_t *x,
                                      const int32_t *y, const int32_t *z, float *distances) {
    const gr_place anchor = solid->anchor;
    const gr_wi steps[3] = {(gr_wi)((gr_wu)gr_wi_load(x) - anchor.x), (gr_wi)((gr_wu)gr_wi_load(y) - anchor.y),
                            (gr_wi)((gr_wu)gr_wi_load(z) - anchor.z)};
    if (solid->is_heap) {
        int32_t places[3][GR_LANES];
        memcpy(places, steps, sizeof places);
        gr_talus_heights((const gr_talus *)solid->data, places[0], places[1], places[2], GR_LANES, distances);
        gr_wf_store(distances, level->step * gr_wf_load(distances));
        return;
    }
    float points[3][GR_POLYHEDRON_POINTS];
    for (int axis = 0; axis < 3; axis++)
        gr_wf_store(points[axis], gr_to_float(steps[axis]) * level->step - solid->form.origin[axis]);
    GR_KERNEL(gr_measure_polyhedron)
    ((const gr_polyhedron *)solid->data, (const float(*)[GR_POLYHEDRON_POINTS])points,
     level->band + 0.3F * level->voxel + solid->roughness, distances);
}
