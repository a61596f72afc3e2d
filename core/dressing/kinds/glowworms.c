// Glow-worms: larvae on the roof, each with a snare of silk that its own light shines down. They live in colonies, and
// most of all over water.
#include "dressing/kinds/kinds.h"

enum {
    WORMS = 32
};

static const double root_depth = 0.25, radius = 0.9;
static const double shore = 3; // metres past a pool's edge up to which they hang

static void sculpt_glowworms(gr_sculpt *sculpt) {
    static const gr_vec3 silk = {0.4, 0.85, 0.95};
    gr_sculpt_glow(sculpt, (gr_vec3){0.08, 0.62, 1}, (gr_vec3){0, 1.2, 0}, 7);
    sculpt->model->faintness = 0.7; // or the roof would outshine them
    sculpt->is_glowing = true;
    for (uint32_t at = 0; at < WORMS; at++) {
        const gr_vec3 foot = gr_place_in_patch(sculpt, at, WORMS, radius);
        const uint64_t key = gr_sculpt_key(sculpt);
        const double length = gr_random_size(key, 0, 0.1, 0.55), bead = gr_random_between(key, 1, 0.009, 0.02);
        // Most threads are too fine to see, and show only the drop at their end.
        gr_tube tube = {sculpt, 3, .axis = {0, 1, 0}};
        gr_tube_ring(&tube, gr_raised(foot, at % 4 ? length - 2 * bead : -root_depth), 0,
                     gr_scale(silk, at % 4 ? 1 : 0));
        gr_tube_ring(&tube, gr_raised(foot, length), at % 4 ? bead : 0.5 * bead, silk);
        gr_tube_ring(&tube, gr_raised(foot, length + 2 * bead), 0, silk);
    }
    gr_root_patch(sculpt, root_depth, 0.6 * radius, 0.3);
}

static double amount_of(const gr_prop_set *set) {
    return set->theme == GR_BIOME_LIMESTONE ? set->keys->lights : 0;
}

// Every plot near a pool is sown, and each seed then looks for the water below it.
static void sow(gr_plot *plot) {
    const gr_box chunk = plot->dresser->query.box;
    const gr_vec3 top = {plot->middle.x, chunk.max.y, plot->middle.z}, bottom = {top.x, chunk.min.y, top.z};
    const bool is_near = gr_is_over_water(plot->dresser, top, shore + GR_PLOT_SIDE) ||
                         gr_is_over_water(plot->dresser, bottom, shore + GR_PLOT_SIDE);
    gr_sow_patch(plot, &gr_glowworms_kind,
                 is_near ? 1 : gr_favour(plot->dresser->dressing, &gr_glowworms_kind, plot->middle) > 0);
}

static bool has_food(gr_dresser *dresser, const gr_prop *prop) {
    return gr_is_over_water(dresser, prop->position, shore * gr_random(prop->id, 0)) ||
           gr_favour(dresser->dressing, &gr_glowworms_kind, prop->position) > gr_random(prop->id, 1);
}

static const gr_habit habit = {.count = 34,
                               .spread = 4.6,
                               .room = 0.28,
                               .min_angle = 120,
                               .max_angle = 180,
                               .cover = 0.1,
                               .least = 1.2,
                               .most = 2.1,
                               .stretch = 0.2,
                               .align = 0.3,
                               .suits = has_food};

const gr_kind gr_glowworms_kind = {
    .name = "glowworms",
    .salt = 29,
    .amount = amount_of,
    .substance = GR_OF_SILK,
    .variants = 2,
    .sculpt = sculpt_glowworms,
    .habit = &habit,
    .sow = sow,
    .facing = -1,
    .is_overhead = true,
    .takes_no_room = true,
};
