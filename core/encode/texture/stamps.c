// Small things and lines, each drawn over only the texels that it covers.
#include "encode/texture/canvas.h"

typedef struct heading {
    float x, y;
} heading;

static heading unit(float x, float y) {
    const float length = sqrtf(x * x + y * y);
    return length > 0 ? (heading){x / length, y / length} : (heading){1, 0};
}

// By about so many radians, if they are few.
static heading turned(heading from, float angle) {
    return unit(from.x - angle * from.y, from.y + angle * from.x);
}

static void scatter_one(gr_canvas *canvas, const gr_stamps *stamps, gr_draw_stamp *draw) {
    const uint64_t key = gr_next_key(canvas);
    const uint32_t shape = (uint32_t)gr_hash(key, 3);
    const float x = (float)gr_random(key, 0) * GR_TILE, y = (float)gr_random(key, 1) * GR_TILE;
    const int middle = gr_texel_at((int)x, (int)y);
    if (stamps->patches && stamps->patches[middle] < 0.25F * (1 + gr_chance(shape, 3)))
        return;
    const float size = (float)gr_random(key, 2);
    gr_stamp stamp = {.radius = gr_lerpf(stamps->least, stamps->most, size * size * size),
                      .ground = canvas->height[middle],
                      .hash = (uint32_t)(key >> 32)};
    const float wide = stamp.radius / canvas->texel, tall = wide * (1 + stamps->stretch * fabsf(gr_chance(shape, 2)));
    const heading along = stamps->level ? (heading){1, 0} : unit(gr_chance(shape, 0), gr_chance(shape, 1));
    const int reach = (int)(tall * (1 + stamps->ragged)) + 1;
    // The outline follows the warp, magnified to the stamp's size.
    const float zoom = 40 / tall, shift_x = 256 * gr_chance(stamp.hash, 0), shift_y = 256 * gr_chance(stamp.hash, 1);
    for (int row = (int)y - reach; row <= (int)y + reach; row++) {
        for (int column = (int)x - reach; column <= (int)x + reach; column++) {
            const float right = (float)column - x, down = (float)row - y;
            const int noise = gr_texel_at((int)(shift_x + right * zoom), (int)(shift_y + down * zoom));
            const float scale = 1 + stamps->ragged * gr_maxf(canvas->warp[0][noise], -0.5F);
            stamp.x = (right * along.x + down * along.y) * scale / tall;
            stamp.y = (down * along.x - right * along.y) * scale / wide;
            stamp.squared = stamp.x * stamp.x + stamp.y * stamp.y;
            if (stamp.squared < 1)
                draw(canvas, gr_texel_at(column, row), &stamp);
        }
    }
}

void gr_scatter_stamps(gr_canvas *canvas, gr_stamps stamps, gr_draw_stamp *draw) {
    for (int count = 0; count < stamps.count; count++)
        scatter_one(canvas, &stamps, draw);
}

void gr_draw_pit(gr_canvas *canvas, int at, const gr_stamp *stamp) {
    const float inside = gr_fade(1, 0.3F, stamp->squared);
    canvas->height[at] -= 0.7F * stamp->radius * inside;
    canvas->tone[at] = gr_lerpf(canvas->tone[at], -0.55F, 0.7F * inside);
    canvas->gloss[at] = gr_lerpf(canvas->gloss[at], -0.2F, inside);
}

