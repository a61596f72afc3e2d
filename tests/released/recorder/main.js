// Freezes the build's generator, store schema and save file in tests/released. It writes no file that is there.
import { existsSync, writeFileSync } from "node:fs";
import { Daemon } from "../../e2e/support/daemon.js";
import { digestCave } from "../../e2e/support/digests.js";
import { allPages, edit } from "../../e2e/support/fixtures.js";
import { releasedFile } from "../../e2e/support/released.js";
import { saveOf } from "../../e2e/support/saves.js";
import { runSqlite } from "../../e2e/support/stores.js";
import { batchesAt, NEAR_ORIGIN, specsToFreeze } from "./cases.js";

const isNew = (name) => !existsSync(releasedFile(name));
const lines = (items) => `[\n${items.map((item) => JSON.stringify(item)).join(",\n")}\n]`;

function freeze(name, contents) {
  writeFileSync(releasedFile(name), contents, { flag: "wx" });
  console.log(`Wrote ${name}.`);
}

/** Starts a world at a cave, makes these requests in it, and returns its newest cave. */
async function play(daemon, name, cave, batches) {
  const world = encodeURIComponent(name);
  (await daemon.put(`/worlds/${world}`, { cave: cave.id })).expect(201);
  for (const [index, edits] of batches.entries())
    cave = await edit(daemon, world, edits, { "idempotency-key": `edit-${index}` });
  return cave;
}

async function recordGenerator(daemon) {
  const records = [];
  for (const { title, spec, part, isEdited } of specsToFreeze()) {
    const root = await daemon.create(spec);
    const batches = isEdited ? batchesAt(root.pois[0].spawn) : undefined;
    const cave = batches ? await play(daemon, title, root, batches) : root;
    records.push({ title, spec, batches, part, id: cave.id, digests: await digestCave(daemon, cave, part) });
  }
  return `${lines(records)}\n`;
}

/** Gives the store a world of each kind. Each has the `batches` that it played, and may have left a cave `behind`. */
async function fillStore(daemon) {
  const small = await daemon.create({ name: 'Écho "two"', seed: 31, pois: 2, meta: { level: [1, 2.5] } });
  const old = await daemon.create({ generator: 1, seed: 32, pois: 2 });
  const endless = await daemon.create({ seed: 33, endless: true });
  const [digs, oldDigs, endlessDigs] = [small.pois[0].spawn, old.pois[0].spawn, [0, -31, 0]].map(batchesAt);
  const post = async (path, body) => (await daemon.post(path, body)).expect(200, 201).json;

  const played = await play(daemon, "match 2/é", small, digs);
  await play(daemon, "fork", played, digs.slice(0, 1));
  await play(daemon, "endless", endless, endlessDigs.slice(0, 2));
  const undone = await play(daemon, "rewound", small, digs.slice(2, 4));
  await post("/worlds/rewound/rewind", { cave: undone.parent });
  const former = await play(daemon, "upgraded", old, oldDigs.slice(0, 3));
  await post("/worlds/upgraded/upgrade");
  (await daemon.put("/worlds/restored/save", await saveOf(daemon, "fork"))).expect(201);
  return [
    { name: "match 2/é", batches: digs },
    { name: "fork", batches: digs.slice(0, 1) },
    { name: "endless", batches: endlessDigs.slice(0, 2), part: NEAR_ORIGIN },
    { name: "rewound", batches: digs.slice(2, 3), behind: undone.id },
    { name: "upgraded", batches: oldDigs.slice(0, 3), behind: former.id, lastAnswer: former.id },
    { name: "restored", batches: [] },
  ];
}

async function describe(daemon, path, part) {
  const cave = (await daemon.get(path)).expect(200).json;
  const { id, generator, edit_count } = cave;
  return { id, generator, edit_count, part, digests: await digestCave(daemon, cave, part) };
}

async function freezeStore(daemon) {
  const [caves, worlds] = [[], []];
  for (const world of await fillStore(daemon))
    worlds.push({ ...world, ...(await describe(daemon, `/worlds/${encodeURIComponent(world.name)}`, world.part)) });
  for (const { id } of await allPages(daemon, "/caves", "caves")) {
    const { endless } = (await daemon.get(`/caves/${id}/spec`)).expect(200).json;
    caves.push(await describe(daemon, `/caves/${id}`, endless ? NEAR_ORIGIN : undefined));
  }
  const save = await saveOf(daemon, "fork");
  const saveName = `save-${JSON.parse(String(save).split("\n")[0]).grotto_save}`;
  if (isNew(`${saveName}.jsonl`)) {
    freeze(`${saveName}.jsonl`, save);
    freeze(`${saveName}.json`, `${JSON.stringify(await describe(daemon, "/worlds/fork"))}\n`);
  }
  const name = `store-${Number(await runSqlite(daemon.data, "SELECT version FROM grotto_schema"))}`;
  if (!isNew(`${name}.json`)) return;
  await runSqlite(daemon.data, `VACUUM INTO '${releasedFile(`${name}.db`)}'`);
  freeze(`${name}.json`, `{"caves":${lines(caves)},"worlds":${lines(worlds)}}\n`);
}

const daemon = await new Daemon().start();
try {
  await freezeStore(daemon);
  const name = `generator-${(await daemon.get("/healthz")).json.generators.at(-1)}.json`;
  if (isNew(name)) freeze(name, await recordGenerator(daemon));
} finally {
  await daemon.stop();
}
