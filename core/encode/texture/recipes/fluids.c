// Water, frozen or not, and molten rock.
#include "encode/texture/recipes/recipes.h"

// Inside the ice, so it has no relief: a bright rim, and a glint.
static void draw_bubble(gr_canvas *canvas, int at, const gr_stamp *stamp) {
    const float shown = gr_fade(1, 0.7F, stamp->squared) * (0.45F + 0.55F * stamp->squared - 0.3F * stamp->y) *
                        (0.7F + 0.3F * gr_chance(stamp->hash, 0));
    canvas->tone[at] += 0.6F * shown;
    canvas->hue[at] += 1.2F * shown;
}

// A crack that runs in from the surface: sharp there, and fading with depth.
static void draw_sheet(gr_canvas *canvas, int at, const gr_stamp *stamp) {
    const float depth = stamp->y + 0.05F * canvas->warp[1][at], line = 2.5F / stamp->radius;
    const float veil = gr_fade(-line, line, depth) * gr_fade(0.45F, -0.1F, depth) * (1 - stamp->squared) *
                       (0.75F + 0.25F * gr_ridge(9 * stamp->x + 2 * canvas->warp[0][at]));
    canvas->tone[at] += 0.42F * veil;
    canvas->hue[at] += 0.7F * veil;
}

// Melted smooth, and clear enough to show its cracks and trains of bubbles.
void gr_draw_ice(gr_canvas *canvas) {
    const gr_texel_cell *dimples = gr_worley(canvas, 9, 10, 0);
    const float *swell = gr_fractal(canvas, 7, 7, 3, 0.35F), *clouds = gr_fractal(canvas, 5, 6, 5, 0.55F);
    const float *trains = gr_fractal(canvas, 13, 4, 2, 0.5F);
    const float *cracks = gr_crack_lines(canvas, (gr_lines){22, 900, 7, 0.045F, 3});
    GR_EACH_TEXEL(at) {
        const float frost = gr_fade(0.45F, 1.1F, clouds[at] + 0.2F * canvas->grain[at]);
        canvas->height[at] =
            17 * gr_dish(&dimples[at]) + 5 * swell[at] - 0.7F * cracks[at] + 0.4F * frost * canvas->grain[at];
        canvas->tone[at] = 0.14F * clouds[at] + 0.12F * frost + 0.5F * cracks[at];
        canvas->hue[at] = 0.25F * clouds[at] + 0.3F * frost + cracks[at] - 0.3F;
        canvas->gloss[at] = -0.35F * frost - 0.25F * cracks[at];
    }
    gr_scatter_stamps(canvas, (gr_stamps){44, 80, 280, .stretch = 0.8F}, draw_sheet);
    gr_scatter_stamps(canvas, (gr_stamps){4600, 2.2F, 9, 0.3F, .patches = trains}, draw_bubble);
}

// Old snow: rounded grains that sparkle, with lenses of clear ice.
void gr_draw_firn(gr_canvas *canvas) {
    const gr_texel_cell *grains = gr_worley(canvas, 110, 110, 1);
    const float *drifts = gr_fractal(canvas, 7, 9, 5, 0.55F), *lenses = gr_fractal(canvas, 4, 13, 4, 0.55F);
    GR_EACH_TEXEL(at) {
        const float snow = gr_fade(0.75F, 0.35F, lenses[at]), round = 0.3F - gr_dish(&grains[at]);
        canvas->height[at] = 7 * drifts[at] + 3.5F * snow * round - 2 * snow;
        canvas->tone[at] = snow * (0.16F + 0.15F * round + 0.07F * gr_chance(grains[at].hash, 0)) + 0.04F * drifts[at];
        canvas->hue[at] = 0.9F * snow + 0.25F * drifts[at] - 0.7F;
        canvas->gloss[at] = gr_maxf(0.4F * (1 - snow), 0.5F * gr_fade(0.6F, 0.9F, gr_chance(grains[at].hash, 1)));
    }
}

// Ripples. Its colour is the net of light that they throw.
void gr_draw_water(gr_canvas *canvas) {
    const float *swell = gr_fractal(canvas, 8, 8, 2, 0.4F), *sway = gr_fractal(canvas, 8, 8, 1, 0);
    canvas->warp[0] = swell;
    canvas->warp[1] = sway;
    const gr_texel_cell *net = gr_worley(canvas, 8, 8, 14);
    GR_EACH_TEXEL(at) {
        canvas->height[at] = 9 * swell[at];
        canvas->tone[at] = 1 / (1 + 14 * net[at].edge) - 0.3F;
    }
}

// Rafts of crust. It is brightest, and lowest, in the molten cracks between them.
void gr_draw_lava(gr_canvas *canvas) {
    const gr_texel_cell *rafts = gr_worley(canvas, 6, 6, 12), *scabs = gr_worley(canvas, 21, 21, 7);
    const float *heat = gr_fractal(canvas, 4, 4, 4, 0.5F);
    GR_EACH_TEXEL(at) {
        const float hot = gr_fade(-0.7F, 0.9F, heat[at]);
        const float crust =
            gr_fade(0, 0.06F + 0.45F * hot, rafts[at].edge) * (1 - 0.75F * hot * gr_fade(0.3F, 0, scabs[at].edge));
        canvas->height[at] = crust * (40 + 4 * canvas->warp[0][at] + 1.5F * canvas->grain[at]);
        canvas->tone[at] = 0.6F - 1.3F * crust + 0.06F * canvas->grain[at];
        canvas->hue[at] = 2 * crust - 1;
    }
}
