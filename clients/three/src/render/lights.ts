// The cave's own lights. The shaders take the few that matter most to the view.
import { type PerspectiveCamera, Sphere, Vector3 } from "three";
import type { ChunkModel } from "../stream/model.js";
import { frustumOf } from "./frustum.js";
import { uniforms } from "./materials.js";

/** Metres over which a light fades out before a nearer one takes its place. */
const FADE = 8;

export function showLights(models: ChunkModel[], camera: PerspectiveCamera): void {
  const view = frustumOf(camera);
  const seen = models
    .flatMap(({ lights }) => lights)
    .map((light) => ({ light, reach: new Sphere(light.getWorldPosition(new Vector3()), light.distance) }))
    .filter(({ reach }) => view.intersectsSphere(reach))
    .map((each) => ({ ...each, away: each.reach.distanceToPoint(camera.position) }))
    .sort((a, b) => a.away - b.away);
  const [places, colours] = [uniforms.lightPlaces.value, uniforms.lightColours.value];
  const leftOut = seen[places.length]?.away ?? Infinity;
  uniforms.lightCount.value = Math.min(seen.length, places.length);
  for (const [at, { light, reach, away }] of seen.slice(0, places.length).entries()) {
    const { x, y, z } = reach.center.sub(camera.position);
    places[at]?.set(x, y, z, reach.radius);
    colours[at]?.copy(light.color).multiplyScalar(light.intensity * Math.min((leftOut - away) / FADE, 1));
  }
}
