// Water never hangs or ends in air: each open edge is in rock or under other water, each surface has a bed, and
// nothing flows uphill. Only the sides of a fall are free.
import { Vector3 } from "three";
import { loadMeshes } from "../e2e/support/glb.js";

/** In metres. */
const DEEPEST = 2.7;

/** Calls `visit` with the key of each square metre of the map that a triangle's box touches, and its number. */
function forEachCell({ positions, indices }, margin, visit) {
  for (let first = 0; first < indices.length; first += 3) {
    const a = 3 * indices[first], b = 3 * indices[first + 1], c = 3 * indices[first + 2]; // prettier-ignore
    const east = Math.max(positions[a], positions[b], positions[c]) + margin;
    const north = Math.floor(Math.min(positions[a + 2], positions[b + 2], positions[c + 2]) - margin);
    const south = Math.max(positions[a + 2], positions[b + 2], positions[c + 2]) + margin;
    for (let x = Math.floor(Math.min(positions[a], positions[b], positions[c]) - margin); x <= east; x++)
      for (let z = north; z <= south; z++) visit(x * 65536 + z, first / 3);
  }
}

/**
 * Finds where an upright line passes through a mesh: `{y, up, index}` for each triangle, lowest first. The line must
 * pass through `wet`, another mesh, or close by it.
 */
function plumbLine(mesh, wet) {
  const { positions, indices } = mesh;
  const cells = new Map();
  forEachCell(wet, 0.01, (key) => cells.has(key) || cells.set(key, []));
  forEachCell(mesh, 0, (key, index) => cells.get(key)?.push(index));
  const area = (p, q, x, z) =>
    (positions[p + 2] - z) * (positions[q] - x) - (positions[p] - x) * (positions[q + 2] - z);
  return (point) => {
    // Off the lattice, so that it passes through no edge.
    const x = point[0] + 0.00013, z = point[2] + 0.00029; // prettier-ignore
    const hits = [];
    for (const index of cells.get(Math.floor(x) * 65536 + Math.floor(z)) ?? []) {
      const a = 3 * indices[3 * index], b = 3 * indices[3 * index + 1], c = 3 * indices[3 * index + 2]; // prettier-ignore
      const u = area(b, c, x, z), v = area(c, a, x, z), w = area(a, b, x, z); // prettier-ignore
      if ((u > 0 && v > 0 && w > 0) || (u < 0 && v < 0 && w < 0))
        hits.push({
          y: (u * positions[a + 1] + v * positions[b + 1] + w * positions[c + 1]) / (u + v + w),
          up: u > 0,
          index,
        });
    }
    return hits.sort((low, high) => low.y - high.y);
  };
}

/** The triangles of a GLB of the water layer, as `waterOf` has them. */
export const readWater = async (file) => waterOf(await loadMeshes(file));

/** The triangles of meshes of water: `{corners, flows, isFall, liquid}`, with `local` applied. */
export function waterOf(meshes, local = (point) => point) {
  const triangles = [];
  for (const mesh of meshes) {
    const { position, normal, uv } = mesh.geometry.attributes;
    for (let at = 0; at < mesh.geometry.index.count; at += 3) {
      const own = [...mesh.geometry.index.array.subarray(at, at + 3)];
      const place = (vertex) => new Vector3().fromBufferAttribute(position, vertex).applyMatrix4(mesh.matrixWorld);
      triangles.push({
        corners: own.map((vertex) => local(place(vertex).toArray())),
        flows: own.map((vertex) => (uv ? [uv.getX(vertex), uv.getY(vertex)] : [0, 0])),
        isFall: own.some((vertex) => normal.getY(vertex) < 0.99),
        liquid: mesh.material.name,
      });
    }
  }
  return triangles;
}

const mean = (points) => points[0].map((_, axis) => points.reduce((sum, at) => sum + at[axis], 0) / points.length);
const edgesOf = ({ corners }) => corners.map((from, at) => [from, corners[(at + 1) % 3]]);
const spell = ([x, y, z]) => `${Math.round(1000 * x)},${Math.round(1000 * y)},${Math.round(1000 * z)}`;
const nameOf = (edge) => edge.map(spell).sort().join();

function openEdges(water) {
  const uses = new Map();
  water.forEach((triangle, index) => {
    for (const edge of edgesOf(triangle)) {
      const name = nameOf(edge);
      uses.set(name, uses.has(name) ? undefined : { edge, index });
    }
  });
  return [...uses.values()].filter(Boolean);
}

/** Whether an edge rises along the flow by more than its ends are rounded. */
function risesDownstream(triangle, rounding) {
  const [x, z] = mean(triangle.flows);
  return edgesOf(triangle).some(([from, to]) => {
    const [dx, dy, dz] = to.map((value, axis) => value - from[axis]);
    const along = (dx * x + dz * z) / Math.hypot(x, z) / Math.hypot(dx, dz);
    return Math.abs(along) > 0.95 && Math.hypot(dx, dz) > 8 * rounding && Math.sign(along) * dy > 1.5 * rounding;
  });
}

/** The faults of `water`, from `readWater`, in a shell. `cave` is from `fetchCave`. */
export function judgeWater(cave, water, shell, { lod = 0, deepest = DEEPEST } = {}) {
  const [voxel, table, inside] = [cave.manifest.voxel_size * 2 ** lod, cave.manifest.water_level, cave.inside];
  if (!water.length) return [];
  const wet = {
    positions: Float64Array.from(water.flatMap(({ corners }) => corners.flat())),
    indices: new Uint32Array(3 * water.length).map((_, corner) => corner),
  };
  const [rockAt, waterAt] = [plumbLine(shell, wet), plumbLine(wet, wet)];
  /** Metres down to the floor; 0 in rock. */
  const overFloor = (point) => {
    const below = rockAt(point).findLast(({ y }) => y < point[1]);
    return below?.up ? point[1] - below.y : 0;
  };
  const isUnderWater = (point, own) =>
    point[1] <= (table ?? -Infinity) + voxel / 16 ||
    waterAt(point).some(({ y, index }) => index !== own && y >= point[1] - voxel / 5 && y < point[1] + 2 * voxel);

  const faults = { "ends in air": [], "has no bed": [], "flows uphill": [] };
  for (const { edge, index } of openEdges(water)) {
    const [middle, [from, to]] = [mean(edge), edge];
    // The side of a fall slopes, unless a chunk's face has left so little of it that its ends are rounded alike.
    const isSliver = Math.hypot(from[0] - to[0], from[2] - to[2]) < voxel / 4;
    if (water[index].isFall && (from[1] !== to[1] || isSliver)) continue;
    // A little past the edge, where its own triangles are not.
    const inner = mean(water[index].corners);
    const past = middle.map((value, axis) => value + 0.05 * (value - inner[axis]));
    if (inside(middle) && overFloor(middle) > voxel / 5 && !isUnderWater(past, index))
      faults["ends in air"].push(middle);
  }
  for (const triangle of water) {
    const middle = mean(triangle.corners);
    if (!inside(middle) || triangle.isFall || middle[1] <= (table ?? -Infinity) + 1e-3) continue;
    if (overFloor(middle) > deepest) faults["has no bed"].push(middle);
    if (risesDownstream(triangle, voxel / 16)) faults["flows uphill"].push(middle);
  }
  return Object.entries(faults)
    .filter(([, places]) => places.length)
    .map(([fault, places]) => `water ${fault} in ${places.length} places, such as ${cave.spell(places[0])}`);
}
