import type { Edit, Grotto, Manifest, Vec3 } from "grotto-client";
import { NearbyChunks } from "./chunks.js";
import { type Body, BODY_REACH, Physics, TICK_SECONDS } from "./physics.js";
import type { Command, ServerMessage } from "./protocol.js";

const DIG_REACH = 3;
const DIG_RADIUS = 1.5;
const TICKS_BETWEEN_DIGS = 0.5 / TICK_SECONDS;

export interface Player {
  readonly id: number;
  readonly body: Body;
  readonly send: (message: ServerMessage) => void;
  heading: Vec3;
  nextDigTick: number;
}

/** The rules of the game, with no network but Grotto. The world outlives the match, and the next one goes on in it. */
export class Match {
  readonly #physics = new Physics();
  readonly #players = new Set<Player>();
  readonly #ended = new AbortController();
  readonly #chunks: NearbyChunks;
  #cave: string;
  #digs: Edit[] = [];
  #saving = false;
  #ticks = 0;
  #joined = 0;

  private constructor(
    private readonly grotto: Grotto,
    private readonly world: string,
    private readonly manifest: Manifest,
    private readonly spawn: Vec3,
  ) {
    this.#cave = manifest.root;
    this.#chunks = new NearbyChunks(grotto, manifest.root, manifest.chunk_size, (name, chunk) => {
      this.#physics.replaceChunk(name, chunk);
    });
  }

  static async open(grotto: Grotto, world: string): Promise<Match> {
    const newest = await grotto.world(world).newest();
    const spawn = newest.pois.find((poi) => poi.spawn)?.spawn;
    if (!spawn) throw new Error(`The cave of world "${world}" has no POI with a spawn.`);
    const match = new Match(grotto, world, newest, spawn);
    await match.#advanceTo(newest.id);
    return match;
  }

  join(send: Player["send"]): Player {
    const id = ++this.#joined;
    const player: Player = { id, body: this.#physics.addBody(this.spawn), send, heading: [0, 0, 0], nextDigTick: 0 };
    this.#players.add(player);
    const { root, chunk_size: chunkSize } = this.manifest;
    send({ type: "welcome", id, root, chunkSize, cave: this.#cave, changes: this.#chunks.changes });
    return player;
  }

  leave(player: Player): void {
    if (this.#players.delete(player)) this.#physics.removeBody(player.body);
  }

  obey(player: Player, { type, direction }: Command): void {
    if (type === "walk") {
      player.heading = direction;
    } else if (this.#ticks >= player.nextDigTick) {
      const center = this.#physics.findRock(player.body.position, direction, DIG_REACH);
      if (!center) return;
      player.nextDigTick = this.#ticks + TICKS_BETWEEN_DIGS;
      this.#digs.push({ op: "dig", shape: "sphere", center, radius: DIG_RADIUS });
    }
  }

  /** Never waits for Grotto: a player whose surroundings have not arrived is held still, and the others play on. */
  tick(): void {
    this.#ticks++;
    const players = [...this.#players];
    this.#physics.refresh();
    for (const { body, heading } of players) {
      // A chunk's triangles reach up to a cell into its neighbours.
      if (this.#chunks.covers(body.position, BODY_REACH + this.manifest.voxel_size)) this.#physics.move(body, heading);
    }
    const states = players.map(({ id, body: { position, grounded } }) => ({ id, position, grounded }));
    this.#broadcast({ type: "tick", players: states });

    const positions = [this.spawn, ...states.map(({ position }) => position)];
    this.#inBackground(this.#chunks.update(positions, this.#ended.signal));
    if (this.#digs.length > 0 && !this.#saving) this.#inBackground(this.#saveDigs());
  }

  end(): void {
    this.#ended.abort();
    this.#players.clear();
  }

  /** Digs that come during one save make up the next. Nobody sees a dig until Grotto has stored it. */
  async #saveDigs(): Promise<void> {
    this.#saving = true;
    try {
      const edited = await this.grotto.world(this.world).edit(this.#digs.splice(0), { signal: this.#ended.signal });
      await this.#advanceTo(edited.id);
    } finally {
      this.#saving = false;
    }
  }

  /** Asks for the changes, rather than trusting an edit's own list, so that edits by any other writer come too. */
  async #advanceTo(cave: string): Promise<void> {
    const changes = await this.grotto.cave(cave).changes({ since: this.#cave, signal: this.#ended.signal });
    this.#cave = cave;
    this.#chunks.record(changes);
    this.#broadcast({ type: "dug", cave, changes });
  }

  #broadcast(message: ServerMessage): void {
    for (const player of this.#players) player.send(message);
  }

  #inBackground(work: Promise<void>): void {
    work.catch((error: unknown) => {
      if (!this.#ended.signal.aborted) console.error(`Grotto failed: ${String(error)}`);
    });
  }
}
