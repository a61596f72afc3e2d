import { downloadSave, SAVE_TYPE } from "./save.js";
import type { Transport } from "./transport.js";
import type { Abortable, Edit, EditedManifest, Manifest } from "./types.js";

// A key must be unique, not secret, and Node.js 18 has no global `crypto`.
function randomKey(): string {
  return Array.from({ length: 4 }, () => Math.random().toString(36).slice(2)).join("-");
}

/** A name, such as a match's, that points to the newest cave of a history of edits. */
export class World {
  readonly #transport: Transport;
  readonly #path: string;

  constructor(
    transport: Transport,
    readonly name: string,
  ) {
    this.#transport = transport;
    this.#path = `/worlds/${encodeURIComponent(name)}`;
  }

  /** Starts the world at a cave. Fails with 409 if the name is at another one. */
  start(cave: string, { signal }: Abortable = {}): Promise<Manifest> {
    return this.#transport.json(this.#path, { method: "PUT", body: { cave }, signal });
  }

  newest({ signal }: Abortable = {}): Promise<Manifest> {
    return this.#transport.json(this.#path, { signal });
  }

  /**
   * Makes a new cave from the newest and moves the world to it, once however often the request is retried. Give an
   * `idempotencyKey` to make that hold across calls too.
   */
  edit(
    edits: readonly Edit[],
    { idempotencyKey = randomKey(), signal }: Abortable & { idempotencyKey?: string } = {},
  ): Promise<EditedManifest> {
    const headers = { "Idempotency-Key": idempotencyKey };
    return this.#transport.json(`${this.#path}/edits`, { method: "POST", headers, body: { edits }, signal });
  }

  /** Moves the world, with every edit, to the daemon's newest generator, unless it is there already. */
  upgrade({ signal }: Abortable = {}): Promise<Manifest> {
    return this.#transport.json(`${this.#path}/upgrade`, { method: "POST", signal });
  }

  /**
   * Streams the spec and the whole history, as one file of up to 1 GiB, to `store`, and gives what that returns. A cut
   * download cannot be resumed, so `store` is then called again and must start afresh.
   *
   * @example await world.save((bytes) => writeFile("match.save", bytes));
   */
  save<T>(store: (bytes: ReadableStream<Uint8Array>) => Promise<T>, { signal }: Abortable = {}): Promise<T> {
    return downloadSave(this.#transport, `${this.#path}/save`, store, signal);
  }

  /**
   * Starts the world from a save, with the same ids. Fails with 409 if the name is at another cave. A `File`, or a
   * `Blob` from Node.js's `openAsBlob`, is read from the disk as it is sent.
   */
  restore(save: Blob, { signal }: Abortable = {}): Promise<Manifest> {
    const headers = { "Content-Type": SAVE_TYPE };
    return this.#transport.json(`${this.#path}/save`, { method: "PUT", headers, file: save, signal });
  }

  async delete({ signal }: Abortable = {}): Promise<void> {
    await this.#transport.send(this.#path, { method: "DELETE", signal });
  }
}
