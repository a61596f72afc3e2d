// Whether the cave stays out of its pieces, and meets each at its doors and nowhere else.
import { findOpenEdges } from "./bodies.js";

/** A point from the middle of a door's sill: across, up and outwards. */
export function toDoor({ direction: [outX, , outZ] }, sill, point) {
  const [x, y, z] = point.map((value, axis) => value - sill[axis]);
  return [x * outZ - z * outX, y, x * outX + z * outZ];
}

/** How far a mesh reaches into a piece's box, whose centre is given in the mesh's coordinates. */
export function intrusion({ size, turn }, centre, { positions, indices }) {
  const [sine, cosine] = [Math.sin((turn * Math.PI) / 180), Math.cos((turn * Math.PI) / 180)];
  let deepest = -Infinity;
  for (let at = 0; at < indices.length; at += 3) {
    const [a, b, c] = [3 * indices[at], 3 * indices[at + 1], 3 * indices[at + 2]];
    // A corner, and the middle: a hull's faces are far larger than a cell.
    for (const [first, rest] of [
      [1, 0],
      [1 / 3, 1 / 3],
    ]) {
      // prettier-ignore
      const along = (axis) => first * positions[a + axis] + rest * (positions[b + axis] + positions[c + axis]) - centre[axis];
      const [x, y, z] = [along(0), along(1), along(2)];
      const inside = Math.min(
        size[0] / 2 - Math.abs(x * cosine - z * sine),
        size[1] / 2 - Math.abs(y),
        size[2] / 2 - Math.abs(z * cosine + x * sine),
      );
      deepest = Math.max(deepest, inside);
    }
  }
  return deepest;
}

export async function judgePieces(cave) {
  const pois = cave.manifest.pois.filter(({ piece }) => piece && cave.inside(cave.local(piece.position)));
  if (!pois.length) return [];
  const slack = cave.manifest.voxel_size / 50;
  const [shell, all] = [await cave.mesh("shell", true), await cave.mesh("shell,props,water,hull", true)];
  const faults = pois
    .filter(({ piece }) => intrusion(piece, cave.local(piece.position), all) > slack)
    .map(({ name }) => `the cave enters ${name}`);
  const rim = findOpenEdges(shell);
  for (const { name, piece } of pois) {
    for (const door of piece.doors) {
      const points = rim
        .map((point) => toDoor(door, cave.local(door.position), point))
        .filter(
          ([x, y, z]) =>
            Math.abs(z) < slack && Math.abs(x) < door.width / 2 + slack && y > -slack && y < door.height + slack,
        );
      const isCorner = ([x, y]) => door.width / 2 - Math.abs(x) < slack && Math.min(y, door.height - y) < slack;
      const strays = points.some(([x, y]) => Math.min(door.width / 2 - Math.abs(x), y, door.height - y) > slack);
      if (door.used ? strays || points.filter(isCorner).length < 4 : points.length)
        faults.push(`the shell's rim is not the door ${door.name} of ${name}`);
    }
  }
  return faults;
}
