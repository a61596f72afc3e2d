// A squeeze: the passage closes in to its corridor, between buttresses, and then opens at once on a hall.
#include "plan/events/site.h"

static bool build(gr_event_site *site) {
    const double wide = gr_site_random(site, 5, 6.2) * site->size, high = gr_site_random(site, 8, 10.5) * site->size;
    gr_resize_passage(site, 3, 6.5, 3.5, wide, high);
    gr_resize_passage(site, -3, 0.3, 1.8, 0, 0);
    const double side = gr_site_sign(site);
    for (int jaw = 0; jaw < 2; jaw++) {
        const double across = jaw ? side : -side;
        gr_feature *buttress =
            gr_add_mass(site, (gr_vec3){across * 2.75, 1.4, jaw ? -0.3 : -1.8}, (gr_vec3){1.4, 3, 2});
        gr_turn_feature(buttress, 2, side * gr_site_random(site, 3, 9));
    }
    // The lintel is a slab that has slipped at one end.
    gr_feature *lintel = gr_add_mass(site, (gr_vec3){0, 4.3, -0.8}, (gr_vec3){3.2, 1.2, 1.8});
    lintel->rounding = (gr_vec3){0.3, 0.5, 0.5};
    gr_follow_floor(site, lintel, -0.8);
    gr_turn_feature(lintel, 2, side * gr_site_random(site, 10, 22));
    // The hall's roof rises to one side, so that it is more than a larger passage.
    const gr_vec3 dome = {side * 0.3 * wide, 0.7 * high, 5.5};
    gr_add_hollow(site, dome, (gr_vec3){0.65 * wide, 0.5 * high, 3.8});
    site->event.focus = gr_site_point(site, (gr_vec3){0, 2, 5});
    return true;
}

const gr_event_method gr_squeeze_event = {
    .before = 4.5,
    .after = 9,
    .weights = {[GR_ROCK_LIMESTONE] = 1.5,
                [GR_ROCK_SANDSTONE] = 1.5,
                [GR_ROCK_BASALT] = 1.5,
                [GR_ROCK_ICE] = 2,
                [GR_ROCK_CRYSTAL] = 2},
    .in_canyons = 0.5,
    .build = build,
};
