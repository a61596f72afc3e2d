// Crowds, and clients that trickle, stall or vanish. What the daemon holds and does is read from its metrics.
import assert from "node:assert/strict";
import { Agent } from "node:http";
import test from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { chunksOf, ENDLESS, metric, rooms, VAST, WIDE } from "./support/fixtures.js";
import { startDaemon } from "./support/daemon.js";
import { until } from "./support/process.js";
import { RawClient } from "./support/socket.js";
import { readChunks, readFrames } from "./support/stream.js";

const many = (count, make) => Promise.all(Array.from({ length: count }, (_, i) => make(i)));
const reaches = (daemon, name, value) =>
  until(`${name} to be ${value}`, async () => (await metric(daemon, name)) === value);
const bodyOf = (response) => response.subarray(response.indexOf("\r\n\r\n") + 4);

async function holdsNothing(daemon) {
  for (const name of ["streams", "exports", "tasks_(waiting|running)", "in_use_bytes"])
    await reaches(daemon, `grotto_${name}`, 0);
}

test("1,000 connections are served at once", async (t) => {
  const daemon = await startDaemon(t);
  const { id, urls } = await daemon.create(rooms());
  const chunks = [...(await chunksOf(daemon, id, "compression=meshopt"))];
  const agent = new Agent({ keepAlive: true, maxFreeSockets: 1000 });
  t.after(() => agent.destroy());
  for (const headers of [{ "accept-encoding": "gzip" }, {}]) {
    await many(1000, async (i) => {
      const [key, payload] = chunks[i % chunks.length];
      const reply = await daemon.request("GET", `${urls.chunks}/${key}.glb?compression=meshopt`, undefined, headers, {
        agent,
      });
      assert.ok(reply.expect(200).body.equals(payload));
    });
  }
  assert.ok((await metric(daemon, "grotto_connections")) > 1000);
});

test("past the limit on connections, the rest wait their turn", async (t) => {
  const daemon = await startDaemon(t, { flags: ["--max-connections", "4"] });
  await many(40, async () => (await daemon.get("/caves")).expect(200));
});

test("clients that say nothing, or trickle, are cut off", async (t) => {
  const daemon = await startDaemon(t, { flags: ["--client-timeout", "1"] });
  const starts = [
    "",
    "GET /",
    "GET /caves HTTP/1.1\r\nPad: ",
    "POST /caves HTTP/1.1\r\nHost: localhost\r\nContent-Length: 99999\r\n\r\n",
  ];
  await many(starts.length, async (i) => {
    const client = await RawClient.open(daemon, starts[i]);
    const drip = setInterval(() => starts[i] && client.socket.write("x"), 50);
    assert.equal(String(await client.rest()), "");
    clearInterval(drip);
  });
});

test("a client that stops reading stops the work, and is cut off in the end", async (t) => {
  const daemon = await startDaemon(t, { flags: ["--client-timeout", "2", "--cache-mb", "0"] });
  const { urls } = await daemon.create(ENDLESS);
  const clients = await many(4, () => RawClient.get(daemon, `${urls.chunks}?${VAST}`));
  await reaches(daemon, 'grotto_requests_total\\{method="GET",route="/caves/\\{id\\}/chunks",status="200"\\}', 4);
  await holdsNothing(daemon);
  assert.ok((await metric(daemon, 'grotto_tasks_total\\{lane="stream"\\}')) < 4000); // of over 20,000 each
  for (const client of clients) client.leave();
});

test("work stops when its client vanishes, or stops polling", async (t) => {
  const daemon = await startDaemon(t, { flags: ["--threads", "1"] });
  const { urls } = await daemon.create(ENDLESS);
  const exporter = await RawClient.get(daemon, `${urls.glb}?${WIDE}`);
  const streamer = await RawClient.get(daemon, `${urls.chunks}?${VAST}`);
  const uploader = await RawClient.open(
    daemon,
    `POST /caves HTTP/1.1\r\nHost: localhost\r\nContent-Length: 999999\r\n\r\n${" ".repeat(99999)}`,
  );
  await reaches(daemon, "grotto_exports", 1);
  assert.match(await streamer.read(), /^HTTP\/1.1 200/);
  for (const client of [exporter, streamer, uploader]) client.leave();
  await holdsNothing(daemon);
  assert.equal(await metric(daemon, 'grotto_requests_total\\{.*mesh.glb",status="499"\\}'), 1);

  (await daemon.get(`${urls.glb}?min=-24,-64,-24&max=24,0,24`, { prefer: "respond-async" })).expect(202);
  await holdsNothing(daemon);
});

