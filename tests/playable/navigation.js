// Recast's opinion of where an agent can walk, at cells of 0.2 by 0.1 m.
import { init, NavMeshQuery } from "recast-navigation";
import { generateTiledNavMesh } from "recast-navigation/generators";

await init();

const [CELL, CELL_HEIGHT] = [0.2, 0.1];

export class Navigation {
  /** `mesh` is `{positions, indices}` near the origin, as Recast works in floats. */
  constructor(mesh, agent) {
    const built = generateTiledNavMesh(mesh.positions, mesh.indices, {
      cs: CELL,
      ch: CELL_HEIGHT,
      tileSize: 48, // Recast cannot build a tile that holds whole turns of a spiral
      walkableSlopeAngle: agent.max_slope,
      walkableHeight: Math.ceil(agent.height / CELL_HEIGHT - 1e-6),
      walkableClimb: Math.floor(agent.step / CELL_HEIGHT + 1e-6),
      walkableRadius: Math.ceil(agent.radius / CELL - 1e-6),
    });
    if (!built.success) throw new Error(`Recast failed: ${built.error}`);
    this.navMesh = built.navMesh;
    this.query = new NavMeshQuery(built.navMesh, { maxNodes: 65535 });
  }

  /** The walkable place within `reach` of a point on the floor, or undefined. */
  spotAt([x, y, z], reach = 0.5) {
    const spot = this.query.findNearestPoly({ x, y, z }, { halfExtents: { x: reach, y: 0.25 + reach, z: reach } });
    return spot.nearestRef ? spot : undefined;
  }

  /** Whether there is a way of at most `most` polygons. */
  joins(from, to, most = 8192) {
    if (!from || !to) return false;
    const { polys } = this.query.findPath(from.nearestRef, to.nearestRef, from.nearestPoint, to.nearestPoint, {
      maxPathPolys: most,
    });
    // A path that falls short is reported as a success too.
    const arrives = polys.size > 0 && polys.get(polys.size - 1) === to.nearestRef;
    polys.destroy();
    return arrives;
  }

  destroy() {
    this.query.destroy();
    this.navMesh.destroy();
  }
}
