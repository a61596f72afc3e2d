// Daylight, for a cave under a terrain. Its shadow map is what tells outdoors from underground.
import {
  Color,
  DoubleSide,
  Matrix4,
  MeshBasicMaterial,
  OrthographicCamera,
  type PerspectiveCamera,
  type Scene,
  Vector3,
  type WebGLRenderer,
  WebGLRenderTarget,
} from "three";
import { LAYER } from "./layers.js";
import { drawCasters, makeShadowMap } from "./shadow.js";

/** High, so that little of the ground is in shade. */
export const TO_SUN = new Vector3(0.33, 0.9, 0.28).normalize();
/** As it is displayed. */
export const SKY_COLOUR = new Color(0.66, 0.76, 0.86);

const TEXELS = 2048;

export class SunShadow {
  readonly map = makeShadowMap();
  /** From an offset from the eye to the map's clip space. */
  readonly projection = new Matrix4();
  readonly #camera = new OrthographicCamera();
  readonly #target = new WebGLRenderTarget(TEXELS, TEXELS, { depthTexture: this.map });
  // A roof shades its floor even where the ground above it is too far off to be loaded.
  readonly #bothSides = new MeshBasicMaterial({ colorWrite: false, side: DoubleSide });

  constructor() {
    this.#camera.lookAt(TO_SUN.clone().negate());
    this.#camera.layers.set(LAYER.rock);
  }

  draw(renderer: WebGLRenderer, scene: Scene, { position, far }: PerspectiveCamera): void {
    const camera = Object.assign(this.#camera, { left: -far, right: far, bottom: -far, top: far, near: -2 * far, far });
    // It moves by whole texels, or the edges of shadows would crawl.
    const texel = (2 * far) / TEXELS;
    camera.position.copy(position).applyQuaternion(camera.quaternion.clone().invert());
    camera.position.divideScalar(texel).round().multiplyScalar(texel).applyQuaternion(camera.quaternion);
    camera.updateProjectionMatrix();
    drawCasters(renderer, scene, camera, this.#bothSides, this.#target);
    this.projection
      .makeTranslation(position)
      .premultiply(camera.matrixWorldInverse)
      .premultiply(camera.projectionMatrix);
  }
}