test("a long plan holds up no chunk or other plan even with one worker, and stops when its client leaves", async (t) => {
  const daemon = await startDaemon(t, { flags: ["--threads", "1"] });
  const { urls } = await daemon.create(rooms());
  const spec = JSON.stringify({ pois: 2000, bounds: { min: [-1400, -64, -1400], max: [1400, 0, 1400] } });
  const designer = await RawClient.open(
    daemon,
    `POST /caves HTTP/1.1\r\nHost: localhost\r\nContent-Length: ${spec.length}\r\n\r\n${spec}`,
  );
  const planning = 'grotto_tasks_running\\{lane="plan"\\}';
  await reaches(daemon, planning, 1);
  (await daemon.get(`${urls.chunks}/0/-1/0/0.glb`)).expect(200);
  await daemon.create(rooms({ seed: 2 }));
  assert.equal(await metric(daemon, planning), 1);
  designer.socket.resetAndDestroy();
  await holdsNothing(daemon);
  assert.equal((await daemon.get("/caves")).json.caves.length, 2);
});

const running = (lane) => `grotto_tasks_running\\{lane="${lane}"\\}`;

test("a crowd of long plans holds up no short one, and one that must wait for them is made later", async (t) => {
  const daemon = await startDaemon(t, { flags: ["--threads", "1"] });
  const post = (spec) =>
    RawClient.open(daemon, `POST /caves HTTP/1.1\r\nHost: localhost\r\nContent-Length: ${spec.length}\r\n\r\n${spec}`);
  const crowd = await many(3, (seed) => post(JSON.stringify({ seed, pois: 20_000 })));
  await reaches(daemon, running("plan"), 3);
  const middling = daemon.create({ pois: 700 });
  await reaches(daemon, running("plan"), 4);
  await daemon.create(rooms());
  assert.equal((await daemon.get("/caves")).json.caves.length, 1);
  for (const client of crowd) client.leave();
  assert.equal((await middling).pois.length, 700);
});

for (const [lane, lod] of [
  ["chunk", 0],
  ["stream", 4],
]) {
  test(`a crowd of slow chunks in the ${lane} lane holds up no new cave, even with one worker`, async (t) => {
    const daemon = await startDaemon(t, { flags: ["--threads", "1"] });
    const endless = await daemon.create({ ...ENDLESS, noise: {} });
    const crowd = await many(8, (i) => RawClient.get(daemon, `${endless.urls.chunks}/${lod}/${100 * i + 50}/-1/3.glb`));
    await reaches(daemon, running(lane), 8);
    const { urls } = await daemon.create(rooms());
    (await daemon.get(`${urls.chunks}/0/-1/0/0.glb`)).expect(200);
    (await daemon.get(`${urls.chunks}?center=0,0,0&radius=4`)).expect(200);
    assert.ok((await metric(daemon, running(lane))) >= 6);
    for (const client of crowd) client.leave();
    await holdsNothing(daemon);
  });
}

test("a stream that must search for traps takes few threads, and holds up no other cave's", async (t) => {
  const daemon = await startDaemon(t, { flags: ["--threads", "1"] });
  const [endless, small] = [await daemon.create({ ...ENDLESS, noise: {} }), await daemon.create(rooms())];
  const player = await RawClient.get(daemon, `${endless.urls.chunks}?center=9000,-20,9000&radius=48`);
  await reaches(daemon, running("stream"), 3);
  (await daemon.get(`${small.urls.chunks}?center=0,0,0&radius=4`)).expect(200);
  assert.ok([1, 2, 3].includes(await metric(daemon, running("stream"))));
  player.leave();
  await holdsNothing(daemon);
});

test("regions count as plans, and leave with their cave", async (t) => {
  const daemon = await startDaemon(t, { flags: ["--plan-mb", "1"] });
  const { urls } = await daemon.create(ENDLESS);
  const atFirst = await metric(daemon, "grotto_region_bytes");
  (await daemon.get(`${urls.chunks}/0/500/-2/0.nrrd`)).expect(200);
  assert.ok(atFirst > 0 && (await metric(daemon, "grotto_region_bytes")) > atFirst);
  for (const seed of [1, 2]) await daemon.create(rooms({ seed }));
  await reaches(daemon, "grotto_region_bytes", 0);
});

test("one client leaving does not cancel what another waits for", async (t) => {
  const daemon = await startDaemon(t, { flags: ["--cache-mb", "0"] });
  const path = `${(await daemon.create(ENDLESS)).urls.glb}?min=-60,-64,-60&max=60,0,60`;
  const leaver = await RawClient.get(daemon, path);
  const stayer = daemon.get(path);
  await until(
    "both to ask",
    async () => (await metric(daemon, 'grotto_cache_(hits|misses)_total\\{cache="exports"\\}')) >= 2,
  );
  leaver.leave();
  assert.ok((await stayer).expect(200).body.equals((await daemon.get(path)).body));
});

