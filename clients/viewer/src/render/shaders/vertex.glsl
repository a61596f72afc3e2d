void main() {
  vec4 local = vec4(position, 1.0);
  vec3 direction = normal;
#ifdef USE_INSTANCING
  mat3 turn = mat3(instanceMatrix);
  direction = turn * (direction / vec3(dot(turn[0], turn[0]), dot(turn[1], turn[1]), dot(turn[2], turn[2])));
  local = instanceMatrix * local;
#endif
  vec4 seen = modelViewMatrix * local;
  offset = seen.xyz * mat3(viewMatrix);
  facing = normalize(normalMatrix * direction) * mat3(viewMatrix);
#ifdef USE_COLOR
  paint = color.rgb;
#else
  paint = vec3(1.0);
#endif
  gl_Position = projectionMatrix * seen;
}
