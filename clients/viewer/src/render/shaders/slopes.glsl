// Turns a surface from tiles.glsl into bytes: two slopes, half the shade, and the wetness.
uniform highp sampler2D surface;
uniform float side;

vec3 beside(int x, int y) {
  return texelFetch(surface, (ivec2(gl_FragCoord.xy) + ivec2(x, y)) & (TEXELS - 1), 0).rgb;
}

void main() {
  vec3 spot = beside(0, 0);
  vec2 slope = vec2(beside(1, 0).x - beside(-1, 0).x, beside(0, 1).x - beside(0, -1).x) * float(TEXELS) / (2.0 * side);
  // Hollows are darker and edges paler, which shows relief even to a lamp that faces it squarely.
  float proud = spot.x - 0.25 * (beside(4, 1).x + beside(-1, 4).x + beside(-4, -1).x + beside(1, -4).x);
  gl_FragColor = vec4(0.5 + 0.5 * slope / STEEPEST, 0.5 * spot.y * (1.0 + 130.0 * proud / side), spot.z);
}
