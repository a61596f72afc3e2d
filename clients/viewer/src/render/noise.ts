// Noises that tile over the unit square. Each is a function of (u, v) with its random table made beforehand.

export type Noise = (u: number, v: number) => number;

/** The nearest of a set of points that has one in each cell of a grid. Distances are in cells. */
export interface Cell {
  nearest: number;
  /** How much further off the second nearest is: 0 on the border between two cells. */
  border: number;
  dx: number;
  dy: number;
  /** From 0 to 1, and the same all over a cell. */
  random: number;
}

export function hash(n: number): number {
  const a = Math.imul(n ^ (n >>> 15), 0x2c1b3c6d) + 0x51ed27;
  const b = Math.imul(a ^ (a >>> 13), 0x297a2d39);
  return (Math.imul(b ^ (b >>> 16), 0x6c8e9cf5) >>> 0) / 2 ** 32;
}

export function ramp(low: number, high: number, value: number): number {
  const t = Math.min(Math.max((value - low) / (high - low), 0), 1);
  return t * t * (3 - 2 * t);
}

/** Gradient noise from about -1 to 1. The counts of cells are powers of two. */
export function waves(seed: number, across: number, up = across): Noise {
  const angles = Float32Array.from({ length: across * up }, (_, i) => 2 * Math.PI * hash(i + (seed << 20)));
  const cosines = angles.map(Math.cos);
  const sines = angles.map(Math.sin);
  const slope = (i: number, j: number, dx: number, dy: number): number => {
    const at = (j & (up - 1)) * across + (i & (across - 1));
    return (cosines[at] ?? 0) * dx + (sines[at] ?? 0) * dy;
  };
  return (u, v) => {
    const i = Math.floor(u * across);
    const j = Math.floor(v * up);
    const x = u * across - i;
    const y = v * up - j;
    const right = ramp(0, 1, x);
    const low = slope(i, j, x, y) * (1 - right) + slope(i + 1, j, x - 1, y) * right;
    const high = slope(i, j + 1, x, y - 1) * (1 - right) + slope(i + 1, j + 1, x - 1, y - 1) * right;
    return 1.6 * (low + (high - low) * ramp(0, 1, y));
  };
}

/** Octaves of `waves`, each `gain` times as strong as the last. */
export function fractal(seed: number, across: number, up: number, octaves: number, gain = 0.55): Noise {
  const first = waves(seed, across, up);
  if (octaves === 1) return first;
  const rest = fractal(seed + 101, 2 * across, 2 * up, octaves - 1, gain);
  return (u, v) => first(u, v) + gain * rest(u + 0.137, v + 0.291);
}

/** Worley's cellular noise. Every call gives the same object. The counts of cells are powers of two. */
export function cells(seed: number, across: number, up = across): (u: number, v: number) => Cell {
  const points = Float32Array.from({ length: 3 * across * up }, (_, i) => hash(i + (seed << 20)));
  const cell = { nearest: 0, border: 0, dx: 0, dy: 0, random: 0 };
  return (u, v) => {
    const x = u * across;
    const y = v * up;
    let first = Infinity;
    let second = Infinity;
    for (let j = Math.floor(y) - 1; j <= y + 1; j++) {
      for (let i = Math.floor(x) - 1; i <= x + 1; i++) {
        const at = 3 * ((j & (up - 1)) * across + (i & (across - 1)));
        const dx = x - i - (points[at] ?? 0);
        const dy = y - j - (points[at + 1] ?? 0);
        const square = dx * dx + dy * dy;
        second = Math.min(second, Math.max(first, square));
        if (square >= first) continue;
        first = square;
        cell.dx = dx;
        cell.dy = dy;
        cell.random = points[at + 2] ?? 0;
      }
    }
    cell.nearest = Math.sqrt(first);
    cell.border = Math.sqrt(second) - cell.nearest;
    return cell;
  };
}
