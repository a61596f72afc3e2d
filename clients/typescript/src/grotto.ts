import { Cave } from "./cave.js";
import { type ClientOptions, Transport } from "./transport.js";
import type { Abortable, Expiring, ListedCave, ListedWorld, ListOptions, Manifest, Spec } from "./types.js";
import { World } from "./world.js";

/** A daemon, or a cluster of them behind one URL. */
export class Grotto {
  readonly #transport: Transport;

  constructor(options: ClientOptions = {}) {
    this.#transport = new Transport(options);
  }

  /** Checks, plans and stores a spec, given as an object or as JSON text. The same spec always gives the same cave. */
  create(spec: Spec | string, { expires_in, signal }: Expiring = {}): Promise<Manifest> {
    return this.#transport.json("/caves", { method: "POST", query: { expires_in }, body: spec, signal });
  }

  /** Sends no request, so a player with no token can read chunks where reads are public. */
  cave(id: string): Cave {
    return new Cave(this.#transport, id);
  }

  world(name: string): World {
    return new World(this.#transport, name);
  }

  /** A PNG, by the URI that `Cave.materials` or a textured chunk gives it. */
  async image(uri: string, { signal }: Abortable = {}): Promise<Uint8Array<ArrayBuffer>> {
    const name = encodeURIComponent(uri.slice(uri.lastIndexOf("/") + 1));
    return (await this.#transport.send(`/textures/${name}`, { signal })).body;
  }

  /** Every unedited cave. */
  caves({ order, prefix, signal }: ListOptions = {}): AsyncGenerator<ListedCave, void> {
    return this.#transport.items("/caves", "caves", { query: { order, prefix }, signal });
  }

  worlds({ order, prefix, signal }: ListOptions = {}): AsyncGenerator<ListedWorld, void> {
    return this.#transport.items("/worlds", "worlds", { query: { order, prefix }, signal });
  }

  /** The generators that the daemon has, oldest first. A world whose `generator` is not the last can be upgraded. */
  async generators({ signal }: Abortable = {}): Promise<number[]> {
    return (await this.#transport.json<{ generators: number[] }>("/healthz", { signal })).generators;
  }

  /** The JSON Schema of a spec. */
  schema({ signal }: Abortable = {}): Promise<Record<string, unknown>> {
    return this.#transport.json("/spec.schema.json", { signal });
  }
}
