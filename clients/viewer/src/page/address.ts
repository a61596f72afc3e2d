// What is shown, as the URL's fragment. It names a cave and holds no spec, so a link on a foreign page can make the
// daemon plan nothing of that page's choosing.
import { MathUtils, Vector3 } from "three";

export const VIEWS = ["walk", "overview", "map"] as const;
export type ViewName = (typeof VIEWS)[number];

/** The eye. In radians: `yaw` turns left from -Z, and `pitch` up from level. */
export interface Pose {
  position: Vector3;
  yaw: number;
  pitch: number;
}

export interface Address {
  cave?: string;
  view: ViewName;
  at?: Pose;
  /** For taking pictures: no controls, no movement, and one frame once everything has arrived. */
  still: boolean;
}

function readPose(text: string): Pose | undefined {
  const numbers = text.split(",").map(Number);
  const [x, y, z, yaw = 0, pitch = 0] = numbers;
  if (numbers.length < 3 || !numbers.every((value) => Math.abs(value) < 1e9)) return undefined;
  return { position: new Vector3(x, y, z), yaw: MathUtils.degToRad(yaw), pitch: MathUtils.degToRad(pitch) };
}

function writePose({ position, yaw, pitch }: Pose): string {
  const numbers = [...position, MathUtils.radToDeg(yaw) % 360, MathUtils.radToDeg(pitch)];
  return numbers.map((value) => Number(value.toFixed(2))).join();
}

/** The fragment as it was last read or written. */
let known = "";

export function readAddress(): Address {
  known = location.hash;
  const fields = new URLSearchParams(location.hash.slice(1));
  return {
    cave: fields.get("cave") ?? undefined,
    view: VIEWS.find((name) => name === fields.get("view")) ?? "walk",
    at: readPose(fields.get("at") ?? ""),
    still: fields.has("still"),
  };
}

/** The spec as it was typed goes into the tab's history, since the daemon keeps only its canonical form. */
export function writeAddress({ cave = "", view, at }: Omit<Address, "still">, typed: string): void {
  if (location.hash !== known) return; // the user has gone to another, and its event is still to come
  const fragment = `#cave=${cave}&view=${view}${at ? `&at=${writePose(at)}` : ""}`;
  if (fragment !== location.hash || typed !== typedSpec()) history.replaceState(typed, "", fragment);
  known = location.hash;
}

export function typedSpec(): string | undefined {
  return typeof history.state === "string" ? history.state : undefined;
}
