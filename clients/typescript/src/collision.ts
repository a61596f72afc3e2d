import { readText } from "./transport.js";
import type { Vec3 } from "./types.js";

/** A triangle mesh as physics engines take it. Front faces look into the air. */
export interface CollisionMesh {
  /** Where the chunk lies. Positions are relative to it, so they are as exact far out as near. */
  origin: Vec3;
  positions: Float32Array;
  indices: Uint32Array;
}

interface Gltf {
  extensionsRequired?: string[];
  nodes: { name?: string; mesh?: number; translation?: Vec3 }[];
  meshes: { primitives: { attributes: { POSITION: number }; indices: number }[] }[];
  accessors: { bufferView: number; byteOffset?: number; componentType: number; count: number }[];
  bufferViews: { byteOffset?: number; byteStride?: number }[];
}

const UNSIGNED_SHORT = 5123;

function only<T>(items: readonly T[] | undefined): T {
  if (items?.length !== 1) throw new Error('A collision mesh needs a chunk with `layers: ["shell"]` or `["nav"]`.');
  return items[0] as T;
}

function item<T>(items: readonly T[], index: number | undefined): T {
  const found = items[index ?? -1];
  if (found === undefined) throw new Error("The chunk's GLB is damaged.");
  return found;
}

/** Reads a chunk that was fetched with `layers: ["shell"]`, or `["nav"]` for its navmesh, and no compression. */
export function readCollisionMesh(glb: Uint8Array): CollisionMesh {
  const file = new DataView(glb.buffer, glb.byteOffset, glb.length);
  const jsonEnd = 20 + file.getUint32(12, true);
  const gltf = JSON.parse(readText(glb.subarray(20, jsonEnd))) as Gltf;
  if (gltf.extensionsRequired?.length) throw new Error("A collision mesh needs a chunk without `compression`.");

  const locate = (index: number) => {
    const accessor = item(gltf.accessors, index);
    const view = item(gltf.bufferViews, accessor.bufferView);
    return {
      ...accessor,
      start: jsonEnd + 8 + (view.byteOffset ?? 0) + (accessor.byteOffset ?? 0),
      stride: view.byteStride,
    };
  };
  const node = only(gltf.nodes.filter(({ mesh }) => mesh !== undefined));
  const primitive = only(item(gltf.meshes, node.mesh).primitives);
  const points = locate(primitive.attributes.POSITION);
  const corners = locate(primitive.indices);
  return {
    origin: node.translation ?? [0, 0, 0],
    positions: new Float32Array(points.count * 3).map((_, at) =>
      file.getFloat32(points.start + Math.floor(at / 3) * (points.stride ?? 12) + (at % 3) * 4, true),
    ),
    indices: new Uint32Array(corners.count).map((_, at) =>
      corners.componentType === UNSIGNED_SHORT
        ? file.getUint16(corners.start + at * 2, true)
        : file.getUint32(corners.start + at * 4, true),
    ),
  };
}
