// Every file puts the same props in the same places, as three.js and the Khronos validator read them.
import assert from "node:assert/strict";
import test from "node:test";
import validator from "gltf-validator";
import { Matrix4, Quaternion, Vector3 } from "three";
import { startDaemon } from "./support/daemon.js";
import { loadScene } from "./support/glb.js";
import { readChunks } from "./support/stream.js";

const HALL = { name: 'the "hall"', kind: "entrance", position: [0, -12, 0], radius: 11, meta: { boss: [1, "two"] } };
const LAKE = { name: "lake", position: [30, -18, 4], radius: 9, meta: 5 };
const TORCH = 'torch "\\ 松明';

const daemon = await startDaemon(test);
const { id, water_level: level } = await daemon.create({
  seed: 3,
  pois: [HALL, LAKE],
  water: { flooded: true, level: -18 },
  dressing: { crystals: 0.6, shoals: 3, kinds: [{ name: TORCH, min_angle: 70, max_angle: 110 }] },
});
const get = async (path) => (await daemon.get(`/caves/${id}/${path}`)).expect(200).body;

const chunks = readChunks(await get("chunks?compression=meshopt"));
const placements = [];
for (const key of chunks.keys()) {
  const reply = await daemon.get(`/caves/${id}/chunks/${key}.json`);
  if (reply.status === 200) placements.push(...JSON.parse(reply.body).props);
}
const models = await loadScene(await get("props.glb"));

/** Where a model's first vertex ends up, which depends on its mesh and on all of its transform. */
const landmark = ({ geometry }, matrix) =>
  new Vector3().fromBufferAttribute(geometry.getAttribute("position"), 0).applyMatrix4(matrix);

const modelled = placements.filter(({ kind }) => kind !== TORCH && kind !== "shoal");
const expected = modelled.map(({ kind, variant, position, rotation, scale }) =>
  landmark(
    models.getObjectByName(`${kind}_${variant}`),
    new Matrix4().compose(new Vector3(...position), new Quaternion(...rotation), new Vector3(...scale)),
  ),
);

function assertPlaced(points) {
  const missing = expected.filter((point) => !points.some((other) => point.distanceTo(other) < 0.003));
  assert.equal(missing.length, 0);
}

async function landmarksIn(files) {
  const points = [];
  for (const file of files) {
    const { issues } = await validator.validateBytes(new Uint8Array(file), { maxIssues: 0 });
    assert.deepEqual(issues.messages.filter(({ severity }) => severity <= 1).slice(0, 3), []);
    (await loadScene(file)).traverse((node) => {
      if (!node.isMesh || /^(shell|water)/.test(node.name)) return;
      for (let i = 0; i < (node.isInstancedMesh ? node.count : 1); i++) {
        const matrix = new Matrix4();
        if (node.isInstancedMesh) node.getMatrixAt(i, matrix);
        points.push(landmark(node, matrix.premultiply(node.matrixWorld)));
      }
    });
  }
  return points;
}

test("placements have every kind, with capsules on large props and a flow on shoals", () => {
  const kinds = new Set(placements.map(({ kind, species }) => species ?? kind));
  for (const kind of ["stalactite", "stalagmite", "crystal", "boulder", "pebble", "moss", "seagrass", "shoal", TORCH]) {
    assert.ok(kinds.has(kind), kind);
  }
  assert.ok(placements.every(({ kind, capsule }) => kind !== "pebble" || !capsule));
  assert.ok(placements.some(({ kind, capsule }) => kind === "boulder" && capsule?.radius > 0.4));
  assert.ok(placements.every(({ kind, flow }) => (kind === "shoal") === (flow?.length === 8)));
  assert.equal(level, -18);
});

for (const path of [
  "mesh.glb",
  "mesh.glb?compression=meshopt",
  "mesh.glb?compression=meshopt&layers=props",
  "chunks",
]) {
  test(`${path} has the props of the placements`, async () => {
    const points = await landmarksIn(path === "chunks" ? chunks.values() : [await get(path)]);
    assert.equal(points.length, expected.length);
    assertPlaced(points);
  });
}

test("OBJ has them too", async () => {
  const lines = (await get("mesh.obj?layers=props")).toString().matchAll(/^v (\S+) (\S+) (\S+)/gm);
  assertPlaced([...lines].map((line) => new Vector3(...line.slice(1).map(Number))));
});

test("POIs are empty nodes with their meta", async () => {
  const found = [];
  (await loadScene(await get("mesh.glb"))).traverse(({ userData, position, isMesh }) => {
    if (!isMesh && [HALL.name, LAKE.name].includes(userData.name)) found.push([userData, position.toArray()]);
  });
  assert.deepEqual(found, [
    [{ name: HALL.name, ...HALL.meta }, HALL.position],
    [{ name: LAKE.name, meta: 5 }, LAKE.position],
  ]);
});

test("a bare cave has no models", async () => {
  const bare = await daemon.create({ pois: 2, dressing: false });
  (await daemon.get(`/caves/${bare.id}/props.glb`)).expect(204);
});
