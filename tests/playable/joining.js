// Whether an endless cave is one network, judged on the graph of a box many regions wide.

const HALF = 450;
const RIM = 220; // a part that comes this near the box's side may be joined outside it

export async function judgeJoining(daemon, id, { min, max }) {
  const [x, z] = [0, 2].map((axis) => Math.round((min[axis] + max[axis]) / 2));
  const box = `min=${x - HALF},-999,${z - HALF}&max=${x + HALF},999,${z + HALF}`;
  const graph = (await daemon.get(`/caves/${id}/graph?${box}`)).expect(200).json;
  const parts = new Map();
  const partOf = (name) => (parts.has(name) ? partOf(parts.get(name)) : name);
  const ends = new Map();
  for (const { from, to } of graph.passages) {
    if (partOf(from) !== partOf(to)) parts.set(partOf(from), partOf(to));
    for (const name of [from, to]) ends.set(name, (ends.get(name) ?? 0) + 1);
  }
  const isInner = (point) => Math.max(Math.abs(point[0] - x), Math.abs(point[2] - z)) < HALF - RIM;
  // What grows in a region hangs on the middle of a passage, which the graph's names do not show.
  const inner = graph.nodes
    .filter(({ name, position }) => isInner(position) && !name.startsWith("region "))
    .map(({ name }) => name);
  const portals = graph.passages.flatMap(({ from, to, points }) =>
    [from, to].filter((name) => name.startsWith("portal ") && isInner(points[0])),
  );
  return [
    ...(graph.unjoined_regions ? [`${graph.unjoined_regions} regions are not joined`] : []),
    ...(new Set(inner.map(partOf)).size > 1 ? ["the network is in parts"] : []),
    ...portals.filter((name) => ends.get(name) < 2).map((name) => `${name} leads nowhere`),
  ];
}
