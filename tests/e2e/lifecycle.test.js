// Conditions, rewinds, expiry and lists, on SQLite and on PostgreSQL.
import assert from "node:assert/strict";
import test from "node:test";
import { startDaemon } from "./support/daemon.js";
import { Feed } from "./support/feed.js";
import { allPages, bubble, chunksOf, edit, range, rooms } from "./support/fixtures.js";
import { startPostgres } from "./support/postgres.js";
import { until } from "./support/process.js";
import { startWorld, storesWith } from "./support/stores.js";

const STORES = storesWith(await startPostgres(test));

const ifMatch = ({ id }) => ({ "if-match": `"${id}"` });
const newest = async (daemon, world = "w") => (await daemon.get(`/worlds/${world}`)).expect(200).json;
const gone = (daemon, path) => until(`${path} to go`, async () => (await daemon.get(path)).status === 404);

for (const [name, makeStore] of Object.entries(STORES)) {
  test(`${name}: a stale If-Match stops every write, and a current one lets exactly one through`, async (t) => {
    const { daemon, root } = await startWorld(t, makeStore, rooms({ generator: 1 }));
    const key = { "idempotency-key": '"a \\"key\\""' };
    const first = await edit(daemon, "w", [bubble(0)], { ...ifMatch(root), ...key });
    assert.equal((await daemon.get("/worlds/w")).headers.etag, `"${first.id}"`);
    (await daemon.get("/worlds/w", { "if-none-match": `"${first.id}"` })).expect(304);
    const save = (await daemon.get("/worlds/w/save")).expect(200).body;
    for (const condition of [ifMatch(root), { "if-match": `W/"${first.id}"` }]) {
      const writes = [
        ["POST", "/worlds/w/edits", { edits: [bubble(1)] }],
        ["POST", "/worlds/w/rewind", { cave: root.id }],
        ["POST", "/worlds/w/upgrade"],
        ["PUT", "/worlds/w", { cave: first.id }],
        ["PUT", "/worlds/w/save", save],
        ["PUT", "/worlds/new", { cave: root.id }],
        ["PUT", "/worlds/new/save", save],
        ["DELETE", "/worlds/w"],
        ["DELETE", first.urls.self],
        ["POST", "/caves", { pois: 1 }],
      ];
      for (const [method, path, body] of writes) (await daemon.request(method, path, body, condition)).expect(412);
    }
    assert.deepEqual([(await newest(daemon)).id, (await allPages(daemon, "/worlds", "worlds")).length], [first.id, 1]);
    const again = { ...ifMatch(root), "idempotency-key": 'a "key"' };
    assert.deepEqual(await edit(daemon, "w", [bubble(0)], again), first, "a retry is known by its key, bare or quoted");

    const either = { "if-match": `"${root.id}", "${first.id}"` };
    const race = await Promise.all(range(8).map((i) => daemon.post("/worlds/w/edits", { edits: [bubble(i)] }, either)));
    assert.deepEqual(race.map(({ status }) => status).sort(), [201, ...Array(7).fill(412)]);
    const { etag } = race.find(({ status }) => status === 201).headers;
    (await daemon.delete("/worlds/w", { "if-match": etag })).expect(204);
    (await daemon.delete(root.urls.self, { "if-match": (await daemon.get(root.urls.self)).headers.etag })).expect(204);
  });

  test(`${name}: a rewind moves a world back, names all that differs, and destroys nothing`, async (t) => {
    const { daemon, root, sql } = await startWorld(t, makeStore);
    const caves = [root];
    for (const i of [0, 150, 399]) caves.push(await edit(daemon, "w", [bubble(i)]));
    (await daemon.put("/worlds/fork", { cave: caves[1].id })).expect(201);
    const strangers = [
      await edit(daemon, "fork", [bubble(7)]),
      await daemon.create({ pois: 1 }),
      { id: "f".repeat(32) },
    ];
    for (const { id } of strangers) (await daemon.post("/worlds/w/rewind", { cave: id })).expect(409);
    (await daemon.post("/worlds/nowhere/rewind", { cave: root.id })).expect(404);
    (await daemon.post("/worlds/w/rewind", { to: root.id })).expect(422);

    await daemon.restart();
    const back = (await daemon.post("/worlds/w/rewind", { cave: caves[1].id })).expect(200).json;
    const undone = new Set([...caves[2].changed, ...caves[3].changed].map(String));
    assert.deepEqual([back.id, new Set(back.changed.map(String))], [caves[1].id, undone]);
    assert.deepEqual((await daemon.post("/worlds/w/rewind", { cave: back.id })).expect(200).json.changed, []);
    (await daemon.post("/worlds/w/rewind", { cave: caves[3].id })).expect(409);
    const branch = await edit(daemon, "w", [bubble(20)]);
    assert.equal(branch.parent, back.id);
    const direct = await daemon.create(rooms({ shapes: [bubble(0), bubble(20)] }));
    assert.deepEqual(await chunksOf(daemon, branch.id), await chunksOf(daemon, direct.id));

    (await daemon.delete("/worlds/fork")).expect(204);
    (await daemon.delete(caves[3].urls.self)).expect(409);
    (await daemon.put("/worlds/redo", { cave: caves[3].id })).expect(201);
    for (const world of ["redo", "w"]) (await daemon.delete(`/worlds/${world}`)).expect(204);
    assert.equal(await sql("SELECT count(*) FROM grotto_caves WHERE parent IS NOT NULL"), "0");
  });

  test(`${name}: a rewind that is repeated with its key undoes nothing more, and has the same answer`, async (t) => {
    const { daemon, root } = await startWorld(t, makeStore);
    const undone = await edit(daemon, "w", [bubble(0)]);
    const headers = { "idempotency-key": "undo-1", "if-match": `"${undone.id}"` };
    const rewind = (cave) => daemon.post("/worlds/w/rewind", { cave: cave.id }, headers);
    const [first, twin] = (await Promise.all([rewind(root), rewind(root)])).map((reply) => reply.expect(200).json);
    const later = await edit(daemon, "w", [bubble(300)]);
    assert.deepEqual([first.changed, twin, (await rewind(root)).expect(200).json], [undone.changed, first, first]);
    (await rewind(later)).expect(422);
    assert.equal((await daemon.get("/worlds/w")).json.id, later.id);
  });

  test(`${name}: rewinds among edits leave one chain of events`, async (t) => {
    const { daemon, root } = await startWorld(t, makeStore);
    const feed = await Feed.open(daemon, "w");
    const act = (i) =>
      i % 5 === 4 ? daemon.post("/worlds/w/rewind", { cave: root.id }) : edit(daemon, "w", [bubble(i)]);
    const answers = await Promise.all(range(40).map(act));
    const rewinds = answers.filter(({ status }) => status).map((reply) => reply.expect(200).json);
    let at = root.id;
    for (const { event, data } of await feed.take(32 + rewinds.filter(({ changed }) => changed.length).length)) {
      assert.equal(event === "edit" ? data.parent : data.previous, at);
      at = data.id;
    }
    assert.equal((await newest(daemon)).id, at);
  });

  test(`${name}: only what was stored to expire does, and not while a world reaches it`, async (t) => {
    const { flags, data, sql } = await makeStore("store-1");
    const daemon = await startDaemon(t, { flags, data });
    const everything = async () => [
      await allPages(daemon, "/caves", "caves"),
      await allPages(daemon, "/worlds", "worlds"),
    ];
    const released = await everything();
    assert.ok(released.flat().every(({ created, expires }) => created === null && expires === null));
    const post = async (spec, query) => (await daemon.post(`/caves${query}`, spec)).expect(200, 201).json;
    const [oldCave, oldWorld] = released.map((items) => items[0]);
    await post((await daemon.get(`/caves/${oldCave.id}/spec`)).body, "?expires_in=1");
    (await daemon.put(`/worlds/${encodeURIComponent(oldWorld.name)}?expires_in=1`, { cave: oldWorld.cave })).expect(
      200,
    );

    // The clock is moved in the store, so that nothing here depends on timing.
    const HOUR = "?expires_in=3600";
    const wait = async (minutes) => {
      for (const table of ["caves", "worlds"])
        await sql(`UPDATE grotto_${table} SET expires = expires - ${minutes * 6e7}`);
    };
    const [draft, kept, played, renewed] = await Promise.all(range(4).map((seed) => post(rooms({ seed }), HOUR)));
    await post(rooms({ seed: 1 }), "");
    await post(rooms({ seed: 1 }), HOUR);
    for (const world of [`idle${HOUR}`, `busy${HOUR}`, `saved${HOUR}`, "saved"])
      (await daemon.put(`/worlds/${world}`, { cave: played.id })).expect(200, 201);
    const dug = await edit(daemon, "idle", [bubble(0)]);
    const feed = await Feed.open(daemon, "idle");
    const { created, expires } = (await daemon.get("/worlds?prefix=busy")).json.worlds[0];
    assert.ok(Math.abs(Date.parse(created) - Date.now()) < 600_000 && created.endsWith("Z"));
    assert.equal(Date.parse(expires) - Date.parse(created), 3600_000);

    await wait(40);
    await edit(daemon, "busy", [bubble(1)]);
    await post(rooms({ seed: 3 }), HOUR);
    await wait(40);
    for (const path of [draft.urls.self, "/worlds/idle", dug.urls.self]) await gone(daemon, path);
    assert.deepEqual(await feed.story(1), ["deleted"]);
    for (const path of [kept.urls.self, played.urls.chunks, renewed.urls.self, "/worlds/busy", "/worlds/saved"])
      (await daemon.get(path)).expect(200);

    const timeLeft = async ({ id }) =>
      Date.parse((await allPages(daemon, "/caves", "caves")).find((cave) => cave.id === id).expires) - Date.now();
    await until("the overdue root to be seen", async () => (await timeLeft(played)) > 3000_000);
    (await daemon.put("/worlds/brief", { cave: renewed.id })).expect(201);
    (await daemon.delete("/worlds/brief")).expect(204);
    assert.ok((await timeLeft(renewed)) > 3000_000);

    for (const path of ["/worlds/saved", "/worlds/busy", kept.urls.self]) (await daemon.delete(path)).expect(204);
    await wait(61);
    for (const { urls } of [played, renewed]) await gone(daemon, urls.self);
    assert.deepEqual(await everything(), released);
    for (const value of ["0", "-1", "1.5", "1h"]) (await daemon.post(`/caves?expires_in=${value}`, {})).expect(422);
  });

  test(`${name}: lists go newest first and by prefix, across pages`, async (t) => {
    const { daemon, root } = await startWorld(t, makeStore);
    const names = ["save-2", "s%ve", "save-é", "Save-1", "save-1", "s_ve"];
    for (const each of names) {
      (await daemon.put(`/worlds/${encodeURIComponent(each)}`, { cave: root.id })).expect(201);
      await daemon.create(rooms({ name: each }));
    }
    for (const kind of ["worlds", "caves"]) {
      const list = async (query) =>
        (await allPages(daemon, `/${kind}?limit=2&${query}`, kind)).map((item) => item.name);
      assert.deepEqual((await list("order=newest")).slice(0, -1), [...names].reverse());
      assert.deepEqual(await list("order=newest&prefix=save-"), ["save-1", "save-é", "save-2"]);
      assert.deepEqual([await list("prefix=s%25"), await list("prefix=s_")], [["s%ve"], ["s_ve"]]);
      for (const query of ["order=oldest", "order=newest&after=w"]) (await daemon.get(`/${kind}?${query}`)).expect(422);
    }
  });

  test(`${name}: a daemon stops serving what was deleted through another`, async (t) => {
    const { daemon, root, flags, data } = await startWorld(t, makeStore);
    const other = await startDaemon(t, { flags, data });
    const [parent, child] = [await edit(daemon, "w", [bubble(0)]), await edit(other, "w", [bubble(1)])];
    const kept = await daemon.create(rooms({ seed: 2 }));
    const chunk = ({ urls }) => `${urls.chunks}/0/-1/0/0.glb`;
    for (const cave of [root, child, kept]) (await other.get(chunk(cave))).expect(200);
    (await daemon.delete("/worlds/w")).expect(204);
    for (const cave of [child, parent]) await gone(other, chunk(cave));
    (await other.get(chunk(root))).expect(200);
    (await daemon.delete(root.urls.self)).expect(204);
    await gone(other, chunk(root));
    (await other.get(chunk(kept))).expect(200);
    await daemon.create(rooms());
    (await other.get(chunk(root))).expect(200);
  });
}
