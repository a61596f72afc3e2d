// Stalactites hang in rows where a joint lets water through the roof. Their outline is that of Cui, Chow and Zhang,
// "Procedural Generation of 3D Cave Models with Stalactites and Stalagmites" (2011).
#include "dressing/kinds/kinds.h"

enum {
    MOST_RINGS = 12,
};

static const double shortest = 0.3, giant = 1.5, greatest = 6.5;

// In the model's units. Short variants have longer roots for their size, as the shell's error is the same for all.
static double root_depth(const gr_sculpt *sculpt) {
    return sculpt->variant < GR_SPRAYS ? 0.75 : 0.42;
}

static void add_spike(gr_sculpt *sculpt, gr_lathe lathe, double length, double radius, uint32_t steps) {
    gr_ring rings[MOST_RINGS] = {{-root_depth(sculpt), 0, .rocky = 1},
                                 {0.08 - root_depth(sculpt), 2.1 * radius, .rocky = 1}};
    uint32_t count = 2;
    for (uint32_t step = 0; step < steps; step++) {
        const double along = (double)step / steps, lump = gr_roughened(sculpt, gr_sculpt_between(sculpt, 0.84, 1.16));
        const double share = along * (0.55 + 0.45 * along), flare = step ? lump : 1.45;
        rings[count++] =
            (gr_ring){share * length, radius * gr_blunt_radius(sculpt, 1 - share) * flare, .rocky = step ? 0 : 0.5};
    }
    const double blunt = radius * sculpt->keys->dripstone_tip;
    if (blunt > 0)
        rings[count++] = (gr_ring){length - 0.6 * blunt, 0.9 * blunt, .rocky = 0};
    rings[count++] = (gr_ring){.y = length};
    lathe.rings = rings;
    lathe.ring_count = count;
    gr_sculpt_lathe(sculpt, &lathe);
}

static void sculpt_stalactite(gr_sculpt *sculpt) {
    const bool is_giant = sculpt->variant >= GR_SPRAYS;
    const double stain = gr_sculpt_between(sculpt, 0.2, 0.6), spread = is_giant ? 0.15 : 0.24;
    const gr_lathe main = {.sides = is_giant ? 10 : 6, .ribs = is_giant ? 0.34 : 0.15, .wander = 0.012, .stain = stain};
    add_spike(sculpt, main, 1, is_giant ? 0.105 : 0.07, is_giant ? 6 : 3);
    for (uint32_t at = 0, count = is_giant ? 3 : 2 + sculpt->variant; at < count; at++) {
        const uint64_t key = gr_sculpt_key(sculpt);
        const double length = gr_random_between(key, 0, 0.25, is_giant ? 0.55 : 0.75);
        const gr_vec3 foot = gr_scale(gr_random_bearing(gr_hash(key, 1)), spread * gr_random_between(key, 2, 0.6, 1));
        add_spike(sculpt, (gr_lathe){foot, .sides = 4, .wander = 0.008, .stain = stain * gr_random(key, 3)}, length,
                  0.018 + 0.045 * length, 2);
    }
    gr_sculpt_roots(sculpt, 4, 0.08 - root_depth(sculpt), spread + 0.1);
    // One more root, half way up. Without it the base could pass through a thin ledge and show above it.
    sculpt->model->roots[sculpt->model->root_count++] = (gr_vec3){0, -0.55 * root_depth(sculpt), 0};
    sculpt->model->tip = (gr_vec3){0, 1, 0};
    sculpt->model->girth = 0.08;
}

static void sow_joint(gr_plot *plot, uint64_t joint, double wetness) {
    const gr_vec3 along = plot->dresser->set->fractures[gr_random(joint, 0) < 0.35];
    const gr_vec3 middle = gr_add(plot->middle, gr_scale(gr_random_in_disc(gr_hash(joint, 1)), 3));
    const double half_length = gr_random_between(joint, 2, 1.5, 4.5);
    const double longest = 1.4 + 5 * wetness * gr_random_between(joint, 3, 0.3, 1);
    for (uint32_t at = 0, count = (uint32_t)(half_length * (3 + 2 * wetness)); at < count; at++) {
        const uint64_t key = gr_hash(joint, 4 + at);
        const gr_vec3 place = gr_random_in_disc(~key);
        // Most water comes through the middle of the patch, where the first and largest grows.
        const double out = at ? place.x : 0.3 * place.x, fullest = longest * (1 - 0.6 * fabs(out));
        const double size = at ? gr_random_size(~key, 9, 0.55, fullest) : fullest;
        const gr_vec3 across = gr_scale((gr_vec3){-along.z, 0, along.x}, 0.55 * place.z);
        const gr_vec3 drip = gr_add(gr_add(middle, across), gr_scale(along, out * half_length));
        gr_sow(plot, (gr_seed){gr_dripstone_of(plot->dresser).hanging, drip, 0.1 + 0.07 * size, size, .key = key});
    }
}

