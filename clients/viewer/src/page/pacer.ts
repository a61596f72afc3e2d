// Keeps the page quick on a slow GPU, by drawing fewer frames that nobody waits for, and smaller ones in motion.

/** Shares of the canvas's pixels each way. */
const DRAFT_SCALES = [1, 0.75, 0.55, 0.4];
const QUICK_MS = 19;
const SLOW_MS = 50;
/** This many milliseconds over SLOW_MS make drafts smaller, and this many quick frames make them larger. */
const PATIENCE = 200;
/** A pause in motion that is shorter than this does not bring a sharp frame. */
const PAUSE_MS = 250;
const LONGEST_REST_MS = 4000;

export class Pacer {
  #level = 0;
  #lateness = 0;
  #quickFrames = 0;
  #fence: WebGLSync | null = null;
  #drawnAt = 0;
  #pausedAt = 0;
  #restedAt = 0;

  constructor(private readonly gl: WebGL2RenderingContext) {}

  get draftScale(): number {
    return DRAFT_SCALES[this.#level] ?? 1;
  }

  /** Whether the last frame is finished, and after a small one the motion has paused. */
  get isFree(): boolean {
    return !this.#fence && performance.now() >= this.#pausedAt;
  }

  /** Whether a slow frame has also been followed by a rest, for frames that nobody waits for. */
  get isRested(): boolean {
    return this.isFree && performance.now() >= this.#restedAt;
  }

  /** Takes the time that a frame took. */
  record(ms: number): void {
    this.#lateness = Math.max(this.#lateness + ms - SLOW_MS, 0);
    this.#quickFrames = ms < QUICK_MS ? this.#quickFrames + 1 : 0;
    const step = Number(this.#lateness > PATIENCE) - Number(this.#quickFrames > PATIENCE);
    if (step === 0) return;
    this.#level = Math.min(Math.max(this.#level + step, 0), DRAFT_SCALES.length - 1);
    this.#lateness = this.#quickFrames = 0;
  }

  /** To be called just after a frame's commands are given. */
  drew(scale: number): void {
    if (!this.#fence) requestAnimationFrame(this.#watch);
    this.gl.deleteSync(this.#fence);
    this.#fence = this.gl.fenceSync(this.gl.SYNC_GPU_COMMANDS_COMPLETE, 0);
    this.#drawnAt = performance.now();
    this.#pausedAt = this.#drawnAt + (scale < 1 ? PAUSE_MS : 0);
  }

  readonly #watch = (): void => {
    if (this.#fence && this.gl.getSyncParameter(this.#fence, this.gl.SYNC_STATUS) === this.gl.UNSIGNALED) {
      requestAnimationFrame(this.#watch);
      return;
    }
    this.gl.deleteSync(this.#fence);
    this.#fence = null;
    // A slow frame may hold up the page's thread too, and chunks are decoded only between frames.
    const took = performance.now() - this.#drawnAt;
    this.#restedAt = performance.now() + (took > 2 * SLOW_MS ? Math.min(2 * took, LONGEST_REST_MS) : 0);
    if (took > PATIENCE) this.record(took);
  };
}
