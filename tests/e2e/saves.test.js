// Save files and upgrades, on both stores.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import test from "node:test";
import { gzipSync } from "node:zlib";
import { startDaemon } from "./support/daemon.js";
import { digestCave } from "./support/digests.js";
import { allPages, bubble, edit, metric, rooms } from "./support/fixtures.js";
import { startPostgres } from "./support/postgres.js";
import { until } from "./support/process.js";
import { recorded } from "./support/released.js";
import { longSave, saveOf, smallDig } from "./support/saves.js";
import { storesWith } from "./support/stores.js";

const STORES = storesWith(await startPostgres(test));
const RELEASED = recorded("store-1").worlds;
const EDITED_CAVES = "SELECT count(*) FROM grotto_caves WHERE parent IS NOT NULL";

const path = (world, rest = "") => `/worlds/${encodeURIComponent(world)}${rest}`;
const newest = async (daemon, world) => (await daemon.get(path(world))).expect(200).json;
const editsOf = (daemon, cave) => allPages(daemon, `${cave.urls.edits}?limit=10000`, "edits");
const peakMebibytes = ({ pid }) => readFileSync(`/proc/${pid}/status`, "utf8").match(/VmHWM:\s*(\d+)/)[1] / 1024;

async function startOn(t, makeStore, released) {
  const store = await makeStore(released);
  return Object.assign(await startDaemon(t, store), { sql: store.sql });
}

/** A daemon whose world "w" is of generator 1, and has had `count` small digs. */
async function startLongWorld(t, makeStore, count) {
  const daemon = await startOn(t, makeStore);
  const { file } = await longSave(daemon, await daemon.create(rooms({ generator: 1 })), count);
  return { daemon, file, old: (await daemon.put("/worlds/w/save", file)).expect(201).json };
}

