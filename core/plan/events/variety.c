// The lesser features that keep a passage from being a tube between its events. Each is a row below. Hollows start at
// the centre line, so they open into the passage whatever its profile.
#include "base/trig.h"
#include "plan/events/site.h"

// A soft bed, eaten back into one wall.
static void cut_notch(gr_event_site *site) {
    const double side = gr_site_sign(site), reach = gr_site_half_width(site) + gr_site_random(site, 1.4, 2.4);
    const double up = gr_site_random(site, 1.3, gr_max(1.8, 0.55 * gr_site_height(site)));
    const gr_vec3 half = gr_site_vector(site, (gr_vec3){0.6 * reach, 0.5, 3.5}, (gr_vec3){0.6 * reach, 0.8, 5});
    gr_feature *notch = gr_add_hollow(site, (gr_vec3){side * 0.4 * reach, up, 0}, half);
    notch->rounding = (gr_vec3){0.6, 1, 0.8};
    gr_follow_floor(site, notch, 0);
}

// The outside of a bend, undercut by the stream. Its floor is a low terrace.
static void cut_alcove(gr_event_site *site) {
    const double reach = gr_site_half_width(site) + gr_site_random(site, 1.5, 2.6),
                 terrace = gr_site_random(site, 0.1, 0.7);
    const gr_vec3 half = gr_site_vector(site, (gr_vec3){0.6 * reach, 2, 3}, (gr_vec3){0.6 * reach, 3, 4.2});
    gr_feature *alcove = gr_add_hollow(site, (gr_vec3){gr_outside_of_bend(site) * 0.4 * reach, 0.9, 0}, half);
    alcove->rounding.x = 0.8;
    gr_lay_floor(alcove, gr_site_point(site, (gr_vec3){0, terrace, 0}).y);
    gr_follow_floor(site, alcove, 0);
}

// A bell that an eddy dissolved in the roof.
static void cut_pocket(gr_event_site *site) {
    const double radius = gr_site_random(site, 1.2, 1.9), across = gr_site_random(site, -0.6, 0.6);
    const double top = gr_site_height(site) + gr_site_random(site, 1.5, 3);
    gr_add_hollow(site, (gr_vec3){across, (top + 1.5) / 2, 0}, (gr_vec3){radius, (top - 1.5) / 2, radius})->rounding.y =
        0.6;
}

// A joint that crosses the passage, opened into a tall lens.
static void cut_rift(gr_event_site *site) {
    const double top = gr_site_height(site) + gr_site_random(site, 1.5, 3.5), width = gr_site_random(site, 0.8, 1.1);
    const double length = gr_site_half_width(site) + gr_site_random(site, 1.8, 3);
    gr_feature *rift = gr_add_hollow(site, (gr_vec3){0, 0.4 + top / 2, 0}, (gr_vec3){width, top / 2, length});
    gr_vec3 joints[GR_FRACTURE_SETS];
    gr_fracture_directions(&site->network->setting->rock, joints);
    gr_aim_feature(rift, joints[fabs(gr_dot(joints[0], rift->axes[2])) > fabs(gr_dot(joints[1], rift->axes[2]))]);
}

// A hard bed, or a bank of old sediment, that stands as a bench beside the corridor.
static void leave_bench(gr_event_site *site) {
    const double edge = GR_LANE_UNITS + 0.1,
                 wall = gr_site_half_width(site) + site->clearances->relief / site->unit + 1;
    const double top = gr_site_random(site, 0.6, 1.2), length = gr_site_random(site, 3, 4.5);
    gr_feature *bench = gr_add_mass(site, (gr_vec3){-gr_outside_of_bend(site) * (wall + edge) / 2, top - 1.2, 0},
                                    (gr_vec3){(wall - edge) / 2, 1.2, length});
    bench->rounding = (gr_vec3){0.5, 0.4, 0.6};
    gr_follow_floor(site, bench, 0);
}

static const struct {
    void (*build)(gr_event_site *site);
    double weights[GR_ROCK_KINDS]; // in the order of gr_rock_type
} rows[] = {
    {cut_notch, {2, 3, 0.5, 0.5, 1}}, {cut_alcove, {3, 3, 2, 2, 2}},    {cut_pocket, {2, 1, 1, 3, 3}},
    {cut_rift, {2, 2, 0.5, 1, 2}},    {leave_bench, {2, 2, 1, 0.5, 1}},
};

static bool build(gr_event_site *site) {
    const size_t count = sizeof rows / sizeof *rows;
    double total = 0;
    for (size_t row = 0; row < count; row++)
        total += rows[row].weights[site->rock];
    double draw = gr_site_random(site, 0, total);
    size_t row = 0;
    while (row + 1 < count && (draw -= rows[row].weights[site->rock]) >= 0)
        row++;
    rows[row].build(site);
    return true;
}

const gr_event_method gr_variety = {.before = 2.5, .after = 2.5, .build = build};
