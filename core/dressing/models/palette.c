#include "base/trig.h"
#include "dressing/models/sculpt.h"

static gr_vec3 colour_of_hue(double hue) {
    double channels[3];
    for (int channel = 0; channel < 3; channel++) {
        const double share = 0.55 + 0.4 * gr_cos(hue - 120 * channel);
        channels[channel] = share * share;
    }
    return gr_vec3_of(channels);
}

gr_prop_colours gr_prop_colours_of(const gr_spec *spec) {
    return (gr_prop_colours){
        .dark_rock = {0.25, 0.215, 0.165},
        .pale_rock = {0.56, 0.48, 0.35},
        .mud = {0.23, 0.16, 0.10},
        .calcite = {0.74, 0.67, 0.53},
        .stain = {0.37, 0.19, 0.08},
        .crystal = colour_of_hue(spec->dressing.crystal_hue),
    };
}
