// Every file puts the same props in the same places, as three.js and the Khronos validator read them.
import assert from "node:assert/strict";
import test from "node:test";
import validator from "gltf-validator";
import { Matrix4, Quaternion, Vector3 } from "three";
import { fetchCave } from "../playable/cave.js";
import { judgeTraps } from "../playable/traps.js";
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
  dressing: { sounds: 3, crystals: 0.6, shoals: 3, kinds: [{ name: TORCH, min_angle: 70, max_angle: 110 }] },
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

const modelled = placements.filter(({ kind }) => ![TORCH, "shoal", "drip", "fall", "glow"].includes(kind));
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

for (const path of ["mesh.glb", "mesh.glb?compression=meshopt"]) {
  test(`${path} has the placements' lights, emissive materials and sounds, and no two nodes of one name`, async () => {
    const file = await get(path);
    const { nodes, materials, extensionsRequired = [] } = JSON.parse(file.subarray(20, 20 + file.readUInt32LE(12)));
    assert.equal(new Set(nodes.map(({ name }) => name)).size, nodes.length);
    assert.ok(!extensionsRequired.includes("KHR_lights_punctual"));
    assert.ok(materials.find(({ name }) => name === "glowing_crystal").emissiveFactor[2] > 0.1);
    const scene = await loadScene(file);
    const lit = placements.filter(({ light }) => light);
    assert.ok(lit.length > 0);
    assert.equal(scene.getObjectsByProperty("isPointLight", true).length, lit.length);
    for (const { id, light } of lit) {
      const node = scene.getObjectByName(`light_${id}`);
      assert.ok(node.getWorldPosition(new Vector3()).distanceTo(new Vector3(...light.position)) < 0.002);
      assert.deepEqual(
        [node.distance, node.intensity, node.color.toArray()],
        [light.range, light.intensity, light.color],
      );
    }
    const drip = placements.find(({ kind }) => kind === "drip");
    assert.equal(scene.getObjectByName(`drip_${drip.id}`).userData.sound_range, drip.sound_range);
  });
}

test("a column crosses from one chunk into the next, and goes when its top is dug out", async () => {
  const cave = await daemon.create({ seed: 2, pois: [{ position: [0, 2, 0], radius: 19, height: 11 }] });
  const propsOf = async (cave, key) => (await daemon.get(`/caves/${cave}/chunks/${key}.json`)).json?.props ?? [];
  const keys = [-1, 0].flatMap((x) => [-1, 0].map((z) => `0/${x}/-1/${z}`));
  const found = await Promise.all(
    keys.map(async (key) => (await propsOf(cave.id, key)).map((prop) => ({ ...prop, key }))),
  );
  const [column] = found
    .flat()
    .filter(({ kind }) => kind === "column")
    .sort((a, b) => b.scale[1] - a.scale[1]);
  const [x, floor, z] = column.position;
  const top = floor + 0.88 * column.scale[1];
  assert.ok(top > 3 && top - floor > 7.5, `it runs from ${floor} to ${top}`);
  const edits = [{ op: "dig", shape: "sphere", center: [x, top + 0.3, z], radius: 0.8 }];
  (await daemon.put("/worlds/column", { cave: cave.id })).expect(201);
  const dug = (await daemon.post("/worlds/column/edits", { edits })).expect(201).json;
  assert.ok((await daemon.get(`/caves/${dug.id}/report`)).json.removed_props.includes(column.id));
  assert.ok(!(await propsOf(dug.id, column.key)).some(({ id }) => id === column.id));
});

test("a thick grove pens the agent in, unless it is passable", async () => {
  const pens = async (passable) => {
    let count = 0;
    for (const seed of [16, 30, 39]) {
      const spec = {
        seed,
        pois: [{ position: [0, 0, 0], radius: 13, form: "hall" }],
        water: false,
        agent: { radius: 0.3, step: 0.6 },
        dressing: { scatter: 3, speleothems: 3, passable },
      };
      const cave = await fetchCave(daemon, await daemon.create(spec));
      count += judgeTraps(cave, await cave.mesh("shell,props")).length;
    }
    return count;
  };
  assert.ok((await pens(false)) > 0);
  assert.equal(await pens(true), 0);
});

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
