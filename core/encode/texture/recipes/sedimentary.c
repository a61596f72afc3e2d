#include "encode/texture/recipes/recipes.h"

// Harder and paler than the rock, so it stands out: the ring of a sea lily's stem, a valve in section, or a ribbed
// shell.
static void draw_fossil(gr_canvas *canvas, int at, const gr_stamp *stamp) {
    const float out = sqrtf(stamp->squared);
    float shell = gr_fade(1, 0.8F, out);
    if (stamp->radius < 14)
        shell *= gr_fade(0.25F, 0.5F, out);
    else if (stamp->hash & 3)
        shell *= gr_fade(0.85F, 1.1F, stamp->x * stamp->x + (stamp->y + 0.4F) * (stamp->y + 0.4F) * 0.9F) *
                 (float)(stamp->y > 0);
    else
        shell *= 0.25F + 0.75F * gr_ridge(4 * stamp->x / (stamp->y + 1.5F));
    canvas->height[at] += 2.6F * shell;
    canvas->tone[at] = gr_lerpf(canvas->tone[at], 0.42F, 0.85F * shell);
    canvas->hue[at] = gr_lerpf(canvas->hue[at], -0.6F, shell);
}

// Fretted by solution into hollows with sharp rims, between flat spalls; with stylolites, calcite veins and fossils.
void gr_draw_limestone(gr_canvas *canvas) {
    const gr_texel_cell *hollows = gr_worley(canvas, 17, 23, 7), *spalls = gr_worley(canvas, 6, 10, 13);
    const float *patches = gr_fractal(canvas, 4, 6, 4, 0.55F), *skin = gr_fractal(canvas, 19, 25, 4, 0.72F);
    const float *seams = gr_fractal(canvas, 1, 6, 2, 0.25F), *stains = gr_fractal(canvas, 9, 7, 5, 0.7F);
    const float *veins = gr_crack_lines(canvas, (gr_lines){7, 800, 7, 0.06F, 1.5F});
    GR_EACH_TEXEL(at) {
        const float fretted = gr_fade(-0.35F, 0.25F, patches[at]), dish = gr_dish(&hollows[at]);
        const float seam =
            gr_fade(0.05F, 0.01F, fabsf(seams[at] + 0.04F * skin[at])) * gr_fade(-0.1F, 0.4F, canvas->warp[0][at]);
        const float crust = gr_terrace(1.3F * stains[at], 0.15F);
        canvas->height[at] = 20 * fretted * (dish - 0.3F) +
                             34 * gr_facet_height(&spalls[at], 0.14F) * (1 - 0.7F * fretted) + 2.1F * skin[at] +
                             1.6F * crust + 0.4F * canvas->grain[at] + 1.5F * veins[at] - 3 * seam;
        canvas->tone[at] = 0.3F * fretted * (dish - 0.2F) + 0.07F * skin[at] + 0.06F * crust +
                           0.06F * canvas->grain[at] + 0.07F * gr_chance(spalls[at].hash, 3) * (1 - fretted) +
                           0.35F * veins[at] - 0.4F * seam;
        canvas->hue[at] = fretted * (0.3F - 1.3F * dish) - 0.3F * crust + 0.2F * skin[at] - veins[at];
        canvas->gloss[at] = 0.25F * fretted * dish + 0.05F * skin[at];
    }
    gr_scatter_stamps(canvas, (gr_stamps){1500, 2.5F, 11, 0.8F, .ragged = 0.5F, .patches = patches}, gr_draw_pit);
    gr_scatter_stamps(canvas, (gr_stamps){190, 8, 46, .stretch = 0.4F}, draw_fossil);
}

// Sugary, with the criss-cross grooves that cavers call elephant skin, and vugs.
void gr_draw_dolomite(gr_canvas *canvas) {
    const gr_texel_cell *blocks = gr_worley(canvas, 9, 12, 9);
    const float *grooves = gr_crack_lines(canvas, (gr_lines){150, 300, 26, 0.12F, 0.6F});
    const float *skin = gr_fractal(canvas, 15, 15, 4, 0.68F), *patches = gr_fractal(canvas, 5, 5, 3, 0.5F);
    GR_EACH_TEXEL(at) {
        const float groove = grooves[at] * grooves[at] * gr_fade(0.7F, -0.3F, patches[at]);
        canvas->height[at] =
            26 * gr_facet_height(&blocks[at], 0.18F) + 3.4F * skin[at] + 0.6F * canvas->grain[at] - 5 * groove;
        canvas->tone[at] =
            0.12F * skin[at] + 0.1F * canvas->grain[at] + 0.07F * gr_chance(blocks[at].hash, 3) - 0.13F * groove;
        canvas->hue[at] = 0.5F * patches[at] + 0.3F * skin[at] + 0.6F * groove;
        canvas->gloss[at] = 0.4F * gr_fade(0.8F, 1.1F, canvas->grain[at]);
    }
    gr_scatter_stamps(canvas, (gr_stamps){380, 3, 17, 1.2F, true, 0.8F, patches}, gr_draw_pit);
}

