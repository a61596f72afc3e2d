// The named profiles. A new one is a row of GR_PROFILES, and its outline in profiles.c.
#pragma once

#include "plan/section.h"

enum {
    GR_MOST_PROFILE_CURVES = 4
};

typedef struct gr_profile {
    // A chain of cubic Bezier curves from the floor to the roof, in passage radii. The left wall is its mirror image.
    double right_wall[3 * GR_MOST_PROFILE_CURVES + 1][2];
    // These two are copied to the profile's gr_section, which explains them.
    double silt;
    gr_rock_style style;
    int curve_count; // in `right_wall`
} gr_profile;

extern const gr_profile gr_profiles[GR_PROFILE_CURVES + 1];

// `draw` runs from 0 to 1.
gr_profile_kind gr_seeded_profile(const gr_biome_spec *biome, double draw);
