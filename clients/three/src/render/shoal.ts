// Fish for a `shoal` marker. They ride its flow field, each keeping to a lane of its own in the marker's ellipsoid.
import type { Vec3 } from "grotto-client";
import {
  BufferAttribute,
  type BufferGeometry,
  InstancedMesh,
  LatheGeometry,
  MathUtils,
  MeshStandardMaterial,
  Object3D,
  Sphere,
  Vector2,
  Vector3,
} from "three";
import { materialFor } from "./materials.js";

const FISH_A_METRE = 14;
const GOLDEN_ANGLE = 2.39996;
/** Half a fish's height at even steps from its tail to its snout, for a length of 1. */
const OUTLINE = [0.14, 0.06, 0.035, 0.075, 0.115, 0.135, 0.135, 0.11, 0.07, 0];
const SKIN = new MeshStandardMaterial({ name: "fish", roughness: 0.45, vertexColors: true });

/** It swims towards +Z. Its back is dark and its belly pale. */
function sculptFish(): BufferGeometry {
  const outline = OUTLINE.map((radius, at) => new Vector2(radius, at / (OUTLINE.length - 1) - 0.5));
  const fish = new LatheGeometry(outline, 8).rotateX(Math.PI / 2);
  const positions = fish.getAttribute("position");
  const colours = [];
  for (let at = 0; at < positions.count; at++) {
    positions.setX(at, positions.getX(at) * 0.45 * MathUtils.smoothstep(positions.getZ(at), -0.55, -0.2));
    const pale = 0.27 - 1.7 * positions.getY(at);
    colours.push(1.5 * pale, 0.9 * pale, 0.62 * pale, 1);
  }
  return fish.setAttribute("color", new BufferAttribute(new Float32Array(colours), 4));
}

export class Shoal {
  readonly mesh: InstancedMesh;
  /** In the ellipsoid's own measure, where its radii are 1. */
  readonly #places: Vector3[];
  readonly #radii: Vector3;
  /** Metres a second at the corners of the ellipsoid's box, X fastest. */
  readonly #flow: Vector3[];

  constructor(marker: Object3D) {
    this.#radii = marker.scale;
    this.#flow = (marker.userData as { flow: Vec3[] }).flow.map((velocity) => new Vector3(...velocity));
    const count = Math.ceil(FISH_A_METRE * marker.scale.x);
    this.#places = Array.from({ length: count }, (_, fish) => {
      const height = 1.1 * ((fish * 0.7549) % 1) - 0.55;
      return new Vector3().setFromCylindricalCoords(0.3 + (0.5 * fish) / count, fish * GOLDEN_ANGLE, height);
    });
    this.mesh = new InstancedMesh(sculptFish(), materialFor(SKIN), count);
    this.mesh.boundingSphere = new Sphere(new Vector3(), Math.max(...marker.scale));
    marker.getWorldPosition(this.mesh.position);
    this.swim(0);
  }

  swim(seconds: number): void {
    const pose = new Object3D();
    for (const [fish, place] of this.#places.entries()) {
      const lane = Math.hypot(place.x, place.z);
      const outward = place.clone().setY(0).normalize();
      const velocity = this.#flowAt(place).projectOnPlane(outward).setY(0);
      place.addScaledVector(velocity.clone().divide(this.#radii), seconds);
      const drift = lane / Math.hypot(place.x, place.z);
      place.set(place.x * drift, place.y, place.z * drift);

      pose.position.multiplyVectors(place, this.#radii);
      pose.rotation.y = Math.atan2(velocity.x, velocity.z);
      pose.scale.setScalar(0.19 + 0.025 * (fish % 5));
      pose.updateMatrix();
      this.mesh.setMatrixAt(fish, pose.matrix);
    }
    this.mesh.instanceMatrix.needsUpdate = true;
  }

  #flowAt({ x, y, z }: Vector3): Vector3 {
    const share = (value: number, high: number): number => 0.5 + (high ? 0.5 : -0.5) * value;
    return this.#flow.reduce(
      (sum, velocity, at) => sum.addScaledVector(velocity, share(x, at & 1) * share(y, at & 2) * share(z, at & 4)),
      new Vector3(),
    );
  }
}
