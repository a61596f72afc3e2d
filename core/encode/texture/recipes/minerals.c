#include "encode/texture/recipes/recipes.h"

static void draw_knob(gr_canvas *canvas, int at, const gr_stamp *stamp) {
    const float dome = sqrtf(1 - stamp->squared),
                height = 0.6F * stamp->ground + 0.55F * stamp->radius * dome + 0.3F * canvas->grain[at];
    const float shown = gr_saturate(0.6F * (height - canvas->height[at])) * gr_saturate(3 * dome);
    canvas->height[at] = gr_lerpf(canvas->height[at], height, shown);
    canvas->tone[at] = gr_lerpf(canvas->tone[at], 0.25F * dome - 0.08F + 0.03F * canvas->grain[at], shown);
    canvas->hue[at] = gr_lerpf(canvas->hue[at], 0.3F - 0.7F * dome + 0.3F * gr_chance(stamp->hash, 0), shown);
}

// Runs of flowstone, each streaked with its own iron, and rippled by the smallest of rimstone dams.
void gr_draw_calcite(gr_canvas *canvas) {
    const float *runs = gr_warped(canvas, gr_fractal(canvas, 9, 2, 1, 0), 2, 0);
    const float *rills = gr_warped(canvas, gr_fractal(canvas, 27, 3, 1, 0), 2, 0);
    const float *streaks = gr_warped(canvas, gr_fractal(canvas, 17, 2, 4, 0.75F), 2, 0);
    const float *dams = gr_fractal(canvas, 23, 9, 2, 0.4F), *patches = gr_fractal(canvas, 6, 4, 2, 0.5F);
    GR_EACH_TEXEL(at) {
        const float run = sqrtf(fabsf(runs[at]) + 0.02F), rill = sqrtf(fabsf(rills[at]) + 0.03F);
        const int row = at / GR_TILE;
        const float dam = gr_ridge((float)row * (60.0F / GR_TILE) + 1.2F * dams[at] - 3 * run);
        const float rippled = gr_fade(0.3F, -0.5F, patches[at]);
        canvas->height[at] = 24 * run + 7 * rill + 1.7F * dam * rippled + 0.14F * canvas->grain[at];
        canvas->tone[at] =
            0.2F * run + 0.1F * rill + 0.09F * streaks[at] + 0.04F * dam * rippled + 0.025F * canvas->grain[at];
        canvas->hue[at] = 0.7F - 1.1F * run - 0.55F * streaks[at];
        canvas->gloss[at] = 0.2F * (run - 0.5F) + 0.07F * streaks[at];
    }
}

// Cave popcorn: knobs on knobs.
void gr_draw_popcorn(gr_canvas *canvas) {
    const float *clumps = gr_fractal(canvas, 8, 8, 3, 0.5F);
    GR_EACH_TEXEL(at) {
        canvas->height[at] = 4 * clumps[at] + 0.3F * canvas->grain[at];
        canvas->tone[at] = 0.06F * clumps[at] + 0.04F * canvas->grain[at];
        canvas->hue[at] = 0.2F + 0.4F * canvas->warp[0][at];
    }
    gr_scatter_stamps(canvas, (gr_stamps){1500, 22, 52, 0.4F, .ragged = 0.25F}, draw_knob);
    gr_scatter_stamps(canvas, (gr_stamps){9000, 7, 17, .patches = clumps}, draw_knob);
}

// A six-sided prism on its side, pointed at both ends and striated across its faces.
static void draw_prism(gr_canvas *canvas, int at, const gr_stamp *stamp) {
    const float roll = 0.25F * gr_chance(stamp->hash, 0), point = 2.6F * (0.97F - fabsf(stamp->x));
    const float faces[] = {0.6F + roll * stamp->y, 1.7F * (0.6F - stamp->y), 1.7F * (0.6F + stamp->y),
                           point - 1.1F * stamp->y, point + 1.1F * stamp->y};
    uint32_t face = 0;
    for (uint32_t other = 1; other < sizeof faces / sizeof *faces; other++)
        face = faces[other] < faces[face] ? other : face;
    const float stria = gr_ridge(stamp->x * stamp->radius / 5 + 0.5F * canvas->warp[0][at]);
    const float height = stamp->radius * (0.6F * faces[face] + 0.25F * stamp->x * gr_chance(stamp->hash, 1)) +
                         5 * gr_chance(stamp->hash, 2) + 0.15F * stria;
    if (faces[face] < 0 || height < canvas->height[at])
        return;
    canvas->height[at] = height;
    canvas->tone[at] = 0.14F * gr_chance(stamp->hash, 3) + 0.14F * gr_chance((stamp->hash + face) * 0x9E3779B1U, 3) -
                       0.18F * stamp->x + 0.1F;
    canvas->hue[at] = 0.3F * gr_chance(stamp->hash, 1) - 0.2F;
    canvas->gloss[at] = 0.12F;
}

// Milky, and shattered along white, healed fractures.
static void draw_massive_quartz(gr_canvas *canvas) {
    const gr_texel_cell *chips = gr_worley(canvas, 17, 13, 4);
    const float *milk = gr_fractal(canvas, 8, 8, 5, 0.62F);
    const float *flaws = gr_crack_lines(canvas, (gr_lines){90, 300, 6, 0.05F, 1});
    GR_EACH_TEXEL(at) {
        const float seam = gr_fade(0.07F, 0, chips[at].edge) * gr_fade(-0.2F, 0.6F, milk[at]);
        canvas->height[at] =
            22 * gr_facet_height(&chips[at], 0.35F) + 2 * milk[at] + 0.2F * canvas->grain[at] - flaws[at];
        canvas->tone[at] = 0.09F * gr_chance(chips[at].hash, 3) - 0.1F * milk[at] + 0.25F * flaws[at] - 0.12F * seam;
        canvas->hue[at] = seam + 0.3F * milk[at];
        canvas->gloss[at] = 0.08F * milk[at] - 0.3F * (flaws[at] + seam);
    }
}

