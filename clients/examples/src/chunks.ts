import type { Change, Chunk, Grotto, Vec3 } from "grotto-client";

const FETCH_METRES = 12;
const KEEP_METRES = 32; // further than they are fetched, so that pacing over a border fetches nothing twice

export interface HeldChunk {
  /** The last cave to change it. */
  cave: string;
  chunk: Chunk;
}

interface Source {
  root: string;
  chunkSize: number;
  changes: Change[];
}

/** The collision chunks near some positions, in a world that is being dug. The server and each player have one. */
export class NearbyChunks {
  /** By "X,Y,Z". */
  readonly held = new Map<string, HeldChunk>();
  readonly #changes = new Map<string, Change>();
  #root = "";
  #chunkSize = 0;
  #updating?: Promise<void>;

  /** `onReplace` hears of each chunk that comes or changes and, with no chunk, of each that goes. */
  constructor(
    private readonly grotto: Grotto,
    private readonly onReplace?: (name: string, chunk?: Chunk) => void,
  ) {}

  /** All that a late joiner must know to see the same cave. */
  get source(): Source {
    return { root: this.#root, chunkSize: this.#chunkSize, changes: [...this.#changes.values()] };
  }

  /** This comes before all else. After a rewind, the next update replaces only the chunks that differ. */
  load({ root, chunkSize, changes }: Source): void {
    [this.#root, this.#chunkSize] = [root, chunkSize];
    this.#changes.clear();
    this.record(changes);
  }

  record(changes: readonly Change[]): void {
    for (const change of changes) this.#changes.set(change.slice(0, 3).join(), change);
  }

  /** Whether every chunk within `metres` is held, so that nothing there can fall through missing rock. */
  covers(position: Vec3, metres: number): boolean {
    return [...this.#around([position], metres).keys()].every((name) => this.held.has(name));
  }

  /** Fetches what is missing or stale and drops what is far. A call during an update joins that one. */
  update(positions: readonly Vec3[], signal: AbortSignal): Promise<void> {
    return (this.#updating ??= this.#update(positions, signal).finally(() => (this.#updating = undefined)));
  }

  async #update(positions: readonly Vec3[], signal: AbortSignal): Promise<void> {
    const wanted = this.#around(positions, FETCH_METRES);
    const kept = this.#around(positions, KEEP_METRES);
    for (const [name, address] of kept) if (this.held.has(name)) wanted.set(name, address);

    // An unchanged chunk is asked of the root, whose URLs every match on this seed shares in every cache.
    const fetches = [...wanted].flatMap(([name, address]) => {
      const cave = this.#changes.get(name)?.[3] ?? this.#root;
      if (this.held.get(name)?.cave === cave) return [];
      // A signal of each request's own, since Node.js warns of many listeners on one.
      const fetched = this.grotto
        .cave(cave)
        .chunk([0, ...address], { layers: ["shell"], signal: AbortSignal.any([signal]) });
      return fetched.then((chunk) => ({ name, cave, chunk }));
    });

    // All at once: a dug chunk beside a neighbour from before the dig would leave a gap.
    for (const { name, cave, chunk } of await Promise.all(fetches)) {
      this.held.set(name, { cave, chunk });
      this.onReplace?.(name, chunk);
    }
    for (const name of this.held.keys()) {
      if (kept.has(name)) continue;
      this.held.delete(name);
      this.onReplace?.(name);
    }
  }

  #around(positions: readonly Vec3[], metres: number): Map<string, Vec3> {
    const found = new Map<string, Vec3>();
    const index = (coordinate: number): number => Math.floor(coordinate / this.#chunkSize);
    for (const [px, py, pz] of positions)
      for (let x = index(px - metres); x <= index(px + metres); x++)
        for (let y = index(py - metres); y <= index(py + metres); y++)
          for (let z = index(pz - metres); z <= index(pz + metres); z++) found.set([x, y, z].join(), [x, y, z]);
    return found;
  }
}
