// The TypeScript client's events, rewinds, lifetimes, reports and queries, against a real daemon.
import assert from "node:assert/strict";
import test from "node:test";
import { ConnectionError, Grotto, readCollisionMesh } from "grotto-client";
import { DEEP_ROCK, dig, MINE, QUARRY, questionsFor } from "./support/caves.js";
import { startDaemon } from "./support/daemon.js";
import { assertMissesNoEvent } from "./support/listening.js";
import { freePort, until } from "./support/process.js";
import { inTurn, startProxy } from "./support/proxy.js";

const token = "a-token-for-the-client-test";
const daemon = await startDaemon(test, { env: { GROTTO_TOKEN: token } });
const grotto = new Grotto({ url: daemon.url, token });
const root = await grotto.create(MINE);
const get = async (path) => (await daemon.get(path)).expect(200).json;

async function collect(iterable, items = []) {
  for await (const item of iterable) items.push(item);
  return items;
}

async function started(name) {
  await grotto.world(name).start(root.id);
  return grotto.world(name);
}

async function through(t, choose) {
  const { url, requests } = await startProxy(t, daemon, choose);
  return { client: new Grotto({ url, token, retryDelayMs: 1 }), requests };
}

test("a listener misses no event, through cuts, silence, rewinds and a daemon's death", async (t) => {
  const listen = (url, name, since) => {
    const world = new Grotto({ url, retries: 2, retryDelayMs: 5 }).world(name);
    const [events, leave] = [[], new AbortController()];
    t.after(() => leave.abort());
    return {
      heard: () => events,
      ended: collect(world.events({ since, silenceMs: 1000, signal: leave.signal }), events),
    };
  };
  await assertMissesNoEvent(t, listen, { retries: 2 });
});

test("an event has all that was sent, and a signal or leaving the loop hangs up", async () => {
  const world = await started("heard");
  const { id, changed } = await world.edit(QUARRY, { meta: { by: 3 } });
  const listeners = async () => /^grotto_listeners (\d+)/m.exec((await daemon.get("/metrics")).text)[1];
  for await (const event of world.events({ since: root.id })) {
    const { cursor } = event;
    assert.ok(cursor.startsWith(`${id}.`));
    assert.deepEqual(event, { type: "edit", id, parent: root.id, cursor, edits: QUARRY, meta: { by: 3 }, changed });
    assert.equal(await listeners(), "1");
    break;
  }
  await until("the hang-up", async () => (await listeners()) === "0");

  const leave = new AbortController();
  const waiting = collect(world.events({ signal: leave.signal }));
  await until("the listener", async () => (await listeners()) === "1");
  leave.abort(new Error("enough"));
  await assert.rejects(waiting, /enough/);
  await until("the hang-up", async () => (await listeners()) === "0");
});

test("a listener resumes from where it was greeted, and throws what is no passing fault", async (t) => {
  const stream = (body) => ({ status: 200, headers: { "content-type": "text/event-stream" }, body });
  const problem = (status) => stream(`event: problem\ndata: {"status": ${status}, "detail": "why"}\n\n`);
  const greeting = stream(`retry: 1000\nid: ${root.id}.4\n\n:\n\nevent: novelty\ndata: {}\n\n`);
  const { client, requests } = await through(t, inTurn(greeting, problem(409), problem(500), { status: 200 }));
  await assert.rejects(client.world("w").events().next(), { status: 500, message: "why" });
  const resumed = `/worlds/w/events?since=${root.id}.4`;
  assert.deepEqual(
    requests.map(({ url }) => url),
    ["/worlds/w/events", resumed, resumed],
  );
  await assert.rejects(client.world("w").events().next(), /no event stream/);
  await assert.rejects(grotto.world("nowhere").events().next(), { status: 404 });
  const nobody = new Grotto({ url: `http://127.0.0.1:${await freePort()}`, retries: 0 });
  await assert.rejects(nobody.world("w").events().next(), ConnectionError);
});

