// A cave in a three.js scene: its chunks with their textures, its world's edits, and collision.
import type { Edit, EditedManifest, Grotto, Manifest, Materials, Spec, World } from "grotto-client";
import { type Intersection, type PerspectiveCamera, Raycaster, Vector3 } from "three";
import type { Agent, Body } from "./collision/body.js";
import { trianglesIn } from "./collision/solids.js";
import { Textures } from "./render/textures.js";
import type { Focus } from "./stream/levels.js";
import type { ChunkModel } from "./stream/model.js";
import { ChunkStreamer, type StreamEvents } from "./stream/streamer.js";

/** Level 0 reaches at least this many metres past the camera's chunk. */
const NEARBY = 14;

/** A spec to post, a cave's id, or the name of a world to follow. */
export type CaveSource = { spec: Spec | string } | { id: string } | { world: string };

export interface CaveOptions extends Partial<StreamEvents> {
  /** The cave's canonical spec, which says what its agent is and whether it has a sky. `open` fetches it. */
  spec?: Spec;
}

export class GrottoCave extends ChunkStreamer {
  readonly textures: Textures;
  /** Whom its walks are promised for. */
  readonly agent: Agent;
  readonly hasSky: boolean;
  readonly #disposal = new AbortController();
  #materials?: Materials;
  #world?: World;

  /** It makes only requests that `--public-reads` opens, so a player who is sent the manifest needs no token. */
  constructor(grotto: Grotto, manifest: Manifest, { spec, onChange, onError = console.error }: CaveOptions = {}) {
    super(grotto, manifest, { onChange, onError });
    this.textures = Textures.of(grotto);
    this.agent = (spec?.agent as Agent | undefined) ?? { radius: 0.4, height: 1.8, step: 0.4 };
    this.hasSky = Boolean(spec?.terrain);
  }

  static async open(grotto: Grotto, source: CaveSource, events: Partial<StreamEvents> = {}): Promise<GrottoCave> {
    const manifest = await ("spec" in source
      ? grotto.create(source.spec)
      : "id" in source
        ? grotto.cave(source.id).manifest()
        : grotto.world(source.world).newest());
    const cave = new GrottoCave(grotto, manifest, { ...events, spec: await grotto.cave(manifest.root).spec() });
    if ("world" in source) cave.follow(grotto.world(source.world));
    return cave;
  }

  /** All that the camera can see, with level 0 near it. */
  focusOf(camera: PerspectiveCamera): Focus {
    const { chunk_size } = this.manifest;
    const reach = Math.max(2.25 * chunk_size, NEARBY + chunk_size);
    return { centre: camera.getWorldPosition(new Vector3()), reach, radius: camera.far + chunk_size / 4 };
  }

  /** Call it each frame. Says whether what is shown has changed. */
  update(camera: PerspectiveCamera): boolean {
    this.focusOn(this.focusOf(camera));
    return this.settle();
  }

  /** From now on it shows the world's edits and rewinds, whoever makes them. */
  follow(world: World): void {
    if (this.#world) throw new Error(`The cave already follows the world "${this.#world.name}".`);
    this.#world = world;
    this.#listen(world).catch((error: unknown) => {
      if (!this.#disposal.signal.aborted) this.events.onError(error);
    });
  }

  async edit(edits: readonly Edit[]): Promise<EditedManifest> {
    if (!this.#world) throw new Error("Only a cave that follows a world can be edited.");
    const edited = await this.#world.edit(edits);
    // After someone else's edit that has not been heard of yet, this one waits for its own event.
    if (edited.parent === this.manifest.id) this.moveTo(edited, edited.changed);
    return edited;
  }

  /** The first rock along a ray, among the chunks that are shown. */
  raycast(origin: Vector3, direction: Vector3, far = Infinity): Intersection | undefined {
    return new Raycaster(origin, direction, 0, far).intersectObjects(this.models.flatMap(({ shell }) => shell))[0];
  }

  /** Moves a body among the rock and the props. It stays where it is, and this is false, until those have arrived. */
  move(body: Body, velocity: Vector3, seconds: number): boolean {
    const box = body.box(body.range(velocity, seconds));
    const models = this.modelsIn(box);
    if (!models) return false;
    body.move(velocity, seconds, trianglesIn(models, box));
    // A terrain has edges, and an open POI a hole.
    const room = this.bounds.clone().expandByScalar(-body.agent.radius / 4);
    if (!room.containsPoint(body.feet)) body.place(room.clampPoint(body.feet, new Vector3()));
    return true;
  }

  override dispose(): void {
    this.#disposal.abort();
    super.dispose();
  }

  protected override async prepare(model: ChunkModel): Promise<void> {
    this.#materials ??= await this.grotto.cave(this.manifest.root).materials();
    await this.textures.load(this.#materials, model.texturesAmong(this.#materials));
  }

  async #listen(world: World): Promise<void> {
    const { signal } = this.#disposal;
    for await (const event of world.events({ since: this.manifest.id, signal })) {
      if (event.type === "reset") {
        this.moveTo(await this.grotto.cave(event.id).manifest({ signal }));
      } else if (event.type === "edit" && event.parent === this.manifest.id) {
        const { id, parent, edits, changed } = event;
        this.moveTo({ ...this.manifest, id, parent, edit_count: this.manifest.edit_count + edits.length }, changed);
      }
    }
  }
}
