// The commands that follow, rewind and list a daemon's worlds.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { DEEP_ROCK, dig, TWO_ROOMS } from "./support/caves.js";
import { startDaemon } from "./support/daemon.js";
import { assertMissesNoEvent, listenerOf } from "./support/listening.js";
import { BUILD, run, Service, temporaryFolder, until } from "./support/process.js";
import { inTurn, startProxy } from "./support/proxy.js";

const GROTTO = join(BUILD, "grotto");
const daemon = await startDaemon(test);
const root = await daemon.create(TWO_ROOMS);
const cwd = temporaryFolder();
const grotto = async (...args) => (await run(GROTTO, ["--server", daemon.url, ...args], { cwd })).stdout;

async function dugWorld(name) {
  (await daemon.put(`/worlds/${name}`, { cave: root.id })).expect(201);
  return (await daemon.post(`/worlds/${name}/edits`, { edits: [dig(DEEP_ROCK)] })).expect(201).json;
}

test("events misses none, through cuts, rewinds and a daemon's death", async (t) => {
  const listen = (url, world, since) =>
    listenerOf(t, new Service(GROTTO, ["events", world, "--since", since, "--server", url]));
  await assertMissesNoEvent(t, listen, { retries: 4, patient: true });
});

test("events prints each as it comes, ends on an interrupt, and fails for a world that is not there", async (t) => {
  const { id, changed } = await dugWorld("heard");
  const command = new Service(GROTTO, ["events", "heard", "--since", root.id, "--server", daemon.url]);
  t.after(() => command.signal("SIGKILL"));
  await until("the event", () => command.log.endsWith("\n"));
  const event = { type: "edit", id, parent: root.id, edits: [dig(DEEP_ROCK)], changed };
  const { cursor, ...heard } = JSON.parse(command.log);
  assert.deepEqual([heard, cursor.split(".")[0]], [event, id]);
  assert.equal((await command.signal("SIGINT")).signal, "SIGINT");
  await assert.rejects(grotto("events", "nowhere"), { code: 1, stderr: /no world "nowhere"/ });
});

test("rewind moves a world back once, and only from where --if-match says", async (t) => {
  const dug = await dugWorld("undo");
  for (const command of [
    ["rewind", "undo", root.id],
    ["upgrade", "undo"],
  ])
    await assert.rejects(grotto(...command, "--if-match", root.id), { code: 1, stderr: /If-Match does not hold/ });
  const { url } = await startProxy(t, daemon, inTurn({ cutAfter: 5 }));
  assert.equal(await grotto("rewind", "undo", root.id, "--if-match", dug.id, "--server", url), `${root.id}\n`);
  await assert.rejects(grotto("rewind", "undo", dug.id), { code: 1, stderr: /not an ancestor/ });
  await assert.rejects(grotto("rewind", "undo"), { code: 2 });
});

test("worlds and caves list what was stored, with its times", async () => {
  const dug = await dugWorld("a%20b&1");
  await grotto("save", "a b&1", "-o", "world.save");
  await grotto("restore", "a b&2", "world.save", "--expires-in", "600");
  writeFileSync(join(cwd, "spec.json"), JSON.stringify({ ...TWO_ROOMS, name: "a draft" }));
  await grotto("build", "spec.json", "-o", "map.svg", "--expires-in", "900");
  const [copy, first] = (await daemon.get("/worlds?prefix=a%20b&order=newest")).json.worlds;
  const [draft] = (await daemon.get("/caves?prefix=a")).json.caves;
  assert.equal(
    await grotto("worlds", "--prefix", "a b&", "--newest"),
    `${dug.id}\t2\t1\t${copy.created}\t${copy.expires}\ta b&2\n${dug.id}\t2\t1\t${first.created}\t-\ta b&1\n`,
  );
  assert.equal(
    await grotto("caves", "--prefix", "a"),
    `${draft.id}\t2\t0\t${draft.created}\t${draft.expires}\ta draft\n`,
  );
  await assert.rejects(run(GROTTO, ["build", "spec.json", "-o", "map.svg", "--expires-in", "9"], { cwd }), { code: 2 });
});
