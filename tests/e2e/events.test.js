// A world's events, on SQLite and on PostgreSQL.
import assert from "node:assert/strict";
import test from "node:test";
import { startDaemon } from "./support/daemon.js";
import { Feed } from "./support/feed.js";
import { bubble, edit, metric, range, rooms } from "./support/fixtures.js";
import { startPostgres } from "./support/postgres.js";
import { until } from "./support/process.js";
import { RawClient } from "./support/socket.js";
import { startWorld, storesWith } from "./support/stores.js";

const postgres = await startPostgres(test);
const STORES = storesWith(postgres);

const rewind = async (daemon, cave) => (await daemon.post("/worlds/w/rewind", { cave: cave.id })).expect(200);
const edits = (caves) => caves.map(({ id }) => `edit ${id}`);
const withoutTimes = (events) => events.map(({ event, id, data }) => ({ event, id, data }));

for (const [name, makeStore] of Object.entries(STORES)) {
  test(`${name}: edits through any daemon reach every listener in one order, with the same bytes`, async (t) => {
    const { daemon, root, flags, data } = await startWorld(t, makeStore);
    const daemons = [daemon, await startDaemon(t, { flags: [...flags, "--cache-mb", "0"], data })];
    const feeds = await Promise.all(range(4).map((i) => Feed.open(daemons[i % 2], "w")));
    const meta = (i) => ({ by: i, note: "two\nlines\r\n\ndata: \u2028" });
    const dig = (i) => daemons[i % 2].post("/worlds/w/edits", { edits: [bubble(i)], meta: meta(i) });
    const made = (await Promise.all(range(30).map(dig))).map((reply, i) => ({ ...reply.expect(201).json, i }));
    made.sort((a, b) => a.edit_count - b.edit_count);

    const seen = withoutTimes(await feeds[0].take(30));
    seen.forEach(({ event, id, data }, place) => {
      const { i, changed, ...cave } = made[place];
      assert.deepEqual([event, id, data.id, data.parent], ["edit", cave.id, cave.id, (made[place - 1] ?? root).id]);
      assert.deepEqual([data.edits[0].center, data.meta, data.changed], [bubble(i).center, meta(i), changed]);
    });
    for (const feed of [...feeds.slice(1), await Feed.open(daemon, `w?since=${root.id}`)])
      assert.deepEqual(withoutTimes(await feed.take(30)), seen);

    (await daemon.delete("/worlds/w")).expect(204);
    for (const feed of feeds) {
      assert.deepEqual(await feed.story(1), ["deleted"]);
      await until("the end", () => feed.ended);
    }
    (await daemon.get("/worlds/w/events")).expect(404);
  });

  test(`${name}: a listener resumes across kills, rewinds and an upgrade, with none lost or repeated`, async (t) => {
    const { daemon, root } = await startWorld(t, makeStore, rooms({ generator: 1 }));
    const live = await Feed.open(daemon, "w");
    const [a, b] = [await edit(daemon, "w", [bubble(0)]), await edit(daemon, "w", [bubble(1), bubble(2)])];
    await rewind(daemon, root);
    assert.equal((await edit(daemon, "w", [bubble(0)])).id, a.id);
    const c = await edit(daemon, "w", [bubble(3)]);
    await rewind(daemon, a);
    await rewind(daemon, a);
    const upgraded = (await daemon.post("/worlds/w/upgrade")).expect(201).json;
    const d = await edit(daemon, "w", [bubble(4)]);
    const resets = [root, a, upgraded].map(({ id }) => `reset ${id}`);
    const story = [...edits([a, b]), resets[0], ...edits([a, c]), resets[1], resets[2], ...edits([d])];
    assert.deepEqual(await live.story(8), story);
    assert.deepEqual(
      live.events.filter(({ event }) => event === "reset").map(({ data }) => [data.reason, data.previous]),
      [
        ["rewind", b.id],
        ["rewind", c.id],
        ["upgrade", a.id],
      ],
    );

    await daemon.kill();
    await daemon.start();
    const last = await edit(daemon, "w", [bubble(5)]);
    story.push(...edits([last]));
    const after = async (place, path, headers) =>
      assert.deepEqual(await (await Feed.open(daemon, path, headers)).story(8 - place), story.slice(place + 1));
    for (const [place, { id, data }] of live.events.entries()) {
      await after(place, `w?since=${data.cursor}`);
      // The first event's id is also the fourth's, and stands for the later.
      await after(place || 3, `w?since=${root.id}`, { "last-event-id": id });
    }
    await after(5, `w?since=${a.id}`);
  });

  test(`${name}: a match's last edits come before its end, and its cursors are not the next match's`, async (t) => {
    const { daemon, root, flags, data, sql } = await startWorld(t, makeStore);
    const other = await startDaemon(t, { flags, data });
    const feed = await Feed.open(other, "w");
    process.kill(other.pid, "SIGSTOP");
    const made = [await edit(daemon, "w", [bubble(0)]), await edit(daemon, "w", [bubble(1), bubble(2)])];
    (await daemon.delete("/worlds/w")).expect(204);
    (await daemon.put("/worlds/w", { cave: root.id })).expect(201);
    await edit(daemon, "w", [bubble(0)]);
    process.kill(other.pid, "SIGCONT");
    assert.deepEqual(await feed.story(3), [...edits(made), "deleted"]);
    assert.equal(feed.lastId, feed.events[1].data.cursor);
    (await other.get("/worlds/w/events", { "last-event-id": feed.events[0].data.cursor })).expect(404);
    await sql("UPDATE grotto_last_words SET expires = 0");
    await until("them to go", async () => (await sql("SELECT count(*) FROM grotto_last_words")) === "0");
  });

  test(`${name}: a rewind that moved nothing undoes no later dig when it is sent again`, async (t) => {
    const { daemon, root } = await startWorld(t, makeStore);
    const undo = () => daemon.post("/worlds/w/rewind", { cave: root.id }, { "idempotency-key": "undo" });
    (await undo()).expect(200);
    const { id } = await edit(daemon, "w", [bubble(0)]);
    (await undo()).expect(200);
    assert.equal((await daemon.get("/worlds/w")).json.id, id);
  });

  test(`${name}: a listener far behind catches up, and one from another world is reset`, async (t) => {
    const { daemon, root } = await startWorld(t, makeStore, rooms({ generator: 1 }));
    const made = [];
    for (const i of range(150)) made.push(await edit(daemon, "w", range(1 + (i % 9 ? i % 3 : 200)).map(bubble)));
    await daemon.restart();
    assert.deepEqual(await (await Feed.open(daemon, `w?since=${root.id}`)).story(150), edits(made));
    assert.deepEqual(await (await Feed.open(daemon, `w?since=${made[6].id}`)).story(143), edits(made.slice(7)));

    (await daemon.put("/worlds/fork", { cave: made[3].id })).expect(201);
    const own = await edit(daemon, "fork", [bubble(399)]);
    assert.deepEqual(await (await Feed.open(daemon, `fork?since=${made[2].id}`)).story(2), edits([made[3], own]));
    const laterRun = (await Feed.open(daemon, "fork")).lastId.replace(".0.", ".7.");
    for (const stranger of [made[4].id, "0".repeat(32), laterRun]) {
      const [{ event, data }] = await (await Feed.open(daemon, `fork?since=${stranger}`)).take(1);
      assert.deepEqual([event, data.id, data.reason], ["reset", own.id, "unknown"]);
    }
    const [far] = await (await Feed.open(daemon, `w?since=${own.id}`)).take(1);
    assert.deepEqual([far.data.id, far.data.reason], [made.at(-1).id, "unknown"]);
    (await daemon.get("/worlds/w/events?since=7")).expect(422);
    (await daemon.get("/worlds/w/events", { "last-event-id": `${own.id}.` })).expect(400);
  });
}

