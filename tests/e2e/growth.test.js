// Grown caves keep the promises, judged on the delivered mesh.
import assert from "node:assert/strict";
import { test } from "node:test";
import { judge } from "../playable/judge.js";
import { startDaemon } from "./support/daemon.js";

const daemon = await startDaemon(test);

const CASES = {
  "karst, erosion and trees on both sides of a gate": {
    spec: {
      seed: 3,
      bounds: { min: [-62, -26, -36], max: [62, 6, 36] },
      pois: [
        { name: "sink", kind: "inlet", position: [-48, -4, -20], radius: 4 },
        { name: "spring", kind: "outlet", position: [5, -16, 0], radius: 5 },
        { name: "vault", position: [40, -14, 0], radius: 4 },
      ],
      links: [
        { from: "spring", to: "vault", gate: true },
        { from: "sink", to: "spring" },
      ],
      growth: [
        { type: "karst", waypoints: 1, dead_ends: 3 },
        { type: "erosion", tributaries: 2, radius: 2.4 },
        { type: "lsystem", from: ["vault"], iterations: 2, loops: 1 },
        { type: "dla", from: "passages", count: 1, particles: 5, levels: 1 },
      ],
    },
  },
  "a map of two levels, with a room added": {
    spec: {
      pois: [{ position: [0, 2, 0], radius: 4 }],
      growth: [
        {
          type: "map",
          tile_size: 20,
          levels: [
            { tiles: ["r-H"], down: ["o v"] },
            { floor: -14, tiles: ["+-r-+-+-+"], heights: ["0 1 2"] },
          ],
        },
        { type: "rooms", count: 1, source: "automaton" },
      ],
    },
  },
  "trees and rooms in an endless cave": {
    spec: { seed: 2, endless: true, growth: [{ type: "rooms" }, { type: "lsystem", from: "passages", count: 6 }] },
    box: { min: [4960, -999, 4960], max: [5040, 999, 5040] },
  },
};

for (const [name, tried] of Object.entries(CASES)) {
  test(name, async () => assert.deepEqual(await judge(daemon, tried), { faults: [] }));
}
