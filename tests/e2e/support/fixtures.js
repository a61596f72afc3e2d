// Small caves and edits that the daemon's tests share.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "./process.js";
import { readChunks } from "./stream.js";

export const example = (name) => JSON.parse(readFileSync(join(ROOT, "api/examples", `${name}.json`)));

export const range = (count) => Array.from({ length: count }, (_, i) => i);

/** Two rooms with solid rock below them, in 64 by 96 by 64 m. */
export function rooms(changes = {}) {
  return {
    bounds: { min: [-32, -80, -32], max: [32, 16, 32] },
    pois: [
      { name: "a", position: [-14, 0, 0], radius: 5 },
      { name: "b", position: [14, 0, 4], radius: 5 },
    ],
    ...changes,
  };
}

export const ENDLESS = { endless: true, seed: 5 };
/** More of an endless cave than any test waits for. */
export const VAST = "min=-1000,-64,-1000&max=1000,0,1000";
export const WIDE = "min=-370,-64,-370&max=370,0,370";

/** A bubble in the rock under `rooms`. Those of different numbers, from 0 to 399, do not meet. */
export function bubble(number) {
  const center = [3 * (number % 20) - 28.5, -56, 3 * Math.floor(number / 20) - 28.5];
  return { op: "dig", shape: "sphere", center, radius: 1 };
}

export async function chunksOf(server, id, query = "layers=shell") {
  return readChunks((await server.get(`/caves/${id}/chunks?${query}`)).expect(200).body);
}

export async function edit(server, world, edits, headers) {
  return (await server.post(`/worlds/${world}/edits`, { edits }, headers)).expect(201).json;
}

/** The `member` of every page, from the first at `path`. */
export async function allPages(server, path, member) {
  const items = [];
  for (let next = path; next;) {
    const page = (await server.get(next)).expect(200).json;
    items.push(...page[member]);
    next = page.next;
  }
  return items;
}

/** The sum of the series whose name and labels match. */
export async function metric(server, pattern) {
  const lines = (await server.get("/metrics")).expect(200).text.split("\n");
  const series = lines.filter((line) => new RegExp(`^${pattern}[ {]`).test(line));
  return series.reduce((sum, line) => sum + Number(line.split(" ").at(-1)), 0);
}
