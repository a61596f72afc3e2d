// Relief from a hand's breadth to a pace, which lies under a material's own texture and hides its repeat.
#include "encode/texture/recipes/recipes.h"

// Beds that stand out or are worn back, broken along joints, scalloped in places, and stained by seeps.
void gr_draw_beds(gr_canvas *canvas) {
    const gr_texel_bed *beds = gr_bedding(canvas, 17, 7, 3);
    const gr_texel_cell *chips = gr_worley(canvas, 21, 37, 5);
    const float *opening = gr_fractal(canvas, 5, 13, 3, 0.5F), *crags = gr_fractal(canvas, 15, 35, 4, 0.6F);
    const float *seeps = gr_fractal(canvas, 27, 4, 4, 0.7F);
    GR_EACH_TEXEL(at) {
        const gr_texel_bed *bed = &beds[at];
        const float open = gr_fade(-0.4F, 0.55F, opening[at]),
                    worn = gr_fade(0, 0.5F, canvas->warp[0][at] - opening[at]);
        const float parting = open * gr_fade(0.8F + 1.5F * open, 0, bed->parting);
        const float joint = open * gr_fade(1.2F, 0, bed->joint) * (float)(bed->block >> 30 == 0);
        const float proud =
            open * gr_fade(0, 3.5F, bed->parting) *
            (0.6F + 0.6F * gr_chance(bed->bed, 0) + 0.6F * gr_chance(bed->block, 1) * gr_saturate(0.6F * bed->joint));
        canvas->height[at] = 36 * proud - 18 * (parting + joint) + 9 * crags[at] +
                             gr_lerpf(70 * gr_facet_height(&chips[at], 0.22F), 55 * gr_dish(&chips[at]), worn);
        canvas->tone[at] = 0.07F * gr_chance(bed->bed, 1) + 0.06F * crags[at] + 0.07F * seeps[at] -
                           0.3F * (parting + joint) + 0.04F * gr_chance(chips[at].hash, 3);
        canvas->hue[at] = 0.3F * gr_chance(bed->bed, 2) - 0.4F * seeps[at] - 0.3F * proud;
    }
}

// Long, smooth ribs that floods have polished, under streaks of varnish.
void gr_draw_sweeps(gr_canvas *canvas) {
    const float *sway = gr_fractal(canvas, 3, 4, 2, 0.3F), *ribs = gr_fractal(canvas, 2, 21, 4, 0.62F);
    const float *varnish = gr_fractal(canvas, 31, 3, 3, 0.7F);
    GR_EACH_TEXEL(at) {
        const int row = at / GR_TILE;
        const float rib = gr_between_texels(ribs, (float)(at % GR_TILE), (float)row + 20 * sway[at]);
        const float streak = gr_fade(0.2F, 1.2F, varnish[at] + canvas->warp[0][at]);
        canvas->height[at] = 24 * rib + 14 * gr_terrace(1.5F * rib, 0.5F) + 6 * canvas->warp[1][at];
        canvas->tone[at] = 0.15F * rib - 0.16F * streak + 0.02F * canvas->grain[at];
        canvas->hue[at] = 0.3F * streak - 0.6F * rib;
    }
}

// Blocks and the scars of fallen ones, between joints that are open here and there.
void gr_draw_joints(gr_canvas *canvas) {
    const gr_texel_cell *blocks = gr_worley(canvas, 8, 8, 7), *chips = gr_worley(canvas, 27, 27, 5);
    const float *opening = gr_fractal(canvas, 6, 6, 2, 0.5F), *crags = gr_fractal(canvas, 17, 17, 4, 0.62F);
    GR_EACH_TEXEL(at) {
        const float open = gr_fade(-0.1F, 0.7F, opening[at]), joint = open * gr_fade(0.05F, 0, blocks[at].edge);
        canvas->height[at] = 190 * gr_facet_height(&blocks[at], 0.12F) + 8 * crags[at] - 25 * joint +
                             65 * gr_facet_height(&chips[at], 0.25F) * gr_fade(-0.8F, 0.4F, canvas->warp[0][at]);
        canvas->tone[at] = 0.08F * gr_chance(blocks[at].hash, 3) + 0.05F * gr_chance(chips[at].hash, 3) +
                           0.07F * crags[at] - 0.35F * joint;
        canvas->hue[at] =
            0.3F * gr_chance(blocks[at].hash, 0) + 0.3F * crags[at] + open * gr_fade(0.2F, 0, blocks[at].edge) * 0.5F;
    }
}

// The cups that moving air melts in ice, and long cracks.
void gr_draw_cups(gr_canvas *canvas) {
    const float *clouds = gr_fractal(canvas, 5, 9, 5, 0.55F), *sway = gr_fractal(canvas, 6, 6, 1, 0);
    const float *cracks = gr_crack_lines(canvas, (gr_lines){9, 4200, 26, 0.05F, 2});
    canvas->warp[0] = canvas->warp[1] = sway;
    const gr_texel_cell *cups = gr_worley(canvas, 15, 17, 10);
    GR_EACH_TEXEL(at) {
        const float cup = gr_dish(&cups[at]);
        canvas->height[at] = 105 * cup + 20 * sway[at];
        canvas->tone[at] = 0.22F * cup + 0.07F * clouds[at] + 0.35F * cracks[at];
        canvas->hue[at] = cup + 0.3F * clouds[at] + cracks[at] - 0.3F;
    }
}

// Tiers of flowstone, each of which swells and then hangs over the next in lobes.
void gr_draw_drapes(gr_canvas *canvas) {
    const float *lobes = gr_fractal(canvas, 23, 4, 2, 0.3F), *streaks = gr_fractal(canvas, 25, 3, 3, 0.7F);
    const float *sag = gr_fractal(canvas, 5, 4, 2, 0.4F);
    GR_EACH_TEXEL(at) {
        const int row = at / GR_TILE;
        const float lobe = fabsf(lobes[at]),
                    tier = gr_fraction((float)row * (7.0F / GR_TILE) + 0.7F * sag[at] - 0.22F * sqrtf(lobe + 0.02F));
        const float swell =
            tier * sqrtf(gr_fade(1, 0.6F, tier)) * gr_fade(-0.9F, 0.5F, sag[(at + GR_TEXELS / 2) % GR_TEXELS]);
        canvas->height[at] = 60 * swell + 45 * lobe * (0.4F + swell);
        canvas->tone[at] = 0.12F * swell + 0.08F * streaks[at];
        canvas->hue[at] = 0.2F - 0.5F * streaks[at] - 0.5F * swell;
    }
}

// Hummocks, and hollows that stay damp.
void gr_draw_ground(gr_canvas *canvas) {
    const float *hummocks = gr_fractal(canvas, 9, 9, 5, 0.52F), *blotches = gr_fractal(canvas, 11, 11, 5, 0.68F);
    GR_EACH_TEXEL(at) {
        canvas->height[at] = 34 * hummocks[at] + 9 * gr_terrace(1.2F * hummocks[at], 0.3F);
        canvas->tone[at] = 0.1F * hummocks[at] + 0.12F * blotches[at];
        canvas->hue[at] = 0.4F * blotches[at] - 0.3F * hummocks[at];
    }
}
