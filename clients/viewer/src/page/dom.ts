const NOTICE_MS = 6000;

export function element<T extends HTMLElement>(id: string, type: new () => T): T {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new Error(`The page has no ${type.name} called ${id}.`);
  return found;
}

let noticeTimer = 0;

/** Shows a line of text over the cave for a few seconds, or until the next one if it is `lasting`. */
export function notify(text: string, lasting = false): void {
  const notice = element("notice", HTMLElement);
  notice.textContent = text;
  clearTimeout(noticeTimer);
  if (!lasting) noticeTimer = setTimeout(() => (notice.textContent = ""), NOTICE_MS);
}

/** Work that newer work has replaced is no failure. */
export function report(error: unknown): void {
  if (!(error instanceof Error)) throw error;
  if (error.name !== "AbortError") notify(error.message, true);
}

/** Work of which only the latest matters. */
export class Latest {
  #controller = new AbortController();

  /** Aborts what went before, and gives the signal for what comes now. */
  next(): AbortSignal {
    this.#controller.abort();
    this.#controller = new AbortController();
    return this.#controller.signal;
  }
}
