// Endless caves are joined round rooms that fill a region, survey lines are in air, and slips in bodies are named.
import assert from "node:assert/strict";
import { test } from "node:test";
import { judgeJoining } from "../playable/joining.js";
import { generator } from "../playable/specs.js";
import { startDaemon } from "./support/daemon.js";

const daemon = await startDaemon(test);

test("an endless cave is joined round a chamber that fills a region, which generator 1 leaves in parts", async () => {
  const spec = { seed: 3, endless: true, automata: false, pois: [{ name: "c", position: [70, -30, 70], radius: 60 }] };
  const faults = async (keys) =>
    judgeJoining(daemon, (await daemon.create({ ...spec, ...keys })).id, { min: [0, 0, 0], max: [140, 0, 140] });
  assert.deepEqual(await faults({}), []);
  assert.match((await faults({ generator: 1 })).join(), /not joined.*leads nowhere/);
});

test("every station of a survey with hairpins, shafts and repeated points is in air", async () => {
  for (const [seed, route] of ["straight", "straight", "curve", "karst"].entries()) {
    const random = generator(seed);
    const via = [[0, 0, 0]];
    while (via.length < 30) {
      const [leg, upright] = [random.pick(0, 0.02, 0.3, 2, 5, 12), random.chance(0.25)];
      const next = via.at(-1).map((value, axis) => value + (upright && axis !== 1 ? 0 : random.between(-leg, leg)));
      via.push(via.length > 1 && random.chance(0.1) ? via.at(-2) : next);
    }
    const pois = [via[0], via.at(-1)].map((position, index) => ({ name: "ab"[index], position, radius: 1.5 }));
    const links = [{ from: "a", to: "b", traverse: "any", route, radius: 1, via }];
    const { id } = await daemon.create({ pois, links, automata: false });
    const { points } = (await daemon.post(`/caves/${id}/query`, { points: via })).expect(200).json;
    assert.deepEqual(
      via.filter((_, index) => !points[index].air),
      [],
    );
  }
});

test("a slip in a small body is named", async () => {
  const reply = await daemon.put("/worlds/slip", Buffer.from('{"cave": "0",}'), { "content-type": "application/json" });
  assert.match(reply.expect(400).json.detail, /comma/);
});
