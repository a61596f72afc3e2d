// A block that shattered where it fell: the cells of a Voronoi diagram, slumped apart. After Peytavie and others,
// "Procedural Generation of Rock Piles using Aperiodic Tiling" (2009), with no tiling.
#include "base/trig.h"
#include "dressing/kinds/kinds.h"

enum {
    LOWER = 6, // fragments in a ring on the floor
    FRAGMENTS = LOWER + 2,
};

static void scatter_sites(gr_sculpt *sculpt, gr_vec3 sites[FRAGMENTS]) {
    for (int at = 0; at < FRAGMENTS; at++) {
        const uint64_t key = gr_sculpt_key(sculpt);
        const bool upper = at < FRAGMENTS - LOWER;
        const double bearing = (at + gr_random_between(key, 0, -0.3, 0.3)) * 360 / (upper ? FRAGMENTS - LOWER : LOWER);
        const double out = upper ? gr_random_between(key, 1, 0.1, 0.2) : gr_random_between(key, 1, 0.36, 0.56);
        sites[at] = (gr_vec3){out * gr_cos(bearing), (upper ? 0.2 : 0.05) + gr_random_between(key, 2, 0, 0.06),
                              out * gr_sin(bearing)};
    }
}

static void add_fragment(gr_sculpt *sculpt, const gr_vec3 sites[FRAGMENTS], int own) {
    gr_stone stone = gr_break_stone(sculpt, 1);
    const double size = own < FRAGMENTS - LOWER ? 0.55 : gr_sculpt_between(sculpt, 0.26, 0.46);
    for (uint32_t at = 0; at < stone.facet_count; at++)
        stone.facets[at].offset *= size * (at == 2 ? 0.7 : 1);
    for (int other = 0; other < FRAGMENTS; other++) {
        const gr_vec3 towards = gr_sub(sites[other], sites[own]);
        if (other != own)
            stone.facets[stone.facet_count++] = (gr_facet){gr_normalize(towards), gr_length(towards) / 2};
    }
    stone.finish = GR_WORN;
    stone.wear = 0.12;
    stone.centre = gr_add(sites[own], gr_scale(gr_flat(sites[own]), 0.1));
    const gr_vec3 slump = gr_add(gr_flat(sites[own]), gr_scale(gr_random_in_disc(gr_sculpt_key(sculpt)), 0.35));
    stone.up = gr_normalize(gr_add(stone.up, slump));
    gr_sculpt_stone(sculpt, &stone);
}

static void sculpt_pile(gr_sculpt *sculpt) {
    gr_vec3 sites[FRAGMENTS];
    scatter_sites(sculpt, sites);
    for (int at = 0; at < FRAGMENTS; at++)
        add_fragment(sculpt, sites, at);
    gr_sculpt_roots(sculpt, 4, -0.08, 0.55);
    sculpt->model->tip = (gr_vec3){0, 0.3, 0};
    sculpt->model->girth = 0.5;
}

static void sow(gr_plot *plot) {
    gr_sow_round_parents(plot, &(gr_cluster){&gr_pile_kind, &gr_boulder_kind, 0.22, 1, .spread = 1.5, .least = 0.65,
                                             .most = 1.3, .is_obstacle = true});
}

static void grow(gr_dresser *dresser, const gr_seed *seed, const gr_hit *floor) {
    gr_lay_on_floor(dresser, &(gr_floor_rule){&gr_pile_kind, .steepest = 0.8, .tumble = 0, .squat = 0.8}, seed, floor);
}

const gr_kind gr_pile_kind = {
    .name = "pile",
    .salt = 1,
    .amount = gr_amount_of_scatter,
    .substance = GR_OF_STONE,
    .variants = 2,
    .sculpt = sculpt_pile,
    .sow = sow,
    .grows_from = &gr_pile_kind,
    .facing = 1,
    .grow = grow,
};
