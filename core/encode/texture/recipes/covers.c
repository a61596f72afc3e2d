// What lies or grows on the rock.
#include "encode/texture/recipes/recipes.h"

// A crater with a raised lip.
static void draw_drip_mark(gr_canvas *canvas, int at, const gr_stamp *stamp) {
    const float hole = gr_fade(0.45F, 0, stamp->squared);
    canvas->height[at] += stamp->radius * (0.1F * gr_ridge(stamp->squared) - 0.35F * hole);
    canvas->tone[at] -= 0.15F * hole;
    canvas->gloss[at] += 0.3F * hole;
}

// Clay that has dried into curling plates here and there, with stones trodden into it.
void gr_draw_mud(gr_canvas *canvas) {
    const gr_texel_cell *plates = gr_worley(canvas, 12, 12, 5);
    const float *lumps = gr_fractal(canvas, 9, 9, 5, 0.55F), *dryness = gr_fractal(canvas, 6, 6, 3, 0.5F);
    const float *drifts = gr_fractal(canvas, 6, 6, 2, 0.5F);
    GR_EACH_TEXEL(at) {
        const float dry = gr_fade(-0.25F, 0.6F, dryness[at]);
        const float crack = gr_fade(0.02F + 0.085F * dry, 0, plates[at].edge) * gr_saturate(2 * dry);
        canvas->height[at] =
            (6 - 3.5F * dry) * lumps[at] + dry * (5 + 7 * gr_dish(&plates[at])) - 8 * crack + 0.35F * canvas->grain[at];
        canvas->tone[at] = dry * (0.1F + 0.06F * gr_chance(plates[at].hash, 0)) + 0.07F * lumps[at] - 0.4F * crack +
                           0.06F * canvas->grain[at];
        canvas->hue[at] = 0.3F - 0.4F * dry + 0.2F * lumps[at];
        canvas->gloss[at] = 0.2F * (0.5F - dry) - 0.08F * lumps[at];
    }
    gr_scatter_stamps(canvas, (gr_stamps){60, 9, 28, .ragged = 0.2F}, draw_drip_mark);
    gr_scatter_stamps(canvas, (gr_stamps){1300, 5, 27, 0.6F, .patches = drifts}, gr_draw_pebble);
}

// Drifts of broken stones in grit.
void gr_draw_gravel(gr_canvas *canvas) {
    const float *drifts = gr_fractal(canvas, 6, 6, 3, 0.5F), *grit = gr_fractal(canvas, 41, 41, 2, 0.8F);
    GR_EACH_TEXEL(at) {
        canvas->height[at] = 4 * drifts[at] + grit[at] + 0.8F * canvas->grain[at];
        canvas->tone[at] = 0.06F * grit[at] + 0.12F * canvas->grain[at];
        canvas->hue[at] = 0.3F + 0.2F * grit[at];
    }
    gr_scatter_stamps(canvas, (gr_stamps){7000, 6, 17, .stretch = 0.6F}, gr_draw_pebble);
    gr_scatter_stamps(canvas, (gr_stamps){3000, 14, 38, 0.7F, .patches = drifts}, gr_draw_pebble);
    gr_scatter_stamps(canvas, (gr_stamps){90, 26, 58, .stretch = 0.6F}, gr_draw_pebble);
}

// Ripples that a current has left, steeper on their lee sides, with dark grains in the troughs.
void gr_draw_sand(gr_canvas *canvas) {
    const float *bends = gr_fractal(canvas, 5, 5, 2, 0.3F), *patches = gr_fractal(canvas, 6, 9, 2, 0.4F);
    GR_EACH_TEXEL(at) {
        const int row = at / GR_TILE, column = at % GR_TILE;
        const float phase = gr_fraction((float)(15 * row + 4 * column) / GR_TILE + 0.65F * bends[at]);
        const float crest = gr_minf(gr_fade(-0.1F, 0.85F, phase), gr_fade(1.03F, 0.62F, phase));
        const float ripple = (crest - 0.4F) * gr_fade(-1.3F, 0.5F, patches[at]);
        canvas->height[at] = 10 * ripple + 1.5F * canvas->warp[0][at] + 0.45F * canvas->grain[at];
        canvas->tone[at] = 0.2F * ripple + (0.11F - 0.08F * ripple) * canvas->grain[at];
        canvas->hue[at] = 0.25F * canvas->grain[at] - 0.5F * ripple;
    }
    gr_scatter_stamps(canvas, (gr_stamps){240, 4, 14, 0.6F, .patches = canvas->warp[1]}, gr_draw_pebble);
}

static void draw_leaf(gr_canvas *canvas, int at, const gr_stamp *stamp) {
    const float shown = gr_fade(1, 0.4F, stamp->squared), tip = 0.5F + 0.5F * stamp->x;
    canvas->height[at] = gr_lerpf(canvas->height[at], stamp->ground + 0.5F + 3 * tip, shown);
    canvas->tone[at] = gr_lerpf(canvas->tone[at],
                                0.012F * stamp->ground + 0.4F * tip + 0.2F * gr_chance(stamp->hash, 0) - 0.3F, shown);
    canvas->hue[at] = gr_lerpf(canvas->hue[at], 0.7F * tip - 0.35F + 0.5F * canvas->warp[0][at], shown);
}

