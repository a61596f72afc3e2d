// The first-person view.
import type { Edit } from "grotto-client";
import { Box3, MathUtils, PerspectiveCamera, Raycaster, Vector2, Vector3 } from "three";
import type { Pose } from "../page/address.js";
import { element, notify } from "../page/dom.js";
import { LAYER } from "../render/layers.js";
import type { Chunks } from "../stream/chunks.js";
import type { Focus } from "../stream/levels.js";
import { type Agent, Body } from "./body.js";
import { Input } from "./input.js";
import { trianglesIn } from "./solids.js";
import { findFloor, findOutlook, isInAir } from "./start.js";
import type { View } from "./view.js";

const UP = new Vector3(0, 1, 0);
/** In body heights a second. */
const SPEED = 2;
const HURRY = 2.2;
/** In metres: what must have arrived before a walk begins. Level 0 always reaches further. */
const NEARBY = 14;
/** The radii that the wheel steps through, in voxels. */
const BRUSHES = [1.5, 2, 3, 4, 6, 8];

export interface Start {
  /** Where the feet go. If `isFloor` is false, the nearest floor is looked for. */
  point: Vector3;
  isFloor: boolean;
  /** Taken instead, if it proves to be in air. */
  pose?: Pose;
}

export class Walk implements View {
  readonly camera = new PerspectiveCamera(62, 1, 0.05);
  readonly #input: Input;
  #body = new Body({ radius: 0.4, height: 1.8, step: 0.4 });
  #chunks?: Chunks;
  /** Until the rock round it has arrived. */
  #start?: Start;
  #flying = false;
  /** A pose is kept as it was given, even in mid-air, until the user moves. */
  #posed = false;
  #brush = 2;

