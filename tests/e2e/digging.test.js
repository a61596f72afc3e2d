// A cave that has been dug a great deal: physics engines take every chunk, and its save builds the same.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import RAPIER from "@dimforge/rapier3d-compat";
import loadJolt from "jolt-physics";
import { startDaemon } from "./support/daemon.js";
import { readTriangles } from "./support/glb.js";
import { BUILD, temporaryFolder } from "./support/process.js";
import { readChunks } from "./support/stream.js";

const Jolt = await loadJolt();
await RAPIER.init();
const daemon = await startDaemon(test);

/** As docs/engines.md advises. */
const JOLT_SCALE = 16;

/** How many of the triangles Jolt keeps, given in metres times `scale`. */
function keptByJolt({ positions, indices }, scale) {
  const [vertices, triangles] = [new Jolt.VertexList(), new Jolt.IndexedTriangleList()];
  const [vertex, triangle] = [new Jolt.Float3(0, 0, 0), new Jolt.IndexedTriangle()];
  for (let at = 0; at < positions.length; at += 3) {
    [vertex.x, vertex.y, vertex.z] = positions.subarray(at, at + 3).map((value) => value * scale);
    vertices.push_back(vertex);
  }
  for (let at = 0; at < indices.length; at += 3) {
    for (const corner of [0, 1, 2]) triangle.set_mIdx(corner, indices[at + corner]);
    triangles.push_back(triangle);
  }
  const materials = new Jolt.PhysicsMaterialList();
  const settings = new Jolt.MeshShapeSettings(vertices, triangles, materials);
  const kept = settings.mIndexedTriangles.size();
  const result = settings.Create();
  const valid = result.IsValid();
  result.Clear();
  for (const made of [settings, materials, triangle, vertex, triangles, vertices]) Jolt.destroy(made);
  return valid ? kept : 0;
}

/** Rapier must build the collider, and a ray must find its first triangle. */
function assertRapierTakes({ positions, indices }, what) {
  const world = new RAPIER.World({ x: 0, y: 0, z: 0 });
  const flags = RAPIER.TriMeshFlags.FIX_INTERNAL_EDGES;
  const collider = world.createCollider(RAPIER.ColliderDesc.trimesh(Float32Array.from(positions), indices, flags));
  const [x, y, z] = positions.subarray(3 * indices[0]);
  const { point } = collider.projectPoint({ x, y, z }, false);
  assert.ok(Math.hypot(point.x - x, point.y - y, point.z - z) < 1e-3, what);
  world.free();
}

async function shellsOf(id) {
  const chunks = readChunks((await daemon.get(`/caves/${id}/chunks?layers=shell`)).expect(200).body);
  const files = [...chunks].filter(([, file]) => file.length);
  return Promise.all(files.map(async ([key, file]) => [key, await readTriangles(file)]));
}

/** Three hundred digs and fills of every kind round a room's walls, in a world of that name. */
async function digMuch(name, spec) {
  const root = await daemon.create({ ...spec, pois: [{ position: [0, 0, 0], radius: 5 }] });
  (await daemon.put(`/worlds/${name}`, { cave: root.id })).expect(201);
  let state = 1;
  const random = (most) => ((state = (state * 48271) % 2147483647) / 2147483647 - 0.5) * 2 * most;
  const edit = (_, index) => {
    const center = [random(7), random(4), random(7)];
    const op = index === 7 ? "fill" : "dig";
    if (index % 3) return { op, shape: "sphere", center, radius: 0.7 + random(0.6), roughness: (index % 2) * 0.3 };
    return { op, shape: "box", center: center.map(Math.round), size: [2, 1, 2] };
  };
  const answers = [];
  while (answers.length < 20) {
    const answer = await daemon.post(`/worlds/${name}/edits?report=true`, { edits: Array.from({ length: 15 }, edit) });
    answers.push(answer.expect(201).json);
  }
  assert.ok(
    answers.some((answer) => answer.debris.length),
    "nothing fell",
  );
  return answers.at(-1);
}

for (const [extractor, voxel_size] of Object.entries({ mc33: 0.125, dual_contouring: 0.25, surface_nets: 0.5 })) {
  test(`Jolt and Rapier take every triangle of a dug cave: ${extractor}, ${voxel_size} m`, async () => {
    const { id } = await digMuch(extractor, { seed: 7, extractor, voxel_size });
    const shells = await shellsOf(id);
    assert.ok(shells.length >= 8);
    for (const [key, shell] of shells) {
      assert.equal(keptByJolt(shell, JOLT_SCALE), shell.indices.length / 3, key);
      assertRapierTakes(shell, key);
    }
  });
}

test("Jolt needs the scale for the smallest triangles of the finest voxels", async () => {
  const shells = await shellsOf((await daemon.create({ seed: 7, pois: 1, voxel_size: 0.125 })).id);
  const dropped = (scale) => shells.reduce((sum, [, all]) => sum + all.indices.length / 3 - keptByJolt(all, scale), 0);
  assert.ok(dropped(1) > 0);
  assert.equal(dropped(JOLT_SCALE), 0);
});

test("the command line builds a dug world's save as the daemon does", async () => {
  const { id, edit_count } = await digMuch("saved", { seed: 7 });
  const folder = temporaryFolder();
  const save = join(folder, "world.save");
  writeFileSync(save, (await daemon.get("/worlds/saved/save")).expect(200).body);
  execFileSync(join(BUILD, "grotto"), ["build", save, "-o", join(folder, "cave.glb")], { stdio: "pipe" });
  const served = (await daemon.get(`/caves/${id}/mesh.glb`)).expect(200).body;
  assert.ok(readFileSync(join(folder, "cave.glb")).equals(served));
  const checked = JSON.parse(execFileSync(join(BUILD, "grotto"), ["check", save], { stdio: "pipe" }));
  assert.deepEqual([checked.id, checked.edit_count], [id, edit_count]);
});

test("digs that come near too many regions are refused, but an upgrade keeps those that are stored", async () => {
  const edits = Array.from({ length: 300 }, (_, at) => ({ shape: "sphere", center: [300 * at, -20, 0], radius: 0.15 }));
  const { id } = await daemon.create({ generator: 1, seed: 7, endless: true });
  (await daemon.put("/worlds/far", { cave: id })).expect(201);
  assert.match((await daemon.post("/worlds/far/edits?report=true", { edits })).expect(422).json.detail, /128 regions/);
  (await daemon.post("/worlds/far/edits", { edits })).expect(201);
  assert.equal((await daemon.post("/worlds/far/upgrade", "")).json.edit_count, 300);
  assert.match((await daemon.post("/worlds/far/edits", { edits })).expect(422).json.detail, /128 regions/);
});

test("small digs that lie far apart are left to the plan lane, and a lone one is not", async () => {
  const { id } = await daemon.create({ seed: 8, endless: true });
  (await daemon.put("/worlds/lanes", { cave: id })).expect(201);
  const planTasks = async () => {
    const page = String((await daemon.get("/metrics")).body);
    return Number(/^grotto_tasks_total\{lane="plan"\} (\d+)/m.exec(page)[1]);
  };
  const tasksFor = async (...places) => {
    const before = await planTasks();
    const edits = places.map((x) => ({ shape: "sphere", center: [x, -20, 0], radius: 1 }));
    (await daemon.post("/worlds/lanes/edits?report=true", { edits })).expect(201);
    return (await planTasks()) - before;
  };
  assert.equal(await tasksFor(0), 0);
  assert.equal(await tasksFor(300, 600), 3, "describing, settling and the report");
});
