import type { Vec3 } from "grotto-client";

export function along([x, y, z]: Vec3, direction: Vec3, metres: number): Vec3 {
  return [x + direction[0] * metres, y + direction[1] * metres, z + direction[2] * metres];
}

export function difference(to: Vec3, from: Vec3): Vec3 {
  return along(to, from, -1);
}

export function distance(a: Vec3, b: Vec3): number {
  return Math.hypot(...difference(a, b));
}
