// The outline and the wall detail of each named cross-section.
#include "plan/profiles.h"

// clang-format off
const gr_profile gr_profiles[] = {
    // Dissolved all round while full of water: a tube, stretched along the bedding.
    [GR_PROFILE_PHREATIC] = {
        .right_wall = {{0, -0.9},
                       {0.62, -0.9}, {1.1, -0.5}, {1.1, 0},
                       {1.1, 0.5}, {0.62, 0.9}, {0, 0.9}},
        .curve_count = 2, .silt = 0.2, .style = {1.1F, 0.9F, 0.4F, 0.1F}},
    // Cut downwards by a stream: a tall canyon that closes towards the joint it began in.
    [GR_PROFILE_VADOSE] = {
        .right_wall = {{0, -1.5},
                       {0.5, -1.5}, {0.72, -1.3}, {0.7, -0.6},
                       {0.68, 0.1}, {0.5, 1.5}, {0, 1.5}},
        .curve_count = 2, .silt = 0.07, .style = {0.5F, 1.5F, 1.3F, 0.2F}},
    // A tube that drained, and whose stream then cut a slot in its floor.
    [GR_PROFILE_KEYHOLE] = {
        .right_wall = {{0, -1.3},
                       {0.6, -1.3}, {0.58, -1.1}, {0.54, -0.1},
                       {0.7, -0.05}, {1.3, 0}, {1.3, 0.55},
                       {1.3, 1.05}, {0.6, 1.3}, {0, 1.3}},
        .curve_count = 3, .silt = 0.05, .style = {0.8F, 1.1F, 0.6F, 0.15F}},
    // Beds that fell in: a flat roof, stepping in from the walls.
    [GR_PROFILE_BLOCKY] = {
        .right_wall = {{1.1, -0.8},
                       {1.1, -0.5}, {1.1, 0}, {1.1, 0.3},
                       {1, 0.3}, {0.8, 0.3}, {0.72, 0.3},
                       {0.72, 0.5}, {0.72, 0.7}, {0.72, 0.8}},
        .curve_count = 3, .silt = 0.06, .style = {0.1F, 1.2F, 1.6F, 0.15F}},
    [GR_PROFILE_CURVES] = {.silt = 0.02, .style = {0.7F, 0.7F, 0.4F, 0}},
};
// clang-format on

// What the seed chooses among. Released caves depend on this order and these chances, so it is apart from the table
// above: a new profile there is used only where a spec names it.
static const struct {
    gr_profile_kind kind;
    double chance;
} seeded[] = {
    {GR_PROFILE_PHREATIC, 0.36}, {GR_PROFILE_VADOSE, 0.28}, {GR_PROFILE_KEYHOLE, 0.16}, {GR_PROFILE_BLOCKY, 0.2}};

gr_profile_kind gr_seeded_profile(double draw) {
    for (size_t at = 0; at < sizeof seeded / sizeof *seeded; at++) {
        draw -= seeded[at].chance;
        if (draw < 0)
            return seeded[at].kind;
    }
    return seeded[0].kind; // rounding may leave the chances just short of 1
}
