// One cave on show: its chunks, and the world that digging in it starts.
import type { Edit, Graph, Manifest, Poi, Region, Spec, Vec3, World } from "grotto-client";
import { Vector3 } from "three";
import { grotto } from "./page/daemon.js";
import { type ChunkEvents, Chunks } from "./stream/chunks.js";
import { districtBox, isEndless } from "./stream/levels.js";
import type { Agent } from "./views/body.js";
import type { Start } from "./views/walk.js";

function cornersOf(low: Vector3, high: Vector3): Vector3[] {
  return Array.from(
    { length: 8 },
    (_, i) => new Vector3((i & 1 ? low : high).x, (i & 2 ? low : high).y, (i & 4 ? low : high).z),
  );
}

export class Visit {
  readonly chunks: Chunks;
  #world?: World;
  #edits: Promise<unknown> = Promise.resolve();
  #ended = false;

  constructor(
    /** The newest, which digging replaces. */
    public manifest: Manifest,
    /** As it was typed. */
    public spec: string,
    readonly canonical: Spec,
    events: ChunkEvents,
  ) {
    this.chunks = new Chunks(grotto, manifest, events);
  }

  get agent(): Agent {
    return this.canonical.agent as Agent;
  }

  get hasTerrain(): boolean {
    return Boolean(this.canonical.terrain);
  }

  /** The part that a file, a graph or a map is of: all of it, or in an endless cave the chunks round a point. */
  regionAround(centre: Vector3): Region {
    if (!isEndless(this.manifest)) return {};
    const { min, max } = districtBox(this.manifest, centre);
    return { min: min.toArray(), max: max.toArray() };
  }

  /** By default in the largest chamber that has a spawn. */
  startAt(
    poi = [...this.manifest.pois].sort((a, b) => Number(!a.spawn) - Number(!b.spawn) || b.radius - a.radius)[0],
  ): Start {
    const point = poi ? new Vector3(...(poi.spawn ?? poi.position)) : this.chunks.bounds.getCenter(new Vector3());
    return { point, isFloor: Boolean(poi?.spawn) };
  }

  /** Points that enclose a region. Bounds leave room to dig, so a graph gives a closer fit where it is all there is. */
  outline({ nodes, passages }: Graph, { min, max }: Region): Vector3[] {
    if (min && max) return cornersOf(new Vector3(...min), new Vector3(...max));
    if (nodes.length === 0 || this.hasTerrain) return cornersOf(this.chunks.bounds.min, this.chunks.bounds.max);
    const around = (point: Vec3, radius: number): Vector3[] =>
      cornersOf(new Vector3(...point).subScalar(0.7 * radius), new Vector3(...point).addScalar(0.7 * radius));
    return [
      ...nodes.flatMap(({ position, radius }) => around(position, radius)),
      ...passages.flatMap(({ points }) => points.map((point) => new Vector3(...point))),
    ];
  }

  nearestPoi(point: Vector3): Poi | undefined {
    const distance = (poi: Poi): number => point.distanceToSquared(new Vector3(...poi.position));
    return this.manifest.pois.reduce<Poi | undefined>((a, b) => (a && distance(a) <= distance(b) ? a : b), undefined);
  }

  /** Edits are made in the order given, in a world that no other page knows. */
  edit(edit: Edit): Promise<void> {
    const done = this.#edits.then(async () => {
      if (!this.#world) {
        const world = grotto.world(`viewer-${crypto.getRandomValues(new Uint32Array(2)).join("-")}`);
        await world.start(this.manifest.id);
        this.#world = world;
      }
      const edited = await this.#world.edit([edit]);
      this.manifest = edited;
      if (!this.#ended) this.chunks.follow(grotto.cave(edited.id), edited.changed);
    });
    this.#edits = done.catch(() => undefined);
    return done;
  }

  async deleteWorld(): Promise<void> {
    await this.#edits;
    await this.#world?.delete();
  }

  end(): void {
    this.#ended = true;
    this.chunks.dispose();
  }
}