for (const [kind, makeStore] of Object.entries(STORES)) {
  test(`${kind}: a released world's save starts the same world elsewhere`, async (t) => {
    const [from, to] = [await startOn(t, STORES.SQLite, "store-1"), await startOn(t, makeStore)];
    for (const { name, part, id, digests } of RELEASED) {
      const file = await saveOf(from, name, { "accept-encoding": "gzip" });
      const made = (await to.put(path(name, "/save"), file)).expect(201);
      assert.deepEqual([made.json, made.headers.location], [await newest(from, name), path(name)]);
      assert.deepEqual([made.json.id, await digestCave(to, made.json, part)], [id, digests]);
      assert.equal((await to.put(path(name, "/save"), file)).expect(200).json.id, id);
      const listed = (await allPages(to, "/caves", "caves")).find((cave) => cave.id === made.json.root);
      assert.equal(listed.expires ?? null, null);
      const next = await Promise.all([from, to].map((daemon) => edit(daemon, encodeURIComponent(name), [bubble(0)])));
      assert.deepEqual(next[0], next[1]);
      (await to.put(path(name, "/save"), file)).expect(409);
    }
    for (const { name } of RELEASED) (await to.delete(path(name))).expect(204);
    assert.equal(await to.sql(EDITED_CAVES), "0");
  });

  test(`${kind}: an upgrade keeps the edits and the keys, and touches no other world`, async (t) => {
    const daemon = await startOn(t, makeStore, "store-1");
    for (const [index, { name, batches, part, id, digests }] of RELEASED.entries()) {
      const old = await newest(daemon, name);
      const moved = (await daemon.post(path(name, "/upgrade"))).expect(201);
      const cave = moved.json;
      assert.deepEqual([cave.generator, moved.headers.location], [2, cave.urls.self]);
      assert.deepEqual(await newest(daemon, name), cave);
      assert.deepEqual(await editsOf(daemon, cave), await editsOf(daemon, old));
      assert.equal((await digestCave(daemon, cave, part)).graph, digests.graph);
      assert.deepEqual((await daemon.post(path(name, "/upgrade"))).expect(200).json, cave);
      const ifAt = (id) => daemon.request("POST", path(name, "/upgrade"), undefined, { "if-match": `"${id}"` });
      assert.deepEqual((await ifAt(old.id)).expect(200).json, cave, "a retry after a lost answer");
      (await ifAt("0".repeat(32))).expect(412);
      for (const other of RELEASED.slice(index + 1)) assert.equal((await newest(daemon, other.name)).id, other.id);
      if (!batches.length) continue;
      const key = { "idempotency-key": `edit-${batches.length - 1}` };
      const again = await edit(daemon, encodeURIComponent(name), batches.at(-1), key);
      assert.deepEqual([again.id, again.generator, (await newest(daemon, name)).id], [id, 1, cave.id]);
    }

    await daemon.restart();
    const [first] = RELEASED;
    const back = (await daemon.put("/worlds/back", { cave: first.id })).expect(201).json;
    assert.deepEqual(await digestCave(daemon, back), first.digests, "the former cave is kept");
    (await daemon.delete("/worlds/back")).expect(204);
    (await daemon.delete(back.urls.self)).expect(409);
    for (const { name } of RELEASED) (await daemon.delete(path(name))).expect(204);
    assert.equal(await daemon.sql(EDITED_CAVES), "0");
    (await daemon.post("/worlds/none/upgrade")).expect(404);
  });

  test(`${kind}: edits that race with upgrades all land, once`, async (t) => {
    const { daemon } = await startLongWorld(t, makeStore, 9000);
    const acknowledged = [];
    let sent = 0;
    const player = async () => {
      for (let generator = 1; generator === 1;) {
        const dig = { ...smallDig(sent), radius: 1 + sent++ / 1e6 };
        const cave = await edit(daemon, "w", [dig]);
        acknowledged.push([cave.edit_count - 1, dig.radius]);
        generator = cave.generator;
      }
    };
    const players = [1, 2, 3, 4, 5, 6].map(player);
    const upgrades = await Promise.all([1, 2].map(() => daemon.post("/worlds/w/upgrade")));
    await Promise.all(players);
    assert.deepEqual(upgrades.map(({ status }) => status).sort(), [200, 201]);
    const edits = await editsOf(daemon, await newest(daemon, "w"));
    assert.equal(edits.length, 9000 + sent);
    for (const [place, radius] of acknowledged) assert.equal(edits[place].radius, radius);
    await until("both leases to end", async () => (await daemon.sql("SELECT count(*) FROM grotto_imports")) === "0");
  });

  test(`${kind}: a kill in the midst of an upgrade leaves the world as it was, and no rows for good`, async (t) => {
    const { daemon, old } = await startLongWorld(t, makeStore, 10_000);
    const writes = () => metric(daemon, 'grotto_tasks_total\\{lane="write"\\}');
    const before = await writes();
    const upgrade = daemon.post("/worlds/w/upgrade").catch(() => null);
    await until("some slices", async () => (await writes()) >= before + 6);
    await daemon.kill();
    await upgrade;
    await daemon.start();
    const cave = await newest(daemon, "w");
    assert.ok(cave.id === old.id || (cave.generator === 2 && cave.edit_count === 10_000));
    assert.equal((await allPages(daemon, "/caves", "caves")).length, cave.generator);
    await daemon.sql("UPDATE grotto_imports SET expires = 0");
    await until("the collector", async () => Number(await daemon.sql(EDITED_CAVES)) === 10_000 * cave.generator);
    assert.equal((await daemon.post("/worlds/w/upgrade")).expect(200, 201).json.edit_count, 10_000);
  });

  test(`${kind}: altered rows are neither saved nor upgraded`, async (t) => {
    const { daemon, old } = await startLongWorld(t, makeStore, 5000);
    await daemon.sql("UPDATE grotto_caves SET document = replace(document, '0.6', '0.7') WHERE edit_count = 4500");
    assert.match((await daemon.get("/worlds/w/save")).expect(500).json.detail, /damaged/);
    assert.match((await daemon.post("/worlds/w/upgrade")).expect(500).json.detail, /damaged/);
    assert.equal((await newest(daemon, "w")).id, old.id);
    await until("what was written to go", async () => (await daemon.sql(EDITED_CAVES)) === "5000");
    await until("its root to go", async () => (await daemon.sql("SELECT count(*) FROM grotto_caves")) === "5001");
  });
}

