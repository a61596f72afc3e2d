// The relief that is finer than any voxel, as tiles for the shader to project: one each for walls, floors and ceilings,
// the grain of all three, and stains. A texel holds two slopes, a shade and a wetness.
import { DataArrayTexture, LinearFilter, LinearMipmapLinearFilter, RepeatWrapping } from "three";
import { cells, fractal, hash, ramp, waves } from "./noise.js";

const TEXELS = 512;
/** The steepest slope that a texel holds. */
const STEEPEST = 2;
/** The change of shade for each tile's side of height above the surroundings. */
const HOLLOW_SHADE = 130;

interface Spot {
  /** In metres. */
  height: number;
  /** Multiplies the rock's colour: 0 to 2. */
  shade: number;
  wetness: number;
}

type Surface = (u: number, v: number, spot: Spot) => void;

/** Thin beds of uneven thickness. Gives, for a height, the bed's number and how far off its nearer parting is. */
function beds(count: number): (v: number) => [bed: number, margin: number] {
  const parting = (index: number): number => index + 0.9 * hash(((index + count) % count) + 77);
  return (v) => {
    const at = (v - Math.floor(v)) * count;
    const bed = Math.floor(at) - (at < parting(Math.floor(at)) ? 1 : 0);
    return [(bed + count) % count, Math.min(at - parting(bed), parting(bed + 1) - at) / count];
  };
}

/** Bedded, chipped along its joints, and scalloped where water has run. */
function wall(): Surface {
  const [bedAt, chips, scallops] = [beds(13), cells(1, 8, 16), cells(2, 32)];
  const [bend, patches, opening] = [fractal(3, 4, 4, 5), waves(4, 4), waves(5, 4, 16)];
  const [crags, laminae] = [fractal(6, 16, 32, 4, 0.5), fractal(7, 4, 64, 2, 0.8)];
  return (u, v, spot) => {
    const [bent, crag] = [bend(u, v), crags(u, v)];
    const level = v + 0.007 * bent + 0.0015 * crag;
    const [bed, margin] = bedAt(level);
    const open = ramp(-0.35, 0.6, opening(u, v));
    const parting = open * (1 - ramp(0, 0.002 + 0.005 * open, margin));
    const lamina = laminae(u, level);
    const worn = ramp(-0.2, 0.4, patches(u, v));
    const chip = chips(u + 0.012 * bent + 0.003 * crag, level);
    const facet =
      ((chip.random - 0.5) * chip.dx + (((chip.random * 7) % 1) - 0.5) * chip.dy) * ramp(0, 0.14, chip.border);
    const hollow = scallops(u + 0.01 * bent, level).nearest ** 2;
    spot.height =
      0.03 * (hash(bed) - 0.5) * ramp(0, 0.008, margin) * open -
      0.022 * parting +
      (1 - worn) * (0.075 * facet + 0.004 * lamina) +
      worn * 0.024 * hollow +
      0.011 * crag;
    spot.shade =
      (1 + 0.22 * (hash(bed + 40) - 0.5) + 0.1 * lamina + 0.13 * crag + 0.3 * worn * (hollow - 0.2)) *
      (1 - 0.5 * parting);
    spot.wetness = 0.5 + 0.3 * worn - 0.4 * parting;
  };
}

/** Trodden mud with gravel in drifts, and water standing in its hollows. */
function floor(): Surface {
  const [lumps, drifts, warp] = [fractal(11, 4, 4, 6, 0.52), fractal(12, 4, 4, 2), waves(13, 64)];
  const sizes = [16, 32, 64].map((count) => ({ count, stones: cells(count, count) }));
  return (u, v, spot) => {
    const mud = 0.03 * lumps(u, v);
    const [drift, warped] = [drifts(u, v), 0.002 * warp(u, v)];
    spot.height = mud;
    spot.shade = 1 + 6 * mud;
    spot.wetness = 0.25 + 0.5 * ramp(0.005, -0.015, mud);
    for (const { count, stones } of sizes) {
      const { nearest, border, random } = stones(u + warped, v - warped);
      if (random > count / 220 + 0.4 * drift) continue;
      const inside = Math.min(0.2 + ((random * 97) % 0.25) - nearest, 0.5 * border - 0.02);
      const top = mud + (1.1 / count) * Math.sqrt(Math.max(inside, 0));
      if (top <= spot.height) spot.shade *= 1 - 0.3 * ramp(-0.12, 0, inside) * ramp(0.1, 0, inside);
      else Object.assign(spot, { height: top, shade: 0.8 + ((random * 331) % 0.7), wetness: 0.55 });
    }
    const puddle = ramp(-0.017, -0.02, spot.height);
    spot.height = Math.max(spot.height, -0.019);
    spot.shade *= 1 - 0.2 * puddle;
    spot.wetness += (1 - spot.wetness) * puddle;
  };
}

