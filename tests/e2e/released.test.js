// What the release made and stored is made and opened again, whole.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { Daemon, startDaemon } from "./support/daemon.js";
import { digestCave } from "./support/digests.js";
import { allPages, edit } from "./support/fixtures.js";
import { startPostgres } from "./support/postgres.js";
import { recorded, releasedFile } from "./support/released.js";
import { storesWith } from "./support/stores.js";

const STORES = storesWith(await startPostgres(test));

for (const generator of [1, 2]) {
  test(`generator ${generator} gives the released ids and geometry`, async (t) => {
    const daemon = await startDaemon(t);
    const records = recorded(`generator-${generator}`);
    for (const [number, { title, spec, batches = [], part, id, digests }] of records.entries()) {
      await t.test(title, async () => {
        let cave = await daemon.create({ ...spec, generator });
        (await daemon.put(`/worlds/${number}`, { cave: cave.id })).expect(201);
        for (const edits of batches) cave = await edit(daemon, number, edits);
        assert.equal(cave.id, id);
        assert.deepEqual(await digestCave(daemon, cave, part), digests);
      });
    }
  });
}

test("a released save file restores the same world", async (t) => {
  const daemon = await startDaemon(t);
  const cave = (await daemon.put("/worlds/w/save", readFileSync(releasedFile("save-1.jsonl")))).expect(201).json;
  const { id, digests } = recorded("save-1");
  assert.deepEqual([cave.id, await digestCave(daemon, cave)], [id, digests]);
});

async function assertOpensWhole(daemon, store) {
  const { caves, worlds } = recorded(store);
  const listed = await allPages(daemon, "/caves", "caves");
  assert.deepEqual(listed.map(({ id }) => id).sort(), caves.map(({ id }) => id).sort());
  for (const { id, generator = 1, part, digests } of caves) {
    const cave = (await daemon.get(`/caves/${id}`)).expect(200).json;
    assert.equal(cave.generator, generator);
    assert.deepEqual(await digestCave(daemon, cave, part), digests);
  }
  for (const { name, generator = 1, batches, behind, lastAnswer, part, id, edit_count, digests } of worlds) {
    const world = encodeURIComponent(name);
    const cave = (await daemon.get(`/worlds/${world}`)).expect(200).json;
    assert.deepEqual([cave.id, cave.edit_count], [id, edit_count]);
    assert.deepEqual(await digestCave(daemon, cave, part), digests);
    if (behind) (await daemon.get(`/caves/${behind}`)).expect(200);
    if (batches.length) {
      const again = await edit(daemon, world, batches.at(-1), { "idempotency-key": `edit-${batches.length - 1}` });
      assert.equal(again.id, lastAnswer ?? id, "a stored Idempotency-Key still holds");
    }
    const child = await edit(daemon, world, [{ shape: "sphere", center: [0, -20, 0], radius: 2 }]);
    assert.deepEqual([child.parent, child.generator, child.edit_count], [id, generator, edit_count + 1]);
  }
}

for (const [kind, makeStore] of Object.entries(STORES)) {
  test(`${kind}: a store of schema 2 opens whole`, async (t) => {
    await assertOpensWhole(await startDaemon(t, await makeStore("store-2")), "store-2");
  });

  test(`${kind}: replicas that start together migrate the released store once, and it opens whole`, async (t) => {
    const store = await makeStore("store-1");
    const replicas = await Promise.all([1, 2, 3, 4].map(() => startDaemon(t, store)));
    assert.equal(replicas.filter(({ log }) => /migrated the store from schema 1/.test(log)).length, 1);
    await assertOpensWhole(replicas[3], "store-1");
  });

  test(`${kind}: a migration that fails half way leaves the released store as it was`, async (t) => {
    const store = await makeStore("store-1");
    await store.sql("CREATE INDEX grotto_imports_by_cave ON loose_ends (cave)"); // takes a name that the migration needs
    await assert.rejects(new Daemon(store).start(), /grotto_imports_by_cave/);
    assert.equal(await store.sql("SELECT version FROM grotto_schema"), "1");
    await assert.rejects(store.sql("SELECT 1 FROM grotto_caves"), /grotto_caves/);
    await store.sql("DROP INDEX grotto_imports_by_cave");
    await assertOpensWhole(await startDaemon(t, store), "store-1");
  });
}
