// The materials that stand in for a chunk's own, and the uniforms that they share.
import { Color, Matrix4, type MeshStandardMaterial, ShaderMaterial, type Texture, Vector3 } from "three";
import { relief, RELIEF_DEFINES } from "./relief.js";
import common from "./shaders/common.glsl";
import light from "./shaders/light.glsl";
import rock from "./shaders/rock.glsl";
import vertex from "./shaders/vertex.glsl";
import { LAMP_PLACE } from "./shadow.js";

export const FOG_COLOUR = new Color(0.005, 0.0075, 0.011);

export const uniforms = {
  relief: { value: relief.texture },
  shadowMap: { value: null as Texture | null },
  shadowProjection: { value: new Matrix4() },
  lampPlace: { value: LAMP_PLACE },
  eye: { value: new Vector3() },
  eyeLevel: { value: 0 },
  time: { value: 0 },
  overview: { value: false },
  sight: { value: 1 },
  cutLevel: { value: 0 },
};

const defines = { ...RELIEF_DEFINES, FOG_COLOUR: `vec3(${FOG_COLOUR.toArray().join()})`, CUT: false };
const made = new Map<string, ShaderMaterial>();

function make(
  { name, color, emissive, roughness, side, vertexColors }: MeshStandardMaterial,
  isProp: boolean,
): ShaderMaterial {
  return new ShaderMaterial({
    name,
    side,
    vertexColors,
    vertexShader: common + vertex,
    fragmentShader: common + light + rock,
    defines,
    uniforms: {
      ...uniforms,
      tint: { value: color },
      glow: { value: emissive },
      roughness: { value: roughness },
      ruggedness: { value: isProp ? 0.3 : 1 },
    },
  });
}

export function materialFor(source: MeshStandardMaterial, isProp: boolean): ShaderMaterial {
  const key = JSON.stringify([source.name, source.color, source.emissive, source.roughness, isProp]);
  const material = made.get(key) ?? make(source, isProp);
  made.set(key, material);
  return material;
}

/** Leaves out everything above a level. */
export function cutAbove(level?: number): void {
  uniforms.cutLevel.value = level ?? 0;
  if (defines.CUT === (level !== undefined)) return;
  defines.CUT = !defines.CUT;
  for (const material of made.values()) material.needsUpdate = true;
}
