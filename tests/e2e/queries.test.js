// Points, rays, paths and spots over HTTP and on the command line. The library's own tests judge their geometry.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { gzipSync } from "node:zlib";
import { DEEP_ROCK, dig, TWO_ROOMS } from "./support/caves.js";
import { startDaemon } from "./support/daemon.js";
import { edit, ENDLESS, metric, range } from "./support/fixtures.js";
import { Endpoint } from "./support/http.js";
import { startNginx } from "./support/nginx.js";
import { holdToDescription } from "./support/openapi.js";
import { BUILD, run, temporaryFolder, until } from "./support/process.js";

const daemon = await startDaemon(test, { flags: ["--threads", "3"] });
await holdToDescription(daemon);
const root = await daemon.create(TWO_ROOMS);
(await daemon.put("/worlds/w", { cave: root.id })).expect(201);
const dug = await edit(daemon, "w", [dig(DEEP_ROCK, 3)]);
const [hall, grotto] = root.pois;

const ask = async (server, cave, query, headers) =>
  (await server.post(`/caves/${cave.id}/query`, query, headers)).expect(200);
const moved = (point, by) => point.map((coordinate, axis) => coordinate + by[axis]);
const near = (got, wanted, slack) => assert.ok(Math.abs(got - wanted) <= slack, `${got}, not ${wanted}`);

/** From near the hall's middle, with every digit that a double has. */
function ray(i) {
  const from = moved(hall.position, [Math.sin(i), Math.cos(3 * i), Math.sin(7 * i)]);
  return { from, to: moved(from, [9 * Math.sin(2 * i), 9 * Math.cos(5 * i), 9 * Math.cos(i)]) };
}

const EVERYTHING = {
  points: [DEEP_ROCK, moved(hall.spawn, [0, 1, 0])],
  rays: [{ from: DEEP_ROCK, to: moved(DEEP_ROCK, [0, -9, 0]) }],
  paths: [
    { from: hall.spawn, to: grotto.spawn },
    { from: hall.spawn, to: moved(DEEP_ROCK, [0, -3, 0]) },
  ],
};

test("each list is answered for the cave that the URL names", async () => {
  const [before, after] = [(await ask(daemon, root, EVERYTHING)).json, (await ask(daemon, dug, EVERYTHING)).json];
  assert.deepEqual([before.points[0].air, before.points[0].floor, before.rays], [false, null, [null]]);
  assert.deepEqual([after.points[0].air, after.points[0].material, after.points[1].room], [true, null, "hall"]);
  near(after.points[0].ceiling, DEEP_ROCK[1] + 3, 0.02);
  near(after.rays[0].distance, 3, 0.02);
  near(after.paths[0].points.at(-1)[0], grotto.spawn[0], 0.01);
  assert.equal(after.paths[1], null);
  assert.deepEqual((await ask(daemon, root, { rays: [] })).json, { rays: [] });
  assert.deepEqual((await ask(daemon, root, {})).json, {});
});

test("100,000 rays pass through nginx, and are answered as each would be alone", async (t) => {
  const single = await startDaemon(t, { flags: ["--threads", "1", "--query-mb", "1"], data: daemon.data });
  const proxy = new Endpoint((await startNginx(t, [daemon, daemon, daemon])).url);
  const body = JSON.stringify({ rays: range(100000).map(ray) });
  assert.ok(body.length > 12e6);
  const reply = await ask(proxy, root, body);
  const zipped = await ask(single, root, gzipSync(body, { level: 1 }), { "content-encoding": "gzip" });
  assert.ok(reply.body.equals(zipped.body));
  const { rays } = reply.json;
  assert.ok(rays.includes(null) && rays.filter(Boolean).length > 50000);
  const some = range(50).map((i) => 2040 * i);
  assert.deepEqual(
    (await ask(daemon, root, { rays: some.map(ray) })).json.rays,
    some.map((i) => rays[i]),
  );
});

