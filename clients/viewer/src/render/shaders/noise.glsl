// Noises that tile over the unit square. `count` is their cells across and up.

vec3 random(ivec2 cell, int seed) {
  uint n = uint(cell.x + 521 * cell.y + 270001 * seed);
  n = (n ^ n >> 15) * 0x2c1b3c6du + 0x51ed27u;
  n = (n ^ n >> 13) * 0x297a2d39u;
  n = (n ^ n >> 16) * 0x6c8e9cf5u;
  return vec3(uvec3(n >> 2, n >> 12, n >> 22) & 1023u) / 1023.0;
}

// smoothstep, whose ends may be in either order.
float ramp(float from, float to, float value) {
  return smoothstep(0.0, 1.0, (value - from) / (to - from));
}

// Gradient noise from about -1 to 1. Counts are powers of two.
float waves(vec2 at, ivec2 count, int seed) {
  at *= vec2(count);
  ivec2 cell = ivec2(floor(at));
  vec2 within = fract(at), blend = smoothstep(0.0, 1.0, within);
  float sum = 0.0;
  for (int corner = 0; corner < 4; corner++) {
    ivec2 side = ivec2(corner & 1, corner >> 1);
    vec2 weight = mix(1.0 - blend, blend, vec2(side));
    sum += weight.x * weight.y * dot(random((cell + side) & (count - 1), seed).xy - 0.5, within - vec2(side));
  }
  return 3.9 * sum;
}

// Octaves of waves, each `gain` times as strong as the last.
float fractal(vec2 at, ivec2 count, int octaves, float gain, int seed) {
  float sum = 0.0, strength = 1.0;
  for (int octave = 0; octave < octaves; octave++, strength *= gain)
    sum += strength * waves(at + float(octave) * vec2(0.137, 0.291), count << octave, seed + 101 * octave);
  return sum;
}

// Worley's cellular noise. Distances are in cells.
struct Cell {
  vec2 away; // from the nearest point
  float nearest;
  float border; // how much further off the second nearest is
  vec3 random; // the same all over a cell
};

Cell cells(vec2 at, ivec2 count, int seed) {
  at *= vec2(count);
  Cell found = Cell(vec2(0.0), 9.0, 9.0, vec3(0.0));
  for (int index = 0; index < 9; index++) {
    ivec2 cell = ivec2(floor(at)) + ivec2(index % 3, index / 3) - 1;
    vec3 point = random(cell & (count - 1), seed);
    vec2 away = at - vec2(cell) - point.xy;
    float range = length(away);
    found.border = min(found.border, max(found.nearest, range));
    if (range < found.nearest) found = Cell(away, range, found.border, fract(point.zxy * vec3(1.0, 37.0, 53.0)));
  }
  found.border -= found.nearest;
  return found;
}
