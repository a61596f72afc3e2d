// A small part of the sweep in tests/playable, and a capsule that walks a cave.
import assert from "node:assert/strict";
import { test } from "node:test";
import { fetchCave } from "../playable/cave.js";
import { judge } from "../playable/judge.js";
import { newTally } from "../playable/paths.js";
import { Physics } from "../playable/physics.js";
import { randomCase } from "../playable/specs.js";
import { judgeTraps } from "../playable/traps.js";
import { judgeWater } from "../playable/water.js";
import { startDaemon } from "./support/daemon.js";

const daemon = await startDaemon(test);

// 262 has facets that sink the floor beside a corridor, 1134 a small lake with five ways out, 1646 a stream that nears
// the round end of its passage, and 1871 a door on the seam between a chunk with solids and one without.
for (const seed of [0, 1, 3, 4, 5, 262, 1134, 1646, 1871]) {
  const tried = randomCase(seed);
  test(`random spec ${seed} (${tried.family}) keeps its promises`, async () => {
    assert.deepEqual(await judge(daemon, tried), { faults: [] });
  });
}

test("the stream that feeds a step's fall keeps away from a hall with a lower floor", async () => {
  const box = { min: [124, -95, -158], max: [156, -70, -126] };
  const cave = await fetchCave(daemon, await daemon.create(randomCase(2038).spec), box);
  const { water, shell } = await cave.parts();
  assert.ok(water.length);
  assert.deepEqual(judgeWater(cave, water, shell), []);
});

const TWO_ROOMS = {
  pois: [
    { name: "upper", position: [0, 0, 0], radius: 5 },
    { name: "lower", position: [40, 0, 0], radius: 5 },
  ],
  links: [{ from: "upper", to: "lower", route: "straight", radius: 2 }],
};

test("a bay that a chamber's automaton leaves behind a low wall is silted up", async () => {
  const trapsIn = async (manifest) => {
    const cave = await fetchCave(daemon, manifest);
    return judgeTraps(cave, await cave.mesh("shell"));
  };
  const automata = { cell_size: 2, fill: 0.4, rules: [] };
  const released = await daemon.create({ generator: 1, seed: 6, pois: [{ name: "hall", radius: 22 }], automata });
  assert.notDeepEqual(await trapsIn((await daemon.put("/worlds/bays", { cave: released.id })).expect(201).json), []);
  assert.deepEqual(await trapsIn((await daemon.post("/worlds/bays/upgrade")).expect(201).json), []);
});

test("the judge finds a blocked way, a pocket, a floating rock and a trap", async () => {
  const faultsWith = async (shape) => (await judge(daemon, { spec: { ...TWO_ROOMS, shapes: [shape] } })).faults.join();
  assert.match(
    await faultsWith({ op: "fill", shape: "box", center: [20, -3, 0], size: [2, 4, 12] }),
    /cannot be walked/,
  );
  assert.match(await faultsWith({ op: "dig", shape: "sphere", center: [20, 0, 15], radius: 2 }), /a pocket/);
  assert.match(await faultsWith({ op: "fill", shape: "sphere", center: [0, 0.5, 0], radius: 0.6 }), /a floating rock/);
  assert.match(await faultsWith({ op: "dig", shape: "box", center: [20, -4, 3], size: [12, 10, 4] }), /a trap/);
});

test("a capsule follows paths, also through a new tunnel, and Recast agrees where there are none", async () => {
  const tally = newTally();
  assert.deepEqual(await judge(daemon, randomCase(2), tally), { faults: [] });
  assert.ok(tally.walked > 3 && tally.none > 0 && !tally.lifts && !tally.missedByRecast, JSON.stringify(tally));
});

test("a path keeps off stones that are a step high only from the slope below them", async () => {
  assert.deepEqual(await judge(daemon, randomCase(1244), newTally()), { faults: [] });
});

test("the judge's capsule climbs a sloping face only if that is no higher than its step", () => {
  const climbs = (rise, run, onLift) => {
    const profile = [[-5, 0], [0, 0], [run, rise], [9, rise]]; // prettier-ignore
    const positions = profile.flatMap(([x, y]) => [x, y, -5, x, y, 5]);
    const indices = Uint32Array.from([0, 2, 4].flatMap((at) => [at, at + 1, at + 2, at + 2, at + 1, at + 3]));
    const physics = new Physics({ positions, indices }, { radius: 0.3, height: 1.8, step: 0.6, max_slope: 35 });
    const reached = physics.walk([[-2, 0, 0], [5, rise, 0]], onLift); // prettier-ignore
    physics.destroy();
    return reached === 2;
  };
  const stepping = () => {};
  assert.ok(climbs(0.55, 0.5, stepping) && !climbs(0.55, 0.5));
  assert.ok(!climbs(0.75, 0.1, stepping) && !climbs(0.75, 0.7, stepping) && !climbs(2, 2.5, stepping));
});

/** The floor points of the walked passages that lead from one node to another. */
function wayBetween(passages, from, to) {
  const ways = new Map([[from, []]]);
  for (const [node, way] of ways) {
    for (const passage of passages) {
      if (passage.from === node && !ways.has(passage.to)) ways.set(passage.to, [...way, ...passage.floor]);
      if (passage.to === node && !ways.has(passage.from))
        ways.set(passage.from, [...way, ...[...passage.floor].reverse()]);
    }
  }
  return ways.get(to);
}

const SPIRAL = {
  seed: 3,
  pois: [
    { name: "top", position: [0, 0, 0], radius: 6 },
    { name: "foot", position: [4, -34, 3], radius: 8 },
  ],
};

for (const [name, spec] of Object.entries({ "a seeded cave": { seed: 7 }, "a spiral": SPIRAL })) {
  test(`a capsule walks ${name} from the first POI to the last and back`, async () => {
    const cave = await fetchCave(daemon, await daemon.create(spec));
    const there = wayBetween(cave.passages, cave.manifest.pois[0].name, cave.manifest.pois.at(-1).name);
    const points = [...there, ...[...there].reverse()];
    assert.ok(points.length > 40);
    assert.equal(new Physics(await cave.mesh("shell,props"), cave.agent).walk(points), points.length);
  });
}