test("a long world goes from SQLite to PostgreSQL and back with the same ids", async (t) => {
  const weighs = process.env.GROTTO_THOROUGH && !process.env.GROTTO_BUILD; // only a very long one shows in the memory
  const { daemon, old } = await startLongWorld(t, STORES.SQLite, weighs ? 100_000 : 5000);
  const file = await saveOf(daemon, "w");
  // This one fills SQLite's page caches.
  const small = await longSave(daemon, await daemon.create(rooms({ seed: 1 })), weighs ? 20_000 : 1000);
  let moving = file;
  for (const makeStore of [STORES.PostgreSQL, STORES.SQLite]) {
    const next = await startOn(t, makeStore);
    (await next.put("/worlds/small/save", small.file)).expect(201);
    await saveOf(next, "small");
    const before = peakMebibytes(next);
    assert.equal((await next.put("/worlds/w/save", moving)).expect(201).json.id, old.id);
    moving = await saveOf(next, "w");
    assert.ok(moving.equals(file));
    t.diagnostic(`peak memory went from ${before} to ${peakMebibytes(next)} MiB, for ${file.length} bytes`);
    if (weighs) assert.ok(peakMebibytes(next) - before < file.length / 2 ** 20);
  }
});

test("a damaged save says why and stores nothing, and one that was only saved otherwise is read", async (t) => {
  const [from, to] = [await startOn(t, STORES.SQLite, "store-1"), await startOn(t, STORES.SQLite)];
  const text = (await saveOf(from, RELEASED[0].name)).toString();
  const lines = text.trimEnd().split("\n");
  const zipped = gzipSync(text);
  const damaged = [
    ["", /no save/],
    [lines[1], /no save/],
    [JSON.stringify(JSON.parse(lines[0]), null, 2), /no save/],
    [lines[0], /cut short/],
    [text.slice(0, -30), /cut short, in line 11/],
    [lines.slice(0, -1).join("\n"), /has \d+ of its \d+ edits/],
    [text + lines[2], /Line 12 .* past the/],
    [[lines[0], lines[1], lines[3], lines[2], ...lines.slice(4)].join("\n"), /altered/],
    [text.replace("2.7", "2.8"), /altered/],
    [text.replace('"31"', '"32"'), /Line 2 .* altered/],
    [text.replace("2.7", "-1"), /Line 3 .*radius/],
    [text.replace("2.7", "2,7"), /Line 3 /],
    [text.replace('"grotto_save":1', '"grotto_save":2'), /later release/],
    [text.replace(/"edit_count":\d+/, '"edit_count":1000001'), /limit of 1000000 edits/],
    [`${lines[0]}\n${"x".repeat(9 << 20)}`, /Line 2 .* limit/],
    [zipped.subarray(0, -60), /cut short/],
    [Buffer.from(zipped).fill(0xff, 40, 80), /gzip|save/],
  ];
  for (const [body, cause] of damaged)
    assert.match((await to.put("/worlds/w/save", body)).expect(400, 422).json.detail, cause);
  assert.equal(await to.sql("SELECT count(*) FROM grotto_caves"), "0");

  const compact = lines.map((line) => JSON.stringify(JSON.parse(line))).join("\n");
  const sound = [`\ufeff${text}`, text.replaceAll("\n", "\r\n\r\n"), compact, zipped];
  for (const [name, body] of sound.entries()) {
    assert.equal((await to.put(`/worlds/${name}/save`, body)).expect(201).json.id, RELEASED[0].id);
  }
  await until("the spool to empty", async () => !(await metric(to, 'grotto_in_use_bytes\\{cache="exports"\\}')));
});

test("a save that is over the spool is refused, both ways", async (t) => {
  const { daemon, file } = await startLongWorld(t, STORES.SQLite, 20_000);
  daemon.flags = ["--spool-mb", "1"];
  await daemon.restart();
  assert.match((await daemon.put("/worlds/x/save", file)).expect(413).json.detail, /--spool-mb/);
  assert.match((await daemon.get("/worlds/w/save")).expect(422).json.detail, /--spool-mb/);
});
