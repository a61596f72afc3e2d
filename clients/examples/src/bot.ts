import { EventEmitter, once } from "node:events";
import type { Grotto, Vec3 } from "grotto-client";
import { WebSocket } from "ws";
import { NearbyChunks } from "./chunks.js";
import { feet } from "./physics.js";
import { type Claim, type Command, DIG_LENGTH, type PlayerState, type ServerMessage } from "./protocol.js";
import { along, difference, distance } from "./vectors.js";

const STEEPEST_TUNNEL = 0.4; // radians, which the agent walks with ease
const GOLDEN_RATIO = 1.618; // its multiples start any number of bots far apart in the list of claims
const MOST_DIGS_A_CLAIM = 8;
const ROUTES_A_WALK = 3; // since others dig floors away
const ARRIVAL_METRES = 0.2;
const TICKS_A_METRE = 30; // at a quarter of walking speed; a bot that is slower than this is stuck

/** A player who walks to each claim in turn and tunnels to its ore. It keeps the chunks that a game would draw. */
export class Bot {
  /** While false, it stands and watches. */
  playing = true;
  ticks = 0;
  state?: PlayerState;
  cave?: string;
  /** The points of its route that it has still to reach. */
  route: Vec3[] = [];
  readonly chunks: NearbyChunks;
  readonly #socket: WebSocket;
  readonly #heard = new EventEmitter();
  readonly #left = new AbortController();
  #id = 0;

  /** `grotto` needs no token where the daemon runs with --public-reads. */
  constructor(url: string, grotto: Grotto) {
    this.chunks = new NearbyChunks(grotto);
    this.#socket = new WebSocket(url);
    this.#socket.on("error", this.#report);
    this.#socket.on("message", (data: Buffer) => {
      this.#hear(JSON.parse(data.toString()) as ServerMessage);
    });
  }

  leave(): void {
    this.#left.abort();
    this.#socket.terminate();
  }

  #hear(message: ServerMessage): void {
    switch (message.type) {
      case "welcome":
        this.#id = message.id;
        this.#play(message.claims).catch(this.#report);
        break;
      case "load":
        this.cave = message.cave;
        this.chunks.load(message);
        break;
      case "dug":
        this.cave = message.cave;
        this.chunks.record(message.changes);
        if (message.by === this.#id) this.#heard.emit("answer", []);
        break;
      case "route":
      case "failed":
        this.#heard.emit("answer", message.type === "route" ? message.points : []);
        break;
      case "tick":
        this.ticks++;
        this.state = message.players.find(({ id }) => id === this.#id);
        if (this.state) this.chunks.update([this.state.position], this.#left.signal).catch(this.#report);
        if (!this.playing) this.#send({ type: "walk", direction: [0, 0, 0] });
        else if (this.state) this.#heard.emit("tick", this.state.position);
    }
  }

  async #play(claims: readonly Claim[]): Promise<void> {
    const first = Math.floor(this.#id * GOLDEN_RATIO * claims.length);
    for (let turn = first, claim; (claim = claims[turn % claims.length]); turn++) {
      await this.#walkTo(claim.approach);
      await this.#tunnelTo(claim.position);
    }
  }

  /** Digs, and then asks the way to the end of what it has dug, until it stands where the ore was. */
  async #tunnelTo(ore: Vec3): Promise<void> {
    for (let digs = 0; digs < MOST_DIGS_A_CLAIM; digs++) {
      const position = await this.#nextPosition();
      const [x, y, z] = difference(ore, position);
      const [yaw, level] = [Math.atan2(z, x), Math.hypot(x, z)];
      const pitch = Math.max(-STEEPEST_TUNNEL, Math.min(STEEPEST_TUNNEL, Math.atan2(y, level)));
      const direction: Vec3 = [Math.cos(yaw) * Math.cos(pitch), Math.sin(pitch), Math.sin(yaw) * Math.cos(pitch)];
      await this.#ask({ type: "dig", direction });
      await this.#walkTo(along(position, direction, DIG_LENGTH));
      if (level < DIG_LENGTH) return;
    }
  }

  /** Stays where it is if there is no way. */
  async #walkTo(to: Vec3): Promise<void> {
    for (let tries = 0; tries < ROUTES_A_WALK; tries++) {
      await this.#nextPosition();
      this.route = await this.#ask({ type: "route", to });
      while (this.route[0] && (await this.#reach(this.route[0]))) this.route.shift();
      this.#send({ type: "walk", direction: [0, 0, 0] });
      if (this.route.splice(0).length === 0) return;
    }
  }

  /** False if it is stuck. */
  async #reach(point: Vec3): Promise<boolean> {
    let position = await this.#nextPosition();
    for (let ticks = (distance(feet(position), point) + 1) * TICKS_A_METRE; ticks > 0; ticks--) {
      const [x, , z] = difference(point, position);
      if (Math.hypot(x, z) < ARRIVAL_METRES) return true;
      this.#send({ type: "walk", direction: [x, 0, z] });
      position = await this.#nextPosition();
    }
    return false;
  }

  async #nextPosition(): Promise<Vec3> {
    return ((await once(this.#heard, "tick", { signal: this.#left.signal })) as [Vec3])[0];
  }

  /** Waits for a route's points, or until its own dig comes back among everyone's. */
  async #ask(command: Command): Promise<Vec3[]> {
    this.#send(command);
    return ((await once(this.#heard, "answer", { signal: this.#left.signal })) as [Vec3[]])[0];
  }

  #send(command: Command): void {
    this.#socket.send(JSON.stringify(command));
  }

  readonly #report = (error: unknown): void => {
    if (!this.#left.signal.aborted) console.error(`Bot ${this.#id}: ${String(error)}`);
  };
}
