// A mushroom as tall as a tree, with lesser ones on its trunk. Its gills and its spots glow.
#include "dressing/kinds/kinds.h"

// A trunk, which may put out branches (B). Each ends in a cap.
static const gr_plant_rule rules[] = {{'B', 0.85, "[&&&&&&II&IO]/"}, {'B', 1, "/"}, {0}};

typedef struct breed {
    gr_vec3 skin, glow;
    double radius, dome; // of the largest cap
} breed;

static const breed breeds[] = {{{0.1, 0.035, 0.2}, {0.08, 0.9, 0.7}, 0.46, 0.16},
                               {{0.3, 0.04, 0.035}, {1, 0.5, 0.08}, 0.36, 0.22},
                               {{0.02, 0.11, 0.16}, {0.4, 1, 0.12}, 0.52, 0.11}};

// A cap's top, as shares of its radius and of its dome.
static const double outline[3][2] = {{1, -0.25}, {0.88, 0.3}, {0.5, 0.82}};

static void add_spots(gr_sculpt *sculpt, gr_bud bud, double radius, double dome) {
    for (uint32_t at = 0; at < 7; at++) {
        const gr_vec3 out = gr_normalize(gr_place_in_patch(sculpt, at, 7, 1));
        const gr_vec3 level = gr_normalize(gr_sub(out, gr_scale(bud.heading, gr_dot(out, bud.heading))));
        const double *low = outline[at % 2], *high = outline[at % 2 + 1];
        const gr_vec3 middle = gr_add(gr_add(bud.position, gr_scale(level, radius * (low[0] + high[0]) / 2)),
                                      gr_scale(bud.heading, dome * (low[1] + high[1]) / 2));
        gr_tube spot = {sculpt, 4,
                        .axis = gr_normalize(gr_add(gr_scale(level, dome * (high[1] - low[1])),
                                                    gr_scale(bud.heading, radius * (low[0] - high[0]))))};
        gr_tube_ring(&spot, middle, 0.022, breeds[sculpt->variant].glow);
        gr_tube_ring(&spot, gr_add(middle, gr_scale(spot.axis, 0.02)), 0, breeds[sculpt->variant].glow);
    }
}

static void add_cap(gr_sculpt *sculpt, gr_bud bud) {
    const breed *own = &breeds[sculpt->variant];
    const bool is_main = bud.vigour == 1;
    const double size = is_main ? 1 : 0.55 * bud.vigour, radius = own->radius * size, dome = own->dome * size;
    gr_tube cap = {sculpt, is_main ? 26 : 8, bud.heading, .lumps = 0.035, .is_fluted = true, .striped = is_main};
    gr_tube_ring(&cap, gr_sub(bud.position, gr_scale(bud.heading, 0.3 * dome)), 0, gr_scale(own->glow, 0.7));
    for (int ring = 0; ring < 3; ring += is_main ? 1 : 2) {
        sculpt->is_glowing = ring == 0;
        gr_tube_ring(&cap, gr_add(bud.position, gr_scale(bud.heading, dome * outline[ring][1])),
                     radius * outline[ring][0], ring ? own->skin : gr_mix(own->skin, own->glow, 0.35));
    }
    gr_tube_ring(&cap, gr_add(bud.position, gr_scale(bud.heading, dome)), 0, gr_scale(own->skin, 0.6));
    sculpt->is_glowing = true;
    if (is_main)
        add_spots(sculpt, bud, radius, dome);
    sculpt->is_glowing = false;
}

static void sculpt_giant_mushroom(gr_sculpt *sculpt) {
    gr_sculpt_glow(sculpt, breeds[sculpt->variant].glow, (gr_vec3){0.2, 0.55, 0}, 3);
    gr_sculpt_plant(sculpt, &(gr_plant){"IB&IB&I/&I&IO", rules, 1, .step = 0.185, .width = 0.16, .angle = 11,
                                        .root_colour = {0.1, 0.09, 0.07}, .tip_colour = {0.5, 0.48, 0.38}, .sides = 6,
                                        .sunk = 0.1, .taper = 0.88, .tropism = 0.7, .organ = add_cap});
    gr_root_patch(sculpt, 0.14, 0.15, 0.95);
    sculpt->model->girth = 0.08;
}

static bool has_room_for_cap(gr_dresser *dresser, const gr_prop *prop) {
    const double out = 0.55 * prop->model->radius;
    for (int side = 0; side < 4; side++)
        if (gr_query_distance(&dresser->query,
                              gr_prop_point(prop, (gr_vec3){side & 1 ? out : -out, 0.8, side & 2 ? out : -out})) <= 0)
            return false;
    return true;
}

static const gr_habit habit = {.count = 6,
                               .spread = 3.2,
                               .is_obstacle = true,
                               .room = 0.2,
                               .max_angle = 40,
                               .cover = 0.8,
                               .least = 1.2,
                               .most = 6.5,
                               .stretch = 0.15,
                               .tumble = 0.1,
                               .headroom = 0.85,
                               .suits = has_room_for_cap};

const gr_kind gr_giant_mushroom_kind = {
    .name = "mushroom",
    .salt = 47,
    .amount = gr_amount_in_fungal,
    .substance = GR_OF_FUNGUS,
    .variants = 3,
    .sculpt = sculpt_giant_mushroom,
    .habit = &habit,
    .facing = 1,
    .fits_closely = true,
};
