// A mesh cut up by the squares of a map.

/**
 * `{x, z, positions}` for each square of `side` metres that triangles come within `border` of, keyed by "X Z".
 * `positions` has nine numbers for each of those triangles.
 */
export function cutIntoTiles({ positions, indices }, side, border) {
  const firsts = new Map();
  for (let first = 0; first < indices.length; first += 3) {
    const [a, b, c] = [3 * indices[first], 3 * indices[first + 1], 3 * indices[first + 2]];
    const west = Math.floor((Math.min(positions[a], positions[b], positions[c]) - border) / side);
    const east = Math.floor((Math.max(positions[a], positions[b], positions[c]) + border) / side);
    const north = Math.floor((Math.min(positions[a + 2], positions[b + 2], positions[c + 2]) - border) / side);
    const south = Math.floor((Math.max(positions[a + 2], positions[b + 2], positions[c + 2]) + border) / side);
    for (let z = north; z <= south; z++) {
      for (let x = west; x <= east; x++) {
        const key = x * 2 ** 15 + z;
        if (!firsts.has(key)) firsts.set(key, { x, z, list: [] });
        firsts.get(key).list.push(first);
      }
    }
  }
  const tiles = new Map();
  for (const { x, z, list } of firsts.values()) {
    const own = new Float32Array(9 * list.length);
    for (let corner = 0; corner < 3 * list.length; corner++) {
      const from = 3 * indices[list[(corner / 3) | 0] + (corner % 3)];
      for (let axis = 0; axis < 3; axis++) own[3 * corner + axis] = positions[from + axis];
    }
    tiles.set(`${x} ${z}`, { x, z, positions: own });
  }
  return tiles;
}
