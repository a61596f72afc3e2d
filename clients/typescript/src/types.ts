// What goes over the wire. Lengths are metres and angles degrees; axes are right-handed, with +Y up.

export type Vec3 = readonly [x: number, y: number, z: number];
export type ChunkKey = readonly [lod: number, x: number, y: number, z: number];

/** A solid to dig or fill. */
export type Edit = { op: "dig" | "fill" } & (
  | { shape: "sphere"; center: Vec3; radius: number }
  | { shape: "capsule"; from: Vec3; to: Vec3; radius: number }
  | { shape: "box"; center: Vec3; size: Vec3; rotation?: Vec3 }
);

/** The commonest keys. The daemon's /spec.schema.json describes them all, and it refuses any that it does not know. */
export interface Spec {
  /** A number holds only 53 of a seed's 64 bits. */
  seed?: number | bigint | string;
  name?: string;
  /** By default the newest. One generator always gives the same geometry for a spec. */
  generator?: number;
  voxel_size?: number;
  extractor?: "mc33" | "dual_contouring" | "surface_nets";
  endless?: boolean;
  [key: string]: unknown;
}

export interface Poi {
  name: string;
  kind: string;
  position: Vec3;
  radius: number;
  /** A point on the floor where the agent can stand. */
  spawn: Vec3 | null;
  meta?: unknown;
}

/** X and Z are null in an endless cave. */
export type Corner = readonly [x: number | null, y: number, z: number | null];

export interface Manifest {
  id: string;
  generator: number;
  /** The unedited cave that this one descends from, or its own id. */
  root: string;
  parent: string | null;
  /** Since the root. */
  edit_count: number;
  endless: boolean;
  voxel_size: number;
  /** The side of a chunk at level 0. */
  chunk_size: number;
  bounds: { min: Corner; max: Corner };
  /** The Y of the water table. */
  water_level: number | null;
  urls: Record<string, string>;
  pois: Poi[];
}

export interface EditedManifest extends Manifest {
  /** Every chunk of level 0 that may differ from the parent's. */
  changed: Vec3[];
}

/** A chunk, and the last cave to change it. */
export type Change = readonly [x: number, y: number, z: number, cave: string];

export interface Graph {
  nodes: { name: string; kind: string; position: Vec3; radius: number; floor: number; height: number }[];
  passages: Passage[];
}

export interface Passage {
  from: string;
  to: string;
  /** As its link gave them. */
  name?: string;
  meta?: unknown;
  traverse: "walk" | "any";
  /** Along its centre, at most 4 m apart. `floor`, `width` and `height` have a value for each. */
  points: Vec3[];
  floor: number[];
  width: number[];
  height: number[];
  /** Where a gate's door goes. */
  gate?: { position: Vec3; direction: Vec3; floor: number; width: number; height: number };
}

export interface Prop {
  id: string;
  kind: string;
  variant: number;
  position: Vec3;
  rotation: readonly [x: number, y: number, z: number, w: number];
  scale: Vec3;
  /** For collision, on large props. */
  capsule?: { from: Vec3; to: Vec3; radius: number };
  /** Of a plant. */
  species?: string;
  /** A shoal's velocities, at the corners of its box. */
  flow?: Vec3[];
}

export type Chunk =
  | { key: ChunkKey; fill?: undefined; glb: Uint8Array<ArrayBuffer> }
  | { key: ChunkKey; fill: "rock" | "air"; glb?: undefined };

export interface Abortable {
  signal?: AbortSignal;
}

export interface Output extends Abortable {
  /** `["shell"]` alone is the collision mesh. The default is all but the seams and the hull. */
  layers?: readonly ("shell" | "props" | "water" | "seams" | "hull")[];
  compression?: "meshopt";
  /** More for the rock to carry. Chunks take `textures` only if the spec gives all three image URLs. */
  extras?: readonly ("weights" | "surface" | "uvs" | "textures")[];
}

/** A box (`min`, `max`), a sphere (`center`, `radius`), or with neither the whole cave. */
export interface Region {
  min?: Vec3;
  max?: Vec3;
  center?: Vec3;
  radius?: number;
}

export interface StreamOptions extends Output, Region {
  lod?: number;
  /** With a sphere: level `lod` reaches this far from the centre, and each next level twice as far. */
  lod_distance?: number;
}

export interface MeshOptions extends Output, Region {
  format?: "glb" | "gltf" | "obj";
  lod?: number;
  /** Called now and then, until the mesh is ready, with counts of chunks. */
  onProgress?: (done: number, total: number) => void;
}
