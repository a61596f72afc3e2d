// The rock's optional attributes and textures, as the Khronos validator and three.js see them.
import assert from "node:assert/strict";
import test from "node:test";
import { Vector2, Vector3 } from "three";
import { startDaemon } from "./support/daemon.js";
import { assertValid, loadScene, splitGlb } from "./support/glb.js";
import { readChunks } from "./support/stream.js";

// Round the corner at which eight chunks meet.
const HALL = { seed: 2, pois: [{ position: [0, 0, 0], radius: 8 }] };
const URLS = { floor: "mud.png", wall: "rock/a%20b.png", ceiling: "../roof.png" };

const daemon = await startDaemon(test);

function imageBytes({ json, binary }, image) {
  const { byteOffset, byteLength } = json.bufferViews[image.bufferView];
  return binary.subarray(byteOffset, byteOffset + byteLength);
}

async function open(more) {
  const { id } = await daemon.create({ ...HALL, ...more });
  return async (path, status = 200) => (await daemon.get(`/caves/${id}/${path}`)).expect(status).body;
}

const textured = await (await open({ geology: { textures: { wall: URLS.wall } } }))("mesh.glb?extras=textures");
const parts = splitGlb(textured);
const picture = new Uint8Array(imageBytes(parts, parts.json.images[0]));

/** Each mesh as `{material, vertices, indices}`; a vertex has its attributes by name, and a position in the world. */
async function readMeshes(...files) {
  const meshes = [];
  for (const file of files) {
    (await loadScene(file)).traverse(({ isMesh, geometry, material, matrixWorld }) => {
      if (!isMesh) return;
      const vertices = Array.from({ length: geometry.attributes.position.count }, (_, at) => {
        const read = (source) => Array.from({ length: source.itemSize }, (_, part) => source.getComponent(at, part));
        const vertex = Object.fromEntries(Object.entries(geometry.attributes).map(([name, it]) => [name, read(it)]));
        return { ...vertex, position: new Vector3(...vertex.position).applyMatrix4(matrixWorld) };
      });
      meshes.push({ material, vertices, indices: geometry.index.array });
    });
  }
  return meshes;
}

const describe = ({ color, _material_weights: weights, _surface: surface, uv }) =>
  [color, weights, surface, uv].join(" ");

for (const extractor of ["mc33", "surface_nets", "dual_contouring"]) {
  test(`${extractor}: chunks agree with each other and with the whole on every attribute`, async () => {
    const get = await open({ extractor, walls: { lumps: 1, curl: 1, smoothing: 0.5 } });
    const query = "layers=shell&extras=weights,surface,blend";
    const chunks = readChunks(await get(`chunks?${query}`)).values();
    const known = new Map();
    let shared = 0;
    for (const { vertices } of await readMeshes(...chunks)) {
      for (const vertex of vertices) {
        const key = [...vertex.position, ...vertex.normal].join();
        if (known.has(key)) shared++;
        assert.equal(describe(vertex), known.get(key) ?? describe(vertex), key);
        known.set(key, describe(vertex));
        const up = vertex.normal[1];
        assert.equal(vertex._surface[0], up > 0.7071 ? 0 : up < -0.7071 ? 2 : 1);
      }
    }
    assert.ok(shared > 100, `${shared} shared vertices`);
    for (const compression of ["none", "meshopt"]) {
      const file = await get(`mesh.glb?${query}&compression=${compression}`);
      await assertValid(file, compression);
      const all = (await readMeshes(file)).flatMap(({ vertices }) => vertices.map(describe));
      assert.deepEqual(new Set(all), new Set(known.values()));
    }
  });
}

