// Patterns that a current carries. Two copies drift with it in turn, and each fades before it is stretched too far
// (Vlachos 2010).
varying vec2 flow; // metres a second, along X and Z

float latticeValue(vec3 cell) {
  uvec3 bits = uvec3(cell) * uvec3(1597334673u, 3812015801u, 2798796415u);
  uint mixed = (bits.x ^ bits.y ^ bits.z) * 1597334673u;
  return float((mixed ^ (mixed >> 15)) * 2246822519u >> 8) / 16777216.0;
}

// Value noise from 0 to 1, with this many cells to the metre along each axis. PERIOD must hold a whole number of them.
float drift(vec3 at, vec3 cells) {
  vec3 place = at * cells, share = smoothstep(0.0, 1.0, fract(place));
  vec3 low = mod(floor(place), PERIOD * cells), high = mod(floor(place) + 1.0, PERIOD * cells);
  vec4 near = vec4(latticeValue(low), latticeValue(vec3(high.x, low.yz)), latticeValue(vec3(low.x, high.y, low.z)),
                   latticeValue(vec3(high.xy, low.z)));
  vec4 far = vec4(latticeValue(vec3(low.xy, high.z)), latticeValue(vec3(high.x, low.y, high.z)),
                  latticeValue(vec3(low.x, high.yz)), latticeValue(high));
  vec4 face = mix(near, far, share.z);
  return mix(mix(face.x, face.y, share.x), mix(face.z, face.w, share.x), share.y);
}

// From 0 on level water to 1 in a fall.
float falling() {
  return smoothstep(0.97, 0.6, normalize(facing).y);
}

struct Carried {
  vec3 first, second; // where each copy of the pattern is read
  float share;        // of the second
};

// Each copy lasts for `seconds`. A fall's pattern goes straight down, at one speed so that it keeps its shape.
Carried carried(float seconds, float fallSpeed) {
  vec3 velocity = mix(vec3(flow.x, 0.0, flow.y), vec3(0.0, -fallSpeed, 0.0), step(0.3, falling()));
  vec2 age = fract(time / seconds + vec2(0.0, 0.5));
  vec3 at = eye + offset;
  return Carried(at - velocity * seconds * (age.x - 0.5), at + vec3(3.7, 0.0, 1.9) - velocity * seconds * (age.y - 0.5),
                 abs(2.0 * age.x - 1.0));
}

float carriedNoise(Carried by, vec3 cells) {
  return mix(drift(by.first, cells), drift(by.second, cells), by.share);
}
