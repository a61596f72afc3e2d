// Blocks that fell from the roof together, and those that have yet to fall.
#include "dressing/kinds/kinds.h"
#include "plan/noise.h"

static const double shattered_size = 7; // metres
static const double slant = 0.6;        // of the patches, so that they are not plumb stripes on a wall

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
    const double broken = gr_plot_abundance(plot, &gr_boulder_kind);
    // A roof that has stood long enough to grow a grove has dropped little.
    const double amount = plot->amount * (plot->dresser->set->keys->groves ? 1 - 0.7 * plot->dampness : 1);
    const uint32_t count = gr_random_count(fall, 0, amount * (1.6 + 8 * broken) * gr_random_between(fall, 1, 0.2, 1.5));
    const gr_vec3 middle = gr_add(plot->middle, gr_scale(gr_random_in_disc(gr_hash(fall, 2)), 2.2));
    for (uint32_t at = 0; at < count; at++) {
        const uint64_t key = gr_hash(fall, 3 + at);
        // The largest goes first, while there is room for it.
        const double radius =
            at ? gr_random_size(~key, 0, 0.5, 1.5) : gr_random_between(~key, 0, 0.55, 1 + 1.7 * broken);
        const gr_vec3 offset = gr_scale(gr_random_in_disc(gr_hash(~key, 1)), at ? 3 : 0.5);
        // Only its corners reach its full radius, and fallen blocks do lean on each other.
        gr_sow(plot, (gr_seed){&gr_boulder_kind, gr_add(middle, offset), 0.65 * radius, radius, key, .bulk = radius});
    }
}

static void grow(gr_dresser *dresser, const gr_seed *seed, const gr_hit *floor) {
    gr_lay_on_floor(dresser, &(gr_floor_rule){&gr_boulder_kind, .steepest = 0.72, .tumble = 0.22, .squat = 0.8}, seed,
                    floor);
}

static uint64_t shattering_key(const gr_dresser *dresser) {
    return gr_hash(~dresser->dressing->key, gr_boulder_kind.salt);
}

static bool shatters(const gr_dresser *dresser, double noise) {
    return noise > 0.8 - 0.25 * dresser->set->keys->embedded;
}

// Blocks work loose together, in patches of dry rock. One alone would look stuck on.
static bool is_shattered(const gr_dresser *dresser, const void *context, uint64_t key, const gr_hit *hit) {
    (void)context;
    const gr_vec3 at = gr_scale(hit->position, 1 / shattered_size);
    return shatters(dresser, gr_noise2(shattering_key(dresser), at.x + slant * at.y, at.z - slant * at.y)) &&
           0.6 * gr_dampness(dresser->dressing, hit->position) <= gr_random(key, GR_DRAW_OWN);
}

static bool may_be_shattered(const gr_dresser *dresser, const void *context, gr_box box) {
    (void)context;
    const gr_vec3 low = gr_scale(box.min, 1 / shattered_size), high = gr_scale(box.max, 1 / shattered_size);
    return shatters(dresser, gr_most_noise2(shattering_key(dresser), low.x + slant * low.y, high.x + slant * high.y,
                                            low.z - slant * high.y, high.z - slant * low.y));
}

// A block that is still in the wall or the roof, and sticks out of it.
static void lodge(gr_dresser *dresser, const void *context, uint64_t key, const gr_hit *hit) {
    (void)context;
    gr_prop prop = gr_begin_prop(dresser, &gr_boulder_kind, key, hit);
    const double width = gr_random_size(key, GR_DRAW_OWN + 1, 0.8, 2.1) / prop.model->radius;
    const gr_vec3 tumble = gr_scale(gr_random_in_cube(gr_hash(key, GR_DRAW_OWN + 2)), 0.2);
    gr_point_prop(&prop, gr_normalize(gr_add(hit->normal, tumble)), key);
    gr_size_prop(&prop, width, 0.5 * width, width * gr_random_between(key, GR_DRAW_OWN + 3, 0.7, 1));
    // Near the floor it would be one more thing to be penned behind.
    const gr_vec3 tip = gr_prop_point(&prop, prop.model->tip);
    gr_hit floor;
    if (gr_prop_fits(dresser, &prop) &&
        !gr_query_cast(&dresser->query, tip, 1, tip.y - dresser->dressing->spec->agent.height, &floor, 1))
        gr_add_prop(dresser, &prop, 0.5 * width);
}

static void scatter(gr_dresser *dresser, double amount) {
    // Wind and meltwater leave their walls smooth, so those have only what is asked for beyond the usual.
    const bool is_smooth = dresser->set->theme == GR_BIOME_SANDSTONE || dresser->set->theme == GR_BIOME_ICE;
    const double chance = 0.9 * amount * (dresser->set->keys->embedded - is_smooth);
    if (chance > 0)
        gr_scatter_over(dresser,
                        &(gr_scatter){gr_hash(dresser->dressing->key, gr_boulder_kind.salt), .spacing = 1.1,
                                      .chance = chance, .min_angle = 75, .max_angle = 180, .grow = lodge,
                                      .admits = is_shattered, .may_admit = may_be_shattered, .is_staggered = true});
}

const gr_kind gr_boulder_kind = {
    .name = "boulder",
    .salt = 0,
    .amount = gr_amount_of_scatter,
    .substance = GR_OF_STONE,
    .variants = 6,
    .sculpt = sculpt_boulder,
    .takes_shades = true,
    .sow = sow,
    .grows_from = &gr_boulder_kind,
    .facing = 1,
    .grow = grow,
    .scatter = scatter,
};
