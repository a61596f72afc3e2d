// The TypeScript client against a real daemon, straight and through a proxy that fails.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import test from "node:test";
import { ConnectionError, Grotto, GrottoError, readCollisionMesh } from "grotto-client";
import { DEEP_ROCK, dig, isAir, TWO_ROOMS } from "./support/caves.js";
import { startDaemon } from "./support/daemon.js";
import { readTriangles } from "./support/glb.js";
import { freePort, ROOT, run, temporaryFolder, until } from "./support/process.js";
import { inTurn, startProxy } from "./support/proxy.js";
import { errorFrame, readChunks, readFrames } from "./support/stream.js";

const token = "a-token-for-the-client-test";
const daemon = await startDaemon(test, { env: { GROTTO_TOKEN: token } });
const grotto = new Grotto({ url: daemon.url, token });
const manifest = await grotto.create(TWO_ROOMS);
const cave = grotto.cave(manifest.id);
const stream = (await daemon.get(`/caves/${cave.id}/chunks`)).expect(200).body;
const expected = [...readChunks(stream)];
const keys = readFrames(stream)
  .slice(0, -1)
  .map(({ key }) => key);
const longerThanAnyFrame = Math.max(...expected.map(([, glb]) => glb.length)) + 100;

async function collect(iterable) {
  const items = [];
  for await (const item of iterable) items.push(item);
  return items;
}

async function entries(chunks) {
  return (await collect(chunks)).map(({ key, glb, fill }) => [key.join("/"), fill ?? Buffer.from(glb)]);
}

async function through(t, choose, options) {
  const { url, requests } = await startProxy(t, daemon, choose);
  return { client: new Grotto({ url, token, retryDelayMs: 1, ...options }), requests };
}

test("a cave's documents and files are the daemon's own", async () => {
  const get = (tail) => daemon.get(`/caves/${cave.id}${tail}`);
  assert.deepEqual(await cave.manifest(), (await get("")).json);
  assert.deepEqual(await cave.spec({ resolved: true }), (await get("/spec?resolved=true")).json);
  assert.deepEqual(await cave.graph(), (await get("/graph")).json);
  assert.equal(await cave.map(), (await get("/map.svg")).text);
  assert.deepEqual(await cave.props(keys[0]), (await get(`/chunks/${keys[0].join("/")}.json`)).json.props);
  assert.deepEqual(Buffer.from(await cave.propModels()), (await get("/props.glb")).body);
  const obj = await cave.mesh({ format: "obj", lod: 1, min: [-9, -9, -9], max: [9, 9, 9] });
  assert.deepEqual(Buffer.from(obj), (await get("/mesh.obj?lod=1&min=-9,-9,-9&max=9,9,9")).expect(200).body);
  assert.ok((await grotto.schema()).properties.seed);
});

test("every bit of a seed arrives, and JSON text is sent as it is", async () => {
  const made = await grotto.create({ ...TWO_ROOMS, seed: 2n ** 64n - 1n });
  assert.equal((await grotto.cave(made.id).spec()).seed, "18446744073709551615");
  assert.equal((await grotto.create(JSON.stringify(TWO_ROOMS))).id, cave.id);
  await grotto.cave(made.id).delete();
  assert.deepEqual(
    (await collect(grotto.caves())).map(({ id }) => id),
    [cave.id],
  );
});

test("chunks come singly, by region and by list", async () => {
  assert.ok(expected.length > 5);
  assert.deepEqual(await entries(cave.stream()), expected);
  const rock = [0, 0, -4, 0];
  const listed = [["0/0/-4/0", "rock"], expected[1], expected[0]];
  assert.deepEqual(await entries(cave.chunks([rock, keys[1], keys[0]])), listed);
  assert.deepEqual(await entries([rock, keys[1], keys[0]].map((key) => cave.chunk(key))), listed);
  assert.deepEqual(await entries(cave.chunks([])), []);
});

test("a collision mesh has the triangles that three.js reads", async () => {
  for await (const { glb } of cave.stream({ layers: ["shell"] })) {
    const { origin, positions, indices } = readCollisionMesh(glb);
    const placed = Float64Array.from(positions, (value, at) => value + origin[at % 3]);
    assert.deepEqual({ positions: placed, indices }, await readTriangles(glb));
  }
  const { glb } = await cave.chunk(keys[0], { compression: "meshopt" });
  assert.throws(() => readCollisionMesh(glb), /without `compression`/);
});

