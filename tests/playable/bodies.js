// The separate surfaces of a mesh, once it is welded by position.

// An open hash table of vertices. A Map with positions for keys is ten times slower.
function weld({ positions, indices }) {
  const count = positions.length / 3;
  const [slots, welded] = [new Int32Array(2 * count + 1).fill(-1), new Uint32Array(count)];
  const isSame = (a, b) =>
    positions[a] === positions[b] && positions[a + 1] === positions[b + 1] && positions[a + 2] === positions[b + 2];
  for (let vertex = 0, at = 0; vertex < count; vertex++, at += 3) {
    const mixed = positions[at] * 73856093 + positions[at + 1] * 19349663 + positions[at + 2] * 83492791;
    let slot = (mixed >>> 0) % slots.length;
    while (slots[slot] >= 0 && !isSame(3 * slots[slot], at)) slot = (slot + 1) % slots.length;
    if (slots[slot] < 0) slots[slot] = vertex;
    welded[vertex] = slots[slot];
  }
  const joined = new Uint32Array(indices.length);
  for (let corner = 0; corner < indices.length; corner++) joined[corner] = welded[indices[corner]];
  return joined;
}

/** `{surfaces, surfaceAt}`. Each surface is `{closed, volume, at}`; the volume is of air, and negative round rock. */
export function findSurfaces(mesh) {
  const { positions } = mesh;
  const indices = weld(mesh);
  const parents = new Uint32Array(positions.length / 3).map((_, vertex) => vertex);
  const rootOf = (vertex) => {
    while (parents[vertex] !== vertex) vertex = parents[vertex] = parents[parents[vertex]];
    return vertex;
  };
  // Round a vertex of a closed surface, the edges that leave it and those that arrive have the same far ends.
  const [imbalance, used] = [new Float64Array(parents.length), new Uint8Array(parents.length)];
  for (let corner = 0; corner < indices.length; corner++) {
    const from = indices[corner], to = indices[corner % 3 === 2 ? corner - 2 : corner + 1]; // prettier-ignore
    if (corner % 3 < 2) parents[rootOf(to)] = rootOf(from);
    used[from] = 1;
    imbalance[from] += to + 1;
    imbalance[to] -= from + 1;
  }
  const surfaces = new Map();
  for (let corner = 0; corner < indices.length; corner += 3) {
    const root = rootOf(indices[corner]);
    let surface = surfaces.get(root);
    if (!surface)
      surfaces.set(root, (surface = { closed: true, volume: 0, at: [...positions.subarray(3 * root, 3 * root + 3)] }));
    const a = 3 * indices[corner], b = 3 * indices[corner + 1], c = 3 * indices[corner + 2]; // prettier-ignore
    for (let axis = 0; axis < 3; axis++) {
      const next = (axis + 1) % 3, last = (axis + 2) % 3; // prettier-ignore
      surface.volume -=
        (positions[a + axis] *
          (positions[b + next] * positions[c + last] - positions[b + last] * positions[c + next])) /
        6;
      surface.closed &&= imbalance[indices[corner + axis]] === 0;
    }
  }
  const surfaceAt = ([x, y, z]) => {
    let [nearest, least] = [0, Infinity];
    for (let vertex = 0; vertex < used.length; vertex++) {
      if (!used[vertex] || (positions[3 * vertex] - x) ** 2 >= least) continue;
      const squared =
        (positions[3 * vertex] - x) ** 2 + (positions[3 * vertex + 1] - y) ** 2 + (positions[3 * vertex + 2] - z) ** 2;
      if (squared < least) [nearest, least] = [vertex, squared];
    }
    return surfaces.get(rootOf(nearest));
  };
  return { surfaces: [...surfaces.values()], surfaceAt };
}

/** One end of each edge that has a triangle on one side only. */
export function findOpenEdges(mesh) {
  const indices = weld(mesh);
  const after = (corner) => indices[corner % 3 === 2 ? corner - 2 : corner + 1];
  // The corners at each vertex, as a linked list.
  const [firsts, nexts] = [new Int32Array(mesh.positions.length / 3).fill(-1), new Int32Array(indices.length)];
  for (let corner = 0; corner < indices.length; corner++) {
    nexts[corner] = firsts[indices[corner]];
    firsts[indices[corner]] = corner;
  }
  const ends = [];
  for (let corner = 0; corner < indices.length; corner++) {
    const from = indices[corner];
    let back = firsts[after(corner)];
    while (back >= 0 && after(back) !== from) back = nexts[back];
    if (back < 0) ends.push([...mesh.positions.subarray(3 * from, 3 * from + 3)]);
  }
  return ends;
}
