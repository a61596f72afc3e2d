// The shell and the props.
uniform vec3 tint;
uniform vec3 glow;
uniform float roughness; // where there is no texture
uniform float relief;    // how much of its textures' relief it takes
uniform float radiance;  // light that passes through, as a share of the colour
uniform float luminous;  // 1 for the glowing part of a prop, which is brightest where its paint is palest

void main() {
  cut();
  vec3 smoothNormal = normalize(gl_FrontFacing ? facing : -facing);
  vec3 albedo = tint * paint.rgb;
  vec3 emission = glow * mix(paint.rgb, vec3(0.3 + 2.2 * max(paint.r, max(paint.g, paint.b))), luminous);
  float matte = roughness, wet = 0.0, metal = 0.0;
#ifdef TEXTURED
  Blend blend = findBlend();
  vec4 finish = mix(textureFinishes[blend.numbers.x], textureFinishes[blend.numbers.y], blend.share);
  vec4 shine = mix(textureGlows[blend.numbers.x], textureGlows[blend.numbers.y], blend.share);
  Surface surface = findSurface(blend, smoothNormal, relief);
  // Far off, bumps that are smaller than a pixel would sparkle, and the rock round an ore would hide its colour.
  float distant = smoothstep(3.0, 12.0, length(offset));
  wet = smoothstep(0.5, 0.1, offset.y - waterLevel);
#ifdef SHELL
  vec3 flatNormal = normalize(cross(dFdx(offset), dFdy(offset)));
  smoothNormal = normalize(mix(smoothNormal, faceforward(flatNormal, -smoothNormal, flatNormal), 0.85 * shine.a));
  // Water fills the hollows first, and stands in those of a level floor.
  float depth = wetness - 0.9 * surface.height;
  wet = max(wet, smoothstep(-0.25, 0.25, depth) * min(5.0 * wetness, 1.0));
  surface.lean *= 1.0 - smoothstep(0.4, 0.46, depth) * smoothstep(0.985, 0.998, smoothNormal.y);
  emission = shine.rgb * surface.shade;
#endif
  vec3 lean = 1.2 * relief * surface.lean;
  vec3 normal = normalize(smoothNormal + lean - smoothNormal * dot(lean, smoothNormal));
  albedo *= surface.shade * mix(1.0, finish.x, wet);
  albedo = mix(albedo, vec3(0.5 * (albedo.r + albedo.g)), finish.w * (1.0 - surface.metal) * (1.0 - 0.75 * distant));
  matte = mix(surface.roughness, min(surface.roughness, finish.y + 0.25 * surface.roughness), wet);
  matte = max(matte, 0.55 * distant);
  metal = finish.z * surface.metal;
#else
  vec3 normal = smoothNormal;
#endif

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
  colour += emission + haze(offset);
  float gloss = sheen(normal, lamp.direction, -normalize(offset), max(0.8 * matte, 0.22));
  if (!overview && offset.y > waterLevel) colour += lamp.colour * gloss * mix(vec3(0.55 + 0.45 * wet), 12.0 * albedo, metal);
  gl_FragColor = vec4(exposed(fogged(colour)), 1.0);
#ifdef DAYLIGHT
  // Outdoors the distance fades into the sky, and not into the dark.
  float range = length(offset) / sight;
  vec3 outdoors = mix(exposed(colour), SKY_COLOUR, max(0.4 * range, smoothstep(0.6, 1.0, range)));
  if (offset.y > waterLevel) gl_FragColor.rgb = mix(gl_FragColor.rgb, outdoors, open);
#endif
}
