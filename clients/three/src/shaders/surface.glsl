// Triplanar mapping of the textures that the vertices name. Slopes are summed as a surface gradient (Mikkelsen 2020),
// which needs no tangents.
uniform int propTexture;

struct Surface {
  vec3 shade;   // multiplies the vertices' colour
  float height; // from 0 to 1
  vec3 lean;    // added to the normal
  float roughness;
  float metal;  // the mask
  float weight; // while it is a sum
};

const Surface NO_SURFACE = Surface(vec3(0.0), 0.0, vec3(0.0), 0.0, 0.0, 0.0);

// Read in branches, so the derivatives are taken beforehand.
struct Footprint {
  vec3 across, down;
  vec3 planes; // the weights of those normal to X, Y and Z
};

// The higher a texel is, the more it counts. So stones stand out of mud, and nothing shows through anything else.
void addPlane(inout Surface sum, int number, float weight, vec3 at, Footprint foot, vec3 right, vec3 up) {
  if (weight <= 0.0) return;
  vec4 form = textureLayouts[number];
  mat3x2 project = transpose(mat2x3(right, -up)) * form.y;
  vec3 texel = vec3(project * at, form.x);
  vec2 across = project * foot.across, down = project * foot.down;
  vec4 colour = textureGrad(colourMaps, texel, across, down), detail = textureGrad(detailMaps, texel, across, down);
  vec2 lean = leanOf(detail);
  weight *= weight * exp2(14.0 * colour.a);
  sum.shade += weight * colour.rgb;
  sum.height += weight * colour.a;
  sum.lean += weight * (lean.x * right + lean.y * up);
  sum.roughness += weight * detail.b;
  sum.metal += weight * detail.a;
  sum.weight += weight;
}

// `level` is the texture for floors and ceilings.
void addTexture(inout Surface sum, int number, int level, float weight, vec3 at, Footprint foot) {
  addPlane(sum, number, weight * foot.planes.x, at, foot, vec3(0, 0, 1), vec3(0, 1, 0));
  addPlane(sum, level, weight * foot.planes.y, at, foot, vec3(1, 0, 0), vec3(0, 0, -1));
  addPlane(sum, number, weight * foot.planes.z, at, foot, vec3(1, 0, 0), vec3(0, 1, 0));
}

Surface meanOf(Surface sum) {
  float share = 1.0 / sum.weight;
  return Surface(sum.shade * share / meanColour, sum.height * share, sum.lean * share, sum.roughness * share,
                 sum.metal * share, 1.0);
}

struct Blend {
  ivec2 numbers;
  float share; // of the second
};

#ifdef SHELL
// The heaviest two textures. Taking off the third's weight lets it replace the second with no step. A rank is a weight
// in 1,024ths, times 32, plus a number.
Blend findBlend() {
  vec4 best = vec4(0.0), next = best, third = best;
  for (int at = 0; at < MOST_BLENDED / 4; at++) {
    vec4 ranks = floor(clamp(textureWeights[at], 0.0, 1.0) * 1024.0) * 32.0 + vec4(0, 1, 2, 3) + float(4 * at);
    third = max(third, min(next, ranks));
    next = max(next, min(best, ranks));
    best = max(best, ranks);
  }
  vec3 top = vec3(best.x, next.x, third.x);
  for (int lane = 1; lane < 4; lane++) {
    vec3 other = vec3(best[lane], next[lane], third[lane]);
    top = max(max(top, other), vec3(0.0, min(top.x, other.x), max(min(top.x, other.y), min(top.y, other.x))));
  }
  vec3 weights = floor(top / 32.0);
  vec2 shares = weights.xy - weights.z;
  return Blend(ivec2(top.xy - 32.0 * weights.xy), shares.y / (shares.x + shares.y + 1.0));
}
#else
Blend findBlend() {
  return Blend(ivec2(propTexture), 0.0);
}
#endif

// Each band of `region` reads the tile from another place, so that it repeats nowhere for long. The shift is level,
// which keeps beds in line.
vec3 shiftOf(float band) {
  return vec3(0.618, 0.0, 0.755) * 1.6 * band;
}

void overlay(inout Surface surface, Surface other, float share) {
  surface.shade *= pow(other.shade, vec3(share));
  surface.lean += share * other.lean;
  surface.height += min(share, 1.0) * (other.height - 0.5);
}

// A material's own texture over its broad one, which counts for more where the other is too fine to see. At arm's
// length a small copy of its own adds grain.
Surface findSurface(Blend blend, vec3 normal, float relief) {
  vec3 at = eye + offset + wander, facing = abs(normal) * vec3(1.0, 0.9, 1.0);
  vec3 planes = max(facing / max(facing.x, max(facing.y, facing.z)) - 0.72, 0.0);
  Footprint foot = Footprint(dFdx(offset), dFdy(offset), planes);
  vec2 shares = max(vec2(1.0 - blend.share, blend.share) - 0.12, 0.0);
  float band = floor(region), crossing = smoothstep(0.75, 1.0, region - band);
  Surface fine = NO_SURFACE, broad = NO_SURFACE;
  for (int turn = 0; turn < 4; turn++) {
    int number = blend.numbers[turn & 1], beyond = turn >> 1;
    float weight = shares[turn & 1] * (beyond == 0 ? 1.0 - crossing : crossing);
    if (weight > 0.0)
      addTexture(fine, number, int(textureLayouts[number].w), weight, at + shiftOf(band + float(beyond)), foot);
  }
  for (int turn = 0; turn < 2; turn++) {
    if (shares[turn] <= 0.0) continue;
    int number = int(textureLayouts[blend.numbers[turn]].z);
    addTexture(broad, number, int(textureLayouts[number].w), shares[turn], at, foot);
  }
  fine = meanOf(fine);
  float range = length(offset), closeness = smoothstep(2.4, 0.7, range) * max(1.0 - 2.0 * blend.share, 0.0);
  overlay(fine, meanOf(broad), relief * (0.45 + 0.55 * smoothstep(0.8, 4.0, range) + 0.75 * smoothstep(4.0, 14.0, range)));
  if (closeness > 0.0) {
    Surface grain = NO_SURFACE;
    int number = blend.numbers.x;
    addTexture(grain, number, int(textureLayouts[number].w), 1.0, 3.5 * at, Footprint(3.5 * foot.across, 3.5 * foot.down, planes));
    overlay(fine, meanOf(grain), 0.4 * closeness);
  }
  return fine;
}
