// A chimney: a fluted shaft that water has drilled down a joint into the roof. It is belled at the foot, and one side
// of it comes down to the floor, so that its flutes lead the eye up.
#include "base/trig.h"
#include "plan/events/site.h"

static const gr_rock_style polished = {0.5F, 0.5F, 0.1F, .outward = 0};

static bool build(gr_event_site *site) {
    const double radius = gr_site_random(site, 2.1, 2.7);
    const double top = gr_site_height(site) + gr_site_random(site, 9, 14) * site->size * site->size;
    const gr_vec3 axis = {gr_outside_of_bend(site) * gr_site_random(site, 0.8, 1.4), top / 2, 0};
    const double lowest = gr_max(gr_site_rise(site, -radius), gr_site_rise(site, radius));
    gr_feature *shaft = gr_add_hollow(site, axis, (gr_vec3){radius, top / 2 + 1, radius});
    shaft->rounding.y = 0.25;
    shaft->taper = 0.32;
    shaft->relief *= 0.4;
    shaft->style = polished;

    gr_feature *bell = gr_add_hollow(site, (gr_vec3){axis.x, 0.5, 0}, (gr_vec3){radius + 1.2, 6.5, radius + 2.4});
    bell->relief *= 0.5;

    gr_follow_floor(site, bell, 0);
    const int flutes = (int)gr_site_random(site, 7, 10);
    for (int flute = 0; flute < flutes; flute++) {
        const double bearing = (flute + gr_site_random(site, 0, 0.4)) * 360 / flutes;
        const double height = top * gr_site_random(site, 0.7, 1), width = gr_site_random(site, 0.65, 0.95);
        const gr_vec3 out = {gr_cos(bearing), 0, gr_sin(bearing)};
        // Each leans in with the shaft's wall, half sunk in it.
        const double lean = shaft->taper * radius / (top / 2 + 1), rise = (height - top) / 2;
        gr_feature *groove = gr_add_hollow(site, axis, (gr_vec3){width, height / 2, width});
        const gr_vec3 world = gr_add(gr_scale(shaft->axes[0], out.x), gr_scale(shaft->axes[2], out.z));
        groove->centre = gr_add(groove->centre, gr_scale(world, (radius - lean * rise - 0.05) * site->unit));
        groove->centre.y += (rise + lowest + 0.3) * site->unit;
        groove->axes[1] = gr_sub(groove->axes[1], gr_scale(world, lean));
        groove->rounding.y = 0.3;
        groove->relief *= 0.4;
        groove->style = polished;
    }
    site->event.focus = gr_site_point(site, (gr_vec3){axis.x, 0.55 * top, 0});
    return true;
}

const gr_event_method gr_chimney_event = {
    .before = 4,
    .after = 4,
    .weights = {[GR_ROCK_LIMESTONE] = 0.6,
                [GR_ROCK_SANDSTONE] = 0.4,
                [GR_ROCK_BASALT] = 0.2,
                [GR_ROCK_ICE] = 1.2,
                [GR_ROCK_CRYSTAL] = 0.6},
    .in_canyons = 0.7,
    .build = build,
};