test("a long query lets chunks go first, and stops when its client leaves", async (t) => {
  const single = await startDaemon(t, { flags: ["--threads", "1"] });
  const cave = await single.create(ENDLESS);
  const points = range(50000).map((i) => [16 * (i % 250), -30, 16 * Math.floor(i / 250)]);
  const leaving = new AbortController();
  const long = single.request("POST", `/caves/${cave.id}/query`, { points }, {}, { signal: leaving.signal });
  await until("its tasks", async () => (await metric(single, 'grotto_tasks_total\\{lane="stream"\\}')) > 3);
  (await single.post(`/caves/${cave.id}/chunks`, { chunks: [[0, 0, -2, 0]] })).expect(200);
  await ask(single, cave, { points: points.slice(-1) });
  leaving.abort();
  await assert.rejects(long, { name: "AbortError" });
  await until("its end", async () => (await metric(single, 'grotto_in_use_bytes\\{cache="answers"\\}')) === 0);
  assert.ok((await metric(single, "grotto_cancelled_total")) > 0);
});

test("a refusal points at the item or names the parameter", async () => {
  const endless = await daemon.create(ENDLESS);
  const under = endless.bounds.min[1] - 0.75;
  const tooLong = { from: [0, under, 0], to: [5000, under, 0] };
  for (const [cave, query, status, pointer] of [
    [root, '{"rays": [', 400, undefined],
    [root, { points: [DEEP_ROCK, [1, 2]] }, 422, "/points/1"],
    [root, { paths: [{ ...EVERYTHING.paths[0], closed: ["no such link"] }] }, 422, "/paths/0/closed/0"],
    [endless, { rays: [...range(1500).map(ray), tooLong] }, 422, "/rays/1500"],
  ]) {
    assert.equal((await daemon.post(`/caves/${cave.id}/query`, query)).expect(status).json.pointer, pointer);
  }
  (await daemon.post(`/caves/${root.id}/query`, gzipSync(" ".repeat(33 << 20)), { "content-encoding": "gzip" })).expect(
    413,
  );
  for (const [search, words] of [
    ["count=2", /room is missing/],
    ["room=attic", /"attic"/],
    ["room=hall&count=4097", /count must be/],
    ["room=hall&spacing=-1", /spacing must be/],
    ["room=hall&on=roof", /floor, wall or ceiling/],
    ["room=hall&seed=-1", /seed must be/],
  ]) {
    assert.match((await daemon.get(`/caves/${root.id}/spots?${search}`)).expect(422).json.detail, words);
  }
});

test("the command line gives a save's answers and spots in the daemon's bytes", async () => {
  const cwd = temporaryFolder();
  const command = async (...words) => (await run(join(BUILD, "grotto"), words, { cwd })).stdout;
  writeFileSync(join(cwd, "w.save"), (await daemon.get("/worlds/w/save")).expect(200).body);
  writeFileSync(join(cwd, "query.json"), JSON.stringify(EVERYTHING));
  assert.equal(await command("query", "w.save", "query.json"), (await ask(daemon, dug, EVERYTHING)).text);

  for (const wishes of [{ room: "hall" }, { room: grotto.name, count: "5", spacing: "2.5", on: "wall", seed: "9" }]) {
    const reply = (await daemon.get(`/caves/${dug.id}/spots?${new URLSearchParams(wishes)}`)).expect(200);
    assert.equal(reply.json.spots.length, Number(wishes.count ?? 8));
    const options = Object.entries(wishes).map(([name, value]) => `--${name}=${value}`);
    assert.equal(await command("spots", "w.save", ...options), reply.text);
  }

  writeFileSync(join(cwd, "query.json"), '{"points": [[1, 2]]}');
  await assert.rejects(command("query", "w.save", "query.json"), { code: 1, stderr: /query.json#\/points\/0: / });
  await assert.rejects(command("spots", "w.save"), { code: 2, stderr: /--room/ });
});