// Laminae that have each broken back by their own amount, in bundles, and rusted along the partings.
void gr_draw_shale(gr_canvas *canvas) {
    const gr_texel_bed *leaves = gr_bedding(canvas, 83, 7, 3.5F), *bundles = gr_bedding(canvas, 17, 4, 3.5F);
    const float *wear = gr_fractal(canvas, 5, 23, 4, 0.6F), *rust = gr_fractal(canvas, 4, 11, 5, 0.65F);
    GR_EACH_TEXEL(at) {
        const gr_texel_bed *leaf = &leaves[at], *bundle = &bundles[at];
        const float split = gr_fade(-0.7F, 0.3F, wear[at]), gap = gr_fade(1.6F, 0.2F, bundle->parting) * split;
        const float proud = gr_chance(leaf->block, 1) * gr_saturate(0.3F * leaf->joint) * split;
        canvas->height[at] = 3.6F * proud + 2 * split * leaf->down + 3.5F * wear[at] - 6 * gap +
                             0.3F * canvas->grain[at] +
                             8 * gr_chance(bundle->block, 1) * gr_saturate(0.4F * bundle->joint);
        canvas->tone[at] = 0.12F * gr_chance(leaf->bed, 0) + 0.1F * proud + 0.08F * gr_chance(bundle->bed, 0) -
                           0.35F * gap + 0.05F * canvas->grain[at];
        canvas->hue[at] = 1.3F * gr_fade(0.2F, 0.9F, rust[at] + 0.4F * gr_chance(leaf->block, 2)) - 0.35F;
        canvas->gloss[at] = 0.12F * proud - 0.15F * canvas->hue[at];
    }
}

// Sets of cross-beds, whose laminae curve down to meet the foot of the set; coarse grains; and rows of tafoni.
void gr_draw_sandstone(gr_canvas *canvas) {
    const gr_texel_bed *sets = gr_bedding(canvas, 4, 1, 4);
    const float *laminae = gr_fractal(canvas, 1, 23, 3, 0.9F), *wear = gr_fractal(canvas, 5, 7, 5, 0.55F);
    const float *rows = gr_fractal(canvas, 3, 15, 1, 0);
    GR_EACH_TEXEL(at) {
        const gr_texel_bed *set = &sets[at];
        // A slant of one tile in one tile wraps.
        const float along = (float)(at % GR_TILE) * (set->bed & 256 ? 1.0F : -1.0F);
        const float depth = (500 + 200 * gr_chance(set->bed, 0)) * set->down * (1 + 0.7F * set->down);
        const float lamina = gr_between_texels(laminae, (float)(set->bed & 255), along + depth) * 0.4F +
                             gr_between_texels(rows, (float)(set->bed & 255), along + depth) * 0.9F;
        const float shown = gr_fade(-1, 0.5F, wear[at]) * gr_saturate(0.5F * set->parting);
        const float parting = gr_fade(2.5F, 0, set->parting) * gr_fade(-0.6F, 0.5F, wear[at]);
        canvas->height[at] = 2.4F * lamina * shown + 4 * wear[at] + 1.5F * gr_terrace(1.5F * wear[at], 0.12F) +
                             0.55F * canvas->grain[at] - 3 * parting;
        canvas->tone[at] = 0.16F * lamina * shown + 0.11F * canvas->grain[at] + 0.04F * wear[at] - 0.14F * parting;
        canvas->hue[at] = 0.25F * gr_chance(set->bed, 2) - 0.7F * lamina * shown + 0.15F * canvas->grain[at];
    }
    gr_scatter_stamps(canvas, (gr_stamps){260, 2.5F, 10, 1.2F, true, 0.4F, rows}, gr_draw_pit);
}

// A bedding plane, from which thin sheets have fallen.
void gr_draw_flakes(gr_canvas *canvas) {
    const gr_texel_cell *plates = gr_worley(canvas, 7, 7, 8);
    const float *sheets = gr_fractal(canvas, 4, 4, 6, 0.5F), *skin = gr_fractal(canvas, 21, 21, 3, 0.7F);
    const float *cracks = gr_crack_lines(canvas, (gr_lines){9, 600, 8, 0.08F, 1});
    GR_EACH_TEXEL(at) {
        const float level =
            2.6F * sheets[at] + 0.9F * gr_chance(plates[at].hash, 0) * gr_saturate(30 * plates[at].edge);
        const uint32_t sheet = (uint32_t)(gr_whole(level + 0.08F) + 99) * 0x9E3779B1U;
        canvas->height[at] = 5 * gr_terrace(level, 0.16F) + 0.9F * skin[at] + 0.4F * canvas->grain[at] - 4 * cracks[at];
        canvas->tone[at] =
            0.1F * gr_chance(sheet, 3) + 0.06F * skin[at] + 0.08F * canvas->grain[at] - 0.3F * cracks[at];
        canvas->hue[at] = 0.4F * gr_chance(sheet, 2) + 0.5F * gr_fraction(level) - 0.25F + 0.2F * skin[at];
        canvas->gloss[at] = 0.1F * gr_chance(sheet, 2);
    }
}
