// The store where operators put it: on a disk that fills, behind a pooler, and in a database that is not its own.
import assert from "node:assert/strict";
import { statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { Daemon, startDaemon } from "./support/daemon.js";
import { Feed } from "./support/feed.js";
import { bubble, edit, range, rooms } from "./support/fixtures.js";
import { startPgBouncer } from "./support/pgbouncer.js";
import { startPostgres } from "./support/postgres.js";
import { run, skipIf, temporaryFolder, until } from "./support/process.js";
import { startWorld, storesWith } from "./support/stores.js";

const postgres = await startPostgres(test);
const STORES = storesWith(postgres);

for (const mebibytes of [2, 12]) {
  test(`SQLite: the API frees a full disk of ${mebibytes} MiB, also after a restart`, async (t) => {
    const data = temporaryFolder();
    const mounting = run("mount", ["-t", "tmpfs", "-o", `size=${mebibytes}m`, "tmpfs", data]);
    const reason = skipIf(await mounting.then(() => false, Boolean), "this account may not mount a tmpfs");
    if (reason) return t.skip(reason);
    t.after(() => run("umount", ["--lazy", data]));
    const { daemon, root } = await startWorld(t, () => ({ flags: [], data }), rooms({ generator: 1 }));
    (await daemon.put("/worlds/kept", { cave: root.id })).expect(201);
    const kept = await edit(daemon, "kept", [bubble(0)]);

    let sent = 0;
    const fill = async (world) => {
      (await daemon.put(`/worlds/${world}`, { cave: root.id })).expect(200, 201);
      const start = sent;
      for (const size of [20 * mebibytes, 1]) {
        const body = () => ({ edits: Array(size).fill(bubble(sent % 400)) });
        const dig = () => daemon.post(`/worlds/${world}/edits`, body(), { "idempotency-key": `${sent++}`.repeat(20) });
        while ((await dig()).expect(201, 507).status === 201);
      }
      return sent - start;
    };
    const first = await fill("w");
    assert.ok(statSync(join(data, "grotto.db")).size > 0.6 * mebibytes * 2 ** 20, "the log takes too much of the disk");
    (await daemon.delete("/worlds/w")).expect(204);
    assert.ok((await fill("again")) > first / 2);

    await daemon.kill();
    assert.throws(() => writeFileSync(join(data, "another program's"), Buffer.alloc(mebibytes << 20)), /ENOSPC/);
    await daemon.start();
    (await daemon.delete("/worlds/again")).expect(204);
    assert.equal((await edit(daemon, "kept", [bubble(1)])).parent, kept.id);
  });
}

test("PostgreSQL: behind PgBouncer, settings stay in our transactions, and events still arrive", async (t) => {
  await postgres.query("CREATE DATABASE shared");
  const url = await startPgBouncer(t, postgres, "shared", 1);
  const settings = "SELECT string_agg(name, ',') FROM pg_settings WHERE source = 'session'";
  const before = await postgres.query(settings, url);
  const { daemon, flags } = await startWorld(t, () => ({ flags: ["--database", url] }));
  const feed = await Feed.open(await startDaemon(t, { flags }), "w");

  const timeouts = "current_setting('lock_timeout') || current_setting('idle_in_transaction_session_timeout')";
  await postgres.query(`ALTER TABLE grotto_caves ADD timeouts TEXT DEFAULT ${timeouts}`, url);
  const made = await Promise.all(range(12).map((i) => edit(daemon, "w", [bubble(i)])));
  assert.deepEqual(new Set(await feed.story(12)), new Set(made.map(({ id }) => `edit ${id}`)));
  assert.equal(await postgres.query("SELECT DISTINCT timeouts FROM grotto_caves WHERE edit_count > 0", url), "8s5s");
  assert.equal(await postgres.query(settings, url), before);
  assert.equal(await postgres.query("SELECT count(*) FROM pg_listening_channels()", url), "0");
});

test("PostgreSQL: a notification that is lost only delays an event", async (t) => {
  const { daemon, flags } = await startWorld(t, STORES.PostgreSQL);
  const feed = await Feed.open(await startDaemon(t, { flags }), "w");
  const made = [];
  for (const i of range(3)) {
    await postgres.query("SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE application_name = 'grottod'");
    made.push(await until("a write", () => edit(daemon, "w", [bubble(i)], { "idempotency-key": i }).catch(() => null)));
  }
  assert.deepEqual(
    await feed.story(3),
    made.map(({ id }) => `edit ${id}`),
  );
});

test("PostgreSQL: a role that may only read and write runs on a finished schema, and says what else it lacks", async (t) => {
  const { flags, sql } = await STORES.PostgreSQL();
  const schema = await sql("SELECT current_schema()");
  await sql(`CREATE ROLE game LOGIN PASSWORD '${postgres.password}'; GRANT USAGE ON SCHEMA ${schema} TO game`);
  const limited = { flags: flags.map((flag) => flag.replace("//grotto:", "//game:")) };
  await assert.rejects(new Daemon(limited).start(), /Start once as the schema's owner/);
  await (await new Daemon({ flags }).start()).stop();
  await assert.rejects(new Daemon(limited).start(), /role may not read and write/);

  await sql(`GRANT SELECT, INSERT, UPDATE, DELETE ON ALL TABLES IN SCHEMA ${schema} TO game`);
  const { daemon, root } = await startWorld(t, () => limited, rooms({ generator: 1 }));
  await edit(daemon, "w", [bubble(0)], { "idempotency-key": 1 });
  (await daemon.post("/worlds/w/rewind", { cave: root.id })).expect(200);
  (await daemon.post("/worlds/w/upgrade")).expect(201);
  for (const path of ["/worlds/w", root.urls.self]) (await daemon.delete(path)).expect(204);
});

for (const [name, makeStore] of Object.entries(STORES)) {
  test(`${name}: a game's own tables called worlds and caves are left alone`, async (t) => {
    const store = await makeStore();
    for (const table of ["worlds", "caves"]) await store.sql(`CREATE TABLE ${table} AS SELECT 'ours' AS title`);
    const { daemon } = await startWorld(t, () => store);
    await edit(daemon, "w", [bubble(0)]);
    (await daemon.delete("/worlds/w")).expect(204);
    assert.equal(await store.sql("SELECT a.title || b.title FROM worlds a, caves b"), "oursours");
  });
}
