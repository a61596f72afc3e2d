#include "base/trig.h"
#include "dressing/models/sculpt.h"
#include "geology/materials.h"

static const gr_vec3 casts[GR_BIOME_KINDS] = {
    [GR_BIOME_LIMESTONE] = {1, 1, 1}, [GR_BIOME_SANDSTONE] = {1, 0.66, 0.62}, [GR_BIOME_LAVA] = {1, 1, 1},
    [GR_BIOME_ICE] = {0.45, 0.75, 1}, [GR_BIOME_CRYSTAL] = {0.8, 1.4, 0.8},   [GR_BIOME_FUNGAL] = {0.55, 0.85, 0.7}};

static gr_vec3 colour_of_hue(double hue) {
    double channels[3];
    for (int channel = 0; channel < 3; channel++) {
        const double share = 0.56 + 0.33 * gr_cos(hue - 120 * channel);
        channels[channel] = share * share;
    }
    return gr_vec3_of(channels);
}

static gr_vec3 colour_of(const float channels[3], double shade) {
    return gr_scale((gr_vec3){channels[0], channels[1], channels[2]}, shade);
}

static gr_vec3 tinted(gr_vec3 colour, gr_vec3 cast) {
    return (gr_vec3){colour.x * cast.x, colour.y * cast.y, colour.z * cast.z};
}

void gr_shade_stone(gr_prop_colours *palette, gr_vec3 shade) {
    shade = tinted(shade, palette->cast);
    palette->dark_rock = gr_scale(shade, 0.62);
    palette->pale_rock = gr_scale(shade, 1.05);
    palette->mud = gr_mix(palette->mud, palette->dark_rock, 0.5);
}

// Fallen rock takes the first stratum's colours, darkened to match walls that have occlusion.
gr_prop_colours gr_prop_colours_of(const gr_spec *spec, const gr_biome_spec *biome) {
    const gr_geology_spec *geology = &biome->geology;
    const gr_lithology *lithology = gr_lithology_of(biome);
    const gr_material_row rock =
        gr_material_row_of(spec, geology->stratum_count ? geology->strata[0].material : lithology->strata[0]);
    const gr_vec3 cast = casts[lithology->character];
    const double hue = biome->dressing.crystal_hue;
    return (gr_prop_colours){
        .dark_rock = tinted(colour_of(rock.colours[0], 0.5), cast),
        .pale_rock = tinted(colour_of(rock.colours[1], 0.66), cast),
        .mud = colour_of(lithology->palette.sand, 0.65),
        .calcite = colour_of(lithology->palette.crust, 0.8),
        .stain = colour_of(gr_calcite_stain(&lithology->palette), 1),
        .crystal = colour_of_hue(hue),
        .rare_crystal = colour_of_hue(lithology->character == GR_BIOME_CRYSTAL ? hue - 80 : hue),
        .cast = cast,
    };
}
