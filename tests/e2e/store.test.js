// Worlds, edits and durability: the same tests on SQLite and on PostgreSQL, then the faults peculiar to each.
import assert from "node:assert/strict";
import { readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { allPages, bubble, chunksOf, edit, metric, range, rooms } from "./support/fixtures.js";
import { Daemon, startDaemon } from "./support/daemon.js";
import { startPostgres } from "./support/postgres.js";
import { run, until } from "./support/process.js";
import { startWorld, storesWith } from "./support/stores.js";

const postgres = await startPostgres(test);
const STORES = storesWith(postgres);

const centers = (edits) => edits.map(({ center }) => String(center));
const historyOf = async (daemon, world) =>
  allPages(daemon, `${(await daemon.get(`/worlds/${world}`)).expect(200).json.urls.edits}?limit=97`, "edits");

/** The chunks of a cave that has these edits as its own shapes: what an edited cave must equal. */
async function chunksWithShapes(daemon, shapes, query) {
  return chunksOf(daemon, (await daemon.create(rooms({ shapes }))).id, query);
}

for (const [name, makeStore] of Object.entries(STORES)) {
  test(`${name}: an edit makes a child, and forks go their own ways`, async (t) => {
    const { daemon, root } = await startWorld(t, makeStore);
    const before = await chunksOf(daemon, root.id);
    const tunnel = { op: "dig", shape: "capsule", from: [-14, 0, 0], to: [-14, -40, 9], radius: 2 };
    const plug = { op: "fill", shape: "box", center: [-14, -20, 4], size: [8, 2, 8] };
    const child = await edit(daemon, "w", [tunnel]);
    assert.deepEqual([child.parent, child.root, child.id.slice(0, 8)], [root.id, root.id, root.id.slice(0, 8)]);
    const after = await chunksOf(daemon, child.id);
    const changed = child.changed.map((key) => `0/${key.join("/")}`);
    const differing = [...after.keys()].filter((key) => !before.get(key)?.equals(after.get(key)));
    assert.ok(differing.length > 0 && differing.every((key) => changed.includes(key)));

    (await daemon.put("/worlds/fork", { cave: child.id })).expect(201);
    (await daemon.put("/worlds/fork", { cave: child.id })).expect(200);
    (await daemon.put("/worlds/fork", { cave: root.id })).expect(409);
    const ours = await edit(daemon, "w", [plug, bubble(7)]);
    const theirs = await edit(daemon, "fork", [bubble(300)]);
    for (let start = 0; start < 2; start++) {
      for (const query of [
        "layers=shell",
        "layers=shell&lod=2",
        "layers=shell,seams&center=0,0,0&radius=99&lod_distance=9",
      ]) {
        assert.deepEqual(
          await chunksOf(daemon, ours.id, query),
          await chunksWithShapes(daemon, [tunnel, plug, bubble(7)], query),
        );
        assert.deepEqual(
          await chunksOf(daemon, theirs.id, query),
          await chunksWithShapes(daemon, [tunnel, bubble(300)], query),
        );
      }
      assert.deepEqual(await chunksOf(daemon, root.id), before);
      const { changes } = (await daemon.get(`${theirs.urls.changes}?since=${child.id}`)).expect(200).json;
      assert.deepEqual(
        changes,
        theirs.changed.map((key) => [...key, theirs.id]),
      );
      (await daemon.get(`${theirs.urls.changes}?since=${ours.id}`)).expect(422);
      await daemon.restart();
    }
  });

  test(`${name}: a key applies its edits once, and bad edits change nothing`, async (t) => {
    const { daemon } = await startWorld(t, makeStore);
    const key = { "idempotency-key": "dig 1" };
    const made = await Promise.all(range(6).map(() => edit(daemon, "w", [bubble(1)], key)));
    await edit(daemon, "w", [bubble(2)]);
    await daemon.restart();
    for (const manifest of made) assert.deepEqual(await edit(daemon, "w", [bubble(1)], key), manifest);
    assert.match(
      (await daemon.post("/worlds/w/edits", { edits: [bubble(3)] }, key)).expect(422).json.detail,
      /other edits/,
    );
    (await daemon.post("/worlds/w/edits", { edits: [bubble(3)] }, { "idempotency-key": "k".repeat(129) })).expect(400);
    (await daemon.post("/worlds/w/edits", { edits: [] })).expect(422);
    const bad = await daemon.post("/worlds/w/edits", { edits: [bubble(3), { ...bubble(4), radius: -1 }] });
    assert.equal(bad.expect(422).json.pointer, "/edits/1/radius");
    assert.deepEqual(centers(await historyOf(daemon, "w")), centers([bubble(1), bubble(2)]));
  });

  test(`${name}: lists are paged, and names stay text`, async (t) => {
    const { daemon, root } = await startWorld(t, makeStore);
    const names = ["a b&c=+%", "it's; --", "save/1?", "洞窟"];
    for (const world of names) {
      const made = (await daemon.put(`/worlds/${encodeURIComponent(world)}`, { cave: root.id })).expect(201);
      assert.equal(decodeURIComponent(made.headers.location), `/worlds/${world}`);
    }
    await edit(daemon, "w", [bubble(0)]);
    const worlds = await allPages(daemon, "/worlds?limit=1", "worlds");
    assert.deepEqual(
      worlds.map((world) => world.name),
      [...names, "w"].sort(),
    );
    const others = await Promise.all(range(3).map((i) => daemon.create(rooms({ name: `cave ${i}` }))));
    const caves = await allPages(daemon, "/caves?limit=2", "caves");
    assert.deepEqual(
      caves.map((cave) => cave.id),
      [root, ...others].map((cave) => cave.id).sort(),
    );
  });

  test(`${name}: deleting frees only what no world reaches`, async (t) => {
    const { daemon, root, sql } = await startWorld(t, makeStore);
    const shared = await edit(daemon, "w", [bubble(0)]);
    (await daemon.put("/worlds/save", { cave: shared.id })).expect(201);
    const own = [];
    for (const i of range(300)) own.push(await edit(daemon, "w", [bubble(i + 1)], { "idempotency-key": i }));
    for (const cave of [root, shared, own[0], own.at(-1)]) (await daemon.delete(cave.urls.self)).expect(409);

    (await daemon.delete("/worlds/w")).expect(204);
    for (const path of ["/worlds/w", own[0].urls.self, own.at(-1).urls.chunks]) (await daemon.get(path)).expect(404);
    assert.equal(await sql("SELECT count(*) FROM grotto_caves"), "2");
    assert.deepEqual(await chunksOf(daemon, shared.id), await chunksWithShapes(daemon, [bubble(0)]));
    assert.equal((await edit(daemon, "save", [bubble(1)])).id, own[0].id);
    assert.deepEqual(await chunksOf(daemon, own[0].id), await chunksWithShapes(daemon, [bubble(0), bubble(1)]));

    (await daemon.delete("/worlds/save")).expect(204);
    (await daemon.delete(root.urls.self)).expect(204);
    for (const path of [root.urls.self, `${root.urls.chunks}/0/0/0/0.glb`]) (await daemon.get(path)).expect(404);
    (await daemon.delete(root.urls.self)).expect(404);
    (await daemon.put("/worlds/w", { cave: root.id })).expect(404);
    (await daemon.post("/caves", rooms())).expect(201);
  });

  test(`${name}: a kill in the midst of writes loses none that was acknowledged`, async (t) => {
    const { daemon } = await startWorld(t, makeStore);
    const acknowledged = [];
    let next = 0;
    for (const killAt of [20, 50, 90]) {
      const player = async () => {
        for (;;) {
          const dig = bubble(next++);
          const reply = await daemon.post("/worlds/w/edits", { edits: [dig] }).catch(() => null);
          if (!reply) return;
          acknowledged.push({ dig, place: reply.expect(201).json.edit_count - 1 });
          if (acknowledged.length >= killAt) await daemon.kill();
        }
      };
      await Promise.all(range(8).map(player));
      await daemon.start();
      const history = await historyOf(daemon, "w");
      for (const { dig, place } of acknowledged) assert.deepEqual(history[place].center, dig.center);
      assert.equal(new Set(centers(history)).size, history.length);
    }
  });

  test(`${name}: after a restart, generator 1's 100,000 edits are added to and forked without being read`, async (t) => {
    const { daemon } = await startWorld(t, makeStore, rooms({ generator: 1 }));
    let newest;
    for (let i = 0; i < 100; i++) newest = await edit(daemon, "w", Array(1000).fill(bubble(0)));
    await daemon.restart();
    (await daemon.put("/worlds/fork", { cave: newest.id })).expect(201);
    for (const world of ["w", "fork"]) newest = await edit(daemon, world, [bubble(399)]);
    assert.deepEqual([newest.edit_count, await metric(daemon, "grotto_history_bytes")], [100001, 0]);

    const chunk = `/chunks/0/${bubble(399)
      .center.map((value) => Math.floor(value / newest.chunk_size))
      .join("/")}.glb`;
    const alone = await daemon.create(rooms({ generator: 1, shapes: [bubble(399)] }));
    const replies = await Promise.all([newest, alone].map(({ urls }) => daemon.get(urls.self + chunk)));
    assert.ok(replies[0].expect(200).body.equals(replies[1].body));
    const last = (await daemon.get(`${newest.urls.edits}?offset=99999`)).expect(200).json;
    assert.deepEqual([centers(last.edits), last.next], [centers([bubble(0), bubble(399)]), null]);
  });

  test(`${name}: limits on edits name themselves`, async (t) => {
    const { daemon, sql } = await startWorld(
      t,
      makeStore,
      rooms({ bounds: { min: [-500, -500, -500], max: [500, 16, 500] } }),
    );
    const vast = { edits: Array(1000).fill({ op: "dig", shape: "sphere", center: [0, -99, 0], radius: 60 }) };
    assert.match((await daemon.post("/worlds/w/edits", vast)).expect(422).json.detail, /limit of 262144 chunks/);
    await sql("UPDATE grotto_caves SET edit_count = 1000000");
    assert.match(
      (await daemon.post("/worlds/w/edits", { edits: [bubble(0)] })).expect(422).json.detail,
      /1000000 edits/,
    );
  });

  test(`${name}: a later generator's cave gives its spec and edits, and no geometry`, async (t) => {
    const { daemon, root, sql } = await startWorld(t, makeStore);
    const child = await edit(daemon, "w", [bubble(0)]);
    const spec = (await daemon.get(root.urls.spec)).text;
    await sql("UPDATE grotto_caves SET generator = 900");
    await daemon.restart();
    assert.equal((await daemon.get(child.urls.spec)).expect(200).text, spec);
    assert.equal((await daemon.get(child.urls.edits)).expect(200).json.edits.length, 1);
    for (const path of [root.urls.glb, child.urls.chunks, `${child.urls.chunks}/0/0/0/0.glb`, "/worlds/w"]) {
      assert.match(
        (await daemon.get(path)).expect(409).json.detail,
        new RegExp(`generator 900 .* has is ${root.generator}$`),
      );
    }
    (await daemon.delete("/worlds/w")).expect(204);
  });

  test(`${name}: altered rows are errors and never other geometry, and a newer schema is refused`, async (t) => {
    const { daemon, root, sql } = await startWorld(t, makeStore);
    const child = await edit(daemon, "w", [bubble(0)]);
    const other = await daemon.create(rooms({ seed: 12345 }));
    await sql("UPDATE grotto_caves SET document = replace(replace(document, '-56', '-55'), '12345', '12346')");
    await daemon.restart();
    for (const { urls } of [child, other])
      assert.match((await daemon.get(urls.chunks)).expect(500).json.detail, /damaged/);
    (await daemon.get(root.urls.chunks)).expect(200);
    await sql("UPDATE grotto_schema SET version = 99");
    await assert.rejects(new Daemon(daemon).start(), /schema version 99, from a later release/);
  });
}

test("SQLite: a full disk gives 507, loses nothing, and writes go on when there is room", async (t) => {
  const { daemon, root } = await startWorld(t, STORES.SQLite);
  const limitFiles = (bytes) => run("prlimit", ["--pid", daemon.pid, `--fsize=${bytes}:`]);
  await limitFiles(statSync(join(daemon.data, "grotto.db-wal")).size + 200_000);
  let kept = 0;
  while ((await daemon.post("/worlds/w/edits", { edits: [bubble(kept)] })).expect(201, 507).status === 201) kept++;
  assert.match(
    (await daemon.post("/caves", { pois: 1, meta: "x".repeat(50_000) })).expect(507).json.detail,
    /store is full/,
  );
  (await daemon.get(root.urls.chunks)).expect(200);
  await limitFiles(1000);
  (await daemon.get(root.urls.glb)).expect(507);
  await limitFiles("unlimited");
  (await daemon.get(root.urls.glb)).expect(200);
  await edit(daemon, "w", [bubble(kept)]);
  await daemon.kill();
  await daemon.start();
  assert.ok(kept > 0);
  assert.deepEqual(centers(await historyOf(daemon, "w")), centers(range(kept + 1).map(bubble)));
});

test("SQLite: a damaged file is reported and left as it is", async (t) => {
  const { daemon, root, sql } = await startWorld(t, STORES.SQLite);
  await daemon.stop();
  const path = join(daemon.data, "grotto.db");
  const page = Number(await sql("SELECT rootpage FROM sqlite_master WHERE name = 'grotto_worlds'"));
  writeFileSync(path, readFileSync(path).fill("?", (page - 1) * 4096, page * 4096));
  await daemon.start();
  assert.match((await daemon.get("/worlds/w")).expect(500).json.detail, /damaged/);
  (await daemon.get(root.urls.chunks)).expect(200);
  await daemon.stop();

  const ruined = readFileSync(path).fill("?", 0, 200);
  writeFileSync(path, ruined);
  await assert.rejects(new Daemon(daemon).start(), /damaged.*grotto\.db/);
  assert.ok(readFileSync(path).equals(ruined));
});

test("PostgreSQL: a full disk gives 507", async (t) => {
  const { daemon, sql } = await startWorld(t, STORES.PostgreSQL);
  await sql(`CREATE FUNCTION no_room() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RAISE disk_full; END';
             CREATE TRIGGER no_room BEFORE UPDATE ON grotto_worlds EXECUTE FUNCTION no_room()`);
  (await daemon.post("/worlds/w/edits", { edits: [bubble(0)] })).expect(507);
  assert.equal(await sql("SELECT count(*) FROM grotto_caves"), "1");
});

test("PostgreSQL: replicas that start together put one world's edits in one order", async (t) => {
  const { flags, sql } = await STORES.PostgreSQL();
  const replicas = await Promise.all(range(3).map(() => startDaemon(t, { flags })));
  const root = await replicas[0].create(rooms());
  (await replicas[1].put("/worlds/w", { cave: root.id })).expect(201);
  const dig = (i, replica) => edit(replicas[replica % 3], "w", [bubble(i)], { "idempotency-key": i });
  const made = await Promise.all(range(45).flatMap((i) => [dig(i, i), dig(i, i + 1)]));
  const history = await historyOf(replicas[2], "w");
  assert.equal(history.length, 45);
  made.forEach(({ edit_count }, i) => assert.deepEqual(history[edit_count - 1].center, bubble(i >> 1).center));
  const newest = made.find(({ edit_count }) => edit_count === 45);
  for (const replica of replicas)
    assert.deepEqual(await chunksOf(replica, newest.id), await chunksWithShapes(replica, history));

  for (const i of range(9)) {
    (await replicas[0].put(`/worlds/${i}`, { cave: newest.id })).expect(201);
    await edit(replicas[0], i, [bubble(100 + i)]);
  }
  await Promise.all(
    ["w", ...range(9)].map(async (world, i) => (await replicas[i % 3].delete(`/worlds/${world}`)).expect(204)),
  );
  assert.equal(await sql("SELECT count(*) FROM grotto_caves WHERE parent IS NOT NULL"), "0");
});

test("PostgreSQL: a world that is locked elsewhere holds up no other", async (t) => {
  const { daemon, root, sql } = await startWorld(t, STORES.PostgreSQL);
  (await daemon.put("/worlds/other", { cave: root.id })).expect(201);
  const sleepers = "FROM pg_stat_activity WHERE wait_event = 'PgSleep'";
  const locker = assert.rejects(sql("SELECT 1 FROM grotto_worlds WHERE name = 'w' FOR UPDATE; SELECT pg_sleep(300)"));
  await until("the lock", async () => (await sql(`SELECT count(*) ${sleepers}`)) === "1");
  const blocked = daemon.post("/worlds/w/edits", { edits: [bubble(0)] });
  await until("the edit to wait", () => metric(daemon, 'grotto_tasks_running\\{lane="write"\\}'));
  await edit(daemon, "other", [bubble(1)]);
  await sql(`SELECT pg_terminate_backend(pid) ${sleepers}`);
  await locker;
  const { status } = (await blocked).expect(201, 503); // 503 if it has waited 8 s
  assert.equal((await historyOf(daemon, "w")).length, status === 201 ? 1 : 0);
});

test("PostgreSQL: while it is away, caves in memory are served and writes get 503", async (t) => {
  const { daemon, flags } = await startWorld(t, STORES.PostgreSQL);
  const idle = await startDaemon(t, { flags });
  const child = await edit(daemon, "w", [bubble(0)]);
  await postgres.crash();
  const served = await chunksOf(daemon, child.id);
  for (const path of ["/healthz", child.urls.self, child.urls.glb, child.urls.changes])
    (await daemon.get(path)).expect(200);
  const refused = (await daemon.post("/worlds/w/edits", { edits: [bubble(1)] })).expect(503);
  assert.equal(refused.headers["retry-after"], "1");
  (await daemon.post("/caves", { pois: 1 })).expect(503);
  await assert.rejects(new Daemon({ flags }).start(), /not answering/);

  await postgres.start();
  await edit(idle, "w", [bubble(1)]); // its connections died unnoticed
  await until(
    "a write",
    async () => (await daemon.post("/worlds/w/edits", { edits: [bubble(2)] })).expect(201, 503).status === 201,
  );
  assert.deepEqual(await chunksOf(idle, child.id), served);
  assert.deepEqual(centers(await historyOf(daemon, "w")), centers(range(3).map(bubble)));
  assert.ok(!daemon.log.includes(postgres.password));
});
