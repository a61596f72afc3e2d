#include "field/features.h"

#include "plan/events/event.h"

static gr_window_feature flatten(const gr_level *level, const gr_feature *feature, gr_vec3 anchor, gr_box envelope) {
    gr_window_feature made = {
        .anchor = gr_place_near(anchor, level->clearances->voxel / GR_SUBCELLS),
        .taper = (float)(feature->taper / feature->half.y),
        .floor = (float)feature->floor,
        .bowl_depth = (float)feature->bowl_depth,
        .per_bowl_squared = feature->bowl_radius > 0 ? (float)(1 / (feature->bowl_radius * feature->bowl_radius)) : 0,
        .relief = (float)gr_min(feature->relief, level->clearances->relief),
        .style = feature->style,
        .facets = feature->facets,
        .is_mass = feature->kind == GR_MASS,
        .has_floor = feature->has_floor,
    };
    // On a slope, mounds would be too steep to climb out from behind.
    made.mounds = feature->is_scoured ? 0 : made.relief * (float)gr_max(0, 1 - 6 * fabs(feature->axes[2].y));
    // In half sizes, the cut is where the three coordinates add up to 3 for no chamfer, and to 1.5 for the most.
    const gr_vec3 normal = {1 / feature->half.x, 1 / feature->half.y, 1 / feature->half.z};
    made.corner_cut[3] = feature->chamfer > 0 ? (float)((3 - 1.5 * feature->chamfer) / gr_length(normal)) : 1e6F;
    for (int axis = 0; axis < 3; axis++) {
        const gr_vec3 gradient = gr_feature_gradient(feature, axis);
        made.frame[axis] = (gr_plane){(float)gradient.x, (float)gradient.y, (float)gradient.z,
                                      (float)gr_dot(gradient, gr_sub(anchor, feature->centre))};
        made.low[axis] = (float)gr_axis(envelope.min, axis);
        made.high[axis] = (float)gr_axis(envelope.max, axis);
        made.half[axis] = (float)gr_axis(feature->half, axis);
        const float rounding = (float)(gr_axis(feature->half, axis) * gr_axis(feature->rounding, axis));
        made.per_rounding[axis] = 1 / rounding;
        made.least_rounding = axis && made.least_rounding < rounding ? made.least_rounding : rounding;
        made.corner_cut[axis] = (float)gr_axis(gr_normalize(normal), axis);
    }
    return made;
}

bool gr_gather_features(gr_window *window, const gr_passage *passage, gr_stretch stretch, gr_box box, gr_arena *arena) {
    const gr_level *level = window->level;
    for (uint32_t at = 0; at < passage->feature_count; at++) {
        const gr_feature *feature = &passage->features[at];
        if (!gr_stretch_holds(stretch, feature))
            continue;
        const gr_box envelope = gr_box_grow(gr_feature_extent(feature),
                                            gr_max(level->margin, feature->kind == GR_MASS ? GR_POCKET_REACH : 0));
        gr_footprint footprint = {.box = gr_box_grow(gr_feature_box(feature, envelope), 0.1)};
        if (!gr_boxes_overlap(footprint.box, box))
            continue;
        footprint.anchor = gr_snapped(feature->centre, level->clearances->voxel / GR_SUBCELLS);
        if (!GR_PUSH(arena, &window->features, flatten(level, feature, footprint.anchor, envelope)) ||
            !GR_PUSH(arena, &window->footprints[GR_FEATURE], footprint))
            return false;
    }
    return true;
}
