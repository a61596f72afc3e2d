// Glow-worms: larvae on the roof, each with a snare of silk that its own light shines down. They live in colonies, and
// most of all over water.
#include "dressing/kinds/kinds.h"

enum {
    WORMS = 26
};

static const double root_depth = 0.25, radius = 0.9;

static void sculpt_glowworms(gr_sculpt *sculpt) {
    static const gr_vec3 silk = {0.25, 0.6, 0.7};
    gr_sculpt_glow(sculpt, (gr_vec3){0.12, 0.8, 1}, (gr_vec3){0, 0.85, 0}, 7);
    sculpt->is_glowing = true;
    for (uint32_t at = 0; at < WORMS; at++) {
        const gr_vec3 foot = gr_place_in_patch(sculpt, at, WORMS, radius);
        const uint64_t key = gr_sculpt_key(sculpt);
        const double length = gr_random_size(key, 0, 0.12, 0.6), bead = gr_random_between(key, 1, 0.008, 0.02);
        gr_tube tube = {sculpt, 3, .axis = {0, 1, 0}};
        gr_tube_ring(&tube, gr_raised(foot, -root_depth), 0, gr_scale(silk, 0.02));
        gr_tube_ring(&tube, gr_raised(foot, length), bead, gr_scale(silk, 0.6));
        gr_tube_ring(&tube, gr_raised(foot, length + 2 * bead), 0, silk);
    }
    gr_root_patch(sculpt, root_depth, 0.6 * radius, 0.3);
}

static double amount_of(const gr_prop_set *set) {
    return set->theme == GR_BIOME_LIMESTONE ? set->keys->lights : 0;
}

static const gr_habit habit = {.count = 26,
                               .spread = 3.8,
                               .room = 0.3,
                               .min_angle = 125,
                               .max_angle = 180,
                               .cover = 0.26,
                               .least = 1.1,
                               .most = 2,
                               .stretch = 0.2};

const gr_kind gr_glowworms_kind = {
    .name = "glowworms",
    .salt = 29,
    .amount = amount_of,
    .substance = GR_OF_SILK,
    .variants = 2,
    .sculpt = sculpt_glowworms,
    .habit = &habit,
    .facing = -1,
    .is_overhead = true,
    .takes_no_room = true,
};
