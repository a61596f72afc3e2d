// Where a walk begins, and which way it faces.
import { Box3, Vector3 } from "three";
import { type ChunkModel, placements } from "../stream/model.js";
import { firstHit, trianglesIn } from "./solids.js";

const UP = new Vector3(0, 1, 0);
const DIRECTIONS = 24;
/** How many metres of open view a prop is worth for each radian that it spans. */
const PROP_WORTH = 6;
const MOST_FLOORS_TRIED = 200;

function column(point: Vector3, below: number, above: number): Box3 {
  return new Box3(point.clone().setY(point.y - below), point.clone().setY(point.y + above)).expandByScalar(0.01);
}

/** False where the nearest surface above or below is seen from behind, or where there is none. */
export function isInAir(models: ChunkModel[], point: Vector3, range: number): boolean {
  const triangles = trianglesIn(models, column(point, range, range));
  return (firstHit(triangles, point, UP.clone().negate()) ?? firstHit(triangles, point, UP))?.fromAir ?? false;
}

/** The nearest level floor with headroom, for a cave that has no spawn. */
export function findFloor(models: ChunkModel[], near: Vector3, height: number): Vector3 | undefined {
  const floors = [];
  for (const mesh of models.flatMap(({ shell }) => shell)) {
    const [positions, normals] = [mesh.geometry.getAttribute("position"), mesh.geometry.getAttribute("normal")];
    for (let at = 0; at < positions.count; at += 7) {
      if (normals.getY(at) > 0.9) floors.push(mesh.localToWorld(new Vector3().fromBufferAttribute(positions, at)));
    }
  }
  floors.sort((a, b) => a.distanceToSquared(near) - b.distanceToSquared(near));
  const hasHeadroom = (floor: Vector3): boolean => {
    const waist = floor.clone().setY(floor.y + 0.4 * height);
    return trianglesIn(models, column(waist, 0, height).expandByScalar(0.15 * height)).length === 0;
  };
  return floors.slice(0, MOST_FLOORS_TRIED).find(hasHeadroom) ?? floors[0];
}

/** The yaw with the most room and the most props ahead and to either side, as far as `range`. */
export function findOutlook(models: ChunkModel[], eye: Vector3, range: number): number {
  const slice = trianglesIn(models, new Box3(eye.clone(), eye.clone()).expandByVector(new Vector3(range, 0.01, range)));
  const yawOf = (index: number): number => (2 * Math.PI * index) / DIRECTIONS;
  const depths = Array.from({ length: DIRECTIONS }, (_, index) => {
    const direction = new Vector3(0, 0, -1).applyAxisAngle(UP, yawOf(index));
    return Math.min(firstHit(slice, eye, direction)?.distance ?? range, range);
  });
  const worth = [...depths];
  for (const matrix of models.flatMap(({ obstacles }) => obstacles.flatMap(placements))) {
    const away = new Vector3().setFromMatrixPosition(matrix).sub(eye);
    const index = (Math.round(Math.atan2(-away.x, -away.z) / yawOf(1)) + DIRECTIONS) % DIRECTIONS;
    const span = Math.min(matrix.getMaxScaleOnAxis() / away.length(), 0.4);
    if (away.length() < (depths[index] ?? 0) + 2) worth[index] = (worth[index] ?? 0) + PROP_WORTH * span;
  }
  const room = worth.map((depth, index) =>
    [-2, -1, 1, 2].reduce((sum, turn) => sum + (worth.at((index + turn) % DIRECTIONS) ?? 0), 2 * depth),
  );
  return yawOf(room.indexOf(Math.max(...room)));
}
