// A cave's materials.json. docs/textures.md says how a shader uses each value.
import type { Vec3 } from "./types.js";

/** URIs of PNGs, for `Grotto.image`. */
export interface Images {
  color: string;
  normal: string;
  /** With the metal mask in blue. */
  roughness: string;
  height: string;
}

export interface Material {
  number: number;
  name: string;
  /** Linear. */
  color: Vec3;
  roughness: number;
  diggable: boolean;
  /** An index of `textures`. */
  texture: number;
  images: Images;
}

export interface Texture {
  number: number;
  name: string;
  /** Whether the cave may show it before any edit. */
  used: boolean;
  /** Metres a side. */
  size: number;
  /** Metres from black to white in the height map. */
  depth: number;
  /** The larger texture that lies under it. */
  broad: number | null;
  /** The texture to use in its place on floors and ceilings, which may be itself. */
  level: number;
  roughness: number;
  metallic: number;
  /** The share of their saturation that the parts with no metal lose. */
  bleach: number;
  emission: Vec3;
  wet: { shade: number; roughness: number };
  images: Images;
}

export interface Materials {
  /** Metres. Every texture's size divides it. */
  period: number;
  /** Of every image, in pixels. */
  side: number;
  /** The linear average of every colour map. */
  mean: number;
  /** Vertices name only textures below this number. */
  blended: number;
  liquids: { water: number; lava: number };
  materials: Material[];
  textures: Texture[];
}
