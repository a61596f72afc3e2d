// Whether a cave keeps its promises, judged on the mesh that the daemon delivers.
import { readTriangles } from "../e2e/support/glb.js";
import { findSurfaces } from "./bodies.js";
import { Navigation } from "./navigation.js";
import { judgeTraps } from "./traps.js";

/** A cave's manifest, agent, graph and meshes, all moved so that `origin` is at zero. */
export async function fetchCave(daemon, manifest, box) {
  const get = async (tail) => (await daemon.get(`/caves/${manifest.id}/${tail}`)).expect(200);
  const query = box ? `min=${box.min}&max=${box.max}` : "";
  const { min, max } = box ?? manifest.bounds;
  const origin = [Math.round((min[0] + max[0]) / 2), 0, Math.round((min[2] + max[2]) / 2)];
  const local = (point) => point.map((value, axis) => value - origin[axis]);
  const mesh = async (layers) => {
    const { positions, indices } = await readTriangles((await get(`mesh.glb?layers=${layers}&${query}`)).body);
    return { positions: positions.map((value, index) => value - origin[index % 3]), indices };
  };
  const passages = (await get(`graph?${query}`)).json.passages.map((passage) => ({
    ...passage,
    floor: passage.points.map(([x, , z], index) => local([x, passage.floor[index], z])),
  }));
  const inside = (point) => !box || [0, 2].every((axis) => Math.abs(point[axis]) < (max[axis] - min[axis]) / 2 - 6);
  return { manifest, agent: (await get("spec")).json.agent, passages, local, inside, mesh };
}

function judgeWholeness(shell, open) {
  const { surfaces } = findSurfaces(shell);
  const closed = surfaces.filter((surface) => surface.closed).sort((a, b) => b.volume - a.volume);
  // All the air of an endless cave, or of one under a terrain, leads out of the box.
  const strays = closed.slice(open ? 0 : 1);
  return [
    ...(open || closed.length === surfaces.length ? [] : ["the shell is open"]),
    ...strays.map(
      ({ volume, at }) =>
        `${volume > 0 ? "a pocket" : "a floating rock"} of ${Math.abs(volume).toFixed(1)} m3 at ${at}`,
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
function judgeWalking(cave, navigation, runs) {
  const faults = [];
  for (const { name, floor } of runs) {
    const points = floor.filter((_, index) => index % 3 === 0 || index === floor.length - 1);
    const spots = points.map((point) => navigation.spotAt(point));
    const broken = spots.findIndex((spot, index) => index > 0 && !navigation.joins(spots[index - 1], spot, 24));
    if (broken > 0) faults.push(`${name} cannot be walked near ${points[broken]}`);
  }
  for (const poi of cave.manifest.pois) {
    const walked = cave.passages.some((way) => way.traverse === "walk" && [way.from, way.to].includes(poi.name));
    if (poi.spawn ? cave.inside(cave.local(poi.spawn)) && !navigation.spotAt(cave.local(poi.spawn)) : walked) {
      faults.push(`the agent cannot stand at the spawn of ${poi.name}`);
    }
  }
  return faults;
}

// With its door plugged, the two ends of a gate are in separate bodies of air.
async function judgeGates(daemon, spec, cave) {
  const faults = [];
  for (const gate of cave.passages.filter((passage) => passage.gate && !spec.endless)) {
    const { position, width, height } = gate.gate;
    const radius = Math.hypot(width, height) / 2 + 1.3 * (spec.walls?.roughness ?? 1) + cave.manifest.voxel_size;
    const resolved = (await daemon.get(`/caves/${cave.manifest.id}/spec?resolved=true`)).expect(200).json;
    const plugged = await daemon.create({
      ...resolved,
      shapes: [{ op: "fill", shape: "sphere", center: position, radius }],
    });
    const { surfaceAt } = findSurfaces(await (await fetchCave(daemon, plugged)).mesh("shell"));
    if (surfaceAt(gate.floor[0]) === surfaceAt(gate.floor.at(-1)))
      faults.push(`there is a way round the gate to ${gate.to}`);
  }
  return faults;
}

/** `{refusal}` with the daemon's reason, or `{faults}`: the promises that the cave breaks. */
export async function judge(daemon, { spec, box }) {
  const reply = (await daemon.post("/caves", spec)).expect(200, 201, 422);
  if (reply.status === 422) return { refusal: reply.json.detail };
  const cave = await fetchCave(daemon, reply.json, box);
  const shell = await cave.mesh("shell");
  const navigation = new Navigation(await cave.mesh("shell,props"), cave.agent);
  const faults = [...judgeWalking(cave, navigation, walkedRuns(cave)), ...judgeTraps(cave, shell)];
  navigation.destroy();
  return {
    faults: [
      ...faults,
      ...judgeWholeness(shell, spec.endless || spec.terrain),
      ...(await judgeGates(daemon, spec, cave)),
    ],
  };
}
