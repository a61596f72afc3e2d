// Places that once broke a promise, each judged in a small cave or a small box.
import assert from "node:assert/strict";
import { test } from "node:test";
import { fetchCave } from "../playable/cave.js";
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
  assert.deepEqual(await waterFaultsRound(await daemon.create({ seed: 427, dressing: false }), [-85, -36, -64]), []);
});

test("no bench stands free, with a pit behind it, where a window has taken its wall away", async () => {
  const manifest = await daemon.create({ seed: 424, dressing: false });
  const points = [38, 39, 40, 41].map((x) => [x, -23.5, -20.5]);
  const floors = (await daemon.post(`/caves/${manifest.id}/query`, { points })).expect(200).json.points;
  for (const { floor } of floors) assert.ok(floor < -25.6, `the floor is at ${floor}`);
});
