import { ConnectionError, GrottoError, readProblem } from "./errors.js";
import { Backoff, retryAfterMs, type RetryOptions } from "./retry.js";
import type { Abortable } from "./types.js";

export interface ClientOptions extends RetryOptions {
  /** Where the daemon is, with any path that a proxy puts in front. The default is http://127.0.0.1:7420. */
  url?: string | URL;
  token?: string;
  fetch?: typeof fetch;
}

/** A request. It may be sent more than once, so it must be idempotent. */
export interface Call extends Abortable {
  method?: "GET" | "POST" | "PUT" | "DELETE";
  query?: Record<string, string | number | bigint | boolean | readonly (string | number)[] | undefined>;
  headers?: Record<string, string>;
  /** JSON text, or a value to write as JSON. */
  body?: string | object;
  /** In place of `body`. */
  file?: Blob;
}

type Page<T> = T & { next: string | null };

export interface Answer {
  status: number;
  headers: Headers;
  body: Uint8Array<ArrayBuffer>;
}

export function readText(bytes: Uint8Array): string {
  return new TextDecoder().decode(bytes);
}

function writeJson(value: object): string {
  return JSON.stringify(value, (_, item: unknown) => (typeof item === "bigint" ? item.toString() : item));
}

export class Transport {
  readonly #base: string;
  readonly #options: ClientOptions;

  constructor(options: ClientOptions) {
    this.#base = new URL(options.url ?? "http://127.0.0.1:7420").href.replace(/\/$/, "");
    this.#options = options;
  }

  backoff(signal?: AbortSignal): Backoff {
    return new Backoff(this.#options, signal);
  }

  /** Turns a failure of fetch, or of reading its body, into a ConnectionError, which is retried. */
  async overNetwork<T>(step: Promise<T>): Promise<T> {
    try {
      return await step;
    } catch (cause) {
      throw new ConnectionError(`The connection to ${this.#base} failed.`, { cause });
    }
  }

  /** One try. The answer is a success, and its body is still to be read. */
  async open(path: string, { method = "GET", query = {}, body, file, signal, ...call }: Call): Promise<Response> {
    const url = new URL(this.#base + path);
    for (const [name, value] of Object.entries(query)) {
      if (value !== undefined) url.searchParams.set(name, String(value));
    }
    const { token, fetch: send = fetch } = this.#options;
    const headers = new Headers(call.headers);
    if (token) headers.set("Authorization", `Bearer ${token}`);
    if (body !== undefined) headers.set("Content-Type", "application/json");

    const text = typeof body === "object" ? writeJson(body) : body;
    // Unless redirects are ruled out, Node.js's fetch keeps a copy of the whole body in case it must send it again.
    const content: RequestInit = file ? { body: file, redirect: "error", window: null } : { body: text };
    const response = await this.overNetwork(send(url, { method, headers, signal, ...content }));
    if (response.ok) return response;
    const problem = readProblem(await this.overNetwork(response.text()), response.status);
    throw new GrottoError(problem, retryAfterMs(response.headers));
  }

  /** The whole answer, with transient failures retried. */
  async send(path: string, call: Call): Promise<Answer> {
    const backoff = this.backoff(call.signal);
    for (;;) {
      try {
        const response = await this.open(path, call);
        const body = new Uint8Array(await this.overNetwork(response.arrayBuffer()));
        return { status: response.status, headers: response.headers, body };
      } catch (error) {
        await backoff.after(error);
      }
    }
  }

  async json<T>(path: string, call: Call): Promise<T> {
    return JSON.parse(readText((await this.send(path, call)).body)) as T;
  }

  /** Every page of a list. A page's `next` carries the query on. */
  async *pages<T>(path: string, { signal, query }: Call): AsyncGenerator<Page<T>, void> {
    for (let next: string | null = path; next; query = undefined) {
      const page: Page<T> = await this.json(next, { signal, query });
      yield page;
      next = page.next;
    }
  }

  /** The items under `key` on every page. */
  async *items<T>(path: string, key: string, call: Call): AsyncGenerator<T, void> {
    for await (const page of this.pages<Record<string, T[]>>(path, call)) yield* page[key] ?? [];
  }
}
