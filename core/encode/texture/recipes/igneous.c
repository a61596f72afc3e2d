#include "encode/texture/recipes/recipes.h"

// Two sizes of flat chips, as a fine-grained rock breaks.
static void draw_chips(gr_canvas *canvas, int across, float depth) {
    const gr_texel_cell *large = gr_worley(canvas, across, across, 7);
    const gr_texel_cell *small = gr_worley(canvas, 3 * across + 1, 3 * across + 2, 5);
    const float *skin = gr_fractal(canvas, 17, 17, 4, 0.7F);
    GR_EACH_TEXEL(at) {
        const float broken = gr_fade(-0.6F, 0.6F, gr_chance(large[at].hash, 3) - canvas->warp[0][at]);
        canvas->height[at] =
            depth * (gr_facet_height(&large[at], 0.16F) + 0.42F * broken * gr_facet_height(&small[at], 0.2F)) +
            1.4F * skin[at] + 0.4F * canvas->grain[at];
        canvas->tone[at] = 0.08F * gr_chance(large[at].hash, 0) + 0.07F * broken * gr_chance(small[at].hash, 3) +
                           0.08F * skin[at] + 0.09F * canvas->grain[at];
        canvas->hue[at] = 0.3F * skin[at] + 0.5F * gr_fade(0.12F, 0, large[at].edge) * broken;
        canvas->gloss[at] = 0.12F * gr_chance(large[at].hash, 1) + 0.06F * skin[at];
    }
}

static void draw_crystal_grain(gr_canvas *canvas, int at, const gr_stamp *stamp) {
    canvas->tone[at] += stamp->hash & 1 ? 0.4F : -0.35F;
    canvas->hue[at] = 0.6F * gr_chance(stamp->hash, 1);
    canvas->gloss[at] = 0.3F;
}

// Chipped, cracked by cooling, and holed by swarms of vesicles.
void gr_draw_basalt(gr_canvas *canvas) {
    draw_chips(canvas, 8, 30);
    const float *swarms = gr_fractal(canvas, 7, 11, 2, 0.5F);
    const float *cracks = gr_crack_lines(canvas, (gr_lines){12, 480, 8, 0.11F, 2});
    GR_EACH_TEXEL(at) {
        canvas->height[at] -= 7 * cracks[at];
        canvas->tone[at] -= 0.45F * cracks[at];
    }
    gr_scatter_stamps(canvas, (gr_stamps){900, 2, 3.5F, .stretch = 1}, draw_crystal_grain);
    gr_scatter_stamps(canvas, (gr_stamps){1400, 2.5F, 6, 0.5F, .level = true}, gr_draw_pit);
    gr_scatter_stamps(canvas, (gr_stamps){3400, 3.5F, 13, 0.8F, true, 0.25F, swarms}, gr_draw_pit);
}

// Welded clinker, frothy with bubbles.
void gr_draw_scoria(gr_canvas *canvas) {
    const gr_texel_cell *clots = gr_worley(canvas, 11, 12, 16), *froth = gr_worley(canvas, 67, 73, 4);
    const float *crags = gr_fractal(canvas, 13, 13, 4, 0.65F);
    GR_EACH_TEXEL(at) {
        const float clot = sqrtf(gr_minf(clots[at].edge, 0.6F));
        const float bubble = gr_fade(0.05F, 0.45F, froth[at].edge) * gr_fade(-0.7F, 0.5F, gr_chance(froth[at].hash, 0));
        canvas->height[at] = 26 * clot + 5 * crags[at] - 6 * bubble + 0.6F * canvas->grain[at];
        canvas->tone[at] =
            0.3F * clot + 0.12F * gr_chance(clots[at].hash, 0) - 0.4F * bubble + 0.08F * canvas->grain[at];
        canvas->hue[at] = 0.6F * gr_chance(clots[at].hash, 1) + 0.5F * crags[at];
    }
    gr_scatter_stamps(canvas, (gr_stamps){330, 5, 20, 0.6F, .ragged = 0.5F}, gr_draw_pit);
}

// Tongues of pahoehoe, pressed together. The skin of each has rucked into twisted ropes that bow the way it flowed.
void gr_draw_ropes(gr_canvas *canvas) {
    const float *sway = gr_fractal(canvas, 5, 5, 2, 0.35F), *swing = gr_fractal(canvas, 5, 5, 2, 0.35F);
    const float *kinks = gr_fractal(canvas, 17, 17, 2, 0.4F), *skin = gr_fractal(canvas, 41, 41, 2, 0.7F);
    canvas->warp[0] = sway;
    canvas->warp[1] = swing;
    const gr_texel_cell *tongues = gr_worley(canvas, 3, 2, 26);
    GR_EACH_TEXEL(at) {
        const gr_texel_cell *tongue = &tongues[at];
        const float turn = 1.1F * gr_chance(tongue->hash, 0), across = tongue->x - turn * tongue->y;
        const float bow = (tongue->y + turn * tongue->x + 1.1F * across * across) / sqrtf(1 + turn * turn);
        const float turns = (17 + 4 * gr_chance(tongue->hash, 1)) * bow + 0.35F * kinks[at];
        const float uneven = turns + 0.4F * gr_ridge(0.37F * turns), rope = sqrtf(gr_ridge(uneven) + 0.02F);
        const float twist = gr_ridge(1.5F * uneven + 11 * across), swell = sqrtf(gr_minf(tongue->edge, 0.5F));
        const float rucked = gr_fade(-0.7F, -0.25F, bow + 0.15F * sway[at]) * gr_fade(0, 0.1F, tongue->edge);
        canvas->height[at] =
            62 * swell + rucked * (16 * (rope - 0.8F) + 2 * twist) + 1.1F * skin[at] + 0.4F * canvas->grain[at];
        canvas->tone[at] = 0.45F * rucked * (rope - 0.8F) + 0.3F * swell + 0.06F * skin[at] + 0.08F * canvas->grain[at];
        canvas->hue[at] = 1.3F * rucked * (0.8F - rope) - swell + 0.3F * kinks[at];
        canvas->gloss[at] = 0.3F * rucked * (rope - 0.7F) + 0.06F * skin[at];
    }
    gr_scatter_stamps(canvas, (gr_stamps){1300, 3.5F, 9, .stretch = 0.6F}, gr_draw_pit);
}

// A speckled, crystalline rock that suits any colour.
void gr_draw_stone(gr_canvas *canvas) {
    draw_chips(canvas, 7, 36);
    const float *cracks = gr_crack_lines(canvas, (gr_lines){6, 700, 8, 0.1F, 1.5F});
    GR_EACH_TEXEL(at) {
        canvas->height[at] -= 5 * cracks[at];
        canvas->tone[at] -= 0.4F * cracks[at];
    }
    gr_scatter_stamps(canvas, (gr_stamps){6500, 2, 6, 1, .ragged = 0.6F}, draw_crystal_grain);
}