test("streams and exports past their limits get 503, while chunks are still served", async (t) => {
  const daemon = await startDaemon(t, { flags: ["--max-queue", "4", "--threads", "1"] });
  const { urls } = await daemon.create(ENDLESS);
  const clients = [await RawClient.get(daemon, `${urls.glb}?${WIDE}`)];
  clients.push(...(await many(2, () => RawClient.get(daemon, `${urls.chunks}?${VAST}`))));
  await reaches(daemon, "grotto_(streams|exports)", 3);
  for (const path of [`${urls.chunks}?${WIDE}`, `${urls.obj}?${WIDE}`]) {
    const reply = (await daemon.get(path)).expect(503);
    assert.ok(reply.headers["retry-after"] && /limit of \d+ \(--max-queue/.test(reply.json.detail));
  }
  (await daemon.get(`${urls.chunks}/0/500/-2/0.nrrd`)).expect(200);
  for (const client of clients) client.leave();
  await holdsNothing(daemon);

  // Each needs a region planned, and all arrive before the daemon wakes.
  daemon.service.process.kill("SIGSTOP");
  const crowd = await many(60, (i) => RawClient.get(daemon, `${urls.chunks}/0/${100 * i}/-2/0.nrrd`, "1.0"));
  daemon.service.process.kill("SIGCONT");
  const statuses = await many(60, async (i) => String(await crowd[i].rest()).split(" ")[1]);
  assert.deepEqual([...new Set(statuses)].sort(), ["200", "503"]);
});

test("the caches keep to their budgets, and what they dropped is made again the same", async (t) => {
  const daemon = await startDaemon(t, { flags: ["--cache-mb", "1", "--plan-mb", "1"] });
  const { id } = await daemon.create({ seed: 1 });
  const first = await chunksOf(daemon, id);
  for (const seed of [1, 2, 3]) await daemon.create({ ...ENDLESS, seed });
  await holdsNothing(daemon);
  assert.ok((await metric(daemon, 'grotto_cache_bytes\\{cache="answers"\\}')) <= 1 << 20);
  for (const cache of ["answers", "plans"])
    assert.ok(await metric(daemon, `grotto_cache_evictions_total\\{cache="${cache}"\\}`));
  assert.deepEqual(await chunksOf(daemon, id), first);
});

test("SIGTERM lets running requests finish, and takes no new ones", async (t) => {
  const daemon = await startDaemon(t, { flags: ["--drain-timeout", "300", "--client-timeout", "300"] });
  const { id, urls } = await daemon.create({ seed: 1 });
  const expected = await chunksOf(daemon, id, "");
  const readers = await many(3, () => RawClient.get(daemon, urls.chunks, "1.0"));
  const idler = await RawClient.open(daemon);
  const writer = await RawClient.open(
    daemon,
    "POST /caves HTTP/1.1\r\nHost: localhost\r\nContent-Length: 11\r\nExpect: 100-continue\r\n\r\n",
  );
  await many(4, (i) => [...readers, writer][i].read());

  const stopped = daemon.stop();
  await idler.rest();
  await assert.rejects(daemon.get("/healthz"), { code: "ECONNREFUSED" });
  writer.socket.write('{"pois": 1}');
  assert.match(String(await writer.rest()), /HTTP\/1.1 201 .*Connection: close/s);
  for (const reader of readers) assert.deepEqual(readChunks(bodyOf(await reader.rest())), expected);
  await stopped;
});

test("at the deadline for stopping, what still runs is cut and none of it looks whole", async (t) => {
  const daemon = await startDaemon(t, { flags: ["--drain-timeout", "0", "--threads", "1"] });
  const { urls } = await daemon.create(ENDLESS);
  const [exporter, reader] = await many(3, (i) =>
    RawClient.get(daemon, i ? `${urls.chunks}?${VAST}` : `${urls.glb}?${WIDE}`, "1.0"),
  );
  await reaches(daemon, "grotto_(streams|exports)", 3);
  const received = many(2, (i) => [exporter, reader][i].rest());
  await sleep(50);
  await daemon.stop();
  const [mesh, stream] = await received;
  assert.match(String(mesh), /^HTTP\/1.1 503 .*shutting down/s);
  assert.notEqual(readFrames(bodyOf(stream)).at(-1)?.kind, "end");
});
