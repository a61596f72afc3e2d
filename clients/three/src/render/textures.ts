// The daemon's textures as layers of two array textures. Each is fetched when a chunk first names it.
import type { Grotto, Materials, Texture } from "grotto-client";
import {
  DataArrayTexture,
  LinearFilter,
  LinearMipmapLinearFilter,
  NoColorSpace,
  RepeatWrapping,
  SRGBColorSpace,
} from "three";

/** What the shaders have room for. */
export const MOST_TEXTURES = 32;
export const MOST_BLENDED = 20;
/** The arrays grow by this many layers at a time. */
const GROWTH = 12;
/** Rock that shows its triangles, which makes its facets sharp. */
const FACETED = ["quartz", "amethyst"];

function makeArray(side: number, layers: number, colorSpace: string): DataArrayTexture {
  return Object.assign(new DataArrayTexture(new Uint8Array(4 * side * side * layers), side, side, layers), {
    colorSpace,
    wrapS: RepeatWrapping,
    wrapT: RepeatWrapping,
    magFilter: LinearFilter,
    minFilter: LinearMipmapLinearFilter,
    generateMipmaps: true,
    anisotropy: 4,
    needsUpdate: true,
  });
}

async function decode(png: Uint8Array<ArrayBuffer>): Promise<Uint8ClampedArray> {
  const bitmap = await createImageBitmap(new Blob([png]), { colorSpaceConversion: "none" });
  const { width, height } = bitmap;
  const context = new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true });
  if (!context) throw new Error("This browser cannot read images.");
  context.drawImage(bitmap, 0, 0);
  bitmap.close();
  return context.getImageData(0, 0, width, height).data;
}

function copyChannel(from: Uint8ClampedArray, channel: number, to: Uint8ClampedArray, target: number): void {
  for (let at = 0; at < to.length; at += 4) to[at + target] = from[at + channel] ?? 0;
}

export class Textures {
  static readonly #shared = new WeakMap<Grotto, Textures>();

  /** textures.glsl says what each holds. */
  readonly uniforms = {
    colourMaps: makeArray(1, 1, SRGBColorSpace),
    detailMaps: makeArray(1, 1, NoColorSpace),
    textureLayouts: new Float32Array(4 * MOST_TEXTURES),
    textureFinishes: new Float32Array(4 * MOST_TEXTURES),
    textureGlows: new Float32Array(4 * MOST_TEXTURES),
    meanColour: 1,
    waterTexture: 0,
    lavaTexture: 0,
  };
  readonly #loads = new Map<number, Promise<void>>();
  #layers = 0;

  private constructor(private readonly grotto: Grotto) {}

  /** All of a daemon's caves have the same textures. */
  static of(grotto: Grotto): Textures {
    const textures = this.#shared.get(grotto) ?? new Textures(grotto);
    this.#shared.set(grotto, textures);
    return textures;
  }

  /** Resolves when these textures, and all that they name, can be drawn. */
  async load({ textures, side, mean, liquids }: Materials, numbers: Iterable<number>): Promise<void> {
    Object.assign(this.uniforms, { meanColour: mean, waterTexture: liquids.water, lavaTexture: liquids.lava });
    const wanted = new Set(numbers);
    const loads = [];
    for (const number of wanted) {
      const texture = textures[number];
      if (!texture) continue;
      wanted.add(texture.level).add(texture.broad ?? number);
      const load =
        this.#loads.get(number) ??
        this.#fetch(texture, side).catch((error: unknown) => {
          this.#loads.delete(number);
          throw error;
        });
      this.#loads.set(number, load);
      loads.push(load);
    }
    await Promise.all(loads);
  }

  async #fetch(texture: Texture, side: number): Promise<void> {
    const read = async (uri: string): Promise<Uint8ClampedArray> => decode(await this.grotto.image(uri));
    const { images, number, wet } = texture;
    const [colour, detail, roughness, height] = await Promise.all([
      read(images.color),
      read(images.normal),
      read(images.roughness),
      read(images.height),
    ]);
    copyChannel(height, 0, colour, 3);
    copyChannel(roughness, 1, detail, 2);
    copyChannel(roughness, 2, detail, 3);
    const layer = this.#layers++;
    this.#store("colourMaps", side, layer, colour);
    this.#store("detailMaps", side, layer, detail);
    const { textureLayouts, textureFinishes, textureGlows } = this.uniforms;
    textureLayouts.set([layer, 1 / texture.size, texture.broad ?? number, texture.level], 4 * number);
    textureFinishes.set([wet.shade, wet.roughness, texture.metallic, texture.bleach], 4 * number);
    textureGlows.set([...texture.emission, Number(FACETED.includes(texture.name))], 4 * number);
  }

  #store(name: "colourMaps" | "detailMaps", side: number, layer: number, pixels: Uint8ClampedArray): void {
    let array = this.uniforms[name];
    if (layer % GROWTH === 0) {
      const full = array;
      array = this.uniforms[name] = makeArray(side, layer + GROWTH, full.colorSpace);
      array.image.data?.set(full.image.data ?? []);
      for (let kept = 0; kept < layer; kept++) array.addLayerUpdate(kept);
      full.dispose();
    }
    array.image.data?.set(pixels, layer * pixels.length);
    array.addLayerUpdate(layer);
    array.needsUpdate = true;
  }
}
