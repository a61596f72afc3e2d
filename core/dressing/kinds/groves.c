// Where water comes through the roof: along joints, which run on from plot to plot, and all round the heart of a grove.
#include "dressing/kinds/kinds.h"
#include "plan/noise.h"

static const double joint_spacings[GR_FRACTURE_SETS] = {5.5, 9}, drip_spacing = 0.42, flow_length = 7; // metres
static const uint64_t heart_salt = 13;

static void sow_drip(gr_plot *plot, gr_vec3 at, double size, uint64_t key) {
    const double radius = (0.09 + 0.06 * size) * plot->dresser->set->keys->dripstone_base;
    gr_sow(plot,
           (gr_seed){gr_dripstone_of(plot->dresser).hanging, at, radius, size, key, .bulk = size > 1.2 ? radius : 0});
}

// Ice grows on any roof, however dry the rock.
static double wetness_at(const gr_plot *plot, gr_vec3 at) {
    const double dampness = gr_dampness(plot->dresser->dressing, at);
    return plot->dresser->set->theme == GR_BIOME_ICE ? 0.4 + 0.6 * dampness : dampness;
}

gr_vec3 gr_heart_of_grove(const gr_plot *plot) {
    return gr_add(plot->middle, gr_scale(gr_random_in_disc(gr_hash(plot->key, heart_salt)), 1.8));
}

// The largest are nearest the heart, and go first.
static void sow_grove(gr_plot *plot) {
    const gr_vec3 heart = gr_heart_of_grove(plot);
    const uint64_t grove = gr_hash(plot->key, gr_stalactite_kind.salt);
    const double wetness = wetness_at(plot, heart);
    const uint32_t count = gr_random_count(grove, 0, plot->amount * 34 * wetness * wetness);
    for (uint32_t at = 0; at < count; at++) {
        const uint64_t key = gr_hash(grove, 1 + at);
        const double out = (at + gr_random(~key, 0)) / count;
        const gr_vec3 offset = gr_scale(gr_random_bearing(gr_hash(~key, 1)), 0.9 + 2.5 * out);
        const double size = gr_lerp(1.6 + 3.6 * wetness, 1, sqrt(out)) * gr_random_between(~key, 2, 0.6, 1.15);
        sow_drip(plot, gr_add(heart, offset), size, key);
    }
}

// `origin` is the point of the joint that is nearest to the world's.
static void sow_joint(gr_plot *plot, uint64_t joint, gr_vec3 origin, gr_vec3 along) {
    const double middle = gr_dot(plot->middle, along), half = 0.71 * GR_PLOT_SIDE,
                 step = drip_spacing / gr_max(plot->amount, 1);
    for (int64_t at = (int64_t)floor((middle - half) / step); (double)at * step < middle + half; at++) {
        const double far = (double)at * step;
        const gr_vec3 place = gr_add(origin, gr_scale(along, far));
        if (gr_max(fabs(place.x - plot->middle.x), fabs(place.z - plot->middle.z)) > GR_PLOT_SIDE / 2.0)
            continue;
        const double seep = 0.8 * gr_noise1(joint, far / flow_length) - 0.22 + 0.4 * gr_min(plot->amount - 1, 1);
        const double flow = seep > -0.6 ? seep + 0.6 * wetness_at(plot, place) : 0;
        const uint64_t key = gr_hash(~joint, (uint64_t)at);
        if (flow <= 0.15 * gr_random(~key, 0))
            continue;
        sow_drip(plot, gr_add(place, gr_scale(gr_random_in_disc(gr_hash(~key, 1)), 0.14)),
                 gr_random_size(~key, 2, 0.6 + 1.1 * flow, 1 + 3.6 * flow), key);
    }
}

void gr_sow_groves(gr_plot *plot) {
    sow_grove(plot);
    for (int set = 0; set < GR_FRACTURE_SETS; set++) {
        const gr_vec3 along = plot->dresser->set->fractures[set], across = {-along.z, 0, along.x};
        const double spacing = joint_spacings[set], middle = gr_dot(plot->middle, across), half = 0.71 * GR_PLOT_SIDE;
        for (int64_t at = (int64_t)floor((middle - half) / spacing); (double)at * spacing < middle + half; at++) {
            const uint64_t joint = gr_hash_cell(plot->dresser->dressing->key, gr_stalactite_kind.salt, set, at);
            sow_joint(plot, joint, gr_scale(across, ((double)at + 0.7 * gr_random(joint, UINT64_MAX - 1)) * spacing),
                      along);
        }
    }
}
