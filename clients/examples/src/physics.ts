import RAPIER from "@dimforge/rapier3d-compat";
import { type Chunk, readCollisionMesh, type Vec3 } from "grotto-client";

await RAPIER.init();

export const TICK_SECONDS = 1 / 30;

// The spec's default agent, whom every cave promises a way.
const AGENT = { radius: 0.4, height: 1.8, step: 0.4, maxSlope: Math.PI / 4 };
const SKIN_METRES = 0.02;
const WALK_SPEED = 4;
const GRAVITY = 9.81;
const FASTEST_FALL = 20;
const CAPSULE = new RAPIER.Capsule(AGENT.height / 2 - AGENT.radius, AGENT.radius);

/** How far from its centre a body can touch rock within one tick. */
export const BODY_REACH = AGENT.height / 2 + (FASTEST_FALL + WALK_SPEED) * TICK_SECONDS + AGENT.step;

/** The point of the floor under a standing body's centre. */
export function feet([x, y, z]: Vec3): Vec3 {
  return [x, y - AGENT.height / 2 - SKIN_METRES, z];
}

export interface Body {
  readonly collider: RAPIER.Collider;
  position: Vec3;
  fallSpeed: number;
  grounded: boolean;
}

function vector([x, y, z]: Vec3): RAPIER.Vector {
  return { x, y, z };
}

/** Capsules on the cave's shell, in Rapier. They are sensors, so players pass through each other. */
export class Physics {
  readonly #world = new RAPIER.World(vector([0, -GRAVITY, 0]));
  readonly #controller = this.#world.createCharacterController(SKIN_METRES);
  readonly #rock = new Map<string, RAPIER.Collider>();

  constructor() {
    this.#controller.setMaxSlopeClimbAngle(AGENT.maxSlope);
    this.#controller.setMinSlopeSlideAngle(AGENT.maxSlope);
    this.#controller.enableAutostep(AGENT.step, AGENT.radius / 2, false);
    this.#controller.enableSnapToGround(AGENT.step);
  }

  replaceChunk(name: string, chunk?: Chunk): void {
    const old = this.#rock.get(name);
    if (old) this.#world.removeCollider(old, false);
    this.#rock.delete(name);
    if (!chunk?.glb) return;
    const { origin, positions, indices } = readCollisionMesh(chunk.glb);
    const shape = RAPIER.ColliderDesc.trimesh(positions, indices).setTranslation(...origin);
    this.#rock.set(name, this.#world.createCollider(shape));
  }

  /** Queries see colliders as they were at the last step, so each tick starts with this. */
  refresh(): void {
    this.#world.step();
  }

  /** A body that drops onto a point of the floor from half a step up, which clears any slope that it can stand on. */
  addBody([x, y, z]: Vec3): Body {
    const position: Vec3 = [x, y + AGENT.height / 2 + AGENT.step / 2, z];
    const shape = new RAPIER.ColliderDesc(CAPSULE).setSensor(true).setTranslation(...position);
    return { collider: this.#world.createCollider(shape), position, fallSpeed: 0, grounded: false };
  }

  removeBody(body: Body): void {
    this.#world.removeCollider(body.collider, false);
  }

  move(body: Body, [x, , z]: Vec3): void {
    body.fallSpeed = Math.min((body.grounded ? 0 : body.fallSpeed) + GRAVITY * TICK_SECONDS, FASTEST_FALL);
    const stride = WALK_SPEED * TICK_SECONDS;
    const wish = { x: x * stride, y: -body.fallSpeed * TICK_SECONDS, z: z * stride };
    this.#controller.computeColliderMovement(body.collider, wish, RAPIER.QueryFilterFlags.EXCLUDE_SENSORS);
    const moved = this.#controller.computedMovement();
    body.grounded = this.#controller.computedGrounded();
    body.position = [body.position[0] + moved.x, body.position[1] + moved.y, body.position[2] + moved.z];
    body.collider.setTranslation(vector(body.position));
  }
}
