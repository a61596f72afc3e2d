// A texture is layers of gradient and cellular noise on lattices that wrap, each adding to a height and a tone.
#include "encode/texture/texture.h"

#include "base/hash.h"

#include <string.h>

typedef enum pattern {
    GRAIN,
    LAMINAE,
    CHIPS,
    CRACKS,
    DISHES,
    PITS,
    PEBBLES,
    PATTERNS,
} pattern;

typedef struct noise_layer {
    pattern kind;
    int across, down; // cells in the tile; 0 ends a list
    float height;     // in widths of a cell
    float tone;
} noise_layer;

enum {
    MOST_LAYERS = 10,
    SIDE = GR_TEXTURE_SIDE,
};

// clang-format off
static const noise_layer layers[GR_FACINGS][MOST_LAYERS + 1] = {
    [GR_FACING_FLOOR] = {{GRAIN, 7, 7, 0.1F, 0.1F}, {GRAIN, 23, 23, 0.1F, 0.08F}, {GRAIN, 170, 170, 0.16F, 0.14F},
                         {CRACKS, 9, 9, 0.012F, 0.16F}, {PEBBLES, 17, 17, 0.26F, 0.3F}, {PEBBLES, 53, 53, 0.3F, 0.3F}},
    [GR_FACING_WALL] = {{GRAIN, 11, 13, 0.1F, 0.1F}, {GRAIN, 41, 53, 0.12F, 0.08F}, {GRAIN, 150, 170, 0.13F, 0.1F},
                        {LAMINAE, 2, 19, 0.022F, 0.14F}, {LAMINAE, 5, 67, 0.012F, 0.12F}, {CHIPS, 5, 11, 0.13F, 0.09F},
                        {CHIPS, 17, 29, 0.13F, 0.07F}, {CRACKS, 3, 7, 0.008F, 0.55F}, {DISHES, 13, 17, 0.14F, 0.06F},
                        {PITS, 47, 53, 0.2F, 0.3F}},
    [GR_FACING_CEILING] = {{GRAIN, 11, 11, 0.1F, 0.12F}, {GRAIN, 47, 47, 0.12F, 0.09F}, {GRAIN, 160, 160, 0.13F, 0.1F},
                           {CHIPS, 6, 7, 0.13F, 0.09F}, {CHIPS, 21, 23, 0.14F, 0.07F}, {CRACKS, 4, 4, 0.007F, 0.5F},
                           {DISHES, 14, 13, 0.25F, 0.1F}, {PITS, 43, 43, 0.2F, 0.3F}},
};

// How strongly each kind of rock shows each pattern.
static const float strengths[GR_ROCK_KINDS][PATTERNS] = {
    //                     grain  laminae chips cracks dishes pits  pebbles
    [GR_ROCK_LIMESTONE] = {1,     1,      1,    1,     1,     0.6F, 1},
    [GR_ROCK_SANDSTONE] = {0.9F,  2,      0.2F, 0.3F,  0.2F,  0.2F, 0.4F},
    [GR_ROCK_BASALT]    = {1.6F,  0.6F,   1.1F, 1.3F,  0,     2,    1.3F},
    [GR_ROCK_ICE]       = {0.25F, 0.3F,   0,    0.4F,  2,     0,    0.1F},
    [GR_ROCK_CRYSTAL]   = {0.3F,  0,      3,    0.5F,  0,     0,    1},
};
// clang-format on

// A place in a layer's lattice, in cells.
typedef struct place {
    const noise_layer *of;
    uint64_t key;
    int column, row;
    float x, y; // within the cell
} place;

// A pattern's height and tone at one texel, before its layer scales them.
typedef struct mark {
    float height, tone;
} mark;

static float clamp(float value, float low, float high) {
    return value < low ? low : value > high ? high : value;
}

// Byte `which` of the hash, as a number from -1 to 1.
static float random_from(uint64_t hash, int which) {
    return (float)(int8_t)(hash >> (8 * which)) * (1.0F / 128);
}

static int wrapped(int cell, int count) {
    return cell < 0 ? cell + count : cell >= count ? cell - count : cell;
}

// `u` and `v` are in tiles, and above -1.
static place place_at(const noise_layer *of, uint64_t key, float u, float v) {
    const float x = (u + 1) * (float)of->across, y = (v + 1) * (float)of->down;
    const int column = (int)x, row = (int)y;
    return (place){of, key, column % of->across, row % of->down, x - (float)column, y - (float)row};
}

static uint64_t cell_hash(const place *at, int right, int down) {
    return gr_hash(at->key, (uint64_t)wrapped(at->row + down, at->of->down) * SIDE +
                                (uint64_t)wrapped(at->column + right, at->of->across));
}

static float gradient_noise(const place *at) {
    const float across = at->x * at->x * (3 - 2 * at->x), down = at->y * at->y * (3 - 2 * at->y);
    float sum = 0;
    for (int corner = 0; corner < 4; corner++) {
        const int right = corner & 1, below = corner >> 1;
        const uint64_t hash = cell_hash(at, right, below);
        sum += (random_from(hash, 0) * (at->x - (float)right) + random_from(hash, 1) * (at->y - (float)below)) *
               (right ? across : 1 - across) * (below ? down : 1 - down);
    }
    return 2 * sum;
}

// Cellular (Worley) noise has a point in each cell. These are the two nearest to a place.
typedef struct nearest {
    uint64_t hash;
    float x, y;        // the offset from the nearest, in cells
    float first, next; // squared distances
} nearest;

