// Chunk streams: frames of a 20-byte header and a payload, closed by an end frame.
import { ConnectionError, GrottoError, readProblem } from "./errors.js";
import { type Call, readText, type Transport } from "./transport.js";
import type { Chunk, ChunkKey } from "./types.js";

const HEADER_BYTES = 20;
const KIND = { chunk: 1, end: 2, error: 3, rock: 4, air: 5 };
const GZIP = 1;

/** Takes exact counts of bytes from a body that arrives in pieces of any size. */
class ByteReader {
  #piece: Uint8Array = new Uint8Array();

  constructor(private readonly nextPiece: () => Promise<ReadableStreamReadResult<Uint8Array>>) {}

  async take(count: number): Promise<Uint8Array<ArrayBuffer>> {
    const bytes = new Uint8Array(count);
    for (let filled = 0; filled < count;) {
      if (this.#piece.length === 0) {
        const { done, value } = await this.nextPiece();
        if (done) throw new ConnectionError("The chunk stream was cut short.");
        this.#piece = value;
      }
      const part = this.#piece.subarray(0, count - filled);
      bytes.set(part, filled);
      filled += part.length;
      this.#piece = this.#piece.subarray(part.length);
    }
    return bytes;
  }
}

async function gunzip(bytes: Uint8Array<ArrayBuffer>): Promise<Uint8Array<ArrayBuffer>> {
  const inflated = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  return new Uint8Array(await new Response(inflated).arrayBuffer());
}

/** The next chunk, or undefined at the end frame. */
async function readFrame(reader: ByteReader): Promise<Chunk | undefined> {
  const header = new DataView((await reader.take(HEADER_BYTES)).buffer);
  const kind = header.getUint8(0);
  if (!Object.values(KIND).includes(kind))
    throw new Error(`The answer is no chunk stream: it has a frame of kind ${kind}.`);
  const key: ChunkKey = [
    header.getUint8(2),
    header.getInt32(4, true),
    header.getInt32(8, true),
    header.getInt32(12, true),
  ];
  const sent = await reader.take(header.getUint32(16, true));
  const payload = header.getUint8(1) === GZIP ? await gunzip(sent) : sent;

  if (kind === KIND.error) throw new GrottoError(readProblem(readText(payload), 500));
  if (kind === KIND.end) return undefined;
  return kind === KIND.chunk ? { key, glb: payload } : { key, fill: kind === KIND.rock ? "rock" : "air" };
}

/**
 * Yields each chunk once, however often the connection is cut. `rest` gives the request for what follows the `count`
 * chunks that have arrived, of which `last` is the last.
 */
export async function* streamChunks(
  transport: Transport,
  path: string,
  signal: AbortSignal | undefined,
  rest: (count: number, last?: ChunkKey) => Call,
): AsyncGenerator<Chunk, void> {
  const backoff = transport.backoff(signal);
  let count = 0;
  let last: ChunkKey | undefined;
  for (;;) {
    let body: ReadableStreamDefaultReader<Uint8Array> | undefined;
    try {
      const response = await transport.open(path, { ...rest(count, last), signal });
      const pieces = (body = (response.body ?? new Blob().stream()).getReader());
      const reader = new ByteReader(() => transport.overNetwork(pieces.read()));
      for (let chunk; (chunk = await readFrame(reader));) {
        signal?.throwIfAborted();
        backoff.progressed();
        count++;
        last = chunk.key;
        yield chunk;
      }
      // Reading to the body's own end, which follows at once, leaves the connection fit for another request.
      await pieces.read().catch(() => undefined);
      return;
    } catch (error) {
      await backoff.after(error);
    } finally {
      // Leaving the loop early hangs up, and the daemon then drops the work.
      body?.cancel().catch(() => undefined);
    }
  }
}
