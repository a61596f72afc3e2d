import type { Grotto } from "grotto-client";
import { WebSocket } from "ws";
import { NearbyChunks } from "./chunks.js";
import type { Command, PlayerState, ServerMessage } from "./protocol.js";

const TICKS_BETWEEN_TURNS = 150;
const TICKS_BETWEEN_DIGS = 20;
const GOLDEN_ANGLE = 2.39996; // radians; successive multiples never repeat a heading

/** A player who walks, turns now and then, and digs what is in the way. It keeps the chunks that a game would draw. */
export class Bot {
  /** While false, it stands and watches. */
  playing = true;
  ticks = 0;
  state?: PlayerState;
  cave?: string;
  chunks?: NearbyChunks;
  readonly #socket: WebSocket;
  readonly #left = new AbortController();
  #id = 0;

  /** `grotto` needs no token where the daemon runs with --public-reads. */
  constructor(
    url: string,
    private readonly grotto: Grotto,
  ) {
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
    if (message.type === "tick") {
      this.state = message.players.find(({ id }) => id === this.#id);
      if (this.state) this.chunks?.update([this.state.position], this.#left.signal).catch(this.#report);
      this.#act();
      return;
    }
    if (message.type === "welcome") {
      this.#id = message.id;
      this.chunks = new NearbyChunks(this.grotto, message.root, message.chunkSize);
    }
    this.cave = message.cave;
    this.chunks?.record(message.changes);
  }

  #act(): void {
    const angle = (this.#id + Math.floor(this.ticks++ / TICKS_BETWEEN_TURNS)) * GOLDEN_ANGLE;
    const direction = this.playing ? ([Math.cos(angle), 0, Math.sin(angle)] as const) : ([0, 0, 0] as const);
    this.#send({ type: "walk", direction });
    if (this.playing && this.ticks % TICKS_BETWEEN_DIGS === 0) this.#send({ type: "dig", direction });
  }

  #send(command: Command): void {
    this.#socket.send(JSON.stringify(command));
  }

  readonly #report = (error: unknown): void => {
    if (!this.#left.signal.aborted) console.error(`Bot ${this.#id}: ${String(error)}`);
  };
}
