uniform float cameraLevel; // not 0 when the camera is the eye's image in the water
uniform float sway;        // how far a plant's tip moves, as a share of its height
uniform float wriggle;     // likewise a fish's tail, which is at -Z
varying vec2 flow;         // of water and lava

#ifdef SHELL
// The shell's UV is four bytes: two textures' numbers, the second's share, and the wetness.
void spreadBlend() {
  ivec2 words = ivec2(round(uv * 65535.0));
  float share = float(words.y & 255) / 255.0;
  for (int at = 0; at < MOST_BLENDED / 4; at++) {
    ivec4 numbers = ivec4(0, 1, 2, 3) + 4 * at;
    textureWeights[at] =
      mix(vec4(equal(numbers, ivec4(words.x & 255))), vec4(equal(numbers, ivec4(words.x >> 8))), share);
  }
  wetness = float(words.y >> 8) / 255.0;
}
#endif

void main() {
#ifdef SHELL
  spreadBlend();
#endif
  flow = uv;
  vec4 local = vec4(position, 1.0);
  vec3 direction = normal;
  float size = 1.0;
#ifdef USE_INSTANCING
  local.x += wriggle * pow(0.5 - position.z, 2.0) * sin(9.0 * time + 5.0 * position.z + float(gl_InstanceID));
  mat3 turn = mat3(instanceMatrix);
  size = length(turn[1]);
  direction = turn * (direction / vec3(dot(turn[0], turn[0]), size * size, dot(turn[2], turn[2])));
  local = instanceMatrix * local;
#endif
  vec3 fromCamera = (modelViewMatrix * local).xyz * mat3(viewMatrix);
  offset = fromCamera + vec3(0.0, cameraLevel, 0.0);
  facing = normalize(normalMatrix * direction) * mat3(viewMatrix);
#ifdef USE_COLOR
  paint = color;
#else
  paint = vec4(1.0);
#endif

  vec3 at = eye + offset;
  vec3 swells = sin(vec3(phase(at, vec3(9, 23, 29)), phase(at, vec3(31, -13, -11)), phase(at, vec3(-19, 17, 21))));
  wander = vec3(0.22, 0.1, 0.22) * swells.xzy;
  region = dot(swells, vec3(0.9, 0.8, 0.7));
  vec2 current = sin(vec2(1.1, 0.8) * time + vec2(phase(at, vec3(50, -90, 30)), phase(at, vec3(-20, -70, 60))));
  if (sway > 0.0) fromCamera.xz += sway * size * position.y * position.y * current;
  // Seen through water, everything wavers. Vertices are dense enough to carry that, so it needs no pass of its own.
  float soaked = smoothstep(0.0, 0.6, waterLevel - offset.y);
  vec3 phases = vec3(phase(at, vec3(0, 130, 90)), phase(at, vec3(110, 0, 70)), phase(at, vec3(80, 120, 0)));
  vec3 waver = sin(1.7 * time + phases);
  fromCamera += soaked * 0.008 * min(length(offset), 6.0) * waver;
  gl_Position = projectionMatrix * vec4(mat3(viewMatrix) * fromCamera, 1.0);
}
