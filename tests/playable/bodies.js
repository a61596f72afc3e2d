// The separate surfaces of a mesh, once it is welded by position.

function weld({ positions, indices }) {
  const seen = new Map();
  const welded = new Uint32Array(positions.length / 3).map((_, vertex) => {
    const key = `${positions[3 * vertex]} ${positions[3 * vertex + 1]} ${positions[3 * vertex + 2]}`;
    if (!seen.has(key)) seen.set(key, vertex);
    return seen.get(key);
  });
  return indices.map((vertex) => welded[vertex]);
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
  const imbalance = new Float64Array(parents.length);
  for (let corner = 0; corner < indices.length; corner++) {
    const [from, to] = [indices[corner], indices[corner % 3 === 2 ? corner - 2 : corner + 1]];
    parents[rootOf(from)] = rootOf(to);
    imbalance[from] += to + 1;
    imbalance[to] -= from + 1;
  }
  const surfaces = new Map();
  for (let corner = 0; corner < indices.length; corner += 3) {
    const root = rootOf(indices[corner]);
    if (!surfaces.has(root))
      surfaces.set(root, { closed: true, volume: 0, at: [...positions.subarray(3 * root, 3 * root + 3)] });
    const surface = surfaces.get(root);
    const [a, b, c] = [3 * indices[corner], 3 * indices[corner + 1], 3 * indices[corner + 2]];
    for (let axis = 0; axis < 3; axis++) {
      const [next, last] = [(axis + 1) % 3, (axis + 2) % 3];
      surface.volume -=
        (positions[a + axis] *
          (positions[b + next] * positions[c + last] - positions[b + last] * positions[c + next])) /
        6;
      surface.closed &&= imbalance[indices[corner + axis]] === 0;
    }
  }
  const surfaceAt = ([x, y, z]) => {
    let [nearest, least] = [0, Infinity];
    for (const vertex of indices) {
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
  const edges = Array.from(indices, (from, corner) => [from, indices[corner % 3 === 2 ? corner - 2 : corner + 1]]);
  const keys = new Set(edges.map(([from, to]) => from * 2 ** 26 + to));
  return edges
    .filter(([from, to]) => !keys.has(to * 2 ** 26 + from))
    .map(([from]) => [...mesh.positions.subarray(3 * from, 3 * from + 3)]);
}
