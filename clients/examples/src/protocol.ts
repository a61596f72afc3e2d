// What the game server and its players say to each other, as JSON over a WebSocket. No geometry goes this way: players
// are told which cave last changed each chunk, and fetch it from Grotto or a CDN.
import type { Change, Vec3 } from "grotto-client";

export interface PlayerState {
  id: number;
  /** The centre of the player's capsule. */
  position: Vec3;
  grounded: boolean;
}

export type ServerMessage =
  | { type: "welcome"; id: number; root: string; chunkSize: number; cave: string; changes: Change[] }
  | { type: "dug"; cave: string; changes: Change[] }
  | { type: "tick"; players: PlayerState[] };

/** Players only ask: where they are and what they dig is the server's to decide. A zero direction stands still. */
export interface Command {
  type: "walk" | "dig";
  direction: Vec3;
}

/** The command with a unit or zero direction, or undefined if the text is no command. */
export function readCommand(text: string): Command | undefined {
  try {
    const { type, direction } = JSON.parse(text) as { type: unknown; direction: Vec3 };
    const [x, y, z] = direction;
    if ((type !== "walk" && type !== "dig") || ![x, y, z].every(Number.isFinite)) return undefined;
    const length = Math.hypot(x, y, z) || 1;
    return { type, direction: [x / length, y / length, z / length] };
  } catch {
    return undefined;
  }
}
