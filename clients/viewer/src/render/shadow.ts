// The head-lamp's shadow map. The lamp faces as the eye does, so the shader needs only its place and its projection.
import {
  DepthTexture,
  LessEqualCompare,
  LinearFilter,
  MeshBasicMaterial,
  PerspectiveCamera,
  type Scene,
  Vector3,
  type WebGLRenderer,
  WebGLRenderTarget,
} from "three";

/** From the eye: right, up and back. Further off than a real one, since a light at the eye shows no relief. */
export const LAMP_PLACE = new Vector3(0.42, 0.45, 0.2);

/** Beyond this many metres a shadow is too thin to see. */
const RANGE = 32;
const MOST_TEXELS = 2048;

export class LampShadow {
  readonly map = new DepthTexture(1, 1);
  readonly camera = new PerspectiveCamera(84, 1, 0.25, RANGE);
  readonly #target = new WebGLRenderTarget(1, 1, { depthTexture: this.map });
  readonly #depthOnly = new MeshBasicMaterial({ colorWrite: false });

  constructor() {
    this.map.compareFunction = LessEqualCompare;
    this.map.minFilter = this.map.magFilter = LinearFilter;
  }

  /** Back faces cast nothing, so a lamp that strays into a wall still shines. */
  draw(renderer: WebGLRenderer, scene: Scene, eye: PerspectiveCamera, layers: number): void {
    const { camera } = this;
    camera.position.copy(LAMP_PLACE).applyQuaternion(eye.quaternion).add(eye.position);
    camera.quaternion.copy(eye.quaternion);
    camera.aspect = eye.aspect;
    camera.layers.mask = layers;
    camera.updateProjectionMatrix();

    const { width, height } = renderer.domElement;
    this.#target.setSize(Math.min(width, MOST_TEXELS), Math.min(height, MOST_TEXELS));
    scene.overrideMaterial = this.#depthOnly;
    renderer.setRenderTarget(this.#target);
    renderer.render(scene, camera);
    renderer.setRenderTarget(null);
    scene.overrideMaterial = null;
  }
}
