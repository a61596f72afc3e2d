// The cave's image in one level of water: the scene from the eye's reflection, upside down.
import {
  MathUtils,
  PerspectiveCamera,
  Plane,
  type Scene,
  Vector3,
  Vector4,
  type WebGLRenderer,
  WebGLRenderTarget,
} from "three";
import { SOLID_LAYERS } from "./layers.js";

/** Ripples blur the image, so it has this share of the canvas's pixels each way. */
const SCALE = 0.6;

export class Mirror {
  readonly target = new WebGLRenderTarget();
  readonly #camera = new PerspectiveCamera();

  draw(renderer: WebGLRenderer, scene: Scene, eye: PerspectiveCamera, level: number): void {
    const camera = this.#camera.copy(eye);
    camera.layers.mask = SOLID_LAYERS;
    camera.position.y = 2 * level - eye.position.y;
    camera.rotation.set(-eye.rotation.x, eye.rotation.y, -eye.rotation.z, "YXZ");
    camera.updateMatrixWorld();
    const side = Math.sign(eye.position.y - level);
    this.#clipAt(new Plane(new Vector3(0, side, 0), -side * level).applyMatrix4(camera.matrixWorldInverse));

    const { width, height } = renderer.domElement;
    this.target.setSize(Math.ceil(SCALE * width), Math.ceil(SCALE * height));
    renderer.setRenderTarget(this.target);
    renderer.render(scene, camera);
    renderer.setRenderTarget(null);
  }

  /** Makes a plane of the camera's space its near plane (Lengyel 2005). */
  #clipAt({ normal: { x, y, z }, constant }: Plane): void {
    const { projectionMatrix, fov, aspect, far } = this.#camera;
    const up = Math.tan(MathUtils.degToRad(fov / 2));
    const plane = new Vector4(x, y, z, constant);
    const farCorner = new Vector4(Math.sign(x) * up * aspect, Math.sign(y) * up, -1, 1 / far);
    plane.multiplyScalar(2 / plane.dot(farCorner)).z += 1;
    for (let column = 0; column < 4; column++) projectionMatrix.elements[4 * column + 2] = plane.getComponent(column);
  }
}
