// The cave from outside. Its walls face the air, so leaving out back faces cuts away the near ones.
import type { Graph } from "grotto-client";
import { type Cutaway, districtBox, type Focus, type GrottoCave, isEndless } from "grotto-three";
import { Box3, MathUtils, PerspectiveCamera, Vector3 } from "three";
import { OrbitControls } from "three/addons/controls/OrbitControls.js";
import { LineMaterial } from "three/addons/lines/LineMaterial.js";
import { LineSegments2 } from "three/addons/lines/LineSegments2.js";
import { LineSegmentsGeometry } from "three/addons/lines/LineSegmentsGeometry.js";
import type { Pose } from "../page/address.js";
import { element } from "../page/dom.js";
import type { View } from "./view.js";

const COLOURS = { walk: [1, 0.81, 0.35], any: [0.48, 0.83, 1], drop: [1, 0.45, 0.35] };
/** In chunks of level 0: how far that level reaches, and how far any does. */
const REACH = { bounded: 6.5, endless: 4 };
const RADIUS = 160;
/** The first three.js layer that the cave does not use. */
const GRAPH_LAYER = 3;

export class Overview implements View {
  readonly camera = new PerspectiveCamera(32);
  readonly lines = new LineSegments2(
    new LineSegmentsGeometry(),
    new LineMaterial({ linewidth: 1.2, vertexColors: true, depthTest: false, transparent: true, opacity: 0.85 }),
  );
  readonly isReady = true;
  readonly cutaway: Cutaway = {};
  readonly #controls: OrbitControls;
  readonly #cut = element("cut", HTMLInputElement);
  /** What the camera is still to be fitted round, once the canvas has its shape. */
  #subject?: Vector3[];
  #moved = false;

  constructor(canvas: HTMLCanvasElement, onChange: () => void) {
    this.camera.layers.enable(GRAPH_LAYER);
    this.lines.layers.set(GRAPH_LAYER);
    this.lines.visible = false;
    this.#controls = new OrbitControls(this.camera, canvas);
    this.#controls.screenSpacePanning = false;
    this.#controls.minDistance = 4;
    this.#cut.oninput = () => {
      this.#moved = true;
      onChange();
    };
    this.#controls.addEventListener("change", () => {
      this.#moved = true;
      onChange();
    });
  }

  get pose(): Pose {
    const { x, y, z } = this.camera.getWorldDirection(new Vector3());
    return { position: this.camera.position.clone(), yaw: Math.atan2(-x, -z), pitch: Math.asin(y) };
  }

  enable(enabled: boolean): void {
    this.#controls.enabled = enabled;
  }

  /** Fits the view round some points. */
  frame(points: Vector3[]): void {
    this.#subject = points;
    new Box3().setFromPoints(points).getCenter(this.#controls.target);
  }

  /** Takes a pose, and turns about the point where it looks through the middle of the cave's depth. */
  assume({ position, yaw, pitch }: Pose, bounds: Box3): void {
    this.#subject = undefined;
    this.camera.position.copy(position);
    this.camera.rotation.set(pitch, yaw, 0, "YXZ");
    const direction = this.camera.getWorldDirection(new Vector3());
    const range = Math.abs((bounds.getCenter(new Vector3()).y - position.y) / direction.y);
    this.#controls.target.copy(position).addScaledVector(direction, MathUtils.clamp(range || 0, 10, 5000));
    this.#moved = true;
  }

  showGraph({ passages }: Pick<Graph, "passages">): void {
    const origin = this.lines.position.fromArray(passages[0]?.points[0] ?? [0, 0, 0]);
    const ends = passages.flatMap(({ points, traverse }) =>
      points
        .flatMap((point, at) => [point, point].slice(at === 0 || at === points.length - 1 ? 1 : 0))
        .map((point) => ({ point, traverse })),
    );
    this.lines.updateMatrixWorld();
    this.lines.geometry.dispose();
    this.lines.geometry = new LineSegmentsGeometry()
      .setPositions(ends.flatMap(({ point }) => new Vector3(...point).sub(origin).toArray()))
      .setColors(ends.flatMap(({ traverse }) => COLOURS[traverse]));
    this.lines.visible = ends.length > 0;
  }

  focus({ manifest }: GrottoCave): Focus {
    const centre = this.#controls.target;
    const within = isEndless(manifest) ? districtBox(manifest, centre) : undefined;
    const reach = (within ? REACH.endless : REACH.bounded) * manifest.chunk_size;
    return { centre, reach, radius: RADIUS * manifest.chunk_size, within };
  }

  advance(cave: GrottoCave): boolean {
    if (this.#subject) this.#fit(this.#subject);
    this.#subject = undefined;
    const range = this.camera.position.distanceTo(this.#controls.target);
    this.camera.near = range / 50;
    this.camera.far = range + 2 * RADIUS * cave.manifest.chunk_size;
    this.camera.updateProjectionMatrix();
    const kept = this.#cut.valueAsNumber;
    this.cutaway.top = kept < 1 ? MathUtils.lerp(cave.bounds.min.y, cave.bounds.max.y, kept) : undefined;
    const moved = this.#moved;
    this.#moved = false;
    return moved;
  }

  #fit(points: Vector3[]): void {
    const { camera } = this;
    const { target } = this.#controls;
    camera.rotation.set(-0.8, 0.45, 0, "YXZ");
    const unturn = camera.quaternion.clone().invert();
    const seen = points.map((point) => point.clone().sub(target).applyQuaternion(unturn));
    const slope = 0.84 * Math.tan(MathUtils.degToRad(camera.fov / 2));
    // Two opposite sides of the view, each moved in until it touches a point, meet where the eye should be.
    const meet = (axis: "x" | "y", spread: number): [across: number, back: number] => {
      const touch = (sign: number): number =>
        seen.reduce((most, point) => Math.max(most, sign * point[axis] + spread * point.z), -Infinity);
      return [(touch(1) - touch(-1)) / 2, (touch(1) + touch(-1)) / (2 * spread)];
    };
    const [[x, forWidth], [y, forHeight]] = [meet("x", slope * camera.aspect), meet("y", slope)];
    target.add(new Vector3(x, y, 0).applyQuaternion(camera.quaternion));
    camera.position.set(0, 0, Math.max(forWidth, forHeight)).applyQuaternion(camera.quaternion).add(target);
    this.#moved = true;
  }
}
