// The canvas. It draws only when asked, so a cave that stands still costs nothing.
import { type PerspectiveCamera, Scene, WebGLRenderer } from "three";
import { LAYER } from "./layers.js";
import { FOG_COLOUR, uniforms } from "./materials.js";
import { drawRelief, PERIOD } from "./relief.js";
import { LampShadow } from "./shadow.js";

/** Denser screens gain little from their pixels, and the rock's shader is costly. */
const MOST_PIXEL_RATIO = 1.5;

export class Stage {
  readonly scene = new Scene();
  readonly #renderer: WebGLRenderer;
  readonly #gl: WebGL2RenderingContext;
  readonly #shadow = new LampShadow();
  #lastFrame: WebGLSync | null = null;
  #prepared = false;
  #drawnAt = 0;
  #restedAt = 0;

  constructor(
    readonly canvas: HTMLCanvasElement,
    onStale: () => void,
  ) {
    const context = canvas.getContext("webgl2", { alpha: false, powerPreference: "high-performance" });
    if (!context) throw new Error("This browser has no WebGL 2, which the viewer needs.");
    this.#gl = context;
    this.#renderer = new WebGLRenderer({ canvas, context });
    this.scene.background = FOG_COLOUR.clone().multiplyScalar(0.75); // as the shaders expose it
    uniforms.shadowMap.value = this.#shadow.map;
    uniforms.shadowProjection.value = this.#shadow.camera.projectionMatrix;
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

  /** Whether the last frame is finished, and as long again has passed. Frames that nobody waits for wait for this. */
  get isRested(): boolean {
    const now = performance.now();
    if (this.#lastFrame && this.#gl.getSyncParameter(this.#lastFrame, this.#gl.SYNC_STATUS) !== this.#gl.UNSIGNALED) {
      this.#gl.deleteSync(this.#lastFrame);
      this.#lastFrame = null;
      this.#restedAt = now + (now - this.#drawnAt);
    }
    return !this.#lastFrame && now >= this.#restedAt;
  }

  shape(camera: PerspectiveCamera): void {
    camera.aspect = this.canvas.clientWidth / this.canvas.clientHeight || 1;
  }

  draw(camera: PerspectiveCamera): void {
    this.prepare();
    const ratio = Math.min(devicePixelRatio, MOST_PIXEL_RATIO);
    const width = Math.max(Math.floor(this.canvas.clientWidth * ratio), 1);
    const height = Math.max(Math.floor(this.canvas.clientHeight * ratio), 1);
    if (width !== this.canvas.width || height !== this.canvas.height) this.#renderer.setSize(width, height, false);
    camera.updateProjectionMatrix();
    const { x, y, z } = camera.position;
    uniforms.eye.value.set(x % PERIOD, y % PERIOD, z % PERIOD);
    uniforms.eyeLevel.value = y;
    uniforms.sight.value = camera.far;
    this.#drawnAt = performance.now();
    const casters = uniforms.overview.value ? 0 : (1 << LAYER.rock) | (1 << LAYER.props);
    this.#shadow.draw(this.#renderer, this.scene, camera, casters);
    this.#renderer.render(this.scene, camera);
    this.#gl.deleteSync(this.#lastFrame);
    this.#lastFrame = this.#gl.fenceSync(this.#gl.SYNC_GPU_COMMANDS_COMPLETE, 0);
  }
}
