// Triplanar rock. The tiles' slopes are summed as a surface gradient (Mikkelsen 2020), which needs no tangents.
uniform vec3 tint;
uniform vec3 glow;
uniform float roughness;
uniform float bedding;    // the share of the coarse tiles
uniform float graininess; // and of the fine one
uniform float radiance;   // light that passes through, as a share of the colour
uniform float luminous;   // 1 for the glowing part of a prop, which is brightest where its paint is palest

const vec3 ICE_GLOW = vec3(0.015, 0.055, 0.11), CRYSTAL_GLOW = vec3(0.025, 0.01, 0.05);

struct Relief {
  vec3 slope;
  float shade;
  float wetness;
};

Relief project(vec2 side, vec2 level, vec3 at, vec3 weights) {
  vec4 x = tile(side, at.zy), y = tile(level, at.xz), z = tile(side, at.xy);
  vec3 slope = weights.x * vec3(0.0, x.y, x.x) + weights.y * vec3(y.x, 0.0, y.y) + weights.z * vec3(z.xy, 0.0);
  vec2 rest = weights.x * x.zw + weights.y * y.zw + weights.z * z.zw;
  return Relief(slope, rest.x, rest.y);
}

void main() {
  cut();
  vec3 smoothNormal = normalize(gl_FrontFacing ? facing : -facing);
  // Ice and crystal have no beds or gravel, and shine. Crystal shows its triangles, which makes its facets sharp.
  float glassy = makeup.x + makeup.y;
  float coarseness = bedding * (1.0 - 0.94 * glassy - 0.55 * makeup.z), fineness = graininess * (1.0 - 0.85 * glassy);
  vec3 flatNormal = normalize(cross(dFdx(offset), dFdy(offset)));
  smoothNormal = normalize(mix(smoothNormal, flatNormal * sign(dot(flatNormal, smoothNormal)), 0.85 * makeup.y));
  vec3 weights = pow(abs(smoothNormal) * vec3(1.0, 0.85, 1.0), vec3(8.0));
  weights /= weights.x + weights.y + weights.z;

  vec3 at = eye + offset;
  vec4 stain = tile(STAINS, vec2(at.x + at.z, at.y)), plan = tile(STAINS, at.xz);
  vec3 bent = at + vec3(0.45 * plan.x, 0.12 * plan.y, 0.45 * plan.y);
  Relief coarse = project(WALL, smoothNormal.y > 0.0 ? FLOOR : CEILING, bent, weights);
  // The same beds, four times as thick, give a far wall its relief.
  Relief broad = project(WALL * vec2(1.0, 4.0), CEILING * vec2(1.0, 4.0), bent, weights);
  float share = (1.0 - weights.y * step(0.0, smoothNormal.y)) * mix(0.2, 1.0, smoothstep(1.0, 8.0, length(offset)));
  coarse.slope += 0.6 * share * broad.slope;
  coarse.shade *= mix(1.0, broad.shade, 0.8 * share);
  Relief fine = project(GRAIN, GRAIN, at, weights);

  float puddle = smoothstep(0.85, 1.0, coarse.wetness) * smoothstep(0.95, 0.99, smoothNormal.y) * coarseness;
  float seep = mix(stain.w, 0.5 * plan.z, weights.y);
  float wet = max(smoothstep(0.05, 0.7, seep * (0.4 + coarse.wetness) * (0.5 + fine.wetness)), puddle);
  wet = max(wet, smoothstep(0.5, 0.1, offset.y - waterLevel));
  vec3 slope = (1.3 * coarseness * coarse.slope + fineness * mix(1.0, 0.7, wet) * fine.slope) * (1.0 - puddle);
  vec3 normal = normalize(smoothNormal - slope + smoothNormal * dot(slope, smoothNormal));
  vec3 albedo = tint * paint.rgb * mix(1.0, coarse.shade, coarseness) * mix(1.0, fine.shade, fineness);
  albedo *= mix(stain.z, plan.z, weights.y);
  // What stands proud is bare stone, and greyer than the mud and stains round it.
  albedo = mix(albedo, vec3(albedo.g), 0.6 * smoothstep(1.0, 1.5, coarse.shade) * coarseness);
  albedo *= mix(vec3(1.08), vec3(0.74, 0.72, 0.68), wet * coarseness);

  Light lamp = lampAt(offset, smoothNormal);
  vec3 fill = FILL_COLOUR * (overview ? 0.4 : 0.15) * (0.65 + 0.35 * normal.y);
  if (!overview && waterLevel > -sight)
    fill += vec3(1.1, 1.9, 2.6) * caustics(offset) * (0.6 + 0.4 * normal.y) * min(lamp.colour.g, 1.0);
#ifdef DAYLIGHT
  float sunshine = sunlit(offset + 0.3 * smoothNormal, 0.2);
  float open = sunlit(offset + 0.4 * smoothNormal + vec3(0, 1.2, 0), 1.5);
  fill += vec3(2.0, 1.8, 1.5) * sunshine * max(dot(normal, TO_SUN), 0.0) + FILL_COLOUR * open * (0.55 + 0.2 * normal.y);
  lamp.colour *= 1.0 - 0.85 * open;
#endif
  // A little of the smooth surface's light keeps relief from going black where the beam grazes it.
  float lit = dot(vec2(0.8, 0.2), max(vec2(dot(normal, lamp.direction), dot(smoothNormal, lamp.direction)), 0.0));
  vec3 colour = albedo * (lamp.colour * lit + fill + radiance + caveLight(offset, normal) * (1.0 - 0.8 * luminous));
  colour += max(glow, makeup.x * ICE_GLOW + makeup.y * CRYSTAL_GLOW) *
            mix(paint.rgb, vec3(0.3 + 2.2 * max(paint.r, max(paint.g, paint.b))), luminous) + haze(offset);
  float matte = min(roughness, 1.0 - 0.75 * glassy - 0.35 * makeup.z);
  float gloss = sheen(normal, lamp.direction, -normalize(offset), max(matte * mix(0.62, 0.36, wet), 0.24));
  if (!overview && offset.y > waterLevel) colour += lamp.colour * gloss * (0.3 + 0.7 * wet) * min(coarse.shade, 1.0);
  gl_FragColor = vec4(exposed(fogged(colour)), 1.0);
#ifdef DAYLIGHT
  // Outdoors the distance fades into the sky, and not into the dark.
  float range = length(offset) / sight;
  vec3 outdoors = mix(exposed(colour), SKY_COLOUR, max(0.4 * range, smoothstep(0.6, 1.0, range)));
  if (offset.y > waterLevel) gl_FragColor.rgb = mix(gl_FragColor.rgb, outdoors, open);
#endif
}
