// The specs and edits that a generator is frozen with.
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { example } from "../../e2e/support/fixtures.js";
import { ROOT } from "../../e2e/support/process.js";
import { randomCase } from "../../playable/specs.js";

export const NEAR_ORIGIN = "min=-48,-999,-48&max=48,999,48";

// One or two small caves of each of the sweep's families.
const SWEPT = [1, 5, 6, 9, 10, 11, 13, 14, 15, 16, 18, 21, 24, 27, 30, 33, 34, 37, 39, 40, 58, 77, 117];

export function specsToFreeze() {
  const examples = readdirSync(join(ROOT, "api/examples")).map((file) => {
    const spec = example(file.replace(/\.json$/, ""));
    return { title: `example ${file}`, spec, ...(spec.endless && { part: NEAR_ORIGIN }) };
  });
  const swept = SWEPT.map(randomCase).map(({ family, spec, box }, index) => ({
    title: `random ${family} ${SWEPT[index]}`,
    spec,
    ...(box && { part: `min=${box.min}&max=${box.max}` }),
  }));
  const edited = ["mc33", "surface_nets", "dual_contouring"].map((extractor) => ({
    title: `${extractor}, edited`,
    spec: {
      seed: 7,
      extractor,
      pois: [{ form: "lake" }, { diggable: false }],
      ores: [{ material: "gold", count: 3 }],
    },
    isEdited: true,
  }));
  return [...examples, ...swept, ...edited];
}

/** Requests of each kind of edit, round a point on a floor. Some cut rock free, break props and breach a pool. */
export function batchesAt([x, y, z]) {
  const at = (east, up, south) => [x + east, y + up, z + south];
  const box = (center, size, more) => ({ shape: "box", center, size, ...more });
  const sphere = (center, radius, more) => ({ shape: "sphere", center, radius, ...more });
  const wallsOfCell = [0, 1, 2].flatMap((axis) =>
    [-2, 2].map((side) =>
      box(
        at(...[-8, -14, 0].map((middle, each) => middle + (each === axis ? side : 0))),
        [0, 1, 2].map((each) => (each === axis ? 1.1 : 5)),
      ),
    ),
  );
  const corners = [at(3, -9, 3), at(8, -9, 3), at(3, -9, 8), at(3, -4, 3)];
  return [
    [sphere(at(0, 0, 0), 2.7, { roughness: 0.3 })],
    [box(at(0, -5, 0), [4, 4, 4]), box(at(4, -5, 0), [4, 4, 4]), sphere(at(0.1, -7.1, 0.2), 0.15)],
    [{ shape: "capsule", from: at(-20, -1, 4), to: at(20, -2, -4), radius: 1.3 }],
    [box(at(2, 1, 5), [2, 1, 3], { op: "fill", material: "basalt", rotation: [20, 30, 5] })],
    [sphere(at(-3, 0, -3), 2, { op: "paint", material: "gold" })],
    wallsOfCell,
    [{ shape: "mesh", vertices: corners, triangles: [[0, 1, 2], [0, 3, 1], [0, 2, 3], [1, 3, 2]] }], // prettier-ignore
    [sphere(at(0, 2, 0), 0.5, { op: "deposit", volume: 12 })],
  ];
}
