// Downloading a save, which is too large to hold and may differ from one try to the next.
import type { Transport } from "./transport.js";

export const SAVE_TYPE = "application/vnd.grotto.save";

type Store<T> = (bytes: ReadableStream<Uint8Array>) => Promise<T>;

/** A lost connection is thrown as such, whatever `store` makes of it. Its own failures are thrown unchanged. */
async function storeBody<T>(transport: Transport, body: ReadableStreamDefaultReader<Uint8Array>, store: Store<T>) {
  let cut: Error | undefined;
  const bytes = new ReadableStream<Uint8Array>({
    async pull(controller) {
      const { done, value } = await transport.overNetwork(body.read()).catch((error: unknown) => {
        throw (cut = error as Error);
      });
      if (done) controller.close();
      else controller.enqueue(value);
    },
  });
  const stored = await store(bytes).catch((error: unknown) => {
    throw cut ?? error;
  });
  if (cut) throw cut;
  return stored;
}

export async function downloadSave<T>(
  transport: Transport,
  path: string,
  store: Store<T>,
  signal?: AbortSignal,
): Promise<T> {
  const backoff = transport.backoff(signal);
  for (;;) {
    let body: ReadableStreamDefaultReader<Uint8Array> | undefined;
    try {
      const response = await transport.open(path, { signal });
      body = response.body?.getReader();
      // A save often replaces an older one, so a web page from a mistyped URL must not pass for one.
      if (!body || !response.headers.get("Content-Type")?.startsWith(SAVE_TYPE))
        throw new Error("The answer is not a save. Is the server a grottod?");
      return await storeBody(transport, body, store);
    } catch (error) {
      await backoff.after(error);
    } finally {
      body?.cancel().catch(() => undefined);
    }
  }
}
