// Places that once broke a promise, each judged in a small cave or a small box.
import assert from "node:assert/strict";
import { test } from "node:test";
import { fetchCave } from "../playable/cave.js";
import { judge, judgeWalking } from "../playable/judge.js";
import { randomCase } from "../playable/specs.js";
import { judgeTraps } from "../playable/traps.js";
import { judgeWater } from "../playable/water.js";
import { startDaemon } from "./support/daemon.js";

const daemon = await startDaemon(test);

async function trapsIn(spec) {
  const cave = await fetchCave(daemon, await daemon.create({ ...spec, dressing: false }));
  return judgeTraps(cave, await cave.mesh("shell"));
}
const boxRound = (point, half) => ({
  min: point.map((value) => value - half),
  max: point.map((value) => value + half),
});

async function waterFaultsRound(manifest, point) {
  const cave = await fetchCave(daemon, manifest, boxRound(point, 12));
  return judgeWater(cave, await cave.water(), await cave.mesh("shell"));
}

// The places that some tests name are on routes that take no heed of the beds.
const geology = { horizons: { bedded: false }, costs: { horizons: 0.9, hardness: 0, permeability: 2.4 } };

const room = (form, radius) => [{ name: "a", position: [0, -30, 0], radius, form }];

test("the agent can walk out of a small pool", async () => {
  const spec = { seed: 22, pois: room("hall", 5), agent: { max_slope: 26 }, water: { table: false, pools: 2 } };
  assert.deepEqual(await trapsIn(spec), []);
});

test("rubble fills the hollows among a breakdown's slabs, and behind them", async () => {
  for (const [seed, radius] of [
    [0, 15],
    [19, 16],
  ])
    assert.deepEqual(await trapsIn({ seed, pois: room("breakdown", radius) }), []);
});

test("a plunge pool stands no higher than where the passage cuts its rim", async () => {
  const manifest = await daemon.create({ seed: 412, dressing: false });
  const passages = (await daemon.get(`/caves/${manifest.id}/graph`)).expect(200).json.passages;
  const steps = passages.flatMap(({ events = [] }) => events).filter(({ kind }) => kind === "step");
  assert.ok(steps.length);
  for (const { focus } of steps) assert.deepEqual(await waterFaultsRound(manifest, focus), []);
});

test("a stream inside a bend stays under the lowest of the floors that overlap there", async () => {
  assert.deepEqual(
    await waterFaultsRound(await daemon.create({ seed: 427, dressing: false, geology }), [-85, -36, -64]),
    [],
  );
});

test("no bench stands free, with a pit behind it, where a window has taken its wall away", async () => {
  const manifest = await daemon.create({ seed: 424, dressing: false, geology });
  const points = [38, 39, 40, 41].map((x) => [x, -23.5, -20.5]);
  const floors = (await daemon.post(`/caves/${manifest.id}/query`, { points })).expect(200).json.points;
  for (const { floor } of floors) assert.ok(floor < -25.6, `the floor is at ${floor}`);
});

function noiseRound(seed, half, radius, noise) {
  const bounds = { min: [-half, -half, -half], max: [half, 0, half] };
  return {
    seed,
    dressing: false,
    extractor: "mc33",
    bounds,
    noise,
    pois: [{ name: "a", position: [0, -half / 2, 0], radius }],
  };
}

test("a bay is silted up as high as the walls of its way out would lift the agent", async () => {
  const automata = { cell_size: 2, fill: 0.48, blur: 0, rules: [] };
  const spec = { seed: 177, extractor: "dual_contouring", voxel_size: 1.5, pois: room("hall", 27), automata };
  assert.deepEqual(await trapsIn(spec), []);
});

test("a ramp that leads out of a pit to nowhere is no way home", async () => {
  const agent = { radius: 1.08, height: 3.05, step: 0.59, max_slope: 42 };
  const spec = noiseRound(281, 28, 5.56, { type: "simplex", size: 20.5581, threshold: 0.71 });
  assert.deepEqual(await trapsIn({ ...spec, voxel_size: 1, agent }), []);
});

test("a hollow under a steep chute is a trap too", async () => {
  const spec = noiseRound(348, 27, 5.4, { type: "simplex", size: 16.794, threshold: 0.64 });
  assert.deepEqual(await trapsIn({ ...spec, voxel_size: 1.5 }), []);
});

test("no way is left as a pocket behind silt", async () => {
  const agent = { radius: 0.77, height: 2.96, step: 0.34, max_slope: 49 };
  const spec = noiseRound(286, 31, 6.14, { type: "cellular", size: 21.7356, threshold: 0.7 });
  assert.deepEqual(await judge(daemon, { spec: { ...spec, voxel_size: 1.5, agent, walls: { roughness: 0.5 } } }), {
    faults: [],
  });
});

test("a stream's steep bank is no way out of its bed", async () => {
  assert.deepEqual(await trapsIn(randomCase(7286).spec), []);
});

test("facets leave no steps in a landform's sloping floor", async () => {
  const cave = await fetchCave(daemon, await daemon.create(randomCase(518).spec), boxRound([360, -36, 340], 45));
  assert.deepEqual(judgeTraps(cave, await cave.mesh("shell")), []);
});

test("a bank that lies across the columns is no way out of a plunge pool", async () => {
  assert.deepEqual(await trapsIn(randomCase(615).spec), []);
});

for (const [seed, at, name] of [
  [1705, [-64, -32, 37], "silt in one tile leads to no trap in the next"],
  [1538, [180, -35, 110], "a dab of silt that stops a hole leaves no trap over it"],
  [1468, [-188, -40, -802], "a crease of dual contouring is no way out of a groove"],
]) {
  test(name, async () => {
    const cave = await fetchCave(daemon, await daemon.create(randomCase(seed).spec), boxRound(at, 40));
    assert.deepEqual(judgeTraps(cave, await cave.mesh("shell")), []);
  });
}

test("a ramp leaves the stream above a step its bank", async () => {
  const cave = await fetchCave(daemon, await daemon.create(randomCase(1168).spec), boxRound([-1, -28, 37], 20));
  const { shell, water } = await cave.parts();
  assert.deepEqual(judgeWater(cave, water, shell), []);
});

test("a climb that passes under a room's floor leaves room for its dead end", async () => {
  const manifest = await daemon.create(randomCase(115).spec);
  const { passages } = (await daemon.get(`/caves/${manifest.id}/graph`)).expect(200).json;
  assert.ok(passages.some(({ to }) => to === "room 4, branch 1"));
});

test("a walk down from a pit's spawn keeps clear of the level one beside it", async () => {
  const manifest = await daemon.create(randomCase(98).spec);
  const [x, , z] = manifest.pois[1].spawn;
  const cave = await fetchCave(daemon, manifest, { min: [x - 20, -999, z - 20], max: [x + 20, 999, z + 20] });
  assert.deepEqual(judgeWalking(cave, await cave.mesh("shell,props")), []);
});
