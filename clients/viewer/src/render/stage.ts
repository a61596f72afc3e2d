// The canvas. It draws only when asked, so a cave that stands still costs nothing.
import { LinearSRGBColorSpace, type PerspectiveCamera, Scene, WebGLRenderer } from "three";
import { SOLID_LAYERS } from "./layers.js";
import { FOG_COLOUR, PERIOD, setFeature, uniforms } from "./materials.js";
import { Mirror } from "./mirror.js";
import { Pacer } from "./pacer.js";
import { LampShadow } from "./shadow.js";
import { SKY_COLOUR, SunShadow } from "./sun.js";
import type { Textures } from "./textures.js";
import type { Waters } from "./waters.js";

/** Denser screens gain little from their pixels, and the rock's shader is costly. */
const MOST_PIXEL_RATIO = 1.5;
/** The fog, as the shaders expose it. */
const DARKNESS = FOG_COLOUR.clone().multiplyScalar(0.6).convertLinearToSRGB();
/** A level below everything. */
const NOWHERE = -1e6;

export class Stage {
  readonly scene = new Scene();
  pacer: Pacer;
  /** Whether the cave is under a terrain, with a sky over that. */
  hasSky = false;
  readonly #renderer: WebGLRenderer;
  readonly #shadow = new LampShadow();
  readonly #sun = new SunShadow();
  readonly #mirror = new Mirror();

  constructor(
    readonly canvas: HTMLCanvasElement,
    onStale: () => void,
  ) {
    const context = canvas.getContext("webgl2", { alpha: false, powerPreference: "high-performance" });
    if (!context) throw new Error("This browser has no WebGL 2, which the viewer needs.");
    this.pacer = new Pacer(context);
    this.#renderer = new WebGLRenderer({ canvas, context });
    // Colours are encoded before three.js sees them. So one program serves the canvas and the mirror.
    this.#renderer.outputColorSpace = LinearSRGBColorSpace;
    this.scene.matrixWorldAutoUpdate = false; // nothing in it moves but instances
    uniforms.shadowMap.value = this.#shadow.map;
    uniforms.nearness.value = this.#shadow.target.texture;
    uniforms.shadowProjection.value = this.#shadow.camera.projectionMatrix;
    uniforms.sunMap.value = this.#sun.map;
    uniforms.sunProjection.value = this.#sun.projection;
    uniforms.mirror.value = this.#mirror.target.texture;
    new ResizeObserver(onStale).observe(canvas);
    canvas.addEventListener("webglcontextrestored", () => {
      this.pacer = new Pacer(context);
      onStale();
    });
  }

  shape(camera: PerspectiveCamera): void {
    camera.aspect = this.canvas.clientWidth / this.canvas.clientHeight || 1;
    camera.updateProjectionMatrix();
  }

  draw(camera: PerspectiveCamera, textures: Textures, { table, mirrored }: Waters, scale: number): void {
    for (const name of Object.keys(textures.uniforms) as (keyof Textures["uniforms"])[])
      uniforms[name].value = textures.uniforms[name];
    const ratio = scale * Math.min(devicePixelRatio, MOST_PIXEL_RATIO);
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

    const daylight = this.hasSky && !uniforms.overview.value;
    setFeature("DAYLIGHT", daylight);
    if (daylight) this.#sun.draw(this.#renderer, this.scene, camera);
    this.scene.background = DARKNESS;
    this.#shadow.draw(this.#renderer, this.scene, camera, uniforms.overview.value ? 0 : SOLID_LAYERS);
    if (daylight) this.scene.background = SKY_COLOUR;
    if (mirrored !== undefined) {
      uniforms.cameraLevel.value = 2 * (mirrored - y);
      this.#mirror.draw(this.#renderer, this.scene, camera, mirrored);
      uniforms.cameraLevel.value = 0;
    }
    this.#renderer.render(this.scene, camera);
    this.pacer.drew(scale);
  }
}
