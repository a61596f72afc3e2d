import type { Transport } from "./transport.js";
import type { Abortable, Edit, EditedManifest, Manifest } from "./types.js";

// crypto.randomUUID is missing from pages that are served without TLS.
function randomKey(): string {
  return crypto.getRandomValues(new Uint32Array(4)).join("-");
}

/** A match's or a save's name for its newest cave. */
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

  async delete({ signal }: Abortable = {}): Promise<void> {
    await this.#transport.send(this.#path, { method: "DELETE", signal });
  }
}