// Cushions of tiny shoots.
void gr_draw_moss(gr_canvas *canvas) {
    const gr_texel_cell *cushions = gr_worley(canvas, 11, 11, 12);
    GR_EACH_TEXEL(at) {
        canvas->height[at] = (22 + 8 * gr_chance(cushions[at].hash, 0)) * sqrtf(gr_minf(cushions[at].edge, 0.8F));
        canvas->tone[at] = 0.1F * canvas->grain[at] - 0.4F;
    }
    gr_scatter_stamps(canvas, (gr_stamps){30000, 3.2F, 5, .stretch = 2}, draw_leaf);
}

// A colony grows in rings, and is palest at its margin.
static void draw_colony(gr_canvas *canvas, int at, const gr_stamp *stamp) {
    const float out = sqrtf(stamp->squared), shown = gr_fade(1, 0.9F, out + 0.04F * canvas->grain[at]);
    const float ring = gr_ridge(out * stamp->radius / 17), margin = gr_fade(0.68F, 0.92F, out);
    canvas->height[at] =
        gr_lerpf(canvas->height[at],
                 0.5F * stamp->ground + 7 + 1.6F * ring + 0.7F * canvas->grain[at] - 3 * stamp->squared, shown);
    canvas->tone[at] = gr_lerpf(
        canvas->tone[at],
        0.12F * ring + 0.35F * margin + 0.15F * gr_chance(stamp->hash, 2) + 0.1F * canvas->grain[at] - 0.15F, shown);
    canvas->hue[at] = gr_lerpf(canvas->hue[at], 0.5F * gr_chance(stamp->hash, 3) + 0.5F * margin, shown);
    canvas->gloss[at] = gr_lerpf(canvas->gloss[at], -0.25F, shown);
}

static void draw_spore_case(gr_canvas *canvas, int at, const gr_stamp *stamp) {
    const float dome = sqrtf(1 - stamp->squared);
    canvas->height[at] += 0.8F * stamp->radius * dome;
    canvas->tone[at] = gr_lerpf(canvas->tone[at], 0.7F, dome);
    canvas->hue[at] = gr_lerpf(canvas->hue[at], 1, dome);
    canvas->gloss[at] = 0.3F;
}

// A sheet of growth with a lobed, raised margin.
static void draw_mat(gr_canvas *canvas, int at, const gr_stamp *stamp) {
    const float out = sqrtf(stamp->squared) + 0.05F * canvas->grain[at], shown = gr_fade(0.98F, 0.86F, out);
    const float margin = gr_fade(0.55F, 0.88F, out), ring = gr_ridge(out * stamp->radius / 85);
    const float height = 0.55F * stamp->ground + 26 + 9 * margin + 4 * ring + 3 * canvas->grain[at];
    const float tone = 0.2F * gr_chance(stamp->hash, 2) + 0.3F * margin + 0.06F * ring + 0.08F * canvas->grain[at];
    canvas->height[at] = gr_lerpf(canvas->height[at], height, shown);
    canvas->tone[at] = gr_lerpf(canvas->tone[at], tone - 0.1F, shown);
    canvas->hue[at] = gr_lerpf(canvas->hue[at], 0.7F * gr_chance(stamp->hash, 3) + 0.3F * margin, shown);
}

// The broad texture of what grows.
void gr_draw_mats(gr_canvas *canvas) {
    const float *patches = gr_fractal(canvas, 7, 7, 2, 0.5F);
    const float *cords = gr_crack_lines(canvas, (gr_lines){34, 2200, 38, 0.16F, 5});
    GR_EACH_TEXEL(at) {
        canvas->height[at] = 14 * canvas->warp[0][at] + 12 * cords[at] + 2 * canvas->grain[at];
        canvas->tone[at] = 0.45F * cords[at] + 0.08F * canvas->grain[at] - 0.22F;
    }
    gr_scatter_stamps(canvas, (gr_stamps){420, 60, 330, 0.4F, .ragged = 0.6F}, draw_mat);
    gr_scatter_stamps(canvas, (gr_stamps){1500, 70, 420, 0.4F, .ragged = 0.6F, .patches = patches}, draw_mat);
}

// Felted colonies on a slimy mat, under a web of cords.
void gr_draw_mould(gr_canvas *canvas) {
    const float *mat = gr_fractal(canvas, 13, 13, 4, 0.6F), *patches = gr_fractal(canvas, 5, 5, 2, 0.5F);
    const float *cords = gr_crack_lines(canvas, (gr_lines){44, 520, 13, 0.15F, 6});
    GR_EACH_TEXEL(at) {
        canvas->height[at] = 7 * fabsf(mat[at]) + 0.3F * canvas->grain[at];
        canvas->tone[at] = 0.3F * fabsf(mat[at]) + 0.07F * canvas->grain[at] - 0.3F;
        canvas->hue[at] = 0.4F * patches[at] - 0.4F;
        canvas->gloss[at] = 0.15F;
    }
    gr_scatter_stamps(canvas, (gr_stamps){1300, 18, 85, 0.3F, .ragged = 0.35F, .patches = patches}, draw_colony);
    GR_EACH_TEXEL(at) {
        const float cord = cords[at] * gr_fade(0.6F, 0, patches[at]);
        canvas->height[at] += 2.5F * cord;
        canvas->tone[at] = gr_lerpf(canvas->tone[at], 0.5F, cord);
        canvas->hue[at] = gr_lerpf(canvas->hue[at], 0.7F, cord);
    }
    gr_scatter_stamps(canvas, (gr_stamps){900, 3, 8, .patches = canvas->warp[0]}, draw_spore_case);
}
