// Digests of a cave's geometry. They are blind to order, colour, normals, node names, encoding and new JSON keys, all
// of which a later release may improve. The files in tests/released hold them, so what is digested must not change.
import { createHash } from "node:crypto";
import { Agent } from "node:http";
import { readTriangles } from "./glb.js";
import { readChunks } from "./stream.js";

const STEPS_PER_CELL = 256; // of the lattice that vertices snap to
const SAMPLED_CHUNKS = 24;
const SAMPLE_BYTES = 4 * 33 ** 3;

const sha = (data) => createHash("sha256").update(data).digest("hex").slice(0, 16);
const pick = (object, ...keys) => keys.map((key) => object[key] ?? null);
const unordered = (items) => sha(String(items.map((item) => JSON.stringify(item)).sort()));

function mix(hash, value) {
  const bits = Math.imul(hash ^ value, 0x9e3779b1);
  return bits ^ (bits >>> 15);
}

/** A sum over directed edges, each hashed with its triangle: any order and any first corner agree, a flip does not. */
async function digestTriangles(chunks, voxelSize) {
  const { positions, indices } = await readTriangles(...chunks.values());
  const corner = (index) => {
    let hash = 1;
    for (let axis = 0; axis < 3; axis++) {
      hash = mix(hash, Math.round((positions[3 * indices[index] + axis] / voxelSize) * STEPS_PER_CELL));
    }
    return hash;
  };
  let sum = 0;
  for (let first = 0; first < indices.length; first += 3) {
    const [a, b, c] = [corner(first), corner(first + 1), corner(first + 2)];
    sum = (sum + mix(mix(mix(2, a), b), c) + mix(mix(mix(2, b), c), a) + mix(mix(mix(2, c), a), b)) >>> 0;
  }
  return `${indices.length / 3}:${sum.toString(16)}`;
}

/** `part` is the query that selects a box of an endless cave. */
export async function digestCave(server, manifest, part = "") {
  const agent = new Agent({ keepAlive: true });
  const get = async (path) =>
    (await server.request("GET", `/caves/${manifest.id}/${path}`, undefined, {}, { agent })).expect(200);
  const stream = async (query) => readChunks((await get(`chunks?${query}&${part}`)).body);
  const layer = async (query) => digestTriangles(await stream(query), manifest.voxel_size);

  const shell = await stream("layers=shell");
  const keys = [...shell.keys()].sort();
  const samples = [];
  const props = [];
  for (const [index, key] of keys.entries()) {
    props.push(...(await get(`chunks/${key}.json`)).json.props);
    if (index % Math.ceil(keys.length / SAMPLED_CHUNKS) === 0) {
      samples.push((await get(`chunks/${key}.nrrd`)).body.subarray(-SAMPLE_BYTES));
    }
  }
  const { nodes, passages } = (await get(`graph?${part}`)).json;
  const digests = {
    samples: sha(Buffer.concat(samples)),
    shell: await digestTriangles(shell, manifest.voxel_size),
    coarse: await layer("layers=shell,seams&lod=2"),
    hull: await layer("layers=hull&lod=1"),
    water: await layer("layers=water"),
    props: unordered(props.map((prop) => pick(prop, "id", "kind", "variant", "position", "rotation", "scale"))),
    graph: unordered([
      ...nodes.map((node) => pick(node, "name", "kind", "position", "radius", "floor", "height")),
      ...passages.map((passage) => pick(passage, "from", "to", "traverse", "points", "floor", "width", "height")),
      ...passages.map(({ gate }) => pick(gate ?? {}, "position", "direction", "floor", "width", "height")),
    ]),
    spawns: unordered(manifest.pois.map((poi) => pick(poi, "name", "spawn"))),
  };
  agent.destroy();
  return digests;
}
