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
import { distance } from "../../clients/examples/dist/vectors.js";
import { dig, isAir, TWO_ROOMS } from "./support/caves.js";
import { startDaemon } from "./support/daemon.js";
import { ROOT, Service, until } from "./support/process.js";

const token = "a-token-for-the-game-server";
const daemon = await startDaemon(test, { flags: ["--public-reads"], env: { GROTTO_TOKEN: token } });
const grotto = new Grotto({ url: daemon.url, token });
const rooms = TWO_ROOMS.pois.map(({ name }) => name);
const root = await grotto.create({
  ...TWO_ROOMS,
  ores: [false, true].map((hidden) => ({ material: "gold", in: rooms, count: 2, volume: 12, form: "pocket", hidden })),
});

const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);

async function open(t, world, client = grotto) {
  const server = await serve(await Match.open(client, world), { tickMs: 4 });
  t.after(() => server.close());
  return server;
}

/** A game server's client, whose requests wait for what `hold` gives. */
function watchedClient(hold = () => undefined) {
  const requests = [];
  const watch = async (url, options) => {
    requests.push({ path: url.pathname, body: options.body });
    await hold(url.pathname);
    return fetch(url, options);
  };
  return { client: new Grotto({ url: daemon.url, token, fetch: watch }), requests };
}

/** Players have no token. */
function addBot(t, server, playing = true) {
  const bot = Object.assign(new Bot(server.url, new Grotto({ url: daemon.url })), { playing });
  t.after(() => bot.leave());
  return bot;
}

/** Waits until a bot holds the newest cave's own bytes. */
function seesNewest(bot, world) {
  return until("a bot to see the newest cave", async () => {
    const { id } = await grotto.world(world).newest();
    const held = [...bot.chunks.held.values()];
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
  const { client } = watchedClient((path) => path.includes("/chunks/") && released);
  const bot = addBot(t, await open(t, "slow", client), false);

  const { position } = await until("the first tick", () => bot.state);
  await until("two seconds of play", () => bot.ticks > 60);
  assert.deepEqual([bot.state.position, bot.state.grounded], [position, false]);
  release();
  await until("the landing", () => bot.state.grounded);
  assert.ok(Math.abs(bot.state.position[1] - 0.9 - root.pois[0].spawn[1]) < 0.5, `it stands at ${bot.state.position}`);
});

test("bots follow paths to the ore and through their own tunnels, and score what the reports say", async (t) => {
  await grotto.world("dig").start(root.id);
  const { client, requests } = watchedClient();
  const server = await open(t, "dig", client);
  const bots = Array.from({ length: 3 }, () => addBot(t, server));
  const [visited, tunnels] = [[], []];
  const farRoom = root.pois[1].position;
  await until("all to score, one to cross the cave, and walks where there was rock", async () => {
    for (const { state, route } of bots.filter(({ state }) => state)) {
      const [place, goal] = [state.position, route.at(-1)];
      visited.push(place);
      if (goal && !(await isAir(daemon, root, place))) tunnels.push({ player: state.id, place, goal });
    }
    const crossed = visited.some((place) => distance(place, farRoom) < 8);
    return (
      crossed && new Set(tunnels.map(({ player }) => player)).size === 3 && bots.every(({ state }) => state.score > 1)
    );
  });
  for (const bot of bots) bot.playing = false;

  const history = await until("the scores to be the reports'", async () => {
    const digs = [];
    for await (const request of grotto.cave((await grotto.world("dig").newest()).id).requests()) {
      const { debris, ...dug } = await grotto.cave(request.id).report();
      digs.push({ ...request, gold: sum([dug, ...debris].map((rock) => rock.yield.gold ?? 0)) });
    }
    const mined = (id) => sum(digs.filter(({ meta }) => meta.player === id).map(({ gold }) => gold));
    return bots.every(({ state }) => Math.abs(state.score - mined(state.id)) < 1e-6) && digs;
  });
  assert.ok(
    sum(history.map(({ gold }) => gold)) <
      1.15 * sum((await grotto.cave(root.id).graph()).ores.map(({ volume }) => volume)),
  );

  // A walk in a tunnel follows the daemon's path in the cave that the same bot has dug, where the root has no way.
  const asked = requests.filter(({ path }) => path.endsWith("/query"));
  const ownTunnel = async ({ path: url, body }) => {
    const query = JSON.parse(body);
    const [[path], [before]] = await Promise.all(
      [url.split("/")[2], root.id].map(async (id) => (await grotto.cave(id).query(query)).paths),
    );
    const walk = path && !before && tunnels.find(({ goal }) => distance(goal, path.points.at(-1)) === 0);
    return (
      walk && history.some(({ meta, edits }) => meta.player === walk.player && distance(edits[0].to, walk.goal) < 2)
    );
  };
  assert.ok((await Promise.all(asked.map(ownTunnel))).includes(true));

  for (const bot of bots) await seesNewest(bot, "dig");
  const newest = await grotto.world("dig").newest();
  for (const position of visited) assert.ok(await isAir(daemon, newest, position), `a bot was in rock at ${position}`);
  await assertCatchesUp(addBot(t, server, false), "dig");

  for (const bot of bots) bot.leave();
  server.close();
  await assertCatchesUp(addBot(t, await open(t, "dig"), false), "dig");
});

test("another server's dig and a rewind reach the players as events, and nothing polls", async (t) => {
  const world = grotto.world("shared");
  await world.start(root.id);
  const { client, requests } = watchedClient();
  const bot = addBot(t, await open(t, "shared", client), false);
  await until("a landing", () => bot.state?.grounded);
  assert.equal(requests.splice(0).filter(({ path }) => path === "/worlds/shared/events").length, 1);

  await world.edit([dig(root.pois[0].spawn)], { meta: { match: "another", player: 1 } });
  await assertCatchesUp(bot, "shared");
  const { ticks } = bot;
  await until("ten seconds of play", () => bot.ticks > ticks + 300);
  assert.deepEqual(
    requests.filter(({ path }) => !path.includes("/chunks/")),
    [],
  );
  assert.equal(bot.state.score, 0);

  await world.rewind(root.id);
  await seesNewest(bot, "shared");
  assert.equal(bot.cave, root.id);
});

test("a player who sends nonsense is dropped, and the match goes on", async (t) => {
  await grotto.world("rude").start(root.id);
  const server = await open(t, "rude");
  for (const text of [
    "null",
    "{",
    '{"type": "walk", "direction": [1e999, 0, 0]}',
    '{"type": "dig", "direction": "abc"}',
    '{"type": "route", "direction": [1, 0, 0]}',
  ]) {
    const socket = new WebSocket(server.url);
    await once(socket, "open");
    socket.send(text);
    assert.equal((await once(socket, "close"))[0], 1008, text);
  }
  const bot = addBot(t, server, false);
  await until("a landing", () => bot.state?.grounded);
});

test("the example's command starts a world, whose bots find ore", async (t) => {
  const args = [join(ROOT, "clients/examples/dist/main.js"), "--grotto", daemon.url, "--port", "0", "--bots", "2"];
  const example = new Service("node", args, { env: { GROTTO_TOKEN: token } });
  t.after(() => example.signal("SIGTERM"));
  await example.ready(() => /^bot \d at .* has (?!0\.0)/m.test(example.log));
  assert.equal((await grotto.cave((await grotto.world("example").newest()).root).spec()).seed, "7");
});
