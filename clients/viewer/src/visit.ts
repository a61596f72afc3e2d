// One cave on show: its chunks, and the world that digging in it starts.
import type { Edit, Graph, Manifest, Poi, Region, Spec, Vec3, World } from "grotto-client";
import { districtBox, GrottoCave, isEndless, type StreamEvents } from "grotto-three";
import { Vector3 } from "three";
import { grotto } from "./page/daemon.js";
import type { Start } from "./views/walk.js";

function cornersOf(low: Vector3, high: Vector3): Vector3[] {
  return Array.from(
    { length: 8 },
    (_, i) => new Vector3((i & 1 ? low : high).x, (i & 2 ? low : high).y, (i & 4 ? low : high).z),
  );
}

export class Visit {
  readonly cave: GrottoCave;
  #world?: World;
  #edits: Promise<unknown> = Promise.resolve();

  constructor(
    manifest: Manifest,
    /** As it was typed. */
    public spec: string,
    canonical: Spec,
    events: StreamEvents,
  ) {
    this.cave = new GrottoCave(grotto, manifest, { ...events, spec: canonical });
  }

  /** The newest, which digging replaces. */
  get manifest(): Manifest {
    return this.cave.manifest;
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
    const point = poi ? new Vector3(...(poi.spawn ?? poi.position)) : this.cave.bounds.getCenter(new Vector3());
    return { point, isFloor: Boolean(poi?.spawn) };
  }

  /** Points that enclose a region. Bounds leave room to dig, so a graph gives a closer fit where it is all there is. */
  outline({ nodes, passages }: Graph, { min, max }: Region): Vector3[] {
    if (min && max) return cornersOf(new Vector3(...min), new Vector3(...max));
    if (nodes.length === 0 || this.cave.hasSky) return cornersOf(this.cave.bounds.min, this.cave.bounds.max);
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

  /** Edits are made in the order given, in a world of this page's own. */
  edit(edit: Edit): Promise<void> {
    const done = this.#edits.then(async () => {
      if (!this.#world) {
        const world = grotto.world(`viewer-${crypto.getRandomValues(new Uint32Array(2)).join("-")}`);
        await world.start(this.manifest.id);
        this.#world = world;
        this.cave.follow(world);
      }
      await this.cave.edit([edit]);
    });
    this.#edits = done.catch(() => undefined);
    return done;
  }

  async deleteWorld(): Promise<void> {
    await this.#edits;
    await this.#world?.delete();
  }

  end(): void {
    this.cave.dispose();
  }
}