test("a stream that is cut again and again gives every chunk once", async (t) => {
  const { client, requests } = await through(t, () => ({ cutAfter: longerThanAnyFrame }), { retries: 1 });
  assert.deepEqual(await entries(client.cave(cave.id).stream()), expected);
  assert.ok(requests.splice(0).length > 2);
  assert.deepEqual(await entries(client.cave(cave.id).chunks(keys)), expected);
  assert.ok(requests.length > 2);

  const sphere = { center: [30, -10, 8], radius: 40, lod_distance: 16 };
  assert.deepEqual(await entries(client.cave(cave.id).stream(sphere)), await entries(cave.stream(sphere)));
});

test("a stream resumes from a cut at any kind of place", async (t) => {
  const upTo = (length) => ({ rewrite: (body) => body.subarray(0, length(readFrames(body))) });
  const cuts = [() => 0, () => 7, () => 20, ([first]) => first.end, (frames) => frames.at(-2).end];
  for (const read of [(remote) => remote.stream(), (remote) => remote.chunks(keys)]) {
    const { client, requests } = await through(t, inTurn(...cuts.map(upTo)));
    assert.deepEqual(await entries(read(client.cave(cave.id))), expected);
    assert.equal(requests.length, cuts.length + 1);
  }
});

test("an error frame is thrown, unless it is transient", async (t) => {
  const failing = (status) => ({
    rewrite: (body) =>
      Buffer.concat([body.subarray(0, readFrames(body)[0].end), errorFrame({ status, detail: "why" })]),
  });
  const { client } = await through(t, inTurn(failing(422), failing(503)));
  await assert.rejects(collect(client.cave(cave.id).stream()), { name: "GrottoError", status: 422, message: "why" });
  assert.deepEqual(await entries(client.cave(cave.id).stream()), expected);
});

test("Retry-After is waited out", async (t) => {
  const { client, requests } = await through(t, inTurn({ status: 503, headers: { "retry-after": "1" } }));
  assert.deepEqual(await client.cave(cave.id).manifest(), manifest);
  assert.ok(requests[1].at - requests[0].at > 990);
});

test("a mesh reports its progress", async (t) => {
  const { client, requests } = await through(t, inTurn({ status: 202, body: '{"done": 3, "total": 9}' }));
  const reports = [];
  const glb = await client.cave(cave.id).mesh({ onProgress: (...report) => reports.push(report) });
  assert.deepEqual(reports[0], [3, 9]);
  assert.equal(requests[0].headers.prefer, "respond-async");
  assert.deepEqual(glb, await cave.mesh());
});

test("refusals are errors that say why, and are not retried", async (t) => {
  const { client, requests } = await through(t);
  const invalid = await client.create({ voxel_size: 99 }).catch((error) => error);
  assert.ok(invalid instanceof GrottoError);
  assert.deepEqual([invalid.status, invalid.problem.pointer], [422, "/voxel_size"]);
  assert.equal(invalid.message, (await daemon.post("/caves", { voxel_size: 99 })).json.detail);
  assert.equal(requests.length, 1);
  await assert.rejects(grotto.create("{\n!"), ({ problem }) => problem.status === 400 && problem.line === 2);
  await assert.rejects(new Grotto({ url: daemon.url }).create({}), { status: 401 });
});

test("retries end", async (t) => {
  const { client, requests } = await through(t, () => ({ status: 502, body: "<h1>Bad Gateway</h1>" }), { retries: 2 });
  await assert.rejects(client.create({}), { name: "GrottoError", status: 502 });
  assert.equal(requests.length, 3);
  await assert.rejects(
    new Grotto({ url: `http://127.0.0.1:${await freePort()}`, retries: 0 }).create({}),
    ConnectionError,
  );
});

test("a signal ends a stalled stream and a long wait, and leaving a stream hangs up", async (t) => {
  const stall = { stallAfter: longerThanAnyFrame };
  const { client, requests } = await through(
    t,
    inTurn(stall, stall, { status: 503, headers: { "retry-after": "9999" } }),
  );
  const remote = client.cave(cave.id);
  const reader = new AbortController();
  const stalled = collect(remote.stream({ signal: reader.signal }));
  await until("the request", () => requests[0]);
  reader.abort(new Error("too slow"));
  await assert.rejects(stalled, /too slow/);

  for await (const chunk of remote.stream()) if (chunk.glb) break;
  await until("the hang-up", () => requests[1].closed);

  const controller = new AbortController();
  const waiting = remote.manifest({ signal: controller.signal });
  await until("the refusal", () => requests[2]?.closed);
  controller.abort(new Error("enough"));
  await assert.rejects(waiting, /enough/);
});

