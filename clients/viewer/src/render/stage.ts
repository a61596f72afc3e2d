// The canvas. It draws only when asked, so a cave that stands still costs nothing.
import { type PerspectiveCamera, Scene, WebGLRenderer } from "three";
import { SOLID_LAYERS } from "./layers.js";
import { FOG_COLOUR, uniforms } from "./materials.js";
import { Mirror } from "./mirror.js";
import { drawRelief, PERIOD } from "./relief.js";
import { LampShadow } from "./shadow.js";
import type { Waters } from "./waters.js";

/** Denser screens gain little from their pixels, and the rock's shader is costly. */
const MOST_PIXEL_RATIO = 1.5;
/** A level below everything. */
const NOWHERE = -1e6;
/** After a frame that took longer, the GPU is given a rest. */
const SLOW_FRAME_MS = 80;

export class Stage {
  readonly scene = new Scene();
  readonly #renderer: WebGLRenderer;
  readonly #gl: WebGL2RenderingContext;
  readonly #shadow = new LampShadow();
  readonly #mirror = new Mirror();
  #lastFrame: WebGLSync | null = null;
  #prepared = false;
  #drawnAt = 0;
  #watchedAt = 0;
  #restedAt = 0;

  constructor(
    readonly canvas: HTMLCanvasElement,
    onStale: () => void,
  ) {
    const context = canvas.getContext("webgl2", { alpha: false, powerPreference: "high-performance" });
    if (!context) throw new Error("This browser has no WebGL 2, which the viewer needs.");
    this.#gl = context;
    this.#renderer = new WebGLRenderer({ canvas, context });
    this.scene.matrixWorldAutoUpdate = false; // nothing in it moves but instances
    this.scene.background = FOG_COLOUR.clone().multiplyScalar(0.6); // as the shaders expose it
    uniforms.shadowMap.value = this.#shadow.map;
    uniforms.nearness.value = this.#shadow.target.texture;
    uniforms.shadowProjection.value = this.#shadow.camera.projectionMatrix;
    uniforms.mirror.value = this.#mirror.target.texture;
    new ResizeObserver(onStale).observe(canvas);
    canvas.addEventListener("webglcontextrestored", () => {
      this.#prepared = false;
      this.#lastFrame = null;
      onStale();
    });
  }

  /** Takes a moment, which is best spent while the daemon plans. */
  prepare(): void {
    if (!this.#prepared) drawRelief(this.#renderer);
    this.#prepared = true;
  }

  /** Whether the last frame is finished, and after a slow one as long again has passed. Frames that nobody waits for wait for this. */
  get isRested(): boolean {
    const now = performance.now();
    if (this.#lastFrame && this.#gl.getSyncParameter(this.#lastFrame, this.#gl.SYNC_STATUS) !== this.#gl.UNSIGNALED) {
      this.#gl.deleteSync(this.#lastFrame);
      this.#lastFrame = null;
      // Nobody may have looked for a while, so the frame is only known to have lasted until the look before this.
      const took = this.#watchedAt - this.#drawnAt;
      this.#restedAt = now + (took > SLOW_FRAME_MS ? took : 0);
    }
    this.#watchedAt = now;
    return !this.#lastFrame && now >= this.#restedAt;
  }

  shape(camera: PerspectiveCamera): void {
    camera.aspect = this.canvas.clientWidth / this.canvas.clientHeight || 1;
    camera.updateProjectionMatrix();
  }

  draw(camera: PerspectiveCamera, { table, mirrored }: Waters): void {
    this.prepare();
    const ratio = Math.min(devicePixelRatio, MOST_PIXEL_RATIO);
    const width = Math.max(Math.floor(this.canvas.clientWidth * ratio), 1);
    const height = Math.max(Math.floor(this.canvas.clientHeight * ratio), 1);
    if (width !== this.canvas.width || height !== this.canvas.height) this.#renderer.setSize(width, height, false);
    camera.updateMatrixWorld();
    const { x, y, z } = camera.position;
    uniforms.eye.value.set(x % PERIOD, y % PERIOD, z % PERIOD);
    uniforms.eyeAxes.value.setFromMatrix4(camera.matrixWorldInverse);
    uniforms.viewport.value.set(width, height);
    uniforms.sight.value = camera.far;
    uniforms.waterLevel.value = table === undefined ? NOWHERE : table - y;
    uniforms.mirrorLevel.value = mirrored === undefined ? NOWHERE : mirrored - y;

    this.#drawnAt = performance.now();
    this.#shadow.draw(this.#renderer, this.scene, camera, uniforms.overview.value ? 0 : SOLID_LAYERS);
    if (mirrored !== undefined) {
      uniforms.cameraLevel.value = 2 * (mirrored - y);
      this.#mirror.draw(this.#renderer, this.scene, camera, mirrored);
      uniforms.cameraLevel.value = 0;
    }
    this.#renderer.render(this.scene, camera);
    this.#gl.deleteSync(this.#lastFrame);
    this.#lastFrame = this.#gl.fenceSync(this.#gl.SYNC_GPU_COMMANDS_COMPLETE, 0);
  }
}
