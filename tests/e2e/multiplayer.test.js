// The multiplayer example, with bots, against a real daemon.
import assert from "node:assert/strict";
import { once } from "node:events";
import { join } from "node:path";
import test from "node:test";
import { Grotto } from "grotto-client";
import { WebSocket } from "ws";
import { Bot } from "../../clients/examples/dist/bot.js";
import { Match } from "../../clients/examples/dist/match.js";
import { serve } from "../../clients/examples/dist/server.js";
import { isAir, TWO_ROOMS } from "./support/caves.js";
import { startDaemon } from "./support/daemon.js";
import { ROOT, Service, until } from "./support/process.js";
import { startProxy } from "./support/proxy.js";

const token = "a-token-for-the-game-server";
const daemon = await startDaemon(test, { flags: ["--public-reads"], env: { GROTTO_TOKEN: token } });
const grotto = new Grotto({ url: daemon.url, token });
const root = await grotto.create(TWO_ROOMS);

async function open(t, world, client = grotto) {
  const server = await serve(await Match.open(client, world), { tickMs: 4 });
  t.after(() => server.close());
  return server;
}

/** Players have no token. */
function addBot(t, server, playing = true) {
  const bot = Object.assign(new Bot(server.url, new Grotto({ url: daemon.url })), { playing });
  t.after(() => bot.leave());
  return bot;
}

async function countEdits(world) {
  const { id } = await grotto.world(world).newest();
  return (await daemon.get(`/caves/${id}/edits`)).expect(200).json.edits.length;
}

/** Waits until a bot holds the newest cave's own bytes. */
function seesNewest(bot, world) {
  return until("a bot to see the newest cave", async () => {
    const { id } = await grotto.world(world).newest();
    const held = [...(bot.chunks?.held.values() ?? [])];
    if (bot.cave !== id || held.length === 0) return false;
    const truth = await Promise.all(held.map(({ chunk }) => grotto.cave(id).chunk(chunk.key, { layers: ["shell"] })));
    return held.every(({ chunk }, at) =>
      Buffer.from(chunk.glb ?? chunk.fill).equals(Buffer.from(truth[at].glb ?? truth[at].fill)),
    );
  });
}

async function assertCatchesUp(latecomer, world) {
  await seesNewest(latecomer, world);
  assert.ok(
    [...latecomer.chunks.held.values()].some(({ cave }) => cave !== root.id),
    "nothing near it was dug",
  );
}

test("a player is held until the floor has arrived, and then stands on it", async (t) => {
  await grotto.world("slow").start(root.id);
  let release;
  const released = new Promise((resolve) => (release = resolve));
  const proxy = await startProxy(t, daemon, ({ url }) => (url.includes("/chunks/") ? released : undefined));
  const bot = addBot(t, await open(t, "slow", new Grotto({ url: proxy.url, token })), false);

  const { position } = await until("the first tick", () => bot.state);
  await until("two seconds of play", () => bot.ticks > 60);
  assert.deepEqual([bot.state.position, bot.state.grounded], [position, false]);
  release();
  await until("the landing", () => bot.state.grounded);
  assert.ok(Math.abs(bot.state.position[1] - 0.9 - root.pois[0].spawn[1]) < 0.5, `it stands at ${bot.state.position}`);
});

test("bots dig tunnels and stay in them, and whoever comes later sees the same cave", async (t) => {
  await grotto.world("dig").start(root.id);
  const server = await open(t, "dig");
  const bots = Array.from({ length: 4 }, () => addBot(t, server));
  const visited = [];
  await until("a bot to walk where there was rock", async () => {
    const positions = bots.flatMap(({ state }) => (state ? [state.position] : []));
    visited.push(...positions);
    const wasAir = await Promise.all(positions.map((position) => isAir(daemon, root, position)));
    return wasAir.includes(false) && (await countEdits("dig")) >= 20;
  });
  for (const bot of bots) bot.playing = false;

  for (const bot of bots) await seesNewest(bot, "dig");
  await assertCatchesUp(addBot(t, server, false), "dig");
  const newest = await grotto.world("dig").newest();
  for (const position of visited) assert.ok(await isAir(daemon, newest, position), `a bot was in rock at ${position}`);

  for (const bot of bots) bot.leave();
  server.close();
  await assertCatchesUp(addBot(t, await open(t, "dig"), false), "dig");
});

test("a player who sends nonsense is dropped, and the match goes on", async (t) => {
  await grotto.world("rude").start(root.id);
  const server = await open(t, "rude");
  for (const text of [
    "null",
    "{",
    '{"type": "walk", "direction": [1e999, 0, 0]}',
    '{"type": "dig", "direction": "abc"}',
  ]) {
    const socket = new WebSocket(server.url);
    await once(socket, "open");
    socket.send(text);
    assert.equal((await once(socket, "close"))[0], 1008, text);
  }
  const bot = addBot(t, server, false);
  await until("a landing", () => bot.state?.grounded);
});

test("the example's command starts a world and its bots", async (t) => {
  const args = [join(ROOT, "clients/examples/dist/main.js"), "--grotto", daemon.url, "--port", "0", "--bots", "2"];
  const example = new Service("node", args, { env: { GROTTO_TOKEN: token } });
  t.after(() => example.signal("SIGTERM"));
  await example.ready(() => /^bot 2 at /m.test(example.log));
  assert.equal((await grotto.cave((await grotto.world("example").newest()).root).spec()).seed, "7");
});
