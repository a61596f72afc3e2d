import type { PerspectiveCamera } from "three";
import type { Chunks } from "../stream/chunks.js";
import type { Focus } from "../stream/levels.js";

/** A way of looking at the chunks. */
export interface View {
  readonly camera: PerspectiveCamera;
  /** False while there is nothing worth drawing yet. */
  readonly isReady: boolean;
  /** Only an enabled view heeds input. */
  enable(enabled: boolean): void;
  focus(chunks: Chunks): Focus;
  /** Moves the camera, and says whether it did. */
  advance(chunks: Chunks, seconds: number): boolean;
}