static nearest cellular_noise(const place *at) {
    nearest found = {.first = 9, .next = 9};
    for (int cell = 0; cell < 9; cell++) {
        const int right = cell % 3 - 1, below = cell / 3 - 1;
        const uint64_t hash = cell_hash(at, right, below);
        const float x = at->x - (float)right - 0.5F - 0.45F * random_from(hash, 0),
                    y = at->y - (float)below - 0.5F - 0.45F * random_from(hash, 1);
        const float squared = x * x + y * y;
        if (squared < found.first)
            found = (nearest){hash, x, y, squared, found.first};
        else if (squared < found.next)
            found.next = squared;
    }
    return found;
}

// `mask` runs from about -1 to 1, and thins out the patterns that come in patches.
static mark mark_at(const place *at, float mask) {
    if (at->of->kind == GRAIN || at->of->kind == LAMINAE) {
        const float noise = gradient_noise(at), value = at->of->kind == GRAIN ? noise : clamp(3 * noise, -0.6F, 0.6F);
        return (mark){value, value};
    }
    const nearest near = cellular_noise(at);
    const float edge = sqrtf(near.next) - sqrtf(near.first), chance = random_from(near.hash, 2);
    const float size = clamp(0.25F * (chance + 1.5F * mask) + 0.1F, 0, 0.45F), room = size * size - near.first;
    const float dome = room > 0 ? sqrtf(room) * clamp(edge * 8, 0, 1) : 0;
    switch (at->of->kind) {
    case CHIPS:
        return (mark){(0.3F * chance + random_from(near.hash, 3) * near.x + random_from(near.hash, 4) * near.y) *
                          clamp(edge * 9, 0, 1),
                      chance};
    case CRACKS: {
        const float depth = clamp(1 - edge * (220 / (float)(at->of->across + at->of->down)) * 1.6F, 0, 1) *
                            clamp(0.4F - 2 * mask, 0, 1);
        return (mark){-depth, -depth};
    }
    case DISHES:
        return (mark){near.first * clamp(0.7F + mask, 0, 1), near.first - 0.2F};
    case PITS:
        return (mark){-2 * dome, -2 * dome};
    default: // a pebble has its own tone, and a shadow round it
        return (mark){2 * dome,
                      room > 0 ? dome * (2 + 2 * random_from(near.hash, 3)) : -clamp(size * 3 + room * 14, 0, 0.8F)};
    }
}

static float in_tiles(int texel) {
    return ((float)texel + 0.5F) / SIDE;
}

static void make_warps(uint64_t key, gr_texture *texture) {
    static const noise_layer lattices[] = {{GRAIN, 9, 9, 1, 0},
                                           {GRAIN, 7, 7, 1, 0},
                                           {GRAIN, 4, 5, 1, 0},
                                           {GRAIN, 47, 43, 0.22F, 0},
                                           {GRAIN, 37, 41, 0.22F, 0}};
    for (int at = 0; at < GR_TEXELS; at++) {
        for (uint64_t which = 0; which < sizeof lattices / sizeof *lattices; which++) {
            const place here = place_at(&lattices[which], key + which, in_tiles(at % SIDE), in_tiles(at / SIDE));
            texture->warps[at][which % 3] += gradient_noise(&here) * lattices[which].height;
        }
    }
}

static void add_layer(const noise_layer *added, float strength, uint64_t key, gr_texture *texture) {
    const float bend = 0.014F, height = strength * added->height / (float)added->across;
    for (int at = 0; at < GR_TEXELS; at++) {
        const float *warp = texture->warps[at];
        const place here =
            place_at(added, key, in_tiles(at % SIDE) + bend * warp[0], in_tiles(at / SIDE) + bend * warp[1]);
        const mark made = mark_at(&here, warp[2]);
        texture->heights[at] += made.height * height;
        texture->tones[at] += made.tone * strength * added->tone;
    }
}

static float height_at(const gr_texture *texture, int x, int y) {
    return texture->heights[wrapped(y, SIDE) * SIDE + wrapped(x, SIDE)];
}

// Turns heights and tones into the two images. Normals are rounded to six bits, which compress better than eight.
static void make_images(gr_texture *texture) {
    for (int at = 0; at < GR_TEXELS; at++) {
        const int x = at % SIDE, y = at / SIDE;
        const float normal[3] = {(height_at(texture, x - 1, y) - height_at(texture, x + 1, y)) * (SIDE / 2.0F),
                                 (height_at(texture, x, y + 1) - height_at(texture, x, y - 1)) * (SIDE / 2.0F), 1};
        const float length = sqrtf(normal[0] * normal[0] + normal[1] * normal[1] + 1);
        for (int axis = 0; axis < 3; axis++)
            texture->normals[at][axis] = (uint8_t)clamp(4 * floorf(normal[axis] / length * 32 + 32.5F), 0, 255);
        texture->shades[at] = (uint8_t)(255 * sqrtf(clamp(0.8F * (1 + texture->tones[at]), 0.1F, 1)));
    }
}

void gr_texture_make(gr_rock_type rock, gr_facing facing, gr_texture *texture) {
    const uint64_t key = gr_hash(rock, facing);
    memset(texture, 0, sizeof *texture);
    make_warps(key, texture);
    for (uint64_t at = 0; layers[facing][at].across; at++) {
        const noise_layer *added = &layers[facing][at];
        if (strengths[rock][added->kind] > 0)
            add_layer(added, strengths[rock][added->kind], gr_hash(key, at), texture);
    }
    make_images(texture);
}
