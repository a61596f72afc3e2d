// What the game server and its players say to each other, as JSON over a WebSocket. No geometry goes this way: players
// are told which cave last changed each chunk, and fetch it from Grotto or a CDN.
import type { Change, Vec3 } from "grotto-client";

export interface PlayerState {
  id: number;
  /** The centre of the player's capsule. */
  position: Vec3;
  grounded: boolean;
  /** Cubic metres of ore. */
  score: number;
}

/** A place that is worth digging to, and the floor to start from. */
export interface Claim {
  position: Vec3;
  approach: Vec3;
}

export type ServerMessage =
  | { type: "welcome"; id: number; claims: Claim[] }
  /** On joining, and when the world is rewound or upgraded. */
  | { type: "load"; root: string; chunkSize: number; cave: string; changes: Change[] }
  /** `by` is the player, if it was one of this match. */
  | { type: "dug"; cave: string; changes: Change[]; by?: number }
  /** There are no points if there is no way. */
  | { type: "route"; points: Vec3[] }
  /** The player's last dig or route came to nothing. */
  | { type: "failed" }
  | { type: "tick"; players: PlayerState[] };

/** Players only ask: where they are and what they dig is the server's to decide. A zero direction stands still. */
export type Command = { type: "walk" | "dig"; direction: Vec3 } | { type: "route"; to: Vec3 };

/** A dig is a capsule of this length, in metres, which starts where the player stands. */
export const DIG_LENGTH = 3;

/** The command, with any direction a unit or zero, or undefined if the text is no command. */
export function readCommand(text: string): Command | undefined {
  try {
    const { type, direction, to } = JSON.parse(text) as { type: unknown; direction: Vec3; to: Vec3 };
    const [x, y, z] = type === "route" ? to : direction;
    if (![x, y, z].every(Number.isFinite)) return undefined;
    if (type === "route") return { type, to: [x, y, z] };
    const length = Math.hypot(x, y, z) || 1;
    return type === "walk" || type === "dig" ? { type, direction: [x / length, y / length, z / length] } : undefined;
  } catch {
    return undefined;
  }
}
