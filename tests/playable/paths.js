// Whether the daemon's paths can be walked, and whether stock Recast agrees on where there is one.
import { fetchCave } from "./cave.js";
import { Navigation } from "./navigation.js";
import { Physics } from "./physics.js";

const TRIPS = 3; // before the edits; after them there is one more than the two that they call for

const distance = (a, b) => Math.hypot(...a.map((value, axis) => value - b[axis]));
const mix = (a, b, share) => a.map((value, axis) => value + (b[axis] - value) * share);
const raised = ([x, y, z], rise) => [x, y + rise, z];

/** The path's walks, with a point every metre. A drop lies between two, by way of a point in the air. */
function walksOf(points, agent) {
  const walks = [[points[0]]];
  for (let at = 1; at < points.length; at++) {
    const [last, here, next = here] = points.slice(at - 1, at + 2);
    const run = Math.hypot(next[0] - here[0], next[2] - here[2]);
    if (here[1] - next[1] > 2 * agent.step + run * Math.tan((agent.max_slope * Math.PI) / 180)) {
      walks.push([points[++at]]);
      continue;
    }
    const steps = Math.ceil(distance(last, here));
    for (let step = 1; step <= steps; step++) walks.at(-1).push(mix(last, here, step / steps));
  }
  return walks;
}

// Detour takes any polygon whose box is within reach, and a long one's nearest point may be many metres away.
function spotNear(navigation, [x, y, z], reach) {
  const spot = navigation.spotAt([x, y, z], reach);
  return spot && Math.hypot(spot.nearestPoint.x - x, spot.nearestPoint.z - z) <= 2 * reach ? spot : undefined;
}

// Two grids differ over gaps that the agent only just fits. So Recast is asked again, for an agent that is a cell
// slimmer or stouter, before it is taken to disagree.
function recastWith(solid, agent, exact) {
  const built = new Map();
  const joins = (from, to, slack) => {
    const { radius, height, step, max_slope } = agent;
    const other = {
      radius: radius - 0.2 * slack,
      height: height - 0.2 * slack,
      step: step + 0.1 * slack,
      max_slope: max_slope + 5 * slack,
    };
    if (slack && !built.has(slack)) built.set(slack, new Navigation(solid, other));
    const navigation = slack ? built.get(slack) : exact;
    return navigation.joins(spotNear(navigation, from, radius + 0.5), spotNear(navigation, to, radius + 0.5));
  };
  return {
    agrees: (from, to, found) => joins(from, to, 0) === found || joins(from, to, found ? 1 : -1) === found,
    destroy: () => built.forEach((navigation) => navigation.destroy()),
  };
}

async function judgeTrips(daemon, { cave, solid, navigation }, trips, tally) {
  const { paths } = (await daemon.post(`/caves/${cave.manifest.id}/query`, { paths: trips })).expect(200).json;
  const found = paths.map((path) => path?.points.map(cave.local));
  const allWalks = found.map((points) => (points ? walksOf(points, cave.agent) : []));
  const physics = found.some(Boolean) ? new Physics(solid, cave.agent, allWalks.flat()) : undefined;
  const [recast, faults] = [recastWith(solid, cave.agent, navigation), []];
  for (const [index, { from, to }] of trips.entries()) {
    const [points, walks] = [found[index], allWalks[index]];
    if (points && !points.every(cave.inside)) continue;
    tally[points ? "walked" : "none"]++;
    for (const walk of walks) {
      const reached = physics.walk(walk, () => tally.lifts++);
      if (reached < walk.length)
        faults.push(`the capsule sticks before ${cave.spell(walk[reached])}, from ${from} to ${to}`);
    }
    if (walks.length > 1 || recast.agrees(cave.local(from), cave.local(to), Boolean(points))) continue;
    // The capsule has judged this way. Recast takes a step whose face slopes for a slope that is too steep.
    if (points) tally.missedByRecast++;
    else faults.push(`Recast finds a way from ${from} to ${to}`);
  }
  recast.destroy();
  physics?.destroy();
  return faults;
}

/** A plug in the middle of a passage, and a tunnel between the nearest two places that are far apart and about level. */
function editsFor(passages, places, agent) {
  const radius = Math.max(0.9 * agent.height, 3.5 * agent.radius);
  const [from, to] = places
    .flatMap((a) => places.map((b) => [a, b]))
    .filter(([a, b]) => distance(a, b) > 20 && Math.abs(a[1] - b[1]) < 0.2 * distance(a, b))
    .sort((one, other) => distance(...one) - distance(...other))[0] ?? [places[0], places[0]];
  const { points, width } = passages[0];
  const middle = points.length >> 1;
  return [
    { op: "fill", shape: "sphere", center: points[middle], radius: width[middle] + 1 },
    { op: "dig", shape: "capsule", from: raised(from, radius), to: raised(to, radius), radius },
  ];
}

export const newTally = () => ({ walked: 0, none: 0, lifts: 0, missedByRecast: 0 });

/** The faults of paths in a cave, before and after edits. It adds to `tally`, and leaves `navigation` edited. */
export async function judgePaths(daemon, { cave, solid, navigation }, tally) {
  const { manifest } = cave;
  const passages = cave.passages.filter(({ floor }) => floor.every(cave.inside));
  // Where a passage that nobody walks ends in a room, its floor may lie under the room's. Recast looks farther for the
  // real one than a path does, so both are given that.
  const heightOf = (floor) => {
    const found = navigation.spotAt(floor, cave.agent.radius + 0.5)?.nearestPoint.y;
    return found > floor[1] + 0.5 ? found : floor[1];
  };
  const places = passages.flatMap(({ points, floor }) =>
    [0, points.length >> 1, points.length - 1].map((at) => [points[at][0], heightOf(floor[at]), points[at][2]]),
  );
  if (!places.length) return [];
  const trips = Array.from({ length: TRIPS }, (_, at) => ({
    from: places[(5 * at) % places.length],
    to: places.at(-1 - ((7 * at) % places.length)),
  }));
  const edits = editsFor(passages, places, cave.agent);
  const world = `/worlds/paths-${manifest.id}`;
  (await daemon.put(world, { cave: manifest.id })).expect(201);
  const edited = (await daemon.post(`${world}/edits`, { edits })).expect(201).json;
  const [plugged, dug] = [
    { from: places[0], to: places[2] },
    { from: raised(edits[1].from, -edits[1].radius), to: raised(edits[1].to, -edits[1].radius) },
  ];
  const before = await judgeTrips(daemon, { cave, solid, navigation }, trips, tally);
  const changed = { cave: await fetchCave(daemon, edited, cave.box), navigation };
  changed.solid = await changed.cave.mesh("shell,props");
  navigation.update(changed.solid);
  const after = await judgeTrips(daemon, changed, [plugged, dug, trips.at(-1)], tally);
  return [...before, ...after.map((fault) => `after edits, ${fault}`)];
}
