// A small cave whose places tests can name, and a way to ask any cave where its air is.

/** Two chambers and a passage, with solid rock below them to dig in. It is not symmetric in X. */
export const TWO_ROOMS = {
  seed: 11,
  bounds: { min: [-32, -64, -32], max: [64, 16, 32] },
  pois: [
    { name: "hall", position: [-6, -8, 2], radius: 8 },
    { name: "grotte à l'écho", position: [36, -10, 8], radius: 6 },
  ],
};

export const DEEP_ROCK = [8, -56, 8];

export function dig(center, radius = 2) {
  return { op: "dig", shape: "sphere", center, radius };
}

/** Whether the sample nearest to a point is air, in the cave of this manifest. */
export async function isAir(endpoint, { id, voxel_size }, point) {
  const sample = point.map((coordinate) => Math.round(coordinate / voxel_size));
  const chunk = sample.map((index) => Math.floor(index / 32));
  const [i, j, k] = sample.map((index, axis) => index - 32 * chunk[axis]);
  const file = (await endpoint.get(`/caves/${id}/chunks/0/${chunk.join("/")}.nrrd`)).expect(200).body;
  return file.readFloatLE(file.length - 4 * 33 ** 3 + 4 * (i + 33 * (j + 33 * k))) > 0;
}
