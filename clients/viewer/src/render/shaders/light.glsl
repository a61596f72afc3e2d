uniform float sight; // where the fog is complete
uniform float cutLevel;

const vec3 LAMP_COLOUR = vec3(1.0, 0.93, 0.82);
const vec3 FILL_COLOUR = vec3(0.5, 0.66, 0.9);
// From the eye: right, up and back. Further off than a real one, since a light at the eye shows no relief.
const vec3 LAMP_PLACE = vec3(0.35, 0.4, 0.15);

struct Light {
  vec3 direction;
  vec3 colour;
};

Light lampAt(vec3 point) {
  if (overview) return Light(normalize(vec3(-0.45, 0.7, 0.55) * mat3(viewMatrix)), 2.2 * LAMP_COLOUR);
  vec3 toLamp = LAMP_PLACE * mat3(viewMatrix) - point;
  float range = length(toLamp);
  float ahead = -(mat3(viewMatrix) * normalize(point)).z;
  float beam = 0.16 + 0.5 * smoothstep(0.55, 0.95, ahead) + 0.5 * smoothstep(0.86, 0.99, ahead);
  // Slower than the inverse square, as it seems to an eye that adapts.
  return Light(toLamp / range, LAMP_COLOUR * beam * 2.3 / (1.0 + pow(range / 9.0, 1.7)));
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
  return mix(colour, FOG_COLOUR, max(1.0 - exp(-range / 70.0), smoothstep(0.7 * sight, sight, range)));
}

// A film's curve, which keeps a wall at arm's length from burning out.
vec4 exposed(vec3 colour, float opacity) {
  return linearToOutputTexel(vec4(1.0 - exp(-colour * (0.75 + 0.5 * colour)), opacity));
}