  constructor(
    canvas: HTMLCanvasElement,
    onChange: () => void,
    private readonly onEdit: (edit: Edit) => void,
  ) {
    this.camera.rotation.order = "YXZ";
    this.camera.layers.enable(LAYER.props);
    this.camera.layers.enable(LAYER.water);
    this.#input = new Input(canvas, {
      change: onChange,
      use: (op) => {
        this.#use(op);
      },
      resize: (steps) => {
        this.#brush = MathUtils.clamp(this.#brush + steps, 0, BRUSHES.length - 1);
        this.#showBrush();
      },
      toggleFlight: () => {
        this.#flying = !this.#flying;
        notify(this.#flying ? "Flying. Space rises and C sinks." : "Walking.");
      },
    });
  }

  get isReady(): boolean {
    return !this.#start;
  }

  get pose(): Pose | undefined {
    const { position, rotation } = this.camera;
    return this.#start ? this.#start.pose : { position: position.clone(), yaw: rotation.y, pitch: rotation.x };
  }

  enable(enabled: boolean): void {
    this.#input.enabled = enabled;
  }

  begin(chunks: Chunks, agent: Agent, start: Start): void {
    this.#chunks = chunks;
    this.#body = new Body(agent);
    this.#start = start;
    this.camera.position.copy(start.pose?.position ?? start.point);
    this.camera.far = Math.max(7 * chunks.manifest.chunk_size, 100);
    this.#showBrush();
  }

  focus({ manifest: { chunk_size } }: Chunks): Focus {
    const reach = Math.max(2.25 * chunk_size, NEARBY + chunk_size);
    return { centre: this.camera.position, reach, radius: this.camera.far + chunk_size / 4 };
  }

  advance(chunks: Chunks, seconds: number): boolean {
    if (this.#start) return this.#arrive(chunks, this.#start);
    const { rotation } = this.camera;
    const turn = this.#input.takeTurn(seconds);
    rotation.set(MathUtils.clamp(rotation.x + turn.y, -1.5, 1.5), rotation.y + turn.x, 0);
    return this.#move(chunks, seconds) || turn.lengthSq() > 0;
  }

  #arrive(chunks: Chunks, { point, isFloor, pose }: Start): boolean {
    const eye = this.camera.position;
    const pieces = chunks.piecesIn(new Box3(eye.clone(), eye.clone()).expandByScalar(NEARBY));
    if (!pieces || (!pose && !isFloor && chunks.progress < 1)) return false;
    const { eyeHeight, agent } = this.#body;
    if (pose && !isInAir(pieces, eye, NEARBY) && !isInAir(chunks.pieces, eye, this.camera.far)) {
      if (chunks.progress < 1) return false;
      this.begin(chunks, agent, { point, isFloor });
      return true;
    }
    if (pose) {
      this.camera.rotation.set(pose.pitch, pose.yaw, 0);
    } else {
      eye.copy((isFloor ? point : findFloor(chunks.pieces, point, agent.height)) ?? point).y += eyeHeight;
      this.camera.rotation.set(0.12, findOutlook(isFloor ? pieces : chunks.pieces, eye, NEARBY), 0);
    }
    this.#body.place(eye.clone().addScaledVector(UP, -eyeHeight));
    this.#posed = true;
    this.#start = undefined;
    return true;
  }

  #move(chunks: Chunks, seconds: number): boolean {
    const body = this.#body;
    const { heading, hurried } = this.#input;
    const pushing = heading.lengthSq() > 0;
    this.#posed &&= !pushing;
    if (this.#posed) return false;

    // A swimmer floats while the water is over their chest.
    body.afloat = this.#flying || body.feet.y + 0.7 * body.agent.height < (chunks.manifest.water_level ?? -Infinity);
    const velocity = heading.clone().setY(0).normalize();
    if (body.afloat) velocity.applyEuler(this.camera.rotation);
    else velocity.applyAxisAngle(UP, this.camera.rotation.y);
    velocity.addScaledVector(UP, heading.y).multiplyScalar(SPEED * body.agent.height * (hurried ? HURRY : 1));

    // Nobody walks into rock that has not arrived.
    const box = body.box(body.range(velocity, seconds));
    const pieces = chunks.piecesIn(box);
    if (!pieces) return false;
    body.move(velocity, seconds, trianglesIn(pieces, box));
    // A terrain has edges, and an open POI a hole.
    const inside = chunks.bounds
      .clone()
      .expandByScalar(-body.agent.radius / 4)
      .clampPoint(body.feet, new Vector3());
    if (!inside.equals(body.feet)) body.place(inside);

    // The eye trails the body's height, which smooths a rough floor.
    const eye = this.camera.position;
    const before = eye.clone();
    eye.copy(body.feet).y += body.eyeHeight;
    const lag = MathUtils.clamp((before.y - eye.y) * Math.exp(-16 * seconds), -0.3, 0.1);
    if (!body.afloat && Math.abs(lag) > 0.002) eye.y += lag;
    return pushing || before.distanceTo(eye) > 1e-4;
  }

  get #brushRadius(): number {
    return (BRUSHES[this.#brush] ?? 1) * (this.#chunks?.manifest.voxel_size ?? 1);
  }

  #showBrush(): void {
    element("brush", HTMLElement).textContent = `${Number((2 * this.#brushRadius).toFixed(2))} m`;
  }

  #use(op: "dig" | "fill"): void {
    if (!this.#chunks || this.#start) return;
    // No further than level 0 reaches, since an edit lists the chunks that it changed at that level alone.
    const aim = new Raycaster(undefined, undefined, 0, Math.max(NEARBY, 1.5 * this.#chunks.manifest.chunk_size));
    aim.setFromCamera(new Vector2(), this.camera);
    const [hit] = aim.intersectObjects(this.#chunks.pieces.flatMap(({ shell }) => shell));
    const radius = this.#brushRadius;
    if (!hit) {
      notify("The rock is out of reach.");
    } else if (op === "fill" && this.#body.box(0).distanceToPoint(hit.point) < radius) {
      notify("That would bury you. Step back.");
    } else {
      const { x, y, z } = hit.point.multiplyScalar(100).round().divideScalar(100);
      this.onEdit({ op, shape: "sphere", center: [x, y, z], radius });
    }
  }
}
