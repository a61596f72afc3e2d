// The water's surface. What lies under it is already drawn, and tinted by the water between.
uniform sampler2D mirror;
uniform vec2 viewport;

void main() {
  cut();
  vec2 at = (eye + offset).xz;
  vec2 ripple = tile(RIPPLES, at + time * vec2(0.05, 0.03)).xy + tile(RIPPLES, at.yx - time * vec2(0.04, 0.02)).yx;
  vec3 normal = normalize(vec3(ripple.x, offset.y < 0.0 ? 1.0 : -1.0, ripple.y));
  vec3 toEye = -normalize(offset);
  float slant = 1.0 - max(dot(normal, toEye), 0.0);
  // More than Fresnel's share from above, since the eye adapts to it. From below, past the critical angle, all.
  float reflected = offset.y < 0.0 ? 0.1 + 0.85 * pow(slant, 3.0) : mix(0.15, 0.9, smoothstep(0.25, 0.42, slant));

  Light lamp = lampAt(offset, normal);
  vec3 own = WATER_COLOUR * (0.3 + lamp.colour) + lamp.colour * min(sheen(normal, lamp.direction, toEye, 0.16), 8.0);
  vec3 colour = exposed(fogged(own));
  if (abs(offset.y - mirrorLevel) < 0.02) {
    vec2 bend = (eyeAxes * vec3(ripple.x, 0.0, ripple.y)).xz / sqrt(1.0 + length(offset));
    vec2 image = gl_FragCoord.xy / viewport + 0.5 * bend;
    colour = mix(colour, texture(mirror, vec2(image.x, 1.0 - image.y)).rgb, reflected / (reflected + 0.12));
  }
  gl_FragColor = overview ? vec4(0.16, 0.55, 0.62, 0.6 * paint.a) : vec4(colour, min(reflected + 0.15, 1.0) * paint.a);
}
