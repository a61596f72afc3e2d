import { type EventOptions, followEvents, type WorldEvent } from "./events.js";
import { downloadSave, SAVE_TYPE } from "./save.js";
import type { Call, Transport } from "./transport.js";
import type {
  Abortable,
  Conditional,
  Edit,
  EditedManifest,
  EditOptions,
  Expiring,
  Manifest,
  Repeatable,
  Report,
} from "./types.js";

// A key must be unique, not secret, and Node.js 18 has no global `crypto`.
function randomKey(): string {
  return Array.from({ length: 4 }, () => Math.random().toString(36).slice(2)).join("-");
}

function write(method: Call["method"], { ifMatch, signal }: Conditional, headers: Call["headers"] = {}): Call {
  return { method, signal, headers: ifMatch === undefined ? headers : { ...headers, "If-Match": `"${ifMatch}"` } };
}

function postOnce({ idempotencyKey = randomKey(), ...options }: Repeatable): Call {
  return write("POST", options, { "Idempotency-Key": idempotencyKey });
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
  start(cave: string, { expires_in, ...options }: Conditional & Expiring = {}): Promise<Manifest> {
    return this.#transport.json(this.#path, { ...write("PUT", options), query: { expires_in }, body: { cave } });
  }

  newest({ signal }: Abortable = {}): Promise<Manifest> {
    return this.#transport.json(this.#path, { signal });
  }

  /** Makes a new cave from the newest and moves the world to it. */
  edit(edits: readonly Edit[], options: EditOptions & { report: true }): Promise<EditedManifest & Report>;
  edit(edits: readonly Edit[], options?: EditOptions): Promise<EditedManifest>;
  edit(edits: readonly Edit[], { meta, report, ...options }: EditOptions = {}): Promise<EditedManifest> {
    return this.#transport.json(`${this.#path}/edits`, {
      ...postOnce(options),
      query: { report },
      body: { edits, meta },
    });
  }

  /** Moves the world back. Fails with 409 if the cave is not an ancestor of the newest. */
  rewind(cave: string, options: Repeatable = {}): Promise<EditedManifest> {
    return this.#transport.json(`${this.#path}/rewind`, { ...postOnce(options), body: { cave } });
  }

  /**
   * What happens to the world, in order and each once, until it is deleted. Once connected it reconnects for as long
   * as it takes, whatever `retries` is. To miss nothing, give `since` the id of the cave that you have.
   */
  events(options: EventOptions = {}): AsyncGenerator<WorldEvent, void> {
    return followEvents(this.#transport, `${this.#path}/events`, options);
  }

  /** Moves the world, with every edit, to the daemon's newest generator, unless it is there already. */
  upgrade(options: Conditional = {}): Promise<Manifest> {
    return this.#transport.json(`${this.#path}/upgrade`, write("POST", options));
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
  restore(save: Blob, { expires_in, ...options }: Conditional & Expiring = {}): Promise<Manifest> {
    const call = write("PUT", options, { "Content-Type": SAVE_TYPE });
    return this.#transport.json(`${this.#path}/save`, { ...call, query: { expires_in }, file: save });
  }

  async delete(options: Conditional = {}): Promise<void> {
    await this.#transport.send(this.#path, write("DELETE", options));
  }
}
