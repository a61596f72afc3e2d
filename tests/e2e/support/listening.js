// What every client's listener must ride out, as one story that each is put through.
import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer, get } from "node:http";
import { createInterface } from "node:readline";
import { DEEP_ROCK, dig, TWO_ROOMS } from "./caves.js";
import { startDaemon } from "./daemon.js";
import { until } from "./process.js";

/** Text that looks like the stream's own, and JSON that .NET's reader refuses. */
const META = { __type: 1, "a key": ["two\nlines\r\n\ndata: \u2028", "é😀\\u0041", -1.5e-7, null, true] };

/**
 * Passes on a daemon's events, but of each connection only one and a half. `faults` says how the next connections then
 * end, which is by default "cut": also "stall". "mute" never answers, and "hold" does once it is off the list.
 */
async function startRelay(t, daemon) {
  const relay = { faults: [], connections: 0, refused: 0 };

  async function answer({ url, headers }, response) {
    relay.connections++;
    await until("the hold to end", () => relay.faults[0] !== "hold");
    const fault = relay.faults.shift() ?? "cut";
    if (fault === "mute") return;
    const [source] = await once(get(daemon.url + url, { agent: false, headers }), "response");
    response.on("close", () => source.destroy());
    response.writeHead(source.statusCode, { "content-type": source.headers["content-type"] });
    source.on("error", () => response.destroy());
    if (source.statusCode !== 200) return void source.pipe(response);
    let events = 0;
    for await (const line of createInterface({ input: source, crlfDelay: Infinity })) {
      const last = line.startsWith("data: ") && ++events === 2;
      // A whole line of data is no event until its empty line has come.
      const part = last && relay.connections % 2 ? line.slice(0, line.length / 2) : `${line}\n`;
      response.write(part, () => last && fault === "cut" && response.destroy());
      if (last) return;
    }
  }

  const server = createServer((incoming, response) =>
    answer(incoming, response).catch(() => {
      relay.refused++;
      response.destroy();
    }),
  );
  await once(server.listen(0, "127.0.0.1"), "listening");
  t.after(() => {
    server.close();
    server.closeAllConnections();
  });
  return Object.assign(relay, { url: `http://127.0.0.1:${server.address().port}` });
}

/**
 * `listen(url, world, since)` gives `{heard, ended}`: a function for the events so far, each with `type`, `id` and
 * `meta`, and a promise of the listener's clean end. It retries at most `retries` times in a row in other calls. Unless
 * `patient`, it takes a second or so of silence for a dead connection.
 */
export async function assertMissesNoEvent(t, listen, { retries, patient = false }) {
  const daemon = await startDaemon(t);
  const relay = await startRelay(t, daemon);
  const root = await daemon.create(TWO_ROOMS);
  const story = [];
  const edit = async (radius) => {
    const { id } = (await daemon.post("/worlds/w/edits", { edits: [dig(DEEP_ROCK, radius)], meta: META })).expect(
      201,
    ).json;
    story.push(["edit", id, META]);
  };
  const rewind = async () => {
    (await daemon.post("/worlds/w/rewind", { cave: root.id })).expect(200);
    story.push(["reset", root.id, undefined]);
  };
  const caughtUp = async ({ heard }) => {
    await until("the events", () => heard().length >= story.length);
    assert.deepEqual(
      heard().map(({ type, id, meta }) => [type, id, meta]),
      story,
    );
  };

  (await daemon.put("/worlds/w", { cave: root.id })).expect(201);
  await edit(1);
  relay.faults = patient ? [] : ["cut", "stall", "mute"];
  const listener = listen(relay.url, "w", root.id);
  await caughtUp(listener);
  // The same id stands for several moments.
  for (const step of [() => edit(2), rewind, () => edit(1), () => edit(2), rewind, () => edit(1)]) await step();
  await caughtUp(listener);
  assert.ok(relay.connections >= story.length);

  await daemon.kill();
  await until("more failures than a call would bear", () => relay.refused > retries);
  relay.faults = ["hold"];
  await daemon.start();
  await edit(3);
  await rewind();
  relay.faults = [];
  await caughtUp(listener);

  // One listener is cut off as the world goes, and another is there to hear it.
  const direct = listen(daemon.url, "w", root.id);
  await edit(4);
  await until("the other listener", () => direct.heard().length);
  await caughtUp(listener);
  (await daemon.delete("/worlds/w")).expect(204);
  story.push(["deleted", undefined, undefined]);
  await Promise.all([listener.ended, direct.ended]);
  await caughtUp(listener);
  assert.deepEqual(direct.heard(), listener.heard().slice(-2));
}

/** For `listen`: a running program that prints each event as a line, which `read` takes as JSON. */
export function listenerOf(t, program, read = (event) => event) {
  t.after(() => program.signal("SIGKILL"));
  return {
    heard: () =>
      program.log
        .split("\n")
        .slice(0, -1)
        .map((line) => read(JSON.parse(line))),
    ended: program.exited.then(({ code }) => assert.equal(code, 0, program.log)),
  };
}
