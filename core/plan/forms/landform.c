// Measuring a finished landform at one point. field/kernels/landforms.h does the same for samples.
#include "plan/forms/landform.h"

gr_floor_patch gr_floor_patch_of(const gr_floor_map *map, gr_box box) {
    gr_floor_patch patch;
    for (int axis = 0; axis < 2; axis++) {
        const double low = gr_axis(box.min, 2 * axis) / map->cell, high = gr_axis(box.max, 2 * axis) / map->cell;
        patch.first[axis] = (uint32_t)gr_clamp(low + (map->side - 1) / 2.0, 0, map->side - 1);
        patch.last[axis] = (uint32_t)gr_clamp(high + (map->side - 1) / 2.0 + 1, 0, map->side - 1);
    }
    return patch;
}

double gr_landform_floor(const gr_landform *landform, gr_vec3 point) {
    const gr_floor_map *map = &landform->floor;
    const double last = map->side - 1;
    const double x = gr_clamp((point.x - landform->anchor.x) / map->cell + last / 2, 0, last - 1e-6);
    const double z = gr_clamp((point.z - landform->anchor.z) / map->cell + last / 2, 0, last - 1e-6);
    const int16_t *near = map->heights + (size_t)z * map->side + (size_t)x, *far = near + map->side;
    const double across = x - floor(x);
    return landform->anchor.y +
           gr_lerp(gr_lerp(near[0], near[1], across), gr_lerp(far[0], far[1], across), z - floor(z)) / GR_FLOOR_STEPS;
}

static gr_vec3 widened(const float xyz[3]) {
    return (gr_vec3){xyz[0], xyz[1], xyz[2]};
}

static double box_distance(const gr_part *part, gr_vec3 offset) {
    const gr_vec3 out = gr_sub(offset, widened(part->centre));
    return gr_max(fabs(out.y) - part->half[1], gr_max(fabs(out.x) - part->half[0], fabs(out.z) - part->half[2]));
}

double gr_part_distance(const gr_part *part, gr_vec3 offset) {
    double distance = box_distance(part, offset);
    if (part->is_block) {
        for (int face = 0; face < GR_BLOCK_FACES; face++)
            distance = gr_max(distance, gr_dot(widened(part->faces[face]), offset) + part->faces[face][3]);
        return distance;
    }
    offset.y *= part->spindle.flatness;
    const gr_vec3 out = gr_sub(offset, widened(part->spindle.start)), axis = widened(part->spindle.axis);
    const double share = gr_clamp(gr_dot(out, axis) * part->spindle.per_length_squared, 0, 1);
    const float *radius = part->spindle.radius;
    return gr_max(distance,
                  gr_distance(out, gr_scale(axis, share)) - (radius[0] + share * (radius[1] + share * radius[2])));
}

double gr_landform_depth(const gr_landform *landform, gr_vec3 point, double in_vault) {
    const gr_vec3 offset = gr_sub(point, landform->anchor), lid = landform->lid;
    double depth = gr_min(in_vault, lid.x * offset.x + lid.y + lid.z * offset.z - offset.y);
    for (const gr_part *part = landform->parts; part < landform->parts + landform->part_count; part++) {
        if (part->role == GR_PART_AIR && -box_distance(part, offset) > depth)
            depth = gr_max(depth, -gr_part_distance(part, offset));
        else if (part->role == GR_PART_BEDROCK && box_distance(part, offset) < depth)
            depth = gr_min(depth, gr_part_distance(part, offset));
    }
    return depth;
}
