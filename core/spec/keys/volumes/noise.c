#include "spec/keys/keys.h"

static const char *const kinds[] = {"perlin", "simplex", "cellular", NULL};

// `base` is where the gr_fractal_spec lies in the record's struct.
#define FRACTAL_KEY(base, kind, member)                                                                                \
    .name = #member, .type = &gr_##kind##_type, .at = (base) + offsetof(gr_fractal_spec, member)
// clang-format off
#define FRACTAL_KEYS(base)                                                                                             \
    {FRACTAL_KEY(base, keyword, type), .fallback = "\"perlin\"", .words = kinds,                                       \
     .about = "The first two wind; cellular gives round rooms that run into each other."},                             \
    {FRACTAL_KEY(base, number, size), .fallback = "24", .min = 2, .max = 1024,                                         \
     .about = "The spacing of the first octave's lattice."},                                                           \
    {FRACTAL_KEY(base, count, octaves), .fallback = "2", .min = 1, .max = 6, .about = "Layers that are added up."},    \
    {FRACTAL_KEY(base, number, gain), .fallback = "0.5", .min = 0, .max = 1,                                           \
     .about = "Multiplies the strength from one octave to the next."},                                                 \
    {FRACTAL_KEY(base, number, lacunarity), .fallback = "2", .min = 1, .max = 4,                                       \
     .about = "Divides the size from one octave to the next."},                                                        \
    {FRACTAL_KEY(base, triple, squash), .fallback = "[1,2,1]", .min = 0.05, .max = 20,                                 \
     .about = "Divides the size along X, Y and Z."}
// clang-format on

static const gr_key fractal_keys[] = {FRACTAL_KEYS(0), {0}};
static const gr_record fractal_record = {.name = "fractal", .keys = fractal_keys};

static const gr_key blend_keys[] = {
    {GR_KEY("with", object, gr_blend_spec, with), .fallback = "{}", .record = &fractal_record,
     .about = "The second noise."},
    {GR_KEY("by", object, gr_blend_spec, by), .fallback = "{}", .record = &fractal_record,
     .about = "The third. The first noise shows where this is low, and the second where it is high."},
    {0},
};
static const gr_record blend_record = {.name = "noise_blend", .keys = blend_keys};

static const gr_key noise_keys[] = {
    FRACTAL_KEYS(offsetof(gr_noise_spec, fractal)),
    {GR_KEY("blend", switch, gr_noise_spec, blend), .fallback = "false", .record = &blend_record,
     .about = "Blends this noise with a second, by a third."},
    {GR_KEY("threshold", number, gr_noise_spec, threshold), .fallback = "0.7", .min = 0, .max = 1,
     .about = "The share of the noise's values that stay rock. All that rank higher are air."},
    {GR_KEY("cell_size", number, gr_noise_spec, cell_size), .fallback = "1.5", .min = 0.125, .max = 16,
     .about = "The distance between the points at which it is measured."},
    {0},
};

const gr_record gr_noise_record = {.name = "noise", .keys = noise_keys};
