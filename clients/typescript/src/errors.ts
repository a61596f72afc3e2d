/** An RFC 9457 problem document. */
export interface Problem {
  status: number;
  title: string;
  /** The cause, in plain words. */
  detail: string;
  /** A JSON Pointer to the part of the request that is at fault. */
  pointer?: string;
  /** From 1, in malformed JSON. */
  line?: number;
  column?: number;
}

/** The daemon, or a proxy in front of it, refused the request. */
export class GrottoError extends Error {
  override readonly name = "GrottoError";
  readonly status: number;

  constructor(readonly problem: Problem) {
    super(problem.detail);
    this.status = problem.status;
  }
}

/** The daemon could not be reached, or its answer was cut short, more often than the client retries. */
export class ConnectionError extends Error {
  override readonly name = "ConnectionError";
}

/** A proxy's error pages are not problem documents, so those keep only their status. */
export function toError(body: Uint8Array, status: number, statusText: string): GrottoError {
  const plain = { status, title: statusText, detail: `The server answered ${status} ${statusText}` };
  try {
    return new GrottoError({ ...plain, ...(JSON.parse(new TextDecoder().decode(body)) as Partial<Problem>) });
  } catch {
    return new GrottoError(plain);
  }
}
