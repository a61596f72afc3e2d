// A world's server-sent events. EventSource cannot send a token, and Node.js has none.
import { ConnectionError, GrottoError, readProblem } from "./errors.js";
import type { Transport } from "./transport.js";
import type { Abortable, EditRequest, Vec3 } from "./types.js";

/** Fetch `changed` under `id`. */
export interface EditEvent extends EditRequest {
  type: "edit";
  parent: string;
  changed: Vec3[];
  /** Stands for exactly this moment, which an id does not once the world has been rewound. */
  cursor: string;
}

/** After a rewind, fetch under `id` what `cave(previous).changes({ since: id })` lists. Otherwise load `id` anew. */
export type ResetEvent = { type: "reset"; id: string; cursor: string } & (
  | { reason: "rewind" | "upgrade"; previous: string }
  | { reason: "unknown"; previous: null } // the listener's place is not in this world
);

export type WorldEvent = EditEvent | ResetEvent | { type: "deleted" };

export interface EventOptions extends Abortable {
  /** The id of a cave or the `cursor` of an event, to start after. By default they start when the daemon answers. */
  since?: string;
  /** A connection that is silent for this long is replaced. The default is 45,000: three of the daemon's heartbeats. */
  silenceMs?: number;
}

type Fields = Partial<Record<"event" | "id" | "data", string>>;

/** One connection's blocks of fields, heartbeats too. It ends only by throwing, and drops a block that is cut. */
async function* readBlocks(transport: Transport, path: string, options: EventOptions): AsyncGenerator<Fields, never> {
  const { since, signal, silenceMs = 45_000 } = options;
  const connection = new AbortController();
  const hangUp = (): void => {
    connection.abort();
  };
  // Only waits for the network are timed, so the caller may take as long as it likes over an event.
  // Node.js 18's fetch forgets its signal at a garbage collection, so the wait and the pipe watch it themselves.
  const unlessSilent = <T>(step: Promise<T>): Promise<T> =>
    new Promise((resolve, reject) => {
      const timer = setTimeout(hangUp, silenceMs);
      connection.signal.onabort = () => {
        clearTimeout(timer);
        reject(new ConnectionError("The event stream went silent."));
      };
      void step.then(resolve, reject).finally(() => {
        clearTimeout(timer);
      });
    });
  signal?.throwIfAborted();
  signal?.addEventListener("abort", hangUp);
  try {
    const response = await unlessSilent(transport.open(path, { query: { since }, signal: connection.signal }));
    if (!response.body || !response.headers.get("Content-Type")?.startsWith("text/event-stream"))
      throw new Error("The answer is no event stream. Is the server a grottod?");
    const pieces = response.body.pipeThrough(new TextDecoderStream(), { signal: connection.signal }).getReader();
    let fields: Fields = {};
    for (let unfinished = ""; ;) {
      const { done, value } = await unlessSilent(transport.overNetwork(pieces.read()));
      if (done) throw new ConnectionError("The event stream was cut short.");
      const [first = "", ...others] = value.split("\n");
      const lines = [unfinished + first, ...others];
      unfinished = lines.pop() ?? "";
      for (const line of lines) {
        const [, name, text] = /^(event|id|data): (.*)/s.exec(line) ?? [];
        if (name) fields[name as keyof Fields] = text;
        if (line) continue;
        yield fields;
        fields = {};
      }
    }
  } finally {
    signal?.removeEventListener("abort", hangUp);
    hangUp();
  }
}

function readEvent({ event: type, data = "" }: Fields): WorldEvent | undefined {
  if (type === "edit" || type === "reset" || type === "deleted")
    return { type, ...(JSON.parse(data) as object) } as WorldEvent;
  if (type !== "problem") return undefined;
  const problem = readProblem(data, 500);
  // A 409 says that the store has gone back in time, and the next connection then starts with a reset.
  throw problem.status === 409 ? new ConnectionError(problem.detail) : new GrottoError(problem);
}

export async function* followEvents(
  transport: Transport,
  path: string,
  options: EventOptions,
): AsyncGenerator<WorldEvent, void> {
  const backoff = transport.backoff(options.signal);
  let { since } = options;
  let connected = false;
  for (;;) {
    try {
      for await (const fields of readBlocks(transport, path, { ...options, since })) {
        options.signal?.throwIfAborted();
        const event = readEvent(fields);
        connected = true;
        backoff.progressed();
        // A block that is no event may have a cursor as its id, as the first has.
        since = event && "cursor" in event ? event.cursor : (fields.id ?? since);
        if (event) yield event;
        if (event?.type === "deleted") return;
      }
    } catch (error) {
      if (connected && error instanceof GrottoError && error.status === 404) break;
      await backoff.after(error, connected ? Infinity : undefined);
    }
  }
  yield { type: "deleted" };
}