// A dome, cut by a tilted top and by sides that face at random.
void gr_draw_pebble(gr_canvas *canvas, int at, const gr_stamp *stamp) {
    const uint32_t sides = stamp->hash * 0x9E3779B1U, more = sides * 0x9E3779B1U;
    float top = gr_minf(1.3F * sqrtf(1 - stamp->squared),
                        0.7F + 0.4F * (stamp->x * gr_chance(stamp->hash, 2) + stamp->y * gr_chance(stamp->hash, 3)));
    for (int side = 0; side < 4; side++) {
        const float along = side & 1 ? stamp->x : stamp->y, across = side & 1 ? stamp->y : stamp->x;
        top = gr_minf(top, 1.7F + 0.35F * gr_chance(more, side) + (side & 2 ? 1.9F : -1.9F) * along +
                               0.9F * gr_chance(sides, side) * across);
    }
    const float height = 0.7F * stamp->ground + 0.8F * stamp->radius * (top - 0.1F) + 0.3F * canvas->grain[at];
    const float shown = gr_saturate((height - canvas->height[at]) * 0.7F) * gr_saturate(top * 6);
    canvas->height[at] = gr_lerpf(canvas->height[at], height, shown);
    canvas->tone[at] =
        gr_lerpf(canvas->tone[at], 0.14F + 0.34F * gr_chance(stamp->hash, 0) + 0.09F * canvas->grain[at], shown);
    canvas->hue[at] = gr_lerpf(canvas->hue[at], 0.6F * gr_chance(stamp->hash, 1) - 0.4F, shown);
    canvas->gloss[at] = gr_lerpf(canvas->gloss[at], 0.12F, shown);
}

// A line yet to be drawn. Lengths are in texels.
typedef struct stroke {
    float x, y;
    heading course;
    float length, width;
    bool is_branch; // it starts at its full width
} stroke;

static void dab(float *plane, float x, float y, float width) {
    const float radius = gr_maxf(width, 1), strength = gr_minf(width, 1);
    for (int row = gr_whole(y - radius) + 1; row <= gr_whole(y + radius); row++) {
        for (int column = gr_whole(x - radius) + 1; column <= gr_whole(x + radius); column++) {
            const float right = (float)column - x, down = (float)row - y;
            float *texel = &plane[gr_texel_at(column, row)];
            *texel = gr_maxf(*texel, strength * (1 - (right * right + down * down) / (radius * radius)));
        }
    }
}

enum {
    MOST_BRANCHES = 32 // that may wait
};

// Each keeps a course, and jogs about it as a crack does round grains.
static void draw_line(gr_canvas *canvas, const gr_lines *lines, stroke trunk, float *plane) {
    stroke waiting[MOST_BRANCHES] = {trunk};
    for (int count = 1; count > 0;) {
        stroke line = waiting[--count];
        heading now = line.course;
        for (int step = 0; (float)step < line.length; step++) {
            const uint64_t key = gr_next_key(canvas);
            const uint32_t hash = (uint32_t)key;
            const float done = (float)step / line.length;
            const float width = line.width * sqrtf(line.is_branch ? 1 - done : gr_ridge(done));
            dab(plane, line.x, line.y, width * (1 + 0.25F * gr_chance(hash, 2)));
            line.course = turned(line.course, 0.25F * lines->wander * gr_chance(hash, 0));
            now = hash >> 29 ? now : turned(line.course, 4 * lines->wander * gr_chance(hash, 1));
            line.x += now.x;
            line.y += now.y;
            if (count < MOST_BRANCHES && line.length > 12 && (float)gr_random(key, 0) * trunk.length < lines->forks)
                waiting[count++] =
                    (stroke){line.x,       line.y, turned(line.course, hash & 1 ? 0.9F : -0.9F), 0.4F * line.length,
                             0.8F * width, true};
        }
    }
}

float *gr_crack_lines(gr_canvas *canvas, gr_lines lines) {
    float *plane = gr_take_planes(canvas, 1);
    for (int count = 0; count < lines.count; count++) {
        const uint64_t key = gr_next_key(canvas);
        const float size = (float)gr_random_between(key, 2, 0.35, 1) / canvas->texel;
        const stroke trunk = {(float)gr_random(key, 0) * GR_TILE,
                              (float)gr_random(key, 1) * GR_TILE,
                              unit(gr_chance((uint32_t)key, 0), gr_chance((uint32_t)key, 1)),
                              lines.length * size,
                              0.5F * lines.width * size,
                              false};
        draw_line(canvas, &lines, trunk, plane);
    }
    return plane;
}
