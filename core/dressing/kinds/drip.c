// A marker for sound, where drops from a stalactite land. Its scale's Y is how far they fall.
#include "dressing/kinds/kinds.h"

static const double longest_fall = 15, least_size = 1.2, heard_from = 12; // metres

static double amount_of(const gr_prop_set *set) {
    return gr_amount_of_dripstone(set) > 0 ? set->keys->sounds : 0;
}

static void grow(gr_dresser *dresser, const gr_seed *drip, const gr_hit *floor) {
    const uint64_t key = gr_hash(drip->key, gr_drip_kind.salt);
    gr_hit ceiling;
    gr_prop prop;
    if (dresser->query.key.lod > 0 || drip->size < least_size ||
        gr_random(key, 0) >= 0.08 * dresser->set->keys->sounds ||
        !gr_find_opposite(dresser, drip, floor, longest_fall, &ceiling) ||
        ceiling.position.y < dresser->dressing->water_level || !gr_hang_stalactite(dresser, drip, &ceiling, &prop))
        return;
    const double fall = ceiling.position.y - prop.scale[1] - floor->position.y;
    prop = gr_begin_prop(dresser, &gr_drip_kind, drip->key, floor);
    prop.sound_range = (float)heard_from;
    gr_size_prop(&prop, 1, fall, 1);
    gr_add_prop(dresser, &prop, 0);
}

const gr_kind gr_drip_kind = {
    .name = "drip",
    .salt = 30,
    .amount = amount_of,
    .facing = 1,
    .grows_from = &gr_stalactite_kind,
    .grow = grow,
};
