// What a busy game does to a daemon, and what its worst clients do, chosen by a seeded sequence.
import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { gzipSync } from "node:zlib";
import { bubble, ENDLESS, range, rooms, VAST } from "./fixtures.js";
import { RawClient } from "./socket.js";
import { readFrames } from "./stream.js";

const WORLDS = 6;
const LISTENERS = 40;

export class MixedLoad {
  /** How many answers had each status. */
  statuses = {};
  #state = 1;
  #newest = new Map();
  #listeners = [];

  /** `scale` is the half-width in metres of the streams and exports of the endless cave. */
  static async prepare(daemon, scale) {
    const load = Object.assign(new MixedLoad(), { daemon, scale });
    load.root = await daemon.create(rooms());
    load.endless = await daemon.create(ENDLESS);
    for (let i = 0; i < WORLDS; i++) (await daemon.put(`/worlds/${i}`, { cave: load.root.id })).expect(201);
    return load;
  }

  #below(limit) {
    this.#state = (Math.imul(this.#state, 1664525) + 1013904223) >>> 0;
    return (this.#state >>> 8) % limit;
  }

  /** Worlds and their caves come and go, so 404 and 409 are fair answers. No 5xx is, but 503. */
  async #ask(method, path, body, headers = {}) {
    const gzip = this.#below(2) ? { "accept-encoding": "gzip" } : {};
    const reply = await this.daemon.request(method, path, body, { ...gzip, ...headers });
    this.statuses[reply.status] = (this.statuses[reply.status] ?? 0) + 1;
    assert.ok(
      reply.status < 500 || reply.status === 503,
      `${method} ${path}: ${reply.status} ${reply.status >= 500 && reply.text}`,
    );
    return reply;
  }

  #someCave() {
    return `/caves/${this.#newest.get(this.#below(WORLDS)) ?? this.root.id}`;
  }

  #somePlace() {
    return `center=${this.#below(900)},-32,${this.#below(900)}&radius=${this.scale}`;
  }

  async #stream(method, path, body) {
    const reply = await this.#ask(method, path, body);
    if (reply.status !== 200) return;
    const last = readFrames(reply.body).at(-1);
    assert.ok(last.kind === "end" || [404, 503].includes(JSON.parse(last.payload).status), `${path}: ${last.payload}`);
  }

  async #dig() {
    const world = this.#below(WORLDS);
    const body = gzipSync(JSON.stringify({ edits: [bubble(this.#below(400))] }));
    const headers = { "content-encoding": "gzip", "idempotency-key": this.#state };
    const reply = await this.#ask("POST", `/worlds/${world}/edits?report=${!this.#below(3)}`, body, headers);
    if (reply.status === 201) this.#newest.set(world, reply.json.id);
  }

  async #rewind() {
    const world = this.#below(WORLDS);
    const newest = await this.#ask("GET", `/worlds/${world}`);
    if (newest.status !== 200) return;
    const headers = this.#below(2) ? { "if-match": newest.headers.etag } : {};
    await this.#ask("POST", `/worlds/${world}/rewind`, { cave: newest.json.parent ?? this.root.id }, headers);
  }

  /** Listeners come and go, from the world's start or its newest cave, and none of them reads. */
  async #listen() {
    const since = this.#below(2) ? `?since=${this.root.id}` : "";
    const slot = this.#below(LISTENERS);
    const client = await RawClient.get(this.daemon, `/worlds/${this.#below(WORLDS)}/events${since}`);
    this.#listeners[slot]?.leave();
    this.#listeners[slot] = client;
  }

  async #passingWorld() {
    const made = await this.#ask("POST", "/caves?expires_in=1", { seed: 1000 + this.#below(1000), pois: 2 });
    if (made.status >= 300) return;
    const path = `/worlds/passing-${this.#state}`;
    await this.#ask("PUT", `${path}?expires_in=2`, { cave: made.json.id });
    await this.#ask("POST", `${path}/edits`, { edits: [bubble(0)], meta: { by: "a bot" } });
  }

  close() {
    for (const client of this.#listeners) client?.leave();
  }

  async #replaceWorld() {
    const world = this.#below(WORLDS);
    await this.#ask("DELETE", `/worlds/${world}`);
    this.#newest.delete(world);
    const cave = this.#below(2) ? this.#someCave().slice(-32) : this.root.id;
    if ((await this.#ask("PUT", `/worlds/${world}`, { cave })).status === 404) {
      await this.#ask("PUT", `/worlds/${world}`, { cave: this.root.id });
    }
  }

  async #passingCave() {
    const made = await this.#ask("POST", "/caves", { seed: this.#below(1000), pois: 2 });
    if (made.status >= 300) return;
    await this.#ask("GET", made.json.urls.graph);
    if (this.#below(4)) await this.#ask("DELETE", made.json.urls.self);
  }

  /** Few rays are answered in one task, and many by several workers at once. */
  async #query() {
    const rays = range(this.#below(2) ? 3 : 2100).map((i) => ({ from: [-14, 0, 0], to: [i % 30, -(i % 60), i % 7] }));
    const paths = [{ from: this.root.pois[0].spawn, to: this.root.pois[1].spawn }];
    const reply = await this.#ask("POST", `${this.#someCave()}/query`, { points: [[0, -56, 0]], rays, paths });
    if (reply.status === 200) assert.equal(reply.json.rays.length, rays.length);
  }

  async #vanish(path) {
    const client = await RawClient.get(this.daemon, this.endless.urls.self + path);
    await sleep(this.#below(60));
    client.leave();
  }

  #actions = [
    [
      30,
      () =>
        this.#ask(
          "GET",
          `${this.#someCave()}/chunks/0/${this.#below(4) - 2}/${-this.#below(5)}/${-this.#below(2)}.glb`,
        ),
    ],
    [
      20,
      () =>
        this.#ask(
          "GET",
          `${this.endless.urls.chunks}/0/${this.#below(60)}/-2/${this.#below(60)}.glb?compression=meshopt`,
        ),
    ],
    [20, () => this.#dig()],
    [5, () => this.#ask("GET", `${this.#someCave()}/${["changes", "edits", "spec", "report"][this.#below(4)]}`)],
    [
      5,
      () => this.#ask("GET", ["/metrics", "/worlds", "/worlds/0", "/caves?limit=9", "/openapi.json"][this.#below(5)]),
    ],
    [3, () => this.#stream("GET", `${this.endless.urls.chunks}?${this.#somePlace()}`)],
    [
      3,
      () =>
        this.#stream("POST", `${this.#someCave()}/chunks`, {
          chunks: [
            [0, 0, -4, 0],
            [1, 0, -2, 0],
            [0, 9, 9, 9],
          ],
        }),
    ],
    [2, () => this.#ask("GET", `${this.#someCave()}/mesh.glb?lod=1`)],
    [
      2,
      () => this.#ask("GET", `${this.endless.urls.glb}?${this.#somePlace()}`, undefined, { prefer: "respond-async" }),
    ],
    [4, () => this.#query()],
    [1, () => this.#ask("GET", `${this.#someCave()}/spots?room=a&seed=${this.#below(9)}`)],
    [4, () => this.#listen()],
    [3, () => this.#rewind()],
    [2, () => this.#passingCave()],
    [1, () => this.#passingWorld()],
    [2, () => this.#replaceWorld()],
    [2, () => this.#ask("POST", "/caves", '{"pois": [')],
    [2, () => this.#vanish(`/chunks?${VAST}&lod=2`)],
    [2, () => this.#vanish(`/mesh.obj?${this.#somePlace()}`)],
  ].flatMap(([weight, action]) => Array(weight).fill(action));

  step() {
    return this.#actions[this.#below(this.#actions.length)]();
  }
}
