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

/** One of each thing that a graph, a report or a query can name. A loop joins its rooms, and `closed` can cut it. */
export const MINE = {
  seed: 11,
  name: "mine",
  bounds: { min: [-32, -64, -32], max: [72, 16, 64] },
  pois: [...TWO_ROOMS.pois, { name: "pit", position: [20, -16, 44], radius: 6 }],
  links: [
    { from: "hall", to: "grotte à l'écho", name: "main", meta: { lit: true }, door: true },
    { from: "hall", to: "pit", name: "back", gate: true },
    { from: "grotte à l'écho", to: "pit", traverse: "drop" },
  ],
  materials: [{ name: "blue john", color: [0.2, 0.1, 0.6] }],
  ores: [{ material: "blue john", in: ["hall"], count: 2, volume: 6 }],
};

const slab = (axis, offset) => ({
  op: "dig",
  shape: "box",
  center: [8.5, -50, 8].map((middle, at) => middle + (at === axis ? offset : 0)),
  size: [0, 1, 2].map((at) => (at === axis ? 1 : 4)),
  rotation: [0, 0, 0],
});

/** Edits to MINE of every kind, which yield its own material, cut a block free, and break props in the hall. */
export const QUARRY = [
  { op: "paint", shape: "sphere", center: [8.5, -50, 8], radius: 8, material: "blue john" },
  ...[0, 1, 2].flatMap((axis) => [slab(axis, -1.5), slab(axis, 1.5)]),
  { op: "dig", shape: "capsule", from: [-9, -8, 2], to: [-3, -8, 2], radius: 9, roughness: 0.25 },
  { op: "fill", shape: "box", center: [-6, -8, 2], size: [1, 2, 3], rotation: [10, 20, 30], material: "gold" },
  { op: "dig", shape: "box", center: [20.25, -56.25, 8.25], size: [0.1, 4, 4], rotation: [0, 0, 0] },
];

/** Each kind of answer from MINE, whose manifest this is: air, rock, a hit, a miss, a way, none, and a way round. */
export function questionsFor({ pois: [hall, echo, pit] }, { passages: [{ points }] }) {
  return {
    points: [hall.position, DEEP_ROCK, points[points.length >> 1]],
    rays: [
      { from: hall.position, to: [-30, -40, 5] },
      { from: DEEP_ROCK, to: [9, -56, 8] },
    ],
    paths: [
      { from: hall.spawn, to: echo.spawn },
      { from: hall.spawn, to: echo.spawn, closed: ["main"] },
      { from: hall.spawn, to: pit.spawn, closed: ["back"] },
    ],
  };
}
