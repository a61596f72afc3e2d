// Who may ask the daemon for what, and how it reads its flags.
import assert from "node:assert/strict";
import { readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { rooms } from "./support/fixtures.js";
import { startDaemon } from "./support/daemon.js";
import { bearer, Endpoint } from "./support/http.js";
import { BUILD, run, Service, temporaryFolder } from "./support/process.js";

const TOKEN = "a-token-for-this-test";
const GAME = "https://game.example";
const GROTTOD = join(BUILD, "grottod");

test("with no token, no web page can drive the daemon", async (t) => {
  const daemon = await startDaemon(t);
  const foreign = [
    { origin: GAME },
    { origin: "null" },
    { origin: "http://127.0.0.1:1" },
    { host: "game.example" },
    { host: "localhost.game.example" },
    { host: "127.0.0.1.game.example", origin: "http://127.0.0.1.game.example" },
    { "sec-fetch-site": "cross-site" },
  ];
  for (const headers of foreign) (await daemon.get("/caves", headers)).expect(403);
  const own = [{ origin: daemon.url, "sec-fetch-site": "same-origin" }, { host: "localhost:9" }, { host: "[::1]:9" }];
  for (const headers of own) (await daemon.get("/caves", headers)).expect(200);
});

test("a token closes everything but the health check, and is never logged", async (t) => {
  const daemon = await startDaemon(t, { env: { GROTTO_TOKEN: TOKEN }, flags: ["--log", "all"] });
  const { urls } = await daemon.create(rooms());
  const stranger = new Endpoint(daemon.url);
  for (const path of ["/caves", "/worlds", "/metrics", "/openapi.json", "/none", urls.glb, urls.chunks]) {
    for (const token of [undefined, TOKEN.slice(0, -1), `${TOKEN}x`]) {
      assert.equal((await stranger.get(path, bearer(token))).expect(401).headers["www-authenticate"], "Bearer");
    }
    assert.match(
      (await daemon.get(path, { host: "caves.example" })).expect(200, 404).headers["cache-control"],
      /private/,
    );
  }
  (await stranger.get("/healthz")).expect(200);
  await daemon.stop();
  assert.ok(daemon.log.includes("GET /healthz 200") && !daemon.log.includes(TOKEN.slice(0, -1)));
});

test("--public-reads opens chunks, streams and changes, and nothing else", async (t) => {
  const file = join(temporaryFolder(), "token");
  writeFileSync(file, `${TOKEN}\n`);
  const player = await startDaemon(t, { flags: ["--token-file", file], env: { GROTTO_PUBLIC_READS: "true" } });
  const { id, urls } = await new Endpoint(player.url, bearer(TOKEN)).create(rooms());
  const chunk = (await player.get(`${urls.chunks}/0/-1/0/0.glb`)).expect(200);
  assert.equal(chunk.headers["cache-control"], "public, max-age=31536000, immutable");
  for (const path of [urls.chunks, urls.changes, urls.props]) (await player.get(path)).expect(200);
  (await player.post(urls.chunks, { chunks: [] })).expect(200);
  for (const name of ["self", "spec", "glb", "graph", "map", "edits"]) (await player.get(urls[name])).expect(401);
  (await player.post(`${urls.self}/query`, {})).expect(401);
  (await player.get(`${urls.self}/spots?room=a`)).expect(401);
  (await player.post("/caves", {})).expect(401);
  (await player.put("/worlds/w", { cave: id })).expect(401);
  (await player.delete(urls.self)).expect(401);
});

test("--cors admits one origin, and its preflights need no token", async (t) => {
  const open = await startDaemon(t, { flags: ["--cors", GAME] });
  const { headers } = (await open.post("/caves", rooms(), { origin: GAME })).expect(201);
  assert.equal(headers["access-control-allow-origin"], GAME);
  assert.match(headers["access-control-expose-headers"], /Location.*Grotto-Fill/);
  (await open.get("/caves", { origin: "https://other.example" })).expect(403);

  const closed = await startDaemon(t, { flags: ["--cors", GAME], env: { GROTTO_TOKEN: TOKEN } });
  const page = new Endpoint(closed.url, { origin: GAME });
  const preflight = (await page.request("OPTIONS", "/worlds/w/edits")).expect(204);
  assert.match(
    preflight.headers["access-control-allow-headers"],
    /Authorization.*Idempotency-Key.*If-Match.*Last-Event-ID/,
  );
  assert.equal(preflight.headers["access-control-allow-private-network"], "true");
  assert.equal((await page.get("/caves")).expect(401).headers["access-control-allow-origin"], GAME);
});

test("off loopback it makes a token, keeps it to itself, and uses it again", async () => {
  const data = join(temporaryFolder(), "not", "yet");
  const tokens = new Set();
  for (let start = 0; start < 2; start++) {
    const service = new Service(GROTTOD, ["--listen", "0.0.0.0:0", "--data", data], { env: { GROTTO_TOKEN: "" } });
    const [, port, file] = await service.ready(() => service.log.match(/:(\d+)\/\n.* is in (\S+);/));
    const token = readFileSync(file, "utf8").trim();
    assert.equal(statSync(file).mode & 0o777, 0o600);
    const daemon = new Endpoint(`http://127.0.0.1:${port}`);
    (await daemon.get("/caves")).expect(401);
    (await daemon.get("/caves", bearer(token))).expect(200);
    assert.equal((await service.signal("SIGINT")).code, 0);
    assert.ok(token.length >= 32 && !service.log.includes(token));
    tokens.add(token);
  }
  assert.equal(tokens.size, 1);
});

test("bad flags are named, and no password is echoed", async (t) => {
  const { port } = await startDaemon(t);
  const cases = [
    [["--threads", "0"], /--threads must be .* 1 to 1024/],
    [["--simd=neon"], /auto\|baseline/],
    [["--colour"], /unknown flag --colour/],
    [["--cache-mb"], /--cache-mb needs a value/],
    [["--listen", "7420"], /--listen must be/],
    [["--listen", `127.0.0.1:${port}`], /cannot listen on .*in use/],
    [["--cors", `${GAME}/`], /--cors must be/],
    [["--token-file", "/dev/null"], /token in \/dev\/null must be/],
    [["--data", "/dev/null/x"], /cannot make the folder/],
    [["--listen", "0.0.0.0:0", "--database", "postgresql://127.0.0.1:1/x"], /GROTTO_TOKEN/],
    [["--database", "postgres//me:hunter2@x"], /^(?!.*hunter2).*not a PostgreSQL URL/s],
    [[], /--cache-mb must be/, { GROTTO_CACHE_MB: "-1" }],
  ];
  for (const [flags, words, env] of cases) {
    await assert.rejects(run(GROTTOD, ["--data", temporaryFolder(), ...flags], { env }), { stderr: words });
  }
});
