// The water near the eye: which level to mirror, and the life in it.
import type { PerspectiveCamera } from "three";
import type { Piece } from "../stream/piece.js";
import { frustumOf } from "./frustum.js";

/** In metres. Water that is further off is still, and mirrors nothing. */
const RANGE = 45;

export interface Waters {
  /** The Y of the water table. */
  table?: number;
  /** The Y of the nearest surface in view. */
  mirrored?: number;
}

export function findWaters(pieces: Piece[], camera: PerspectiveCamera, table?: number): Waters {
  const view = frustumOf(camera);
  let [nearest, mirrored]: [number, number | undefined] = [RANGE, undefined];
  for (const surface of pieces.flatMap(({ surfaces }) => surfaces)) {
    const distance = surface.distanceToPoint(camera.position);
    if (distance < nearest && view.intersectsBox(surface)) [nearest, mirrored] = [distance, surface.min.y];
  }
  return { table, mirrored };
}

export function swimFish(pieces: Piece[], camera: PerspectiveCamera, seconds: number): void {
  for (const shoal of pieces.flatMap(({ shoals }) => shoals)) {
    if (shoal.mesh.position.distanceTo(camera.position) < RANGE) shoal.swim(seconds);
  }
}
