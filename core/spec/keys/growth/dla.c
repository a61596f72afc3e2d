// The keys and limits of diffusion-limited aggregation.
#include "spec/keys/growth/keys.h"

static const gr_key dla_keys[] = {
    {FROM_KEY},
    {TREES_KEY},
    {GROWTH_KEY("particles", count, dla.particles), .fallback = "30", .min = 1, .max = 500,
     .about = "The most that stick to one tree."},
    {GROWTH_KEY("levels", count, dla.levels), .fallback = "2", .min = 1, .max = 4,
     .about = "Sizes of particle, each half the one before."},
    {GROWTH_KEY("step", number, step), .fallback = "9", .min = 4, .max = 32,
     .about = "The size of the finest particles."},
    {BEARING_KEY},
    {DIP_KEY},
    {WITHIN_KEY},
    {RADIUS_KEY(2.6), .about = "Half the width of a tree's trunk. Its twigs are half as wide."},
    {PROFILE_KEY},
    {TRAVERSE_KEY},
    {0},
};

// Each level has three times the particles of the one before, at half the size, so a particle is under two steps long
// on average.
static grotto_status check_dla(gr_reader *reader, void *value) {
    const gr_growth_spec *growth = value;
    return gr_limit_trees(reader, growth, 2.0 * growth->dla.particles, "fewer particles");
}

const gr_record gr_dla_record = {.name = "dla", .keys = dla_keys, .check = check_dla};