test("an edit whose answer is lost is made once", async (t) => {
  const { client, requests } = await through(t, inTurn(undefined, { cutAfter: 5 }));
  const world = client.world("match-1");
  await world.start(cave.id);
  const edited = await world.edit([dig(DEEP_ROCK)]);
  assert.equal(requests.length, 3);
  assert.equal((await world.newest()).id, edited.id);
  assert.equal(edited.parent, cave.id);
  assert.ok(await isAir(daemon, edited, DEEP_ROCK));
  assert.deepEqual(
    await grotto.cave(edited.id).changes(),
    edited.changed.map((chunk) => [...chunk, edited.id]),
  );
  assert.deepEqual(
    (await collect(grotto.worlds())).map(({ name, cave }) => [name, cave]),
    [["match-1", edited.id]],
  );
  await world.delete();
  await assert.rejects(world.newest(), { status: 404 });
});

test("a list is followed over its pages", async (t) => {
  const { client, requests } = await through(t);
  const edits = Array.from({ length: 1500 }, (_, index) => dig(DEEP_ROCK, 1 + index / 1024));
  const world = grotto.world("long");
  await world.start(cave.id);
  for (let start = 0; start < edits.length; start += 500) await world.edit(edits.slice(start, start + 500));
  assert.deepEqual(await collect(client.cave((await world.newest()).id).edits()), edits);
  assert.ok(requests.length > 1);
});

async function dugWorld(name) {
  const world = grotto.world(name);
  await world.start((await grotto.create({ ...TWO_ROOMS, generator: 1 })).id);
  return { world, dug: await world.edit(Array.from({ length: 50 }, (_, index) => dig(DEEP_ROCK, 1 + index / 64))) };
}

test("a save that is cut starts again, although the world has moved, and restores with the same ids", async (t) => {
  const { world } = await dugWorld("saved");
  const faults = [() => ({ cutAfter: 200 }), () => world.edit([dig(DEEP_ROCK, 4)]).then(() => ({}))];
  const cutting = await through(t, () => faults.shift()());
  const path = join(temporaryFolder(), "world.save");
  await cutting.client.world("saved").save((bytes) => writeFile(path, bytes));
  assert.deepEqual(readFileSync(path), (await daemon.get("/worlds/saved/save")).body);

  const blob = await world.save((bytes) => new Response(bytes).blob());
  const { client, requests } = await through(t, inTurn({ status: 503 }, { cutAfter: 5 }));
  assert.deepEqual(await client.world("restored").restore(blob), await world.newest());
  assert.deepEqual(
    requests.map(({ body }) => body),
    Array(3).fill(readFileSync(path)),
  );
  const damaged = grotto.world("damaged").restore(blob.slice(0, blob.size - 9));
  await assert.rejects(damaged, ({ problem }) => problem.line > 1);
});

test("a save fails at once for a full disk or a web page, and never passes for whole when cut", async (t) => {
  await dugWorld("unsaved");
  const faults = inTurn(undefined, { status: 200, body: "<html>" }, { cutAfter: 200 }, { cutAfter: 200 });
  const { client, requests } = await through(t, faults, { retries: 1 });
  const world = client.world("unsaved");
  await assert.rejects(
    world.save(() => Promise.reject(new Error("The disk is full."))),
    /disk is full/,
  );
  await assert.rejects(world.save(assert.fail), /not a save/);
  await assert.rejects(
    world.save((bytes) => new Response(bytes).text().catch(() => "swallowed")),
    ConnectionError,
  );
  assert.equal(requests.length, 4);
});

test("an upgrade whose answer is lost is made once", async (t) => {
  const { world, dug } = await dugWorld("old");
  const { client } = await through(t, inTurn({ cutAfter: 5 }));
  const upgraded = await client.world("old").upgrade();
  assert.deepEqual(await grotto.generators(), [1, 2]);
  assert.deepEqual([dug.generator, upgraded.generator, upgraded.edit_count], [1, 2, 50]);
  assert.deepEqual(await world.newest(), upgraded);
});

test("the packed client installs, type-checks and runs in another project", async () => {
  const cwd = temporaryFolder();
  const packed = await run("npm", ["pack", "--ignore-scripts", join(ROOT, "clients/typescript")], { cwd });
  writeFileSync(join(cwd, "package.json"), '{"type": "module"}');
  await run("npm", ["install", "--offline", `./${packed.stdout.trim()}`], { cwd });
  const program = `import { Grotto, type Manifest } from "grotto-client";
    const made: Manifest = await new Grotto(${JSON.stringify({ url: daemon.url, token })}).cave("${cave.id}").manifest();
    console.log(made.chunk_size.toFixed());`;
  writeFileSync(join(cwd, "game.ts"), program);
  await run(join(ROOT, "node_modules/.bin/tsc"), ["--strict", "--module", "nodenext", "game.ts"], { cwd });
  assert.equal((await run("node", ["game.js"], { cwd })).stdout, "16\n");
});
