// Perlin's gradient and simplex noise and Worley's cellular noise, on 64-bit hashes so that none repeats.
#include "plan/volumes/fractal.h"

#include "base/hash.h"

// The lattice cell that holds a point. `sum` is linear in the cell's coordinates, so a neighbour's is found by adding a
// constant before hashing. `inside` is the point's place in the cell, from 0 to 1.
typedef struct cell {
    uint64_t sum;
    gr_vec3 inside;
} cell;

static uint64_t offset_of(int64_t x, int64_t y, int64_t z) {
    return (uint64_t)x * 0xD1B54A32D192ED03U + (uint64_t)y * 0xABC98388FB8FAC03U + (uint64_t)z * 0x8CB92BA72F3D8DD7U;
}

static cell cell_of(gr_vec3 point) {
    const gr_vec3 corner = {floor(point.x), floor(point.y), floor(point.z)};
    return (cell){offset_of((int64_t)corner.x, (int64_t)corner.y, (int64_t)corner.z), gr_sub(point, corner)};
}

// Three random numbers from 0 up to 1 for the lattice point at this offset from the cell.
static gr_vec3 draw_at(uint64_t key, const cell *own, int x, int y, int z) {
    const uint64_t bits = gr_hash(key, own->sum + offset_of(x, y, z));
    return gr_scale((gr_vec3){(uint16_t)bits, (uint16_t)(bits >> 16), (uint16_t)(bits >> 32)}, 0x1p-16);
}

static double slope_from(uint64_t key, const cell *own, int x, int y, int z, gr_vec3 offset) {
    return gr_dot(gr_sub(draw_at(key, own, x, y, z), (gr_vec3){0.5, 0.5, 0.5}), offset);
}

static double fade(double share) {
    return share * share * share * (share * (6 * share - 15) + 10);
}

static double perlin(uint64_t key, gr_vec3 point) {
    const cell own = cell_of(point);
    const gr_vec3 share = {fade(own.inside.x), fade(own.inside.y), fade(own.inside.z)};
    double edges[4];
    for (int edge = 0; edge < 4; edge++) {
        const int y = edge & 1, z = edge >> 1;
        edges[edge] = gr_lerp(slope_from(key, &own, 0, y, z, gr_sub(own.inside, (gr_vec3){0, y, z})),
                              slope_from(key, &own, 1, y, z, gr_sub(own.inside, (gr_vec3){1, y, z})), share.x);
    }
    return 2.6 * gr_lerp(gr_lerp(edges[0], edges[1], share.y), gr_lerp(edges[2], edges[3], share.y), share.z);
}

static gr_vec3 skewed(gr_vec3 point, double by) {
    const double shift = (point.x + point.y + point.z) * by;
    return gr_add(point, (gr_vec3){shift, shift, shift});
}

// A skewed cube is six tetrahedra. The point's own has the corners reached by stepping along its largest coordinate
// first.
static double simplex(uint64_t key, gr_vec3 point) {
    const cell own = cell_of(skewed(gr_scale(point, 0.6), 1.0 / 3)); // its features are smaller than Perlin's
    const gr_vec3 in = own.inside;
    const int ranks[3] = {(in.x < in.y) + (in.x < in.z), (in.y <= in.x) + (in.y < in.z),
                          (in.z <= in.x) + (in.z <= in.y)};
    double sum = 0;
    for (int corner = 0; corner < 4; corner++) {
        const int x = ranks[0] < corner, y = ranks[1] < corner, z = ranks[2] < corner;
        const gr_vec3 offset = skewed(gr_sub(in, (gr_vec3){x, y, z}), -1.0 / 6);
        const double reach = gr_max(0, 0.5 - gr_dot(offset, offset));
        sum += reach * reach * reach * reach * slope_from(key, &own, x, y, z, offset);
    }
    return 140 * sum;
}

// Worley's noise: highest at one random point in each cell.
static double cellular(uint64_t key, gr_vec3 point) {
    const cell own = cell_of(point);
    double nearest = INFINITY;
    for (int at = 0; at < 27; at++) {
        const int x = at % 3 - 1, y = at / 3 % 3 - 1, z = at / 9 - 1;
        const gr_vec3 offset = gr_sub(gr_add(draw_at(key, &own, x, y, z), (gr_vec3){x, y, z}), own.inside);
        nearest = gr_min(nearest, gr_dot(offset, offset));
    }
    return 1.45 * (0.52 - sqrt(nearest));
}

static const struct {
    double (*value)(uint64_t key, gr_vec3 point);
    double cost;
} kinds[] = {[GR_NOISE_PERLIN] = {perlin, 1}, [GR_NOISE_SIMPLEX] = {simplex, 1}, [GR_NOISE_CELLULAR] = {cellular, 3}};

double gr_fractal_noise(const gr_fractal_spec *fractal, uint64_t key, gr_vec3 point) {
    const double *squash = fractal->squash;
    point = gr_scale((gr_vec3){point.x * squash[0], point.y * squash[1], point.z * squash[2]}, 1 / fractal->size);
    double sum = 0, strength = 1, power = 0;
    for (uint32_t octave = 0; octave < fractal->octaves; octave++) {
        // Gradient noise is 0 on its lattice, so no two octaves share one, nor does any with the world's axes.
        point = gr_add(point, (gr_vec3){0.37, 0.61, 0.23});
        sum += strength * kinds[fractal->type].value(key + octave, point);
        power += strength * strength;
        strength *= fractal->gain;
        point = gr_scale(point, fractal->lacunarity);
    }
    return sum / sqrt(power);
}

double gr_fractal_cost(const gr_fractal_spec *fractal) {
    return fractal->octaves * kinds[fractal->type].cost;
}
