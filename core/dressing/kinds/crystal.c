// Sprays of six-sided prisms, in patches on any surface. They are largest at the heart of a patch.
#include "base/trig.h"
#include "dressing/kinds/kinds.h"
#include "plan/noise.h"

enum {
    VARIANTS = 4,
    SIDES = 6,
    PRISMS = 6,
};

static const double root_depth = 0.3, patch_size = 5;

typedef struct prism {
    gr_vec3 foot, axis;
    double length, radius;
} prism;

// Each face has points of its own, so that its edges are sharp.
static void add_prism(gr_sculpt *sculpt, const prism *shape) {
    const uint64_t key = gr_sculpt_key(sculpt);
    const gr_vec3 u = gr_normalize(gr_cross(shape->axis, gr_random_bearing(key))), v = gr_cross(shape->axis, u);
    const gr_vec3 deep = gr_scale(sculpt->palette->crystal, gr_random_between(key, 9, 0.55, 1));
    const gr_vec3 milky = gr_mix(deep, (gr_vec3){0.8, 0.8, 0.8}, 0.6),
                  tip = gr_add(shape->foot, gr_scale(shape->axis, shape->length));
    gr_vec3 low[SIDES], high[SIDES];
    for (uint32_t side = 0; side < SIDES; side++) {
        const double bearing = 60 * side + gr_random_between(key, 10 + side, -12, 12);
        const gr_vec3 out = gr_scale(gr_add(gr_scale(u, gr_cos(bearing)), gr_scale(v, gr_sin(bearing))), shape->radius);
        low[side] = gr_add(shape->foot, gr_scale(out, 0.7));
        high[side] = gr_add(
            gr_sub(tip, gr_scale(shape->axis, shape->radius * gr_random_between(key, 20 + side, 1.2, 1.7))), out);
    }
    for (uint32_t side = 0; side < SIDES; side++) {
        const uint32_t next = (side + 1) % SIDES, first = sculpt->point_count;
        const gr_vec3 corners[7] = {low[side], low[next], high[next], high[side], high[side], high[next], tip};
        const double glint = gr_random_between(key, 30 + side, 0.75, 1.15);
        for (int corner = 0; corner < 7; corner++)
            gr_sculpt_point(sculpt, (gr_point){.position = corners[corner],
                                               .colour = gr_scale(corner < 2   ? milky
                                                                  : corner < 6 ? deep
                                                                               : gr_mix(deep, milky, 0.4),
                                                                  glint)});
        gr_sculpt_quad(sculpt, first, first + 1, first + 2, first + 3);
        gr_sculpt_triangle(sculpt, first + 4, first + 5, first + 6);
    }
}

static void sculpt_crystal(gr_sculpt *sculpt) {
    const double splay = sculpt->variant % 2 ? 0.85 : 0.55;
    for (int at = 0; at < PRISMS; at++) {
        const uint64_t key = gr_sculpt_key(sculpt);
        const double bearing = (at + gr_random(key, 0)) * 360 / (PRISMS - 1);
        const gr_vec3 out =
            gr_scale((gr_vec3){gr_cos(bearing), 0, gr_sin(bearing)}, at ? gr_random_between(key, 1, 0.5, 1) : 0.15);
        const double length = at ? gr_random_between(key, 2, 0.6, 1.05) : 1 + root_depth;
        add_prism(sculpt, &(prism){gr_add(gr_scale(out, 0.1), (gr_vec3){0, -root_depth, 0}),
                                   gr_normalize(gr_add(gr_scale(out, splay), (gr_vec3){0, 1, 0})), length,
                                   length * gr_random_between(key, 3, 0.075, 0.115)});
    }
    gr_sculpt_roots(sculpt, 0.06 - root_depth, 0.18);
    sculpt->model->tip = (gr_vec3){0, 0.9, 0};
    sculpt->model->girth = 0.3;
}

// The noise that patches follow, from -1 to 1.
static double richness(uint64_t key, gr_vec3 at) {
    const double level = floor(at.y / patch_size), x = at.x / patch_size, z = at.z / patch_size;
    const uint64_t layer = (uint64_t)(int64_t)level;
    return gr_lerp(gr_noise2(gr_hash(key, layer), x, z), gr_noise2(gr_hash(key, layer + 1), x, z),
                   gr_ease(at.y / patch_size - level));
}

static void grow(gr_dresser *dresser, const void *context, uint64_t key, const gr_hit *hit) {
    (void)context;
    const gr_dressing *dressing = dresser->dressing;
    const double rich = richness(~dressing->key, hit->position),
                 depth = rich - 0.7 + 0.5 * dressing->spec->dressing.crystals;
    if (depth <= 0.25 * gr_random(key, GR_DRAW_OWN))
        return;
    gr_prop prop = gr_begin_prop(dresser, &gr_crystal_kind, key, hit);
    const double size =
        gr_random_size(key, GR_DRAW_OWN + 1, 0.55, 1 + 2.4 * gr_clamp(rich, 0, 0.8)) + 0.45 * gr_min(depth, 1);
    gr_point_prop(
        &prop, gr_normalize(gr_add(hit->normal, gr_scale(gr_random_in_cube(gr_hash(key, GR_DRAW_OWN + 2)), 0.3))), key);
    gr_size_prop(&prop, size, size, size);
    gr_add_if_it_fits(dresser, &prop);
}

static void scatter(gr_dresser *dresser) {
    const gr_dressing *dressing = dresser->dressing;
    gr_scatter_over(dresser, &(gr_scatter){gr_hash(dressing->key, gr_crystal_kind.salt),
                                           .spacing = gr_max(0.65, dresser->query.cell), .chance = 1, .max_angle = 180,
                                           .grow = grow});
}

static bool is_wanted(const gr_dressing *dressing) {
    return dressing->spec->dressing.crystals > 0;
}

const gr_kind gr_crystal_kind = {
    .name = "crystal",
    .salt = 11,
    .is_wanted = is_wanted,
    .substance = GR_OF_CRYSTAL,
    .variants = VARIANTS,
    .sculpt = sculpt_crystal,
    .scatter = scatter,
};
