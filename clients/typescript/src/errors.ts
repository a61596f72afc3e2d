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

  constructor(
    readonly problem: Problem,
    /** How long the server asked to be left alone, or 0. */
    readonly retryAfterMs = 0,
  ) {
    super(problem.detail);
    this.status = problem.status;
  }
}

/** The daemon could not be reached, or its answer was cut short. */
export class ConnectionError extends Error {
  override readonly name = "ConnectionError";
}

/** A proxy's error page is no problem document, and gives only its status. */
export function readProblem(body: string, status: number): Problem {
  const plain = { status, title: `HTTP ${status}`, detail: `The server answered with status ${status}.` };
  try {
    return { ...plain, ...(JSON.parse(body) as Partial<Problem>) };
  } catch {
    return plain;
  }
}
