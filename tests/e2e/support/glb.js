// Reads GLB files with three.js, whose loader knows every extension that Grotto writes.
import assert from "node:assert/strict";
import validator from "gltf-validator";
import { Matrix4 } from "three";
import { MeshoptDecoder } from "three/addons/libs/meshopt_decoder.module.js";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";

// three.js fetches a .gltf's data URI, and reports progress with a class that only browsers have.
globalThis.ProgressEvent ??= Event;

/** No errors or warnings from the Khronos validator, which takes any URI to hold the bytes of `linked`. */
export async function assertValid(file, what, linked) {
  const { issues } = await validator.validateBytes(new Uint8Array(file), {
    maxIssues: 0,
    externalResourceFunction: linked && (async () => linked),
  });
  const errorsAndWarnings = issues.messages.filter((message) => message.severity <= 1);
  assert.deepEqual(errorsAndWarnings.slice(0, 3), [], what);
}

/** The JSON document and the binary buffer. */
export function splitGlb(bytes) {
  const file = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  assert.equal(file.toString("latin1", 0, 4), "glTF", "not a GLB");
  assert.equal(file.readUInt32LE(8), file.length, "the header's length is not the file's");
  const jsonEnd = 20 + file.readUInt32LE(12);
  return { json: JSON.parse(file.toString("utf8", 20, jsonEnd)), binary: file.subarray(jsonEnd + 8) };
}

/** The three.js scene, with world matrices up to date. */
export async function loadScene(bytes) {
  const { scene } = await new GLTFLoader()
    .setMeshoptDecoder(MeshoptDecoder)
    .parseAsync(new Uint8Array(bytes).buffer, "");
  scene.updateMatrixWorld();
  return scene;
}

function placements(mesh) {
  if (!mesh.isInstancedMesh) return [mesh.matrixWorld];
  return Array.from({ length: mesh.count }, (_, instance) => {
    const matrix = new Matrix4();
    mesh.getMatrixAt(instance, matrix);
    return matrix.premultiply(mesh.matrixWorld);
  });
}

/** The three.js meshes of a file. */
export const loadMeshes = async (file) => (await loadScene(file)).getObjectsByProperty("isMesh", true);

/** Every triangle of these files, as `trianglesOf` has them. */
export async function readTriangles(...files) {
  return trianglesOf((await Promise.all(files.map(loadMeshes))).flat());
}

function floatsOf(attribute) {
  const floats = new Float64Array(3 * attribute.count);
  for (let vertex = 0; vertex < attribute.count; vertex++) {
    floats[3 * vertex] = attribute.getX(vertex);
    floats[3 * vertex + 1] = attribute.getY(vertex);
    floats[3 * vertex + 2] = attribute.getZ(vertex);
  }
  return floats;
}

/** Every triangle of these meshes, instances included, in world space: `{positions, indices}`, both flat. */
export function trianglesOf(meshes) {
  const parts = meshes.flatMap((mesh) => placements(mesh).map((matrix) => ({ geometry: mesh.geometry, matrix })));
  const total = (countOf) => parts.reduce((sum, { geometry }) => sum + countOf(geometry), 0);
  const positions = new Float64Array(3 * total(({ attributes }) => attributes.position.count));
  const indices = new Uint32Array(total(({ index }) => index.count));
  let [first, corner] = [0, 0];
  const decoded = new Map(); // instances share a geometry
  for (const { geometry, matrix } of parts) {
    if (!decoded.has(geometry)) decoded.set(geometry, floatsOf(geometry.attributes.position));
    const [vertices, own] = [decoded.get(geometry), geometry.index.array];
    for (let at = 0; at < own.length; at++) indices[corner++] = first + own[at];
    const m = matrix.elements;
    for (let at = 0; at < vertices.length; at += 3, first++) {
      const x = vertices[at], y = vertices[at + 1], z = vertices[at + 2]; // prettier-ignore
      for (let axis = 0; axis < 3; axis++)
        positions[3 * first + axis] = m[axis] * x + m[4 + axis] * y + m[8 + axis] * z + m[12 + axis];
    }
  }
  return { positions, indices };
}
