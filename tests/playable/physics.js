// The agent as a Rapier capsule in a cave.
import RAPIER from "@dimforge/rapier3d-compat";
import { trianglesNear } from "./tiles.js";

await RAPIER.init();

const UPRIGHT = { x: 0, y: 0, z: 0, w: 1 };
const vector = ([x, y, z]) => ({ x, y, z });

export class Physics {
  /** With `walks`, lists of points, it takes in only what is near them, which is much quicker. */
  constructor(mesh, agent, walks) {
    this.agent = agent;
    this.world = new RAPIER.World({ x: 0, y: 0, z: 0 });
    const indices = walks ? trianglesNear(mesh, walks.flat(), agent) : mesh.indices;
    this.world.createCollider(RAPIER.ColliderDesc.trimesh(Float32Array.from(mesh.positions), indices));
    this.halfHeight = Math.max(agent.height / 2, agent.radius);
    this.capsule = new RAPIER.Capsule(this.halfHeight - agent.radius, agent.radius);
    this.world.step();
  }

  /** Where the agent's feet get to when it is moved from `feet` by up to `move`. */
  slide(feet, move) {
    const centre = vector([feet[0], feet[1] + this.halfHeight, feet[2]]);
    const hit = this.world.castShape(centre, UPRIGHT, vector(move), this.capsule, 0, 1, true);
    return feet.map((value, axis) => value + move[axis] * (hit?.time_of_impact ?? 1));
  }

  /** Whether the agent is over ground that is gentle enough to stand on, within a step of its feet. */
  #hasFooting(centre) {
    const reach = this.halfHeight + this.agent.step;
    const hit = this.world.castRayAndGetNormal(new RAPIER.Ray(centre, vector([0, -1, 0])), reach, false);
    return hit && Math.abs(hit.normal.y) >= Math.cos(((this.agent.max_slope + 5) * Math.PI) / 180);
  }

  /**
   * Walks a character controller to each point on the floor in turn, and returns how many it reached. Rapier does not
   * step up a face that slopes. With `onLift`, a capsule that sticks where it has a footing is lifted by the agent's step.
   */
  walk(points, onLift) {
    const [stride, gravity] = [0.15, 0.08]; // metres a step
    // On a slope, a capsule rests this far above the floor under its axis.
    const perch = this.agent.radius * (1 / Math.cos((this.agent.max_slope * Math.PI) / 180) - 1);
    const controller = this.world.createCharacterController(0.02);
    controller.setMaxSlopeClimbAngle((this.agent.max_slope * Math.PI) / 180);
    controller.enableAutostep(this.agent.step, 0.1, false);
    controller.enableSnapToGround(this.agent.step);
    const body = this.world.createCollider(new RAPIER.ColliderDesc(this.capsule));
    let [at, fall] = [vector([points[0][0], points[0][1] + this.halfHeight + 0.1, points[0][2]]), gravity];
    for (const [reached, [x, y, z]] of points.entries()) {
      for (let steps = 0, left; (left = Math.hypot(x - at.x, z - at.z)) > 0.3; steps++) {
        if (steps > 200) return reached;
        if (steps % 50 === 49 && onLift && this.#hasFooting(at)) {
          at.y = this.slide([at.x, at.y - this.halfHeight, at.z], [0, this.agent.step, 0])[1] + this.halfHeight - 0.02;
          onLift();
        }
        body.setTranslation(at);
        controller.computeColliderMovement(
          body,
          vector([((x - at.x) * stride) / left, -fall, ((z - at.z) * stride) / left]),
        );
        const move = controller.computedMovement();
        at = vector([at.x + move.x, at.y + move.y, at.z + move.z]);
        fall = controller.computedGrounded() ? gravity : Math.min(fall + gravity / 4, stride * 2);
      }
      const feet = this.slide([at.x, at.y - this.halfHeight, at.z], [0, -2 * this.agent.step, 0]);
      if (feet[1] < y - 0.6 || feet[1] > y + 0.6 + perch) return reached;
    }
    return points.length;
  }

  destroy() {
    this.world.free();
  }
}