/** Solution pockets, cracks, and beads of calcite where the cracks drip. */
function ceiling(): Surface {
  const [pockets, plates, beads] = [cells(21, 16), cells(22, 4), cells(23, 64)];
  const [bend, crags, patches] = [fractal(24, 4, 4, 4), fractal(25, 16, 16, 4), waves(26, 4)];
  return (u, v, spot) => {
    const [bent, crag, patch] = [bend(u, v), crags(u, v), patches(u, v)];
    const { border } = plates(u + 0.025 * bent, v + 0.004 * crag);
    const crack = ramp(0.025, 0, border) * ramp(-0.3, 0.3, patch);
    const crust = ramp(0.25, 0.03, border + 0.1 * crag) * ramp(-0.1, 0.4, patch);
    const pocket = pockets(u + 0.012 * bent, v - 0.012 * bent).nearest ** 2 * ramp(0.5, -0.3, patch);
    const bead = crust * Math.max(0.2 - beads(u, v).nearest ** 2, 0);
    spot.height = 0.05 * pocket + 0.012 * crag - 0.015 * crack + 0.07 * bead;
    spot.shade = (0.92 + 0.35 * pocket + 0.14 * crag + 0.15 * crust + 1.5 * bead) * (1 - 0.5 * crack);
    spot.wetness = 0.35 + 0.5 * crust;
  };
}

/** What shows at arm's length: a sugary, pitted skin. */
function grain(): Surface {
  const [rough, pits, flakes] = [fractal(31, 8, 8, 6, 0.68), cells(32, 32), cells(33, 16)];
  return (u, v, spot) => {
    const skin = rough(u, v);
    const { nearest, random } = pits(u + 0.006 * skin, v);
    const pit = ramp(0.5 * random ** 4 + 0.01, 0, nearest);
    const flake = flakes(u, v + 0.012 * skin);
    spot.height = 0.0032 * skin - 0.002 * pit + 0.0025 * flake.random * ramp(0, 0.2, flake.border);
    spot.shade = (1 + 0.14 * skin + 0.1 * (flake.random - 0.5)) * (1 - 0.4 * pit);
    spot.wetness = 0.5 - 0.25 * skin;
  };
}

/** Seeps that run down a wall. The slopes serve to bend the other tiles, so that their repeats do not line up. */
function stains(): Surface {
  const [bend, seeps, blotches] = [waves(41, 4), fractal(42, 32, 4, 3, 0.7), fractal(43, 8, 8, 3, 0.6)];
  return (u, v, spot) => {
    const blotch = blotches(u, v);
    spot.height = 5 * bend(u, v);
    spot.shade = 1 + 0.14 * blotch;
    spot.wetness = ramp(-0.5, 0.7, 0.7 * seeps(u, v) - 0.7 * blotch);
  };
}

/** In the order of the texture's layers. Each side, in metres, divides PERIOD. */
const TILES = {
  WALL: [wall, 4],
  FLOOR: [floor, 4],
  CEILING: [ceiling, 4],
  GRAIN: [grain, 0.8],
  STAINS: [stains, 32],
} as const;

/** The distance after which everything that the shaders draw repeats. */
export const PERIOD = 320;

export const RELIEF_DEFINES = {
  STEEPEST: STEEPEST.toFixed(1),
  ...Object.fromEntries(Object.entries(TILES).map(([name, [, side]], layer) => [name, `vec2(${layer}, ${side})`])),
};

function paint(surface: Surface, side: number, texels: Uint8ClampedArray): void {
  const heights = new Float32Array(TEXELS * TEXELS);
  const spot = { height: 0, shade: 0, wetness: 0 };
  for (let at = 0; at < heights.length; at++) {
    surface((at % TEXELS) / TEXELS, Math.floor(at / TEXELS) / TEXELS, spot);
    heights[at] = spot.height;
    texels[4 * at + 2] = 127.5 * spot.shade;
    texels[4 * at + 3] = 255 * spot.wetness;
  }
  const height = (x: number, y: number): number => heights[(y & (TEXELS - 1)) * TEXELS + (x & (TEXELS - 1))] ?? 0;
  const scale = (127.5 * TEXELS) / (2 * side * STEEPEST);
  for (let at = 0; at < heights.length; at++) {
    const [x, y] = [at % TEXELS, Math.floor(at / TEXELS)];
    texels[4 * at] = 127.5 + scale * (height(x + 1, y) - height(x - 1, y));
    texels[4 * at + 1] = 127.5 + scale * (height(x, y + 1) - height(x, y - 1));
    // Hollows are darker and edges paler, which shows relief even to a lamp that faces it squarely.
    const around = (height(x + 4, y + 1) + height(x - 1, y + 4) + height(x - 4, y - 1) + height(x + 1, y - 4)) / 4;
    texels[4 * at + 2] = (texels[4 * at + 2] ?? 0) * (1 + (HOLLOW_SHADE * (height(x, y) - around)) / side);
  }
}

export function makeRelief(): DataArrayTexture {
  const tiles = Object.values(TILES);
  const layerBytes = 4 * TEXELS * TEXELS;
  const texels = new Uint8ClampedArray(tiles.length * layerBytes);
  for (const [layer, [surface, side]] of tiles.entries()) paint(surface(), side, texels.subarray(layer * layerBytes));
  const texture = new DataArrayTexture(new Uint8Array(texels.buffer), TEXELS, TEXELS, tiles.length);
  texture.wrapS = texture.wrapT = RepeatWrapping;
  texture.magFilter = LinearFilter;
  texture.minFilter = LinearMipmapLinearFilter;
  texture.generateMipmaps = true;
  texture.anisotropy = 4;
  texture.needsUpdate = true;
  return texture;
}
