// Bounding boxes and signed distances of spheres, capsules and rotated boxes.
#include "plan/solid.h"

#include "base/trig.h"

static void rotate(double *a, double *b, double degrees) {
    const double sine = gr_sin(degrees), cosine = gr_cos(degrees), old_a = *a;
    *a = old_a * cosine - *b * sine;
    *b = old_a * sine + *b * cosine;
}

void gr_solid_axes(const grotto_edit *solid, gr_vec3 axes[3]) {
    for (int axis = 0; axis < 3; axis++) {
        gr_vec3 turned = {axis == 0, axis == 1, axis == 2};
        if (solid->rotation[0] != 0 || solid->rotation[1] != 0 || solid->rotation[2] != 0) {
            rotate(&turned.y, &turned.z, solid->rotation[0]);
            rotate(&turned.z, &turned.x, solid->rotation[1]);
            rotate(&turned.x, &turned.y, solid->rotation[2]);
        }
        axes[axis] = turned;
    }
}

gr_box gr_solid_box(const grotto_edit *solid) {
    const gr_vec3 centre = gr_vec3_of(solid->center);
    if (solid->shape == GROTTO_SPHERE)
        return gr_box_around(centre, solid->radius);
    if (solid->shape == GROTTO_CAPSULE)
        return gr_box_union(gr_box_around(gr_vec3_of(solid->from), solid->radius),
                            gr_box_around(gr_vec3_of(solid->to), solid->radius));
    gr_vec3 axes[3], half = {0};
    gr_solid_axes(solid, axes);
    for (int axis = 0; axis < 3; axis++) {
        const gr_vec3 reach = {fabs(axes[axis].x), fabs(axes[axis].y), fabs(axes[axis].z)};
        half = gr_add(half, gr_scale(reach, solid->size[axis] / 2));
    }
    return (gr_box){gr_sub(centre, half), gr_add(centre, half)};
}

double gr_solid_distance(const grotto_edit *solid, gr_vec3 point) {
    const gr_vec3 offset = gr_sub(point, gr_vec3_of(solid->center));
    if (solid->shape == GROTTO_SPHERE)
        return gr_length(offset) - solid->radius;
    if (solid->shape == GROTTO_CAPSULE) {
        const gr_vec3 from = gr_vec3_of(solid->from), to = gr_vec3_of(solid->to);
        return gr_distance(point, gr_mix(from, to, gr_nearest_share(from, to, point))) - solid->radius;
    }
    gr_vec3 axes[3];
    gr_solid_axes(solid, axes);
    double outside = 0, deepest = -INFINITY;
    for (int axis = 0; axis < 3; axis++) {
        const double beyond = fabs(gr_dot(offset, axes[axis])) - solid->size[axis] / 2;
        outside += beyond > 0 ? beyond * beyond : 0;
        deepest = gr_max(deepest, beyond);
    }
    return deepest > 0 ? sqrt(outside) : deepest;
}