test("a listener that has seen no event can resume, and a stopping daemon does not wait for it", async (t) => {
  const { daemon } = await startWorld(t, STORES.SQLite, rooms(), ["--drain-timeout", "3600"]);
  const feed = await Feed.open(daemon, "w");
  await daemon.restart();
  const missed = await edit(daemon, "w", [bubble(0)]);
  assert.deepEqual(await (await Feed.open(daemon, "w", { "last-event-id": feed.lastId })).story(1), edits([missed]));
});

test("a listener that starts at an id is told the cursor, which a later rewind to that cave leaves as it is", async (t) => {
  const { daemon, root } = await startWorld(t, STORES.SQLite);
  const feed = await Feed.open(daemon, `w?since=${root.id}`);
  const cursor = await until("the greeting", () => feed.lastId);
  const missed = await edit(daemon, "w", [bubble(0)]);
  await rewind(daemon, root);
  const resumed = await Feed.open(daemon, `w?since=${cursor}`);
  assert.deepEqual(await resumed.story(2), [...edits([missed]), `reset ${root.id}`]);
});

test("listeners that never read hold no events and delay nobody, and lose none if they read on", async (t) => {
  const { daemon } = await startWorld(t, STORES.SQLite, rooms({ generator: 1 }), ["--cache-mb", "0"]);
  const stalled = [];
  const eager = await Feed.open(daemon, "w");
  const made = [];
  for (const i of range(120)) {
    if (i % 10 === 0) stalled.push([i, await Feed.open(daemon, "w")]);
    stalled.at(-1)[1].response.socket.pause();
    made.push(await edit(daemon, "w", Array(1000).fill(bubble(i))));
  }
  assert.deepEqual(await eager.story(120), edits(made));
  await until(
    "them to let go",
    async () => (await metric(daemon, 'grotto_in_use_bytes\\{cache="answers"\\}')) < 20_000,
  );
  assert.ok(stalled[0][1].events.length < 120, "the kernel's buffers took it all");
  for (const [first, feed] of [stalled[0], stalled[7]]) {
    feed.response.socket.resume();
    assert.deepEqual(await feed.story(120 - first), edits(made.slice(first)));
  }
  for (const [, feed] of stalled) feed.close();
  await until("the listeners to go", async () => (await metric(daemon, "grotto_listeners")) === 1);
});

test("listeners leave a quarter of the connections to everyone else", async (t) => {
  const { daemon } = await startWorld(t, STORES.SQLite, rooms(), ["--max-connections", "8"]);
  const feeds = [];
  for (let i = 0; i < 6; i++) feeds.push(await Feed.open(daemon, "w"));
  assert.match((await daemon.get("/worlds/w/events")).expect(503).json.detail, /limit of 6/);
  const cave = await edit(daemon, "w", [bubble(0)]);
  for (const feed of feeds) assert.deepEqual(await feed.story(1), edits([cave]));
});

test("an HTTP/1.0 client, as some proxies are, gets the events unframed", async (t) => {
  const { daemon, root } = await startWorld(t, STORES.SQLite);
  const cave = await edit(daemon, "w", [bubble(0)]);
  const client = await RawClient.get(daemon, `/worlds/w/events?since=${root.id}`, "1.0");
  for (let text = ""; !text.includes(`\n\nevent: edit\nid: ${cave.id}\ndata: {`);) text += await client.read();
  (await daemon.delete("/worlds/w")).expect(204);
  assert.match(String(await client.rest()), /\n\nevent: deleted\ndata: \{\}\n\n$/);
});
