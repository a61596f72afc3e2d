// What the daemon adds to digging: effects that depend on the world's order, reports, and meta.
import assert from "node:assert/strict";
import test from "node:test";
import { startDaemon } from "./support/daemon.js";
import { Feed } from "./support/feed.js";
import { allPages, bubble, chunksOf, edit, range, rooms } from "./support/fixtures.js";
import { startPostgres } from "./support/postgres.js";
import { startWorld, storesWith } from "./support/stores.js";

const postgres = await startPostgres(test);
const STORES = storesWith(postgres);

const sum = (values) => values.reduce((a, b) => a + b, 0);
const mined = (report) => sum([report, ...report.debris].flatMap((part) => Object.values(part.yield)));
const reportOf = async (daemon, { id }) => (await daemon.get(`/caves/${id}/report`)).expect(200).json;
const dig = async (daemon, world, body, headers) =>
  (await daemon.post(`/worlds/${world}/edits?report=true`, body, headers)).expect(201).json;

/** Six slabs that cut a 3 m block free, at a corner of eight chunks. */
const CUTS = range(6).map((side) => ({
  shape: "box",
  center: [0.1, -48.1, 0.1].map((middle, axis) => middle + (axis === side >> 1 ? (side & 1 ? 2 : -2) : 0)),
  size: range(3).map((axis) => (axis === side >> 1 ? 1 : 5)),
}));

for (const [name, makeStore] of Object.entries(STORES)) {
  test(`${name}: players who dig one place at once, through two daemons, get its rock once`, async (t) => {
    const { daemon, root, flags, data } = await startWorld(t, makeStore);
    const daemons = [daemon, await startDaemon(t, { flags, data })];
    const digs = range(16).map((i) => ({ shape: "sphere", center: [i / 8, -48, 0], radius: 2 }));
    const made = await Promise.all(digs.map((one, i) => dig(daemons[i % 2], "w", { edits: [one] })));
    (await daemon.put("/worlds/alone", { cave: root.id })).expect(201);
    const whole = mined(await dig(daemon, "alone", { edits: digs }));
    assert.ok(whole > 50 && Math.abs(sum(made.map(mined)) / whole - 1) < 0.001, `${made.map(mined)} of ${whole}`);
    for (const [i, cave] of made.entries())
      assert.deepEqual((await reportOf(daemons[(i + 1) % 2], cave)).yield, cave.yield);
  });

  test(`${name}: whoever makes the last cut frees the block, as if they had dug in that order`, async (t) => {
    const { daemon, root, flags, data } = await startWorld(t, makeStore);
    const daemons = [daemon, await startDaemon(t, { flags, data })];
    for (const round of range(4)) {
      const [world, replay] = [`race-${round}`, `replay-${round}`];
      for (const each of [world, replay]) (await daemon.put(`/worlds/${each}`, { cave: root.id })).expect(201);
      const send = (cut, i) => dig(daemons[(i + round) % 2], world, { edits: [cut], meta: round });
      const made = await Promise.all(CUTS.map(async (cut, i) => ({ cut, ...(await send(cut, i)) })));
      made.sort((a, b) => a.edit_count - b.edit_count);
      assert.deepEqual(
        made.map(({ debris }) => debris.length),
        [0, 0, 0, 0, 0, 1],
      );
      for (const { cut, id } of made) assert.equal((await dig(daemon, replay, { edits: [cut], meta: round })).id, id);
    }
  });
}

test("effects survive a retry, a restart and a save, and stay out of the history and the events", async (t) => {
  const { daemon, root } = await startWorld(t, STORES.SQLite);
  const live = await Feed.open(daemon, "w");
  const body = { edits: CUTS, meta: { by: "a miner" } };
  const freed = await dig(daemon, "w", body, { "idempotency-key": "cut" });
  assert.deepEqual([freed.debris.length, freed.edit_count], [1, 6]);
  const last = await edit(daemon, "w", [bubble(0), bubble(1)]);
  const [chunks, [event]] = [await chunksOf(daemon, last.id), await live.take(1)];
  assert.deepEqual(Object.keys(event.data), ["id", "parent", "cursor", "edits", "meta", "changed"]);

  await daemon.restart();
  assert.deepEqual(await dig(daemon, "w", body, { "idempotency-key": "cut" }), freed);
  (await daemon.post("/worlds/w/edits", { ...body, meta: 1 }, { "idempotency-key": "cut" })).expect(422);
  assert.deepEqual((await (await Feed.open(daemon, `w?since=${root.id}`)).take(1))[0].data, event.data);

  const other = await startDaemon(t);
  const save = (await daemon.get("/worlds/w/save")).expect(200).body;
  assert.equal((await other.request("PUT", "/worlds/w/save", save)).expect(201).json.id, last.id);
  assert.deepEqual(await chunksOf(other, last.id), chunks);
  assert.deepEqual((await reportOf(other, freed)).debris, freed.debris);

  const pages = `/caves/${last.id}/edits?limit=4`;
  assert.deepEqual(
    (await allPages(other, pages, "edits")).map(({ center }) => center),
    [...CUTS, bubble(0), bubble(1)].map(({ center }) => center),
  );
  const first = { id: freed.id, offset: 0, count: 6, meta: body.meta };
  assert.deepEqual(await allPages(other, pages, "requests"), [first, first, { id: last.id, offset: 6, count: 2 }]);
  const { changes } = (await other.get(`/caves/${last.id}/changes?since=${freed.id}`)).expect(200).json;
  assert.deepEqual(
    changes,
    last.changed.map((key) => [...key, last.id]),
  );
});

test("an upgrade drops the rock that generator 1 left hanging", async (t) => {
  const { daemon } = await startWorld(t, STORES.SQLite, rooms({ generator: 1 }));
  await edit(daemon, "w", CUTS.slice(1));
  assert.deepEqual((await dig(daemon, "w", { edits: [CUTS[0]], meta: "last" })).debris, []);
  const upgraded = (await daemon.post("/worlds/w/upgrade")).expect(201).json;
  assert.equal((await reportOf(daemon, upgraded)).debris.length, 1);
  assert.equal((await daemon.get(`/caves/${upgraded.id}/edits`)).expect(200).json.requests[1].meta, "last");
});

test("a report over its limit is refused, and the edit is not made", async (t) => {
  const { daemon, root } = await startWorld(t, STORES.SQLite, { endless: true });
  const edits = [bubble(0), { shape: "box", center: [0, -32, 0], size: [250, 60, 250] }];
  assert.equal((await daemon.post("/worlds/w/edits?report=true", { edits })).expect(422).json.pointer, "/edits/1");
  assert.equal((await daemon.get("/worlds/w")).expect(200).json.id, root.id);
  assert.deepEqual(await reportOf(daemon, root), { yield: {}, removed_props: [], debris: [], too_thin: [] });
});
