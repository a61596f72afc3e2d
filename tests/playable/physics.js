// The agent as a Rapier capsule in a cave.
import RAPIER from "@dimforge/rapier3d-compat";
import { trianglesNear } from "./tiles.js";

await RAPIER.init();

const UPRIGHT = { x: 0, y: 0, z: 0, w: 1 };
const STRIDE = 0.15; // metres a tick
const SKIN = 0.02; // metres that the capsule keeps from the rock
const vector = ([x, y, z]) => ({ x, y, z });

export class Physics {
  /** With `walks`, lists of points, it takes in only what is near them, which is much quicker. */
  constructor(mesh, agent, walks) {
    this.agent = agent;
    this.world = new RAPIER.World({ x: 0, y: 0, z: 0 });
    const indices = walks ? trianglesNear(mesh, walks.flat(), agent) : mesh.indices;
    this.world.createCollider(RAPIER.ColliderDesc.trimesh(Float32Array.from(mesh.positions), indices));
    this.halfHeight = agent.height / 2;
    // No capsule is wider than it is tall, so such an agent is a disc with a round rim.
    this.disc = Math.max(0, agent.radius - this.halfHeight);
    this.capsule = this.disc
      ? new RAPIER.RoundCylinder(0, this.disc, this.halfHeight)
      : new RAPIER.Capsule(this.halfHeight - agent.radius, agent.radius);
    this.world.step();
  }

  /** Where the agent's centre gets to when it is moved by up to `move`, and the normal of what stops it. */
  #cast(centre, move) {
    const hit = this.world.castShape(centre, UPRIGHT, vector(move), this.capsule, 0, 1, false);
    const share = hit ? Math.max(0, hit.time_of_impact - SKIN / Math.hypot(...move)) : 1;
    const end = vector([centre.x, centre.y, centre.z].map((value, axis) => value + move[axis] * share));
    return { end, normal: hit?.normal1 };
  }

  /**
   * Takes a step as Quake's and Jolt's characters do: up, forwards and down, onto the nearest ground that is gentle enough
   * to stand on. Undefined if there is none, as on a slope that is too steep or before a step that is too high.
   */
  #stepFrom(centre, [x, z], rise = this.agent.step) {
    const { radius, step, max_slope } = this.agent;
    const slope = (max_slope * Math.PI) / 180;
    let over = this.#cast(centre, [0, rise, 0]).end;
    for (let gone = 0; gone < radius + step / Math.tan(slope); gone += STRIDE / 2) {
      const ahead = this.#cast(over, [(x * STRIDE) / 2, 0, (z * STRIDE) / 2]);
      const { end, normal } = this.#cast((over = ahead.end), [0, -2 * step, 0]);
      if (ahead.normal?.y < 0 && rise > step / 4) return this.#stepFrom(centre, [x, z], rise / 2); // under a low roof
      if (ahead.normal || !normal) return undefined;
      if (normal.y >= Math.cos(slope)) return end;
    }
  }

  /**
   * Walks a character controller to each point on the floor in turn, and returns how many it reached. Rapier does not
   * step up a face that slopes. With `onLift`, a capsule that is held up takes such a step, as the manual asks.
   */
  walk(points, onLift) {
    const gravity = 0.08; // metres a tick
    // On a slope, a capsule rests this far above the floor under its axis.
    const slope = (this.agent.max_slope * Math.PI) / 180;
    const perch = (this.agent.radius - this.disc) * (1 / Math.cos(slope) - 1) + this.disc * Math.tan(slope);
    const controller = this.world.createCharacterController(SKIN);
    controller.setMaxSlopeClimbAngle(slope);
    controller.enableAutostep(this.agent.step, 0.1, false);
    controller.enableSnapToGround(this.agent.step);
    const body = this.world.createCollider(new RAPIER.ColliderDesc(this.capsule));
    let [at, fall] = [vector([points[0][0], points[0][1] + this.halfHeight + 0.1, points[0][2]]), gravity];
    for (const [reached, [x, y, z]] of points.entries()) {
      let [nearest, held] = [Infinity, 0]; // to the point; and ticks since it came nearer
      const isLevel = () => {
        const feet = this.#cast(at, [0, -2 * this.agent.step, 0]).end.y - this.halfHeight;
        return feet >= y - 0.6 && feet <= y + 0.6 + perch;
      };
      // Near the point it may still be on the other side of a step.
      for (let ticks = 0, left; (left = Math.hypot(x - at.x, z - at.z)) > 0.3 || !isLevel(); ticks++) {
        if (ticks > 200 || left < STRIDE / 2) return reached;
        const heading = [(x - at.x) / left, (z - at.z) / left];
        body.setTranslation(at);
        controller.computeColliderMovement(body, vector([heading[0] * STRIDE, -fall, heading[1] * STRIDE]));
        const move = controller.computedMovement();
        at = vector([at.x + move.x, at.y + move.y, at.z + move.z]);
        fall = controller.computedGrounded() ? gravity : Math.min(fall + gravity / 4, STRIDE * 2);
        // It steps soon, or it would slide along the step's face and off the path.
        held = left < nearest - STRIDE / 10 ? 0 : held + 1;
        nearest = Math.min(nearest, left);
        const landing = onLift && held >= 3 && this.#stepFrom(at, heading);
        if (landing) {
          [at, held] = [landing, 0];
          onLift();
        }
      }
    }
    return points.length;
  }

  destroy() {
    this.world.free();
  }
}