void gr_draw_quartz(gr_canvas *canvas) {
    draw_massive_quartz(canvas);
    gr_scatter_stamps(canvas, (gr_stamps){520, 16, 62, .stretch = 2.6F}, draw_prism);
}

// A six-sided point that leans, and is darkest at the tip.
static void draw_point(gr_canvas *canvas, int at, const gr_stamp *stamp) {
    static const float sides[6][2] = {{1, 0},  {0.5F, 0.866F},   {-0.5F, 0.866F},
                                      {-1, 0}, {-0.5F, -0.866F}, {0.5F, -0.866F}};
    const float lean_x = 0.35F * gr_chance(stamp->hash, 0), lean_y = 0.35F * gr_chance(stamp->hash, 1);
    float rise = 9, next = 9;
    uint32_t face = 0;
    for (uint32_t side = 0; side < 6; side++) {
        const float *out = sides[side];
        const float own = (0.86F - stamp->x * out[0] - stamp->y * out[1]) / (0.86F - lean_x * out[0] - lean_y * out[1]);
        next = gr_minf(next, gr_maxf(own, rise));
        face = own < rise ? side : face;
        rise = gr_minf(rise, own);
    }
    const float height = stamp->radius * (0.8F * rise + 0.1F * gr_chance(stamp->hash, 2));
    if (rise < 0 || height < canvas->height[at])
        return;
    const float edge = gr_fade(5 / stamp->radius, 0, next - rise);
    canvas->height[at] = height;
    canvas->tone[at] = 0.22F * gr_chance(stamp->hash, 3) + 0.25F * gr_chance((stamp->hash + face) * 0x9E3779B1U, 3) +
                       0.35F * edge - 0.3F * rise + 0.08F * canvas->warp[0][at];
    canvas->hue[at] = 1.5F * rise - 0.6F - 0.6F * edge + 0.3F * gr_chance(stamp->hash, 2);
    canvas->gloss[at] = 0.1F * rise;
}

// A druse.
void gr_draw_amethyst(gr_canvas *canvas) {
    GR_EACH_TEXEL(at) {
        canvas->height[at] = canvas->grain[at] - 3;
        canvas->tone[at] = 0.2F * canvas->grain[at] - 0.3F;
    }
    gr_scatter_stamps(canvas, (gr_stamps){420, 38, 125, .stretch = 0.4F}, draw_point);
    gr_scatter_stamps(canvas, (gr_stamps){2600, 14, 34, .stretch = 0.3F}, draw_point);
}

// Threads and leaves of metal in quartz.
void gr_draw_gold(gr_canvas *canvas) {
    draw_massive_quartz(canvas);
    const float *lodes = gr_fractal(canvas, 6, 7, 5, 0.58F), *leaves = gr_fractal(canvas, 31, 31, 3, 0.6F);
    GR_EACH_TEXEL(at) {
        const float rich = gr_maxf(0.27F + 0.16F * canvas->warp[0][at] - fabsf(lodes[at]), 0.5F * leaves[at] - 0.3F);
        const float metal = gr_fade(0, 0.05F, rich);
        canvas->metal[at] = metal;
        canvas->height[at] += metal * (3 + 3 * leaves[at] + 0.7F * canvas->grain[at]);
        canvas->tone[at] =
            gr_lerpf(canvas->tone[at] + 0.1F - 0.5F * gr_fade(-0.1F, 0, rich), 0.15F + 0.2F * leaves[at], metal);
        canvas->hue[at] = gr_lerpf(-0.9F + 0.7F * gr_fade(-0.15F, 0, rich), 0.8F, metal);
        canvas->gloss[at] = gr_lerpf(canvas->gloss[at] - 0.15F, 0.08F * leaves[at], metal);
    }
}

static void draw_nugget(gr_canvas *canvas, int at, const gr_stamp *stamp) {
    const float before = canvas->height[at];
    gr_draw_pebble(canvas, at, stamp);
    const float shown = gr_saturate(canvas->height[at] - before);
    canvas->metal[at] = gr_maxf(canvas->metal[at], shown);
    canvas->tone[at] += 0.3F * shown;
    canvas->gloss[at] += 0.3F * shown;
}

// Bright, angular grains in bands through a dull rock.
void gr_draw_ore(gr_canvas *canvas) {
    const gr_texel_cell *chips = gr_worley(canvas, 12, 12, 8);
    const float *bands = gr_fractal(canvas, 5, 8, 4, 0.55F);
    GR_EACH_TEXEL(at) {
        canvas->height[at] = 20 * gr_facet_height(&chips[at], 0.15F) + 2 * bands[at] + 0.7F * canvas->grain[at];
        canvas->tone[at] = 0.08F * gr_chance(chips[at].hash, 3) + 0.1F * canvas->grain[at] - 0.1F * bands[at] - 0.25F;
    }
    gr_scatter_stamps(canvas, (gr_stamps){4200, 11, 48, 0.5F, .patches = bands}, draw_nugget);
    gr_scatter_stamps(canvas, (gr_stamps){1500, 5, 12, .stretch = 0.5F}, draw_nugget);
}
