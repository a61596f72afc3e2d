// The first-person view.
import type { Edit } from "grotto-client";
import { Body, findFloor, findOutlook, type Focus, type GrottoCave, isInAir } from "grotto-three";
import { Box3, MathUtils, PerspectiveCamera, Vector3 } from "three";
import type { Pose } from "../page/address.js";
import { element, notify } from "../page/dom.js";
import { Input } from "./input.js";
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
  #cave?: GrottoCave;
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

  begin(cave: GrottoCave, start: Start): void {
    this.#cave = cave;
    this.#body = new Body(cave.agent);
    this.#start = start;
    this.camera.position.copy(start.pose?.position ?? start.point);
    this.camera.far = Math.max(7 * cave.manifest.chunk_size, 100);
    this.#showBrush();
  }

  focus(cave: GrottoCave): Focus {
    return cave.focusOf(this.camera);
  }

  advance(cave: GrottoCave, seconds: number): boolean {
    if (this.#start) return this.#arrive(cave, this.#start);
    const { rotation } = this.camera;
    const turn = this.#input.takeTurn(seconds);
    rotation.set(MathUtils.clamp(rotation.x + turn.y, -1.5, 1.5), rotation.y + turn.x, 0);
    return this.#move(cave, seconds) || turn.lengthSq() > 0;
  }

  #arrive(cave: GrottoCave, { point, isFloor, pose }: Start): boolean {
    const eye = this.camera.position;
    const models = cave.modelsIn(new Box3(eye.clone(), eye.clone()).expandByScalar(NEARBY));
    if (!models || (!pose && !isFloor && cave.progress < 1)) return false;
    const { eyeHeight, agent } = this.#body;
    if (pose && !isInAir(models, eye, NEARBY) && !isInAir(cave.models, eye, this.camera.far)) {
      if (cave.progress < 1) return false;
      this.begin(cave, { point, isFloor });
      return true;
    }
    if (pose) {
      this.camera.rotation.set(pose.pitch, pose.yaw, 0);
    } else {
      eye.copy((isFloor ? point : findFloor(cave.models, point, agent.height)) ?? point).y += eyeHeight;
      this.camera.rotation.set(0.12, findOutlook(isFloor ? models : cave.models, eye, NEARBY), 0);
    }
    this.#body.place(eye.clone().addScaledVector(UP, -eyeHeight));
    this.#posed = true;
    this.#start = undefined;
    return true;
  }

  #move(cave: GrottoCave, seconds: number): boolean {
    const body = this.#body;
    const { heading, hurried } = this.#input;
    const pushing = heading.lengthSq() > 0;
    this.#posed &&= !pushing;
    if (this.#posed) return false;

    // A swimmer floats while the water is over their chest.
    body.afloat = this.#flying || body.feet.y + 0.7 * body.agent.height < (cave.manifest.water_level ?? -Infinity);
    const velocity = heading.clone().setY(0).normalize();
    if (body.afloat) velocity.applyEuler(this.camera.rotation);
    else velocity.applyAxisAngle(UP, this.camera.rotation.y);
    velocity.addScaledVector(UP, heading.y).multiplyScalar(SPEED * body.agent.height * (hurried ? HURRY : 1));

    if (!cave.move(body, velocity, seconds)) return false;

    // The eye trails the body's height, which smooths a rough floor.
    const eye = this.camera.position;
    const before = eye.clone();
    eye.copy(body.feet).y += body.eyeHeight;
    const lag = MathUtils.clamp((before.y - eye.y) * Math.exp(-16 * seconds), -0.3, 0.1);
    if (!body.afloat && Math.abs(lag) > 0.002) eye.y += lag;
    return pushing || before.distanceTo(eye) > 1e-4;
  }

  get #brushRadius(): number {
    return (BRUSHES[this.#brush] ?? 1) * (this.#cave?.manifest.voxel_size ?? 1);
  }

  #showBrush(): void {
    element("brush", HTMLElement).textContent = `${Number((2 * this.#brushRadius).toFixed(2))} m`;
  }

  #use(op: "dig" | "fill"): void {
    if (!this.#cave || this.#start) return;
    // No further than level 0 reaches, since an edit lists the chunks that it changed at that level alone.
    const reach = Math.max(NEARBY, 1.5 * this.#cave.manifest.chunk_size);
    const hit = this.#cave.raycast(this.camera.position, this.camera.getWorldDirection(new Vector3()), reach);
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
