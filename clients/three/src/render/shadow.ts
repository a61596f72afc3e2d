// The head-lamp's shadow map. The lamp faces as the eye does, so the shader needs only its place and its projection.
import {
  type Camera,
  DepthTexture,
  LessEqualCompare,
  LinearFilter,
  LinearMipmapLinearFilter,
  type Material,
  MathUtils,
  PerspectiveCamera,
  type Scene,
  ShaderMaterial,
  Vector3,
  type WebGLRenderer,
  WebGLRenderTarget,
} from "three";

/** From the eye: right, up and back. Further off than a real one, since a light at the eye shows no relief. */
export const LAMP_PLACE = new Vector3(0.42, 0.45, 0.2);

/** Beyond this many metres a shadow is too thin to see. */
const RANGE = 32;
const MOST_TEXELS = 2048;

export function makeShadowMap(): DepthTexture {
  const map = new DepthTexture(1, 1);
  map.compareFunction = LessEqualCompare;
  map.minFilter = map.magFilter = LinearFilter;
  return map;
}

export function drawCasters(
  renderer: WebGLRenderer,
  scene: Scene,
  light: Camera,
  material: Material,
  target: WebGLRenderTarget,
): void {
  scene.overrideMaterial = material;
  renderer.setRenderTarget(target);
  renderer.render(scene, light);
  renderer.setRenderTarget(null);
  scene.overrideMaterial = null;
}

export class LampShadow {
  readonly map = makeShadowMap();
  readonly camera = new PerspectiveCamera(84, 1, 0.25, RANGE);
  /** The colour is each pixel's nearness, so the last mipmap tells how close the cave is round the lamp. */
  readonly target = new WebGLRenderTarget(1, 1, {
    depthTexture: this.map,
    minFilter: LinearMipmapLinearFilter,
    generateMipmaps: true,
  });
  readonly #nearness = new ShaderMaterial({
    vertexShader: "void main() {\n#include <begin_vertex>\n#include <project_vertex>\n}",
    fragmentShader: `void main() { gl_FragColor = vec4(1.0 - inversesqrt(${RANGE}.0 * gl_FragCoord.w)); }`,
  });

  /** Back faces cast nothing, so a lamp that strays into a wall still shines. */
  draw(renderer: WebGLRenderer, scene: Scene, eye: PerspectiveCamera, layers: number): void {
    const { camera } = this;
    camera.position.copy(LAMP_PLACE).applyQuaternion(eye.quaternion).add(eye.position);
    camera.quaternion.copy(eye.quaternion);
    camera.aspect = eye.aspect;
    camera.layers.mask = layers;
    camera.updateProjectionMatrix();

    // A power of two, or the mipmaps would leave out an edge.
    const side = Math.min(MathUtils.ceilPowerOfTwo(renderer.domElement.height), MOST_TEXELS);
    this.target.setSize(side, side);
    drawCasters(renderer, scene, camera, this.#nearness, this.target);
  }
}
