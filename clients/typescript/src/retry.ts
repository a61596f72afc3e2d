import { ConnectionError, GrottoError } from "./errors.js";

export interface RetryOptions {
  /** How many failures in a row are tried again. The default, 8, outlasts about half a minute without a daemon. */
  retries?: number;
  /** The pause after a first failure, which doubles with each next one. The default is 200. */
  retryDelayMs?: number;
}

const TRANSIENT_STATUSES = [429, 502, 503, 504];
const LONGEST_BACKOFF_MS = 15_000;

export function sleep(ms: number, signal?: AbortSignal): Promise<void> {
  return new Promise<void>((resolve) => {
    signal?.throwIfAborted();
    const wake = (): void => {
      clearTimeout(timer);
      signal?.removeEventListener("abort", wake);
      resolve();
    };
    const timer = setTimeout(wake, ms);
    signal?.addEventListener("abort", wake);
  }).then(() => signal?.throwIfAborted());
}

/** Retry-After is seconds or a date. */
export function retryAfterMs(headers: Headers): number {
  const value = headers.get("Retry-After") ?? "";
  return Math.max(0, (/^\d+$/.test(value) ? Number(value) * 1000 : Date.parse(value) - Date.now()) || 0);
}

/** Counts the failures of one operation, and waits between its tries. */
export class Backoff {
  #failures = 0;

  constructor(
    private readonly options: RetryOptions,
    private readonly signal?: AbortSignal,
  ) {}

  progressed(): void {
    this.#failures = 0;
  }

  /** Returns when it is time to try again, or throws `error` if that would not help. */
  async after(error: unknown, retries = this.options.retries ?? 8): Promise<void> {
    this.signal?.throwIfAborted();
    const { retryDelayMs = 200 } = this.options;
    const refused = error instanceof GrottoError;
    const transient = refused ? TRANSIENT_STATUSES.includes(error.status) : error instanceof ConnectionError;
    if (!transient || this.#failures >= retries) throw error;

    // Jitter keeps players who were cut off together from coming back together.
    const backoffMs = Math.min(retryDelayMs * 2 ** this.#failures++, LONGEST_BACKOFF_MS) * (0.5 + Math.random() / 2);
    await sleep((refused ? error.retryAfterMs : 0) + backoffMs, this.signal);
  }
}
