// Questions to a cave, and their answers, which see its edits and agree with its level 0 shell.
import type { Abortable, Vec3 } from "./types.js";

export interface Query {
  points?: readonly Vec3[];
  rays?: readonly { from: Vec3; to: Vec3 }[];
  /** `closed` names the links that a path may not take. */
  paths?: readonly { from: Vec3; to: Vec3; closed?: readonly string[] }[];
}

export interface Answers {
  points: PointAnswer[];
  /** Null where no wall faces the ray. */
  rays: (Hit | null)[];
  /** Null where the agent has no way. */
  paths: (Path | null)[];
}

export interface PointAnswer {
  air: boolean;
  /** Null in air. */
  material: string | null;
  biome: string;
  liquid: "water" | "lava" | null;
  room: string | null;
  passage: readonly [from: string, to: string] | null;
  /** The Y of the wall below and above. Null in rock, or if there is none. */
  floor: number | null;
  ceiling: number | null;
}

export interface Spot {
  position: Vec3;
  /** Into the air. */
  normal: Vec3;
}

export interface Hit extends Spot {
  distance: number;
  material: string;
}

export interface Path {
  /** Along the floor. */
  points: Vec3[];
  length: number;
}

export interface SpotOptions extends Abortable {
  /** The name of any node of the graph. */
  room: string;
  /** By default 8. */
  count?: number;
  /** The least distance between two; by default 1. */
  spacing?: number;
  /** By default the floor, where the agent can walk to each. */
  on?: "floor" | "wall" | "ceiling";
  seed?: number | bigint;
}
