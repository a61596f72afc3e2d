// Whether a cave keeps its promises, judged on the mesh that the daemon delivers.
import { findSurfaces } from "./bodies.js";
import { fetchCave } from "./cave.js";
import { judgeJoining } from "./joining.js";
import { Navigation } from "./navigation.js";
import { judgePaths } from "./paths.js";
import { judgePieces } from "./pieces.js";
import { trianglesNear } from "./tiles.js";
import { judgeTraps } from "./traps.js";
import { judgeWater } from "./water.js";

function judgeWholeness(cave, shell, open) {
  const { surfaces } = findSurfaces(shell);
  const closed = surfaces.filter((surface) => surface.closed).sort((a, b) => b.volume - a.volume);
  // All the air of an endless cave, or of one under a terrain, leads out of the box.
  const strays = closed.slice(open ? 0 : 1);
  return [
    ...(open || closed.length === surfaces.length ? [] : ["the shell is open"]),
    ...strays.map(
      ({ volume, at }) =>
        `${volume > 0 ? "a pocket" : "a floating rock"} of ${Math.abs(volume).toFixed(1)} m3 at ${cave.spell(at)}`,
    ),
  ];
}

/** The runs of floor points of the walked passages that are inside the box. */
function walkedRuns(cave) {
  return cave.passages
    .filter((passage) => passage.traverse === "walk")
    .flatMap((passage) => {
      const runs = [[]];
      for (const point of passage.floor) {
        if (cave.inside(point)) runs.at(-1).push(point);
        else runs.push([]);
      }
      return runs.filter((run) => run.length > 1).map((floor) => ({ name: `${passage.from} to ${passage.to}`, floor }));
    });
}

// Each few metres are judged apart, so that a way round by another passage cannot hide a break.
function judgeRuns(cave, navigation, runs) {
  const faults = [];
  for (const { name, floor } of runs) {
    const points = floor.filter((_, index) => index % 3 === 0 || index === floor.length - 1);
    const spots = points.map((point) => navigation.spotAt(point));
    const broken = spots.findIndex((spot, index) => index > 0 && !navigation.joins(spots[index - 1], spot, 24));
    if (broken > 0) faults.push(`${name} cannot be walked near ${cave.spell(points[broken])}`);
  }
  for (const poi of cave.manifest.pois) {
    const walked = cave.passages.some((way) => way.traverse === "walk" && [way.from, way.to].includes(poi.name));
    if (poi.spawn ? cave.inside(cave.local(poi.spawn)) && !navigation.spotAt(cave.local(poi.spawn)) : walked) {
      faults.push(`the agent cannot stand at the spawn of ${poi.name}`);
    }
  }
  return faults;
}

/**
 * Recast is the judge's greatest cost, so it is first given only the triangles round the ways. That takes floor away and
 * so can only find more faults, and any that it finds are looked for again in the whole. Once in some thousands of
 * caves it fails to weld two polygons on open floor, so the second look has the same voxels in other tiles.
 */
export function judgeWalking(cave, solid) {
  const runs = walkedRuns(cave);
  const spawns = cave.manifest.pois.filter(({ spawn }) => spawn).map(({ spawn }) => cave.local(spawn));
  const faultsIn = (indices, tileCells) => {
    const navigation = new Navigation({ ...solid, indices }, cave.agent, tileCells);
    const faults = judgeRuns(cave, navigation, runs);
    navigation.destroy();
    return faults;
  };
  const near = trianglesNear(solid, [...runs.flatMap(({ floor }) => floor), ...spawns], cave.agent);
  return faultsIn(near).length ? faultsIn(solid.indices, 44) : [];
}

// With every gate and drop plugged, the two ends of a gate are in separate bodies of air.
async function judgeGates(daemon, spec, cave) {
  const gates = cave.passages.filter(({ gate }) => gate);
  if (spec.endless || !gates.length) return [];
  const resolved = (await daemon.get(`/caves/${cave.manifest.id}/spec?resolved=true`)).expect(200).json;
  const plug = (center, width, height) => {
    const radius = Math.hypot(width, height) / 2 + 1.3 * (spec.walls?.roughness ?? 1) + cave.manifest.voxel_size;
    return { op: "fill", shape: "sphere", center, radius };
  };
  const plugDrop = ({ points, width, height, drop }) => {
    const misses = points.map((point) => Math.hypot(...point.map((value, axis) => value - drop.lip[axis])));
    const before = Math.max(0, misses.indexOf(Math.min(...misses)) - 1);
    return plug(points[before], width[before], height[before]);
  };
  const shapes = [
    ...(resolved.shapes ?? []),
    ...gates.map(({ gate }) => plug(gate.position, gate.width, gate.height)),
    ...cave.passages.filter(({ drop }) => drop).map(plugDrop),
  ];
  const plugged = await fetchCave(daemon, await daemon.create({ ...resolved, shapes }));
  const { surfaceAt } = findSurfaces(await plugged.mesh("shell"));
  return gates
    .filter(({ floor }) => surfaceAt(floor[0]) === surfaceAt(floor.at(-1)))
    .map(({ to }) => `there is a way round the gate to ${to}`);
}

/**
 * `{refusal, pointer}` with the daemon's reason, or `{faults}`: the promises that the cave breaks. With a `pathTally` to add
 * to, its paths are judged too.
 */
export async function judge(daemon, { spec, box }, pathTally) {
  const reply = (await daemon.post("/caves", spec)).expect(200, 201, 422);
  if (reply.status === 422) return { refusal: reply.json.detail, pointer: reply.json.pointer };
  const cave = await fetchCave(daemon, reply.json, box);
  const { shell, solid, water } = await cave.parts();
  const navigation = pathTally && new Navigation(solid, cave.agent); // paths need the whole of it
  const faults = [
    ...(navigation && !judgeRuns(cave, navigation, walkedRuns(cave)).length ? [] : judgeWalking(cave, solid)),
    ...(await judgePieces(cave)),
    ...judgeTraps(cave, shell),
    ...judgeWholeness(cave, shell, spec.endless || spec.terrain),
    ...judgeWater(cave, water, shell),
    ...(spec.endless ? await judgeJoining(daemon, reply.json.id, box) : []),
    ...(await judgeGates(daemon, spec, cave)),
    ...(pathTally ? await judgePaths(daemon, { cave, solid, navigation }, pathTally) : []),
  ];
  navigation?.destroy();
  return { faults };
}
