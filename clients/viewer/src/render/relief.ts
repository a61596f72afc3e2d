// The relief that is finer than any voxel. The GPU draws it once into tiles, which the rock's shader then projects:
// that costs less than noise at every pixel, and mipmaps keep it from shimmering.
import {
  FloatType,
  LinearFilter,
  LinearMipmapLinearFilter,
  NearestFilter,
  RepeatWrapping,
  ShaderMaterial,
  WebGLArrayRenderTarget,
  type WebGLRenderer,
  WebGLRenderTarget,
} from "three";
import { FullScreenQuad } from "three/addons/postprocessing/Pass.js";
import noise from "./shaders/noise.glsl";
import slopes from "./shaders/slopes.glsl";
import tiles from "./shaders/tiles.glsl";

const TEXELS = 512;
/** Each tile's side in metres, in the order of the texture's layers. */
const SIDES = { WALL: 4, FLOOR: 4, CEILING: 4, GRAIN: 0.8, RIPPLES: 5, STAINS: 32 };

/** The distance after which everything that the shaders draw repeats. Every tile's side divides it. */
export const PERIOD = 320;

export const RELIEF_DEFINES = {
  TEXELS,
  STEEPEST: "2.0",
  ...Object.fromEntries(Object.entries(SIDES).map(([name, side], layer) => [name, `vec2(${layer}, ${side})`])),
};

export const relief = new WebGLArrayRenderTarget(TEXELS, TEXELS, Object.keys(SIDES).length, {
  depthBuffer: false,
  wrapS: RepeatWrapping,
  wrapT: RepeatWrapping,
  magFilter: LinearFilter,
  minFilter: LinearMipmapLinearFilter,
  generateMipmaps: true,
  anisotropy: 4,
});

export function drawRelief(renderer: WebGLRenderer): void {
  const surface = new WebGLRenderTarget(TEXELS, TEXELS, {
    depthBuffer: false,
    type: FloatType,
    minFilter: NearestFilter,
    magFilter: NearestFilter,
  });
  const uniforms = { layer: { value: 0 }, side: { value: 0 }, surface: { value: surface.texture } };
  const vertexShader = "varying vec2 place; void main() { place = uv; gl_Position = vec4(position, 1.0); }";
  const pass = (fragmentShader: string): FullScreenQuad =>
    new FullScreenQuad(new ShaderMaterial({ uniforms, defines: RELIEF_DEFINES, vertexShader, fragmentShader }));
  const [shape, pack] = [pass(noise + tiles), pass(slopes)];
  for (const [layer, side] of Object.values(SIDES).entries()) {
    uniforms.layer.value = layer;
    uniforms.side.value = side;
    renderer.setRenderTarget(surface);
    shape.render(renderer);
    renderer.setRenderTarget(relief, layer);
    pack.render(renderer);
  }
  renderer.setRenderTarget(null);
  for (const used of [surface, shape.material, pack.material]) used.dispose();
}