void gr_sow_drips(gr_plot *plot) {
    if (plot->dresser->set->keys->groves) {
        gr_sow_groves(plot);
        return;
    }
    const uint64_t key = gr_hash(plot->key, gr_stalactite_kind.salt);
    const double wetness = gr_plot_abundance(plot, &gr_stalactite_kind);
    const double joints = plot->amount * (0.9 + 3.9 * wetness);
    for (uint32_t at = 0, count = gr_random_count(key, 0, joints); at < count; at++)
        sow_joint(plot, gr_hash(key, 1 + at), wetness);
}

static gr_prop hung(const gr_dresser *dresser, const gr_seed *drip, const gr_hit *ceiling, double length) {
    static const gr_variants sprays = {0, GR_SPRAYS, .salt = 2}, giants = {GR_SPRAYS, GR_GIANTS, .salt = 5};
    gr_prop prop = gr_begin_prop_among(dresser, drip->kind, length >= giant ? giants : sprays, drip->key, ceiling);
    const double width =
        length * gr_random_between(drip->key, GR_DRAW_OWN, 0.85, 1.35) * dresser->set->keys->dripstone_base;
    gr_point_prop(&prop, (gr_vec3){0, -1, 0}, drip->key);
    gr_size_prop(&prop, width, length, width);
    return prop;
}

static bool hang(gr_dresser *dresser, const gr_seed *drip, const gr_hit *ceiling, gr_prop *stalactite) {
    if (ceiling->normal.y > -0.55 || drip->size < dresser->least_size || !gr_is_in_set(dresser, ceiling->position))
        return false;
    double length = gr_min(drip->size, greatest);
    gr_hit floor;
    if (gr_find_opposite(dresser, drip, ceiling, GR_DRIP_REACH * drip->size, &floor)) {
        if (gr_fuse_column(dresser, drip, &floor, ceiling, stalactite))
            return false;
        length = gr_min((ceiling->position.y - floor.position.y) / GR_DRIP_REACH, greatest);
    }
    const gr_vec3 tip = gr_sub(ceiling->position, (gr_vec3){0, length, 0});
    const double headroom = ceiling->position.y - gr_corridor_top(&dresser->routes, tip, 0.4 * length, length);
    // It stops a random way short of a corridor. Otherwise the tips would line up along the corridor's invisible top.
    length = gr_min(length, headroom * gr_random_between(drip->key, GR_DRAW_OWN + 1, 0.55, 0.98));
    if (length < shortest)
        return false;
    *stalactite = hung(dresser, drip, ceiling, length);
    return gr_prop_fits(dresser, stalactite);
}

// The stalagmite and the drip under it ask too.
bool gr_hang_stalactite(gr_dresser *dresser, const gr_seed *drip, const gr_hit *ceiling, gr_prop *stalactite) {
    gr_hanging *last = &dresser->hanging;
    if (last->drip != drip || last->ceiling != ceiling->cell) {
        last->fits = hang(dresser, drip, ceiling, &last->stalactite);
        last->drip = drip;
        last->ceiling = ceiling->cell;
    }
    if (last->fits)
        *stalactite = last->stalactite;
    return last->fits;
}

void gr_grow_stalactite(gr_dresser *dresser, const gr_seed *drip, const gr_hit *ceiling) {
    gr_prop prop;
    if (gr_hang_stalactite(dresser, drip, ceiling, &prop))
        gr_add_prop(dresser, &prop, prop.model->radius * prop.scale[0]);
}

const gr_kind gr_stalactite_kind = {
    .name = "stalactite",
    .salt = 2,
    .amount = gr_amount_of_dripstone,
    .substance = GR_OF_CALCITE,
    .variants = GR_SPRAYS + GR_GIANTS,
    .sculpt = sculpt_stalactite,
    .sow = gr_sow_drips,
    .grows_from = &gr_stalactite_kind,
    .facing = -1,
    .grow = gr_grow_stalactite,
};
