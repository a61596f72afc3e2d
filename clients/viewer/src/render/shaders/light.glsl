uniform float sight; // where the fog is complete
uniform float cutLevel;
uniform vec3 lampPlace; // in the eye's axes
uniform mat4 shadowProjection;
uniform highp sampler2DShadow shadowMap;

const vec3 LAMP_COLOUR = vec3(1.0, 0.95, 0.86);
const vec3 FILL_COLOUR = vec3(0.5, 0.66, 0.9);

struct Light {
  vec3 direction;
  vec3 colour;
};

// `seen` is from the lamp, in the eye's axes. Shadows fade out where the map ends.
float unshadowed(vec3 seen, vec3 normal) {
  vec2 texel = 1.0 / vec2(textureSize(shadowMap, 0));
  vec4 clip = shadowProjection * vec4(seen + mat3(viewMatrix) * normal * (0.02 - 4.0 * texel.y * seen.z), 1.0);
  vec3 at = clip.xyz / clip.w;
  float outside = smoothstep(0.85, 1.0, max(abs(at.x), abs(at.y))) + smoothstep(22.0, 30.0, clip.w);
  at = 0.5 + 0.5 * at;
  float lit = 0.0;
  vec2 tap = vec2(1.2, 0.4);
  for (int turn = 0; turn < 4; turn++, tap = vec2(-tap.y, tap.x))
    lit += 0.25 * texture(shadowMap, vec3(at.xy + tap * texel, at.z));
  return min(lit + outside, 1.0);
}

Light lampAt(vec3 point, vec3 normal) {
  if (overview) return Light(normalize(vec3(-0.5, 0.25, 0.8) * mat3(viewMatrix)), 1.9 * LAMP_COLOUR);
  vec3 seen = mat3(viewMatrix) * point;
  vec3 toLamp = lampPlace - seen;
  float range = length(toLamp);
  float ahead = -normalize(seen).z;
  float beam = 0.13 + 0.5 * smoothstep(0.55, 0.95, ahead) + 0.6 * smoothstep(0.84, 0.99, ahead);
  // It falls off more slowly than the inverse square, as it seems to an eye that adapts.
  float strength = 2.5 * beam / (1.0 + pow(range / 13.0, 2.0));
  return Light(toLamp * mat3(viewMatrix) / range, LAMP_COLOUR * strength * mix(0.1, 1.0, unshadowed(-toLamp, normal)));
}

// A shader that may discard loses the early depth test, so only a view that is cut has this code.
void cut() {
#ifdef CUT
  if (eyeLevel + offset.y > cutLevel) discard;
#endif
}

// The GGX highlight of a film of water.
float sheen(vec3 normal, vec3 toLight, vec3 toEye, float roughness) {
  vec3 between = normalize(toLight + toEye);
  float width = roughness * roughness * roughness * roughness;
  float aligned = max(dot(normal, between), 0.0);
  float spread = aligned * aligned * (width - 1.0) + 1.0;
  return 0.008 * width / (spread * spread) * max(dot(normal, toLight), 0.0);
}

vec3 fogged(vec3 colour) {
  if (overview) return colour;
  float range = length(offset);
  return mix(colour, FOG_COLOUR, max(1.0 - exp(-range / 90.0), smoothstep(0.7 * sight, sight, range)));
}

// A film's curve, which keeps a wall at arm's length from burning out.
vec4 exposed(vec3 colour, float opacity) {
  return linearToOutputTexel(vec4(1.0 - exp(-colour * (0.75 + 0.5 * colour)), opacity));
}
