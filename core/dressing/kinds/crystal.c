// Sprays of six-sided prisms, in patches on any surface. They are largest at the heart of a patch.
#include "base/trig.h"
#include "dressing/kinds/kinds.h"
#include "plan/noise.h"

enum {
    VARIANTS = 4,
    PRISMS = 6,
};

static const double root_depth = 0.3, patch_size = 5;
static const double landform_margin = 0.15; // patches are smaller there, so as not to hide it

static void sculpt_crystal(gr_sculpt *sculpt) {
    const double splay = sculpt->variant % 2 ? 0.85 : 0.55;
    const gr_vec3 colour = sculpt->variant < 2 ? sculpt->palette->crystal : sculpt->palette->rare_crystal;
    sculpt->is_glowing = true;
    gr_sculpt_glow(sculpt, gr_scale(colour, 0.35), (gr_vec3){0, 1.1, 0}, 4.5);
    for (int at = 0; at < PRISMS; at++) {
        const uint64_t key = gr_sculpt_key(sculpt);
        const double bearing = (at + gr_random(key, 0)) * 360 / (PRISMS - 1);
        const gr_vec3 out =
            gr_scale((gr_vec3){gr_cos(bearing), 0, gr_sin(bearing)}, at ? gr_random_between(key, 1, 0.5, 1) : 0.15);
        const double length = at ? gr_random_between(key, 2, 0.6, 1.05) : 1 + root_depth;
        gr_sculpt_prism(sculpt, &(gr_prism){gr_raised(gr_scale(out, 0.1), -root_depth),
                                            gr_normalize(gr_raised(gr_scale(out, splay), 1)), length,
                                            length * gr_random_between(key, 3, 0.075, 0.115), colour, .contrast = 0});
    }
    gr_sculpt_roots(sculpt, 4, 0.06 - root_depth, 0.18);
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

static double most_richness(uint64_t key, gr_box box) {
    const gr_vec3 low = gr_scale(box.min, 1 / patch_size), high = gr_scale(box.max, 1 / patch_size);
    int64_t layer = (int64_t)floor(low.y);
    double most = -1, below = gr_most_noise2(gr_hash(key, (uint64_t)layer), low.x, high.x, low.z, high.z);
    for (; (double)layer <= high.y; layer++) {
        const double above = gr_most_noise2(gr_hash(key, (uint64_t)layer + 1), low.x, high.x, low.z, high.z);
        most = gr_max(most, gr_lerp(below, above, gr_ease((above > below ? high.y : low.y) - (double)layer)));
        below = above;
    }
    return most;
}

// How far into a patch a place is, in the units of that noise.
static double depth_in_patch(double rich, const double *amount) {
    return rich - 0.7 + 0.5 * *amount;
}

static bool is_in_patch(const gr_dresser *dresser, const void *amount, uint64_t key, const gr_hit *hit) {
    const double spare =
        depth_in_patch(richness(~dresser->dressing->key, hit->position), amount) - 0.25 * gr_random(key, GR_DRAW_OWN);
    return spare > 0 && (spare > landform_margin || !gr_landform_at(&dresser->routes, hit->position));
}

static bool may_have_a_patch(const gr_dresser *dresser, const void *amount, gr_box box) {
    return depth_in_patch(most_richness(~dresser->dressing->key, box), amount) > 0;
}

static void grow(gr_dresser *dresser, const void *amount, uint64_t key, const gr_hit *hit) {
    const double rich = richness(~dresser->dressing->key, hit->position), depth = depth_in_patch(rich, amount);
    gr_prop prop = gr_begin_prop(dresser, &gr_crystal_kind, key, hit);
    const double size =
        gr_random_size(key, GR_DRAW_OWN + 1, 0.55, 1 + 2.4 * gr_clamp(rich, 0, 0.8)) + 0.45 * gr_min(depth, 1);
    gr_point_prop(
        &prop, gr_normalize(gr_add(hit->normal, gr_scale(gr_random_in_cube(gr_hash(key, GR_DRAW_OWN + 2)), 0.3))), key);
    gr_size_prop(&prop, size, size, size);
    gr_add_if_it_fits(dresser, &prop);
}

static void scatter(gr_dresser *dresser, double amount) {
    const gr_dressing *dressing = dresser->dressing;
    gr_scatter_over(dresser, &(gr_scatter){gr_hash(dressing->key, gr_crystal_kind.salt),
                                           .spacing = gr_max(0.65, dresser->query.cell), .chance = 1, .max_angle = 180,
                                           .grow = grow, .context = &amount, .admits = is_in_patch,
                                           .may_admit = may_have_a_patch,
                                           // Generator 1 has no such biome, and keeps every crystal.
                                           .is_staggered = gr_amount_in_crystal(dresser->set) > 0});
}

static double amount_of(const gr_prop_set *set) {
    return gr_max(set->keys->crystals, 0.5 * gr_amount_in_crystal(set));
}

const gr_kind gr_crystal_kind = {
    .name = "crystal",
    .salt = 11,
    .amount = amount_of,
    .substance = GR_OF_CRYSTAL,
    .variants = VARIANTS,
    .sculpt = sculpt_crystal,
    .scatter = scatter,
};
