// Perlin, simplex and cellular noise in three dimensions, summed over octaves.
#pragma once

#include "spec/volumes.h"

// About 0 on average, with a standard deviation near a quarter whatever its type.
double gr_fractal_noise(const gr_fractal_spec *fractal, uint64_t key, gr_vec3 point);
// What one value costs, in octaves of Perlin noise.
double gr_fractal_cost(const gr_fractal_spec *fractal);
