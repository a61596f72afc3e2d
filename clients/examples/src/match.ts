import { randomUUID } from "node:crypto";
import type { Change, EditEvent, Grotto, Manifest, Vec3, World } from "grotto-client";
import { NearbyChunks } from "./chunks.js";
import { survey, type Survey, worth } from "./ore.js";
import { type Body, BODY_REACH, feet, Physics, TICK_SECONDS } from "./physics.js";
import { type Command, DIG_LENGTH, type ServerMessage } from "./protocol.js";
import { along } from "./vectors.js";

const DIG_RADIUS = 1.5;
const TICKS_BETWEEN_REQUESTS = 0.25 / TICK_SECONDS;

export interface Player {
  readonly id: number;
  readonly send: (message: ServerMessage) => void;
  body: Body;
  heading: Vec3;
  score: number;
  /** A dig or a route that waits its turn: each player has one request to Grotto at a time. */
  waiting?: () => Promise<void>;
  nextRequestTick: number;
}

/** An edit's `meta`. */
interface Digger {
  match: string;
  player: number;
}

/** The rules of the game, with no network but Grotto. The world outlives the match, and others may share it. */
export class Match {
  readonly #id = randomUUID();
  readonly #physics = new Physics();
  readonly #players = new Set<Player>();
  readonly #ended = new AbortController();
  readonly #chunks: NearbyChunks;
  #cave: string;
  #ticks = 0;
  #joined = 0;

  private constructor(
    private readonly grotto: Grotto,
    private readonly world: World,
    private readonly manifest: Manifest,
    private readonly spawn: Vec3,
    private readonly ore: Survey,
  ) {
    this.#cave = manifest.id;
    this.#chunks = new NearbyChunks(grotto, (name, chunk) => {
      this.#physics.replaceChunk(name, chunk);
    });
  }

  static async open(grotto: Grotto, name: string): Promise<Match> {
    const world = grotto.world(name);
    const newest = await world.newest();
    const spawn = newest.pois.find((poi) => poi.spawn)?.spawn;
    if (!spawn) throw new Error(`The cave of world "${name}" has no POI with a spawn.`);
    const match = new Match(grotto, world, newest, spawn, await survey(grotto.cave(newest.root), spawn));
    await match.#load(newest);
    match.#follow().catch(match.#report);
    return match;
  }

  join(send: Player["send"]): Player {
    const [id, body] = [++this.#joined, this.#physics.addBody(this.spawn)];
    const player: Player = { id, send, body, heading: [0, 0, 0], score: 0, nextRequestTick: 0 };
    this.#players.add(player);
    send({ type: "welcome", id, claims: this.ore.claims });
    send({ type: "load", cave: this.#cave, ...this.#chunks.source });
    return player;
  }

  leave(player: Player): void {
    if (this.#players.delete(player)) this.#physics.removeBody(player.body);
  }

  obey(player: Player, command: Command): void {
    if (command.type === "route") player.waiting = () => this.#route(player, command.to);
    else if (command.type === "dig") player.waiting = () => this.#dig(player, command.direction);
    else player.heading = command.direction;
  }

  /** Never waits for Grotto: a player whose surroundings have not arrived is held still, and the others play on. */
  tick(): void {
    this.#ticks++;
    const players = [...this.#players];
    this.#physics.refresh();
    for (const player of players) {
      const { body, heading } = player;
      // A chunk's triangles reach up to a cell into its neighbours.
      if (this.#chunks.covers(body.position, BODY_REACH + this.manifest.voxel_size)) this.#physics.move(body, heading);
      if (player.waiting && this.#ticks >= player.nextRequestTick) void this.#serve(player, player.waiting);
    }
    const states = players.map(({ id, score, body: { position, grounded } }) => ({ id, position, grounded, score }));
    this.#broadcast({ type: "tick", players: states });

    const positions = [this.spawn, ...states.map(({ position }) => position)];
    this.#chunks.update(positions, this.#ended.signal).catch(this.#report);
  }

  end(): void {
    this.#ended.abort();
    this.#players.clear();
  }

  /** A signal for one request, since Node.js warns of many listeners on the same. */
  get #signal(): AbortSignal {
    return AbortSignal.any([this.#ended.signal]);
  }

  async #serve(player: Player, request: () => Promise<void>): Promise<void> {
    [player.waiting, player.nextRequestTick] = [undefined, Infinity];
    await request().catch((error: unknown) => {
      this.#report(error);
      player.send({ type: "failed" });
    });
    player.nextRequestTick = this.#ticks + TICKS_BETWEEN_REQUESTS;
  }

  async #route(player: Player, to: Vec3): Promise<void> {
    const query = { paths: [{ from: player.body.position, to }] };
    const { paths } = await this.grotto.cave(this.#cave).query(query, { signal: this.#signal });
    player.send({ type: "route", points: paths[0]?.points ?? [] });
  }

  /** Each dig is a request of its own, so that its report is one player's. Its floor starts level with their feet. */
  async #dig(player: Player, direction: Vec3): Promise<void> {
    const from = along(feet(player.body.position), [0, 1, 0], DIG_RADIUS);
    const to = along(from, direction, DIG_LENGTH);
    const meta: Digger = { match: this.#id, player: player.id };
    const report = await this.world.edit([{ op: "dig", shape: "capsule", from, to, radius: DIG_RADIUS }], {
      meta,
      report: true,
      signal: this.#signal,
    });
    player.score += worth(report, this.ore);
  }

  /** Every change comes this way, whoever made it. So all see one order, and no dig before Grotto has stored it. */
  async #follow(): Promise<void> {
    for await (const event of this.world.events({ since: this.#cave, signal: this.#ended.signal })) {
      if (event.type === "deleted") throw new Error("The world was deleted.");
      if (event.type === "edit") this.#apply(event);
      else await this.#load(await this.grotto.cave(event.id).manifest({ signal: this.#signal }));
    }
  }

  #apply({ id, changed, meta }: EditEvent): void {
    const changes = changed.map((chunk): Change => [...chunk, id]);
    const digger = meta as Partial<Digger> | null | undefined;
    this.#cave = id;
    this.#chunks.record(changes);
    this.#broadcast({ type: "dug", cave: id, changes, by: digger?.match === this.#id ? digger.player : undefined });
  }

  /** A rewind puts rock back, perhaps where someone stands, so all start again at the spawn. */
  async #load({ id, root, chunk_size: chunkSize }: Manifest): Promise<void> {
    this.#chunks.load({ root, chunkSize, changes: await this.grotto.cave(id).changes({ signal: this.#signal }) });
    this.#cave = id;
    for (const player of this.#players) {
      this.#physics.removeBody(player.body);
      player.body = this.#physics.addBody(this.spawn);
    }
    this.#broadcast({ type: "load", cave: id, ...this.#chunks.source });
  }

  #broadcast(message: ServerMessage): void {
    for (const player of this.#players) player.send(message);
  }

  readonly #report = (error: unknown): void => {
    if (!this.#ended.signal.aborted) console.error(`Grotto failed: ${String(error)}`);
  };
}
