// Blocks that fell from the roof together.
#include "dressing/kinds/kinds.h"

static void sculpt_boulder(gr_sculpt *sculpt) {
    gr_stone stone = gr_break_stone(sculpt, 9 + sculpt->variant % 3);
    stone.finish = GR_RUGGED;
    stone.wear = gr_sculpt_between(sculpt, 0.1, 0.2);
    // Some are slabs, parted along their beds.
    gr_sculpt_bedded_stone(sculpt, &stone, sculpt->variant % 2 ? 0.55 : 0.85);
    sculpt->model->girth = 0.52;
}

static void sow(gr_plot *plot) {
    const uint64_t fall = gr_hash(plot->key, gr_boulder_kind.salt);
    const double broken = gr_plot_abundance(plot, &gr_boulder_kind),
                 amount = plot->dresser->dressing->spec->dressing.scatter;
    const uint32_t count = gr_random_count(fall, 0, amount * (1.6 + 8 * broken) * gr_random_between(fall, 1, 0.2, 1.5));
    const gr_vec3 middle = gr_add(plot->middle, gr_scale(gr_random_in_disc(gr_hash(fall, 2)), 2.2));
    for (uint32_t at = 0; at < count; at++) {
        const uint64_t key = gr_hash(fall, 3 + at);
        // The largest goes first, while there is room for it.
        const double radius =
            at ? gr_random_size(~key, 0, 0.5, 1.5) : gr_random_between(~key, 0, 0.55, 1 + 1.7 * broken);
        const gr_vec3 offset = gr_scale(gr_random_in_disc(gr_hash(~key, 1)), at ? 3 : 0.5);
        // Only its corners reach its full radius, and fallen blocks do lean on each other.
        gr_sow(plot, (gr_seed){&gr_boulder_kind, gr_add(middle, offset), 0.65 * radius, radius, key});
    }
}

static void grow(gr_dresser *dresser, const gr_seed *seed, const gr_hit *floor) {
    gr_lay_on_floor(dresser, &(gr_floor_rule){&gr_boulder_kind, .steepest = 0.72, .tumble = 0.22, .squat = 0.8}, seed,
                    floor);
}

const gr_kind gr_boulder_kind = {
    .name = "boulder",
    .salt = 0,
    .is_wanted = gr_wants_scatter,
    .substance = GR_OF_STONE,
    .variants = 6,
    .sculpt = sculpt_boulder,
    .sow = sow,
    .grows_from = &gr_boulder_kind,
    .facing = 1,
    .grow = grow,
};