test("UVs are a box projection of the world, and split the shell by facing", async () => {
  const get = await open({ geology: { rock: "ice", textures: { size: 3 } } });
  const [{ indices: whole }] = await readMeshes(await get("mesh.glb?layers=shell"));
  for (const compression of ["none", "meshopt"]) {
    const meshes = await readMeshes(await get(`mesh.glb?layers=shell&extras=uvs&compression=${compression}`));
    assert.equal(meshes.flatMap(({ indices }) => [...indices]).length, whole.length);
    assert.deepEqual(new Set(meshes.map(({ material }) => material.name)), new Set(["floor", "wall", "ceiling"]));
    const matches = (tiles, metres) => Math.abs(tiles - metres / 3 - Math.round(tiles - metres / 3)) < 1e-4;
    for (const { material, vertices } of meshes) {
      assert.equal(material.roughness, 0.2);
      for (const { uv, position } of vertices) {
        const { x, y, z } = position;
        assert.ok(matches(uv[1], { floor: z, wall: -y, ceiling: -z }[material.name]));
        assert.ok((material.name === "wall" ? [x, -x, z, -z] : [x]).some((metres) => matches(uv[0], metres)));
      }
    }
  }
});

test("generated textures are embedded PNGs, beside the user's URL", async () => {
  await assertValid(textured, "textured", picture);
  const { json } = parts;
  const imageOf = (slot) => slot && json.images[json.textures[slot.index].source];
  const images = (name) => {
    const material = json.materials.find((each) => each.name === name);
    return [imageOf(material.pbrMetallicRoughness.baseColorTexture), imageOf(material.normalTexture)];
  };
  assert.deepEqual(images("wall"), [{ name: "wall", uri: URLS.wall }, undefined]);
  for (const name of ["floor", "ceiling"]) {
    for (const [at, image] of images(name).entries()) {
      const png = imageBytes(parts, image);
      assert.equal(image.name, { floor: "gravel", ceiling: "limestone" }[name] + ["_color", "_normal"][at]);
      assert.deepEqual([png.readUInt32BE(16), png.readUInt32BE(20)], [512, 512]);
    }
  }
});

test("under the user's images the colours are grey, and tangents follow the UVs", async () => {
  const get = await open({ geology: { textures: URLS } });
  await assertValid(
    await get("mesh.glb?extras=textures,weights,surface,blend&compression=meshopt"),
    "everything",
    picture,
  );
  const file = await get("chunks/0/0/-1/0.glb?layers=shell&extras=textures");
  await assertValid(file, "a chunk", picture);
  const { json, binary } = splitGlb(file);
  assert.deepEqual(
    json.images.map(({ uri }) => uri),
    Object.values(URLS),
  );
  // Without its materials, so that the loader fetches nothing.
  json.materials = json.materials.map(({ name }) => ({ name }));
  json.buffers[0].uri = `data:application/octet-stream;base64,${binary.toString("base64")}`;
  const agreements = (await readMeshes(Buffer.from(JSON.stringify(json)))).flatMap(({ vertices, indices }) => {
    assert.ok(vertices.every(({ color }) => color[0] === color[1] && color[1] === color[2]));
    return Array.from({ length: indices.length / 3 }, (_, at) => {
      const [a, b] = [vertices[indices[3 * at]], vertices[indices[3 * at + 1]]];
      const [edge, right] = [b.position.clone().sub(a.position), new Vector3(...a.tangent)];
      const down = right
        .clone()
        .cross(new Vector3(...a.normal))
        .multiplyScalar(a.tangent[3]);
      const along = new Vector2(edge.dot(right), edge.dot(down)).normalize();
      return along.dot(new Vector2(...b.uv).sub(new Vector2(...a.uv)).normalize());
    });
  });
  assert.ok(agreements.reduce((sum, each) => sum + each) / agreements.length > 0.9);
});

test("what cannot be given is refused", async () => {
  const get = await open({});
  assert.match(String(await get("mesh.obj?extras=uvs", 400)), /extras/);
  assert.match(String(await get("mesh.glb?extras=normals", 422)), /weights, surface, uvs, textures and blend/);
});
