// Graphs as dungeons have them, whose rooms the seed places. Every gate obeys the rule, so none may be refused.

/** Rooms on a grid, grown from the first, with doors between many of the neighbours and a few stairs across it. */
function gridPairs(random, count) {
  const cells = [[0, 0]];
  const pairs = [];
  const loopy = random.between(0.1, 0.9);
  while (cells.length < count) {
    const parent = random.integer(random.chance(0.5) ? 0 : Math.max(0, cells.length - 3), cells.length - 1);
    const [dx, dz] = random.pick([1, 0], [-1, 0], [0, 1], [0, -1]);
    const [x, z] = [cells[parent][0] + dx, cells[parent][1] + dz];
    const steps = cells.map((cell) => Math.abs(cell[0] - x) + Math.abs(cell[1] - z));
    if (steps.includes(0)) continue;
    steps.forEach((step, other) => {
      if (other === parent || (step === 1 && random.chance(loopy))) pairs.push([other, cells.length]);
    });
    cells.push([x, z]);
  }
  return [...pairs, ...anyPairs(random, count, random.integer(0, Math.floor(count / 12)))];
}

function anyPairs(random, count, wanted) {
  return Array.from({ length: wanted }, () => {
    const from = random.integer(0, count - 1);
    return [from, (from + random.integer(1, count - 1)) % count];
  });
}

/** A tree that is a chain, a bush or a few great hubs, and loops that take no heed of distance. */
function tangledPairs(random, count) {
  const parentOf = random.pick(
    (room) => random.integer(Math.max(0, room - 3), room - 1),
    (room) => random.integer(0, room - 1),
    (room) => Math.floor((room - 1) / 2),
    (room) => Math.floor((room - 1) / 9),
  );
  const tree = Array.from({ length: count - 1 }, (_, index) => [parentOf(index + 1), index + 1]);
  return [...tree, ...anyPairs(random, count, random.integer(0, Math.ceil(count / 4)))];
}

/** Rooms fall into zones, between which every link is a gate or a drop. Inside one a link may be a door or a drop. */
function lockedLinks(random, count, pairs) {
  const zones = Array.from({ length: count }, (_, room) => room);
  const locked = random.pick(0.05, 0.15, 0.3, 0.6, 1);
  const reached = new Set([0]);
  for (const [from, to] of pairs) {
    if (!reached.has(to) && !random.chance(locked)) zones[to] = zones[from];
    reached.add(to);
  }
  return pairs.map(([from, to]) => {
    const link = { from: `room ${from}`, to: `room ${to}` };
    if (random.chance(zones[from] === zones[to] ? 0.04 : 0.2)) return { ...link, traverse: "drop" };
    if (zones[from] !== zones[to]) return { ...link, gate: true };
    return random.chance(0.1) ? { ...link, door: true } : link;
  });
}

/** The POIs and links of a dungeon of `count` rooms. */
export function dungeon(random, count, scale) {
  const sized = random.chance(0.4);
  const pois = Array.from({ length: count }, (_, room) => ({
    name: `room ${room}`,
    ...(sized && { radius: random.between(4 * scale, (random.chance(0.1) ? 24 : 12) * scale) }),
    ...(sized && random.chance(0.15) && { depth: random.between(15, 70) * scale }),
    ...(random.chance(0.08) && { branches: random.integer(1, 4) }),
  }));
  const pairs = (random.chance(0.6) ? gridPairs : tangledPairs)(random, count);
  return { pois, links: lockedLinks(random, count, pairs) };
}

/** Mostly small, since judging a mesh costs a second for every few rooms, but up to 100 rooms. */
export function dungeonCase(random, settings, scale) {
  const count = random.integer(5, random.pick(10, 10, 20, 60, 100));
  // A drop must be higher than coarse voxels let the agent climb.
  const agent = { ...settings.agent, fall: Math.max(4, 3 + 1.5 * (settings.voxel_size ?? 0.5)) };
  return { family: "dungeon", spec: { ...settings, agent, ...dungeon(random, count, scale) } };
}