test("a rewind whose answer is lost undoes no later dig, and a stale ifMatch stops every write", async (t) => {
  const world = await started("undo");
  const undone = await world.edit([dig(DEEP_ROCK)], { ifMatch: root.id });
  let later;
  const faults = [() => ({ cutAfter: 5 }), async () => void (later = await world.edit([dig([40, -56, 8])]))];
  const { client } = await through(t, () => faults.shift()());
  const back = await client.world("undo").rewind(root.id, { ifMatch: undone.id });
  assert.deepEqual([back.id, back.changed, later.parent], [root.id, undone.changed, root.id]);

  const stale = { ifMatch: undone.id };
  const save = await world.save((bytes) => new Response(bytes).blob());
  const writes = { start: [later.id], edit: [QUARRY], rewind: [root.id], upgrade: [], restore: [save], delete: [] };
  for (const [name, args] of Object.entries(writes)) await assert.rejects(world[name](...args, stale), { status: 412 });
  await world.delete({ ifMatch: later.id });
});

test("what is stored to expire is listed so, by prefix and newest first", async () => {
  const draft = await grotto.create({ ...MINE, name: "a draft" }, { expires_in: 1800 });
  await grotto.world("a b&1").start(draft.id, { expires_in: 900 });
  const save = await grotto.world("a b&1").save((bytes) => new Response(bytes).blob());
  await grotto.world("a b&2").restore(save, { expires_in: 1200 });
  const minutes = ({ name, created, expires }) => [name, Math.round((Date.parse(expires) - Date.parse(created)) / 6e4)];
  assert.deepEqual((await collect(grotto.worlds({ prefix: "a b&", order: "newest" }))).map(minutes), [
    ["a b&2", 20],
    ["a b&1", 15],
  ]);
  assert.deepEqual((await collect(grotto.caves({ prefix: "a d" }))).map(minutes), [["a draft", 30]]);
});

test("a report comes with its edit and later, and the history has whole requests across pages", async () => {
  const world = await started("quarry");
  const dug = await world.edit(QUARRY, { report: true, meta: ["first"] });
  const report = await grotto.cave(dug.id).report();
  assert.ok(report.yield["blue john"] > 50 && report.debris.length > 0);
  assert.deepEqual(dug, { ...(await get(`/caves/${dug.id}`)), changed: dug.changed, ...report });

  const edits = Array.from({ length: 1000 }, (_, at) => ({ ...QUARRY[0], radius: 1 + at / 1024 }));
  const [long, last] = [await world.edit(edits, { meta: 0 }), await world.edit([dig(DEEP_ROCK)])];
  assert.deepEqual(await collect(grotto.cave(last.id).requests()), [
    { id: dug.id, edits: QUARRY, meta: ["first"] },
    { id: long.id, edits, meta: 0 },
    { id: last.id, edits: [dig(DEEP_ROCK)], meta: undefined },
  ]);
});

test("queries, spots and the navmesh are the daemon's own", async () => {
  const cave = grotto.cave(root.id);
  const questions = questionsFor(root, await cave.graph());
  const answers = await cave.query(questions);
  assert.deepEqual(answers, (await daemon.post(`/caves/${cave.id}/query`, questions)).json);
  assert.deepEqual(answers.paths.map(Boolean), [true, false, true]);

  const { name: room } = root.pois[1];
  const query = `room=${encodeURIComponent(room)}&count=3&spacing=2.5&on=wall&seed=18446744073709551615`;
  const spots = await cave.spots({ room, count: 3, spacing: 2.5, on: "wall", seed: 2n ** 64n - 1n });
  assert.deepEqual([spots.length, spots], [3, (await get(`/caves/${cave.id}/spots?${query}`)).spots]);

  const [{ glb }] = await collect(cave.stream({ layers: ["nav"], center: root.pois[0].spawn, radius: 1 }));
  const { origin, positions } = readCollisionMesh(glb);
  const feet = [0, 1, 2].map((axis) => origin[axis] + positions[axis]);
  const [{ floor }] = (await cave.query({ points: [[feet[0], feet[1] + 1, feet[2]]] })).points;
  assert.ok(Math.abs(floor - feet[1]) < 0.5);
});
