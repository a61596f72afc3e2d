// A kind from the spec, which has placements and no model.
#include "dressing/dresser.h"

static void grow(gr_dresser *dresser, const void *context, uint64_t key, const gr_hit *hit) {
    const gr_own_kind *kind = context;
    const double scale = gr_random_between(key, GR_DRAW_OWN, kind->min_scale, kind->max_scale);
    const gr_vec3 plumb = {0, hit->normal.y < -0.5 ? -1 : 1, 0},
                  up = gr_normalize(gr_mix(plumb, hit->normal, kind->align));
    const double radius = kind->radius * scale, height = kind->height * scale;
    // The user cannot see that a coarse voxel would hide it, so level 0 has them all.
    if ((dresser->query.key.lod > 0 && gr_max(height, 2 * radius) < dresser->least_size) ||
        !gr_is_clear(dresser, hit->position, gr_add(hit->position, gr_scale(up, height + 0.01)), radius))
        return;
    gr_prop prop = {.id = gr_prop_id(key, hit),
                    .kind = kind->name,
                    .variant = (uint32_t)(gr_hash(key, GR_DRAW_VARIANT) % kind->variants),
                    .position = hit->position,
                    .radius = kind->radius,
                    .height = kind->height};
    gr_point_prop(&prop, up, key);
    gr_size_prop(&prop, scale, scale, scale);
    gr_add_prop(dresser, &prop, radius);
}

void gr_scatter_own_kind(gr_dresser *dresser, const gr_own_kind *kind) {
    gr_scatter_over(dresser, &(gr_scatter){gr_hash_text(dresser->dressing->key, kind->name), kind->spacing,
                                           kind->chance, kind->min_angle, kind->max_angle, grow, .context = kind});
}
