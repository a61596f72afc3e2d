// The surfaces that relief.ts makes into tiles. Each gives a height in metres, a shade that multiplies the rock's
// colour, and a wetness from 0 to 1.
uniform float layer;
varying vec2 place;

const int BEDS = 13;

float partingLevel(int index) {
  return float(index) + 0.9 * random(ivec2((index + BEDS) % BEDS, 0), 77).x;
}

// Bedded, chipped along its joints, and scalloped where water has run.
vec3 wall(vec2 at) {
  float bent = fractal(at, ivec2(4), 5, 0.55, 3), crag = fractal(at, ivec2(16, 32), 4, 0.5, 6);
  at.y += 0.007 * bent + 0.0015 * crag;
  float level = fract(at.y) * float(BEDS);
  int bed = int(level) - int(level < partingLevel(int(level)));
  float margin = min(level - partingLevel(bed), partingLevel(bed + 1) - level) / float(BEDS);
  vec3 character = random(ivec2((bed + BEDS) % BEDS, 1), 77) - 0.5;
  float open = ramp(-0.35, 0.6, waves(at, ivec2(4, 16), 5));
  float parting = open * ramp(0.002 + 0.005 * open, 0.0, margin);
  float lamina = fractal(at, ivec2(4, 64), 2, 0.8, 7);

  float worn = ramp(-0.2, 0.4, waves(at, ivec2(4), 4));
  Cell chip = cells(at + vec2(0.012 * bent + 0.003 * crag, 0.0), ivec2(8, 16), 1);
  float facet = dot(chip.random.xy - 0.5, chip.away) * ramp(0.0, 0.14, chip.border);
  float hollow = pow(cells(at + vec2(0.01 * bent, 0.0), ivec2(32), 2).nearest, 2.0);

  float height = 0.03 * character.x * ramp(0.0, 0.008, margin) * open - 0.022 * parting + 0.011 * crag +
                 mix(0.075 * facet + 0.004 * lamina, 0.024 * hollow, worn);
  float shade = 1.0 + 0.22 * character.y + 0.1 * lamina + 0.13 * crag + 0.3 * worn * (hollow - 0.2);
  return vec3(height, shade * (1.0 - 0.45 * parting), 0.5 + 0.3 * worn - 0.4 * parting);
}

// Mud with gravel in drifts, and water standing in its hollows.
vec3 ground(vec2 at) {
  float mud = 0.03 * fractal(at, ivec2(4), 6, 0.52, 11), drift = fractal(at, ivec2(4), 2, 0.55, 12);
  vec3 spot = vec3(mud, 1.0 + 4.0 * mud, 0.25 + 0.5 * ramp(0.005, -0.015, mud));
  at += vec2(0.002, -0.002) * waves(at, ivec2(64), 13);
  for (int count = 16; count <= 64; count *= 2) {
    Cell stone = cells(at, ivec2(count), count);
    float inside = min(0.2 + 0.25 * stone.random.y - stone.nearest, 0.5 * stone.border - 0.02);
    float top = mud + 1.1 / float(count) * sqrt(max(inside, 0.0));
    if (top > spot.x && stone.random.x < float(count) / 220.0 + 0.4 * drift)
      spot = vec3(top, 0.8 + 0.7 * stone.random.z, 0.55);
  }
  float puddle = ramp(-0.017, -0.02, spot.x);
  return vec3(max(spot.x, -0.019), spot.y, mix(spot.z, 1.0, puddle));
}

// Solution pockets, cracks, and beads of calcite where the cracks drip.
vec3 ceiling(vec2 at) {
  float bent = fractal(at, ivec2(4), 4, 0.55, 24), crag = fractal(at, ivec2(16), 4, 0.55, 25);
  float broken = waves(at, ivec2(4), 26);
  float border = cells(at + vec2(0.025 * bent, 0.004 * crag), ivec2(4), 22).border;
  float crack = ramp(0.025, 0.0, border) * ramp(-0.3, 0.3, broken);
  float crust = ramp(0.25, 0.03, border + 0.1 * crag) * ramp(-0.1, 0.4, broken);
  float pocket = pow(cells(at + vec2(0.012, -0.012) * bent, ivec2(16), 21).nearest, 2.0) * ramp(0.5, -0.3, broken);
  float bead = crust * max(0.2 - pow(cells(at, ivec2(64), 23).nearest, 2.0), 0.0);
  float shade = (0.92 + 0.35 * pocket + 0.14 * crag + 0.15 * crust + bead) * (1.0 - 0.5 * crack);
  return vec3(0.05 * pocket + 0.012 * crag - 0.015 * crack + 0.05 * bead, shade, 0.35 + 0.5 * crust);
}

// What shows at arm's length: a sugary, pitted skin.
vec3 grain(vec2 at) {
  float skin = fractal(at, ivec2(8), 6, 0.68, 31);
  Cell hole = cells(at + vec2(0.006 * skin, 0.0), ivec2(32), 32);
  Cell flake = cells(at + vec2(0.0, 0.012 * skin), ivec2(16), 33);
  float pit = ramp(0.5 * pow(hole.random.x, 4.0) + 0.01, 0.0, hole.nearest);
  float height = 0.0032 * skin - 0.002 * pit + 0.0025 * flake.random.x * ramp(0.0, 0.2, flake.border);
  return vec3(height, (0.95 + 0.14 * skin + 0.1 * flake.random.y) * (1.0 - 0.4 * pit), 0.5 - 0.25 * skin);
}

// Seeps that run down a wall. The slopes serve to bend the other tiles, so that their repeats do not line up.
vec3 stains(vec2 at) {
  float blotch = fractal(at, ivec2(8), 3, 0.6, 43), seep = fractal(at, ivec2(32, 4), 3, 0.7, 42);
  return vec3(5.0 * waves(at, ivec2(4), 41), 1.0 + 0.14 * blotch, ramp(-0.5, 0.7, 0.7 * (seep - blotch)));
}

// The surface of water. In place of a wetness it has the bright net of its caustics.
vec3 ripples(vec2 at) {
  float swell = fractal(at, ivec2(8), 2, 0.4, 51);
  float border = cells(at + 0.02 * vec2(swell, waves(at, ivec2(8), 52)), ivec2(8), 53).border;
  return vec3(0.007 * swell, 1.0, exp(-9.0 * border));
}

void main() {
  gl_FragColor.a = 1.0;
  if (layer == WALL.x) gl_FragColor.rgb = wall(place);
  else if (layer == FLOOR.x) gl_FragColor.rgb = ground(place);
  else if (layer == CEILING.x) gl_FragColor.rgb = ceiling(place);
  else if (layer == GRAIN.x) gl_FragColor.rgb = grain(place);
  else if (layer == RIPPLES.x) gl_FragColor.rgb = ripples(place);
  else gl_FragColor.rgb = stains(place);
}
