// Floods every place that the agent can reach by walking, sliding and falling, and finds those with no way back.
import { Heightfield } from "./heightfield.js";

/** A flag for each place in the passages that are one way by design: climbs, drops and sinkholes. */
function oneWayPlaces(cave, field) {
  const flags = new Uint8Array(field.count);
  for (const { floor, points, width, height } of cave.passages.filter((passage) => passage.traverse !== "walk")) {
    for (let at = 0; at < floor.length; at++) {
      const half = Math.max(width[at], height[at]) / 2 + 1.5;
      for (const place of field.near(cave.local(points[at]), half, half + 1)) flags[place] = 1;
    }
  }
  return flags;
}

/** The connected patches of the flagged places, largest first, each with its area and its lowest point. */
function patchesOf(field, flagged) {
  const patches = [];
  let left = field.filter(flagged).sort((a, b) => field.rest[a] - field.rest[b]);
  while (left.length > 0 && patches.length < 50) {
    const patch = field.flood([left[0]], (from, to) => flagged(to) && (field.moves(from, to) || field.moves(to, from)));
    const rest = left.filter((place) => !patch[place]);
    patches.push({ area: (left.length - rest.length) * field.pitch ** 2, at: field.pointOf(left[0]) });
    left = rest;
  }
  return patches.sort((a, b) => b.area - a.area);
}

/**
 * `{traps, area}`: the patches that the agent can get to from a spawn or a walked passage but not back from, and the
 * square metres of footing that it can get to and back from. It is not followed under the open sky or out of the box.
 */
export function findTraps(cave, mesh) {
  const field = new Heightfield(mesh, cave.agent);
  const oneWay = oneWayPlaces(cave, field);
  const exits = field.filter(
    (place) => field.top[place] === Infinity || (Boolean(cave.box) && !cave.inside(field.pointOf(place))),
  );
  const outside = new Uint8Array(field.count);
  for (const exit of exits) outside[exit] = 1;
  const starts = [
    ...cave.manifest.pois.filter((poi) => poi.spawn).map((poi) => cave.local(poi.spawn)),
    ...cave.passages.filter((passage) => passage.traverse === "walk").flatMap((passage) => passage.floor),
  ].flatMap((point) => field.near(point, 0, 0.4));
  const [sound, trapped] = [new Uint8Array(field.count), new Uint8Array(field.count)];
  for (const start of starts) {
    if (sound[start] || outside[start] || oneWay[start]) continue;
    const there = field.flood([start], (from, to) => !outside[from] && !oneWay[to] && field.moves(from, to));
    const back = field.flood([start, ...exits], (to, from) => field.moves(from, to));
    for (let id = 0; id < there.length; id++) (back[id] ? sound : trapped)[id] |= there[id];
  }
  return {
    traps: patchesOf(field, (place) => trapped[place]),
    area: field.filter((place) => sound[place] && field.footing[place]).length * field.pitch ** 2,
  };
}

/** Cracks are not promised to be found if they are smaller than the agent's footprint, or fall between two samples. */
export function judgeTraps(cave, mesh) {
  const least = Math.max(Math.PI * cave.agent.radius ** 2, cave.manifest.voxel_size ** 2);
  return findTraps(cave, mesh)
    .traps.filter(({ area }) => area >= least)
    .slice(0, 3)
    .map(({ area, at }) => `a trap of ${area.toFixed(1)} m2 at ${cave.spell(at)}`);
}
