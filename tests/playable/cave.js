// A cave as the judges see it.
import assert from "node:assert/strict";
import { loadMeshes, trianglesOf } from "../e2e/support/glb.js";
import { waterOf } from "./water.js";

const isProp = (node) => Boolean(node) && (/^props(_|$)/.test(node.name) || isProp(node.parent));
const isWater = (mesh) => !isProp(mesh) && /^(water|lava)(_|$)/.test(mesh.name);
// The manual says that props of these materials need no collision.
const isSoft = (mesh) => isProp(mesh) && /^(glowing_)?(moss|grass|seagrass|mycelium|silk)$/.test(mesh.material.name);

/** A cave's manifest, agent, graph and meshes, all moved so that `origin` is at zero. */
export async function fetchCave(daemon, manifest, box) {
  const get = async (tail) => (await daemon.get(`/caves/${manifest.id}/${tail}`)).expect(200);
  const query = box ? `min=${box.min}&max=${box.max}` : "";
  const { min, max } = box ?? manifest.bounds;
  const origin = [Math.round((min[0] + max[0]) / 2), 0, Math.round((min[2] + max[2]) / 2)];
  const local = (point) => point.map((value, axis) => value - origin[axis]);
  const spell = (point) => point.map((value, axis) => (value + origin[axis]).toFixed(1)).join(); // as the API has it
  // The stand-ins close the shell at the doors of pieces, so every judge sees one whole cave.
  const standIns = manifest.pois.some(({ piece }) => piece);
  const meshesOf = async (asked, bare = false) => {
    const layers = standIns && !bare && asked.includes("shell") ? `${asked},pieces` : asked;
    const reply = (await daemon.get(`/caves/${manifest.id}/mesh.glb?layers=${layers}&${query}`)).expect(200, 204);
    return reply.status === 200 ? (await loadMeshes(reply.body)).filter((mesh) => !isSoft(mesh)) : [];
  };
  const joined = (meshes) => {
    const { positions, indices } = trianglesOf(meshes);
    assert.ok(indices.length, "the mesh is empty");
    // Stand-ins come in chunks, whose floats round otherwise than the shell's. Both are on the same lattice.
    const step = manifest.voxel_size / 256;
    for (let at = 0; standIns && at < positions.length; at++) positions[at] = Math.round(positions[at] / step) * step;
    for (let at = 0; at < positions.length; at++) positions[at] -= origin[at % 3];
    return { positions, indices };
  };
  const mesh = async (layers, bare) => joined(await meshesOf(layers, bare));
  const water = async () => waterOf(await meshesOf("water"), local);
  // The shell, the shell with its props, and the water, for the cost of making the chunks once.
  const parts = async () => {
    const meshes = await meshesOf("shell,props,water");
    const solids = meshes.filter((one) => !isWater(one));
    const shell = joined(solids.filter((one) => !isProp(one)));
    return { shell, solid: joined(solids), water: waterOf(meshes.filter(isWater), local) };
  };
  const passages = (await get(`graph?${query}`)).json.passages.map((passage) => ({
    ...passage,
    floor: passage.points.map(([x, , z], index) => local([x, passage.floor[index], z])),
  }));
  const [halfX, halfZ] = [0, 2].map((axis) => (max[axis] - min[axis]) / 2 - 6);
  const inside = (point) => !box || (Math.abs(point[0]) < halfX && Math.abs(point[2]) < halfZ);
  return { manifest, box, agent: (await get("spec")).json.agent, passages, local, spell, inside, mesh, water, parts };
}
