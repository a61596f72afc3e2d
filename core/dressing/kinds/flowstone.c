// A boss of calcite on a wall, where the spec has no `drapes`: domed canopies, each fringed with draperies. Its +Z
// points out of the wall, and its back half is in the rock.
#include "base/trig.h"
#include "dressing/kinds/kinds.h"

enum {
    VARIANTS = 4,
    RIBS = 15,
    ROWS = 5,
    CANOPIES = 3,
};

static const double back = -0.3;

typedef struct canopy {
    double x, top, height, width, depth;
} canopy;

// A canopy's profile from its top. Each row is how far down and how far out, as shares of its size, and how deep the
// folds are.
static const double outline[ROWS][3] = {
    {0, 0.25, 0}, {0.14, 0.72, 0.1}, {0.4, 1, 0.45}, {0.8, 0.97, 1}, {0.62, 0.3, 0}};

static gr_point point_on(const gr_sculpt *sculpt, const canopy *shape, uint64_t key, int rib, int row) {
    const uint64_t fold = gr_hash(key, 1 + (uint64_t)rib);
    const double bearing = (rib + gr_random_between(fold, 0, -0.25, 0.25)) * 180 / (RIBS - 1);
    const double ridge = rib % 2 ? gr_random_between(fold, 1, -0.1, 1) : gr_random_between(fold, 1, -0.7, -0.3),
                 folding = outline[row][2];
    const double out = outline[row][1] * (1 + 0.2 * folding * ridge);
    const double down = outline[row][0] + (row == ROWS - 2 ? 0.42 * ridge : 0.05 * gr_random(fold, 2 + (uint64_t)row));
    const bool in_wall = rib == 0 || rib == RIBS - 1 || row == 0 || row == ROWS - 1;
    const gr_vec3 position = {shape->x + shape->width * out * gr_cos(bearing), shape->top - shape->height * down,
                              in_wall ? back : shape->depth * out * gr_sin(bearing) - 0.06};
    const gr_vec3 colour = gr_calcite_colour(sculpt, key, 0.12 * rib, 0.38 + 0.25 * folding * (0.5 - ridge));
    return (gr_point){.position = position,
                      .colour = gr_scale(colour, row == ROWS - 1 ? 0.35 : 1 + 0.25 * folding * gr_min(ridge, 0))};
}

static void add_canopy(gr_sculpt *sculpt, const canopy *shape) {
    const uint64_t key = gr_sculpt_key(sculpt);
    const uint32_t first = sculpt->point_count;
    for (int row = 0; row < ROWS; row++)
        for (int rib = 0; rib < RIBS; rib++)
            gr_sculpt_point(sculpt, point_on(sculpt, shape, key, rib, row));
    gr_sculpt_sheet(sculpt, first, RIBS);
    // The canopy is open at the back, so points round that rim become roots: both ends of two rows, its top and its
    // bottom.
    gr_model *model = sculpt->model;
    for (uint32_t row = 1; row < ROWS; row += 2)
        for (uint32_t rib = 0; rib < RIBS; rib += RIBS - 1)
            model->roots[model->root_count++] = sculpt->points[first + row * RIBS + rib].position;
    model->roots[model->root_count++] = sculpt->points[first + RIBS / 2].position;
    model->roots[model->root_count++] = sculpt->points[sculpt->point_count - 1 - RIBS / 2].position;
}

// Each variant's canopies from the top down. Each spills from under the one before.
static const canopy cascades[VARIANTS][CANOPIES] = {
    {{0.1, 0.6, 0.6, 0.17, 0.17}, {-0.08, 0.3, 0.66, 0.3, 0.25}, {0.2, 0.02, 0.5, 0.24, 0.3}},
    {{0, 0.58, 0.95, 0.3, 0.27}, {-0.26, 0.12, 0.55, 0.17, 0.2}},
    {{-0.13, 0.6, 0.8, 0.2, 0.2}, {0.17, 0.38, 0.78, 0.24, 0.24}},
    {{-0.05, 0.6, 0.45, 0.14, 0.15}, {0.02, 0.36, 0.5, 0.22, 0.2}, {-0.04, 0.1, 0.56, 0.42, 0.3}},
};

static void sculpt_flowstone(gr_sculpt *sculpt) {
    const double mirror = gr_sculpt_between(sculpt, -1, 1) < 0 ? -1 : 1;
    for (int at = 0; at < CANOPIES && cascades[sculpt->variant][at].width > 0; at++) {
        canopy shape = cascades[sculpt->variant][at];
        shape.x *= mirror;
        shape.height *= gr_sculpt_between(sculpt, 0.85, 1);
        add_canopy(sculpt, &shape);
    }
    sculpt->model->tip = (gr_vec3){0, 0.3, 0.12};
    sculpt->model->girth = 0.22;
}

static void grow(gr_dresser *dresser, const void *context, uint64_t key, const gr_hit *wall) {
    (void)context;
    gr_prop prop = gr_begin_prop(dresser, &gr_flowstone_kind, key, wall);
    const double height = gr_random_between(key, GR_DRAW_OWN, 1.6, 4.2);
    gr_face_prop(&prop, gr_normalize(gr_flat(wall->normal)));
    gr_size_prop(&prop, height * gr_random_between(key, GR_DRAW_OWN + 1, 0.8, 1.2), height, height);
    gr_add_if_it_fits(dresser, &prop);
}

static void scatter(gr_dresser *dresser, double amount) {
    const gr_dressing *dressing = dresser->dressing;
    gr_scatter_over(dresser, &(gr_scatter){gr_hash(dressing->key, gr_flowstone_kind.salt), .spacing = 3,
                                           .chance = 0.2 * amount, .min_angle = 56, .max_angle = 108, .grow = grow});
}

static double amount_of(const gr_prop_set *set) {
    return set->keys->drapes ? 0 : gr_amount_of_dripstone(set);
}

const gr_kind gr_flowstone_kind = {
    .name = "flowstone",
    .salt = 10,
    .amount = amount_of,
    .substance = GR_OF_CALCITE,
    .variants = VARIANTS,
    .sculpt = sculpt_flowstone,
    .scatter = scatter,
};
