// Puts a model on each piece of rock that asks for one; see plan/cladding.h.
#include "base/error.h"
#include "dressing/dresser.h"
#include "plan/shape.h"

static const double farthest_anchor = 0.7; // cells from where the plan has it

static bool find_anchor(gr_dresser *dresser, const gr_cladding *cladding, gr_hit *anchor) {
    const gr_box box = gr_box_grow(dresser->query.box, dresser->query.cell);
    gr_hit hits[GR_MOST_HITS];
    const gr_vec3 through = {gr_to_millimetres(cladding->anchor.x), 0, gr_to_millimetres(cladding->anchor.z)};
    const int count =
        gr_box_contains(box, cladding->anchor) ? gr_query_cast_across(&dresser->query, through, 1, hits) : 0;
    for (int at = 0; at < count; at++) {
        *anchor = hits[at];
        if (anchor->facing > 0 && fabs(anchor->position.y - cladding->anchor.y) < farthest_anchor * dresser->query.cell)
            return true;
    }
    return false;
}

static bool is_in_a_walk(const void *corridors, gr_vec3 point) {
    return gr_is_in_walk(corridors, point);
}

// Each point of its surface is tested, so the corridors that are out of its reach are left out first.
static bool enters_a_walk(gr_dresser *dresser, const gr_prop *prop) {
    const gr_job *job = dresser->query.job;
    gr_box box = gr_box_around(prop->position, 0);
    for (uint32_t at = 0; at < prop->model->vertex_count; at++)
        box =
            gr_box_union(box, gr_box_around(gr_prop_point(prop, gr_model_position(&prop->model->vertices[at])), 0.001));
    gr_corridors near = {0};
    for (uint32_t at = 0; at < dresser->routes.corridors.count; at++) {
        const gr_corridor *corridor = &dresser->routes.corridors.items[at];
        if (gr_boxes_overlap(box, corridor->box) && !GR_PUSH(job->scratch, &near, *corridor))
            dresser->query.status = gr_no_memory(job->error);
    }
    return near.count && gr_any_of_surface(prop, dresser->dressing->spec->voxel_size, is_in_a_walk, &near);
}

// A shape may carve the rock, and the cladding would hide that.
static bool meets_a_shape(const gr_spec *spec, gr_box box) {
    for (uint32_t at = 0; at < spec->shape_count; at++)
        if (gr_boxes_overlap(gr_shape_box(&spec->shapes[at]), box))
            return true;
    return false;
}

void gr_clad_rock(gr_dresser *dresser, gr_cladding_kind clad, const gr_kind *kind) {
    const gr_routes *routes = &dresser->routes;
    for (const gr_cladding *cladding = routes->claddings.items;
         cladding < routes->claddings.items + routes->claddings.count; cladding++) {
        gr_hit anchor;
        if (cladding->kind != clad || cladding->scale.x > GR_LONGEST_BUILT_IN ||
            cladding->scale.x < dresser->least_size || !find_anchor(dresser, cladding, &anchor) ||
            !gr_is_in_set(dresser, anchor.position))
            continue;
        const uint64_t key = gr_hash_cell(dresser->dressing->key, (int64_t)floor(1000 * anchor.position.x + 0.5), 0,
                                          (int64_t)floor(1000 * anchor.position.z + 0.5));
        gr_prop prop = gr_begin_prop_among(
            dresser, kind, (gr_variants){cladding->shape % kind->variants, 1, kind->salt}, key, &anchor);
        gr_orient_prop(&prop, cladding->up, cladding->forward);
        gr_size_prop(&prop, cladding->scale.x, cladding->scale.y, cladding->scale.z);
        const double width = gr_prop_width(&prop);
        if (gr_has_roots_in_rock(dresser, &prop, 0) &&
            !meets_a_shape(dresser->dressing->spec, gr_box_around(prop.position, width)) &&
            !enters_a_walk(dresser, &prop))
            gr_add_prop(dresser, &prop, width);
    }
}
