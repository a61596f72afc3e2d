// A chunk's GLB as three.js objects.
import { type BufferGeometry, Group, InstancedMesh, Mesh, type MeshStandardMaterial, type Object3D } from "three";
import { MeshoptDecoder } from "three/addons/libs/meshopt_decoder.module.js";
import { GLTFLoader, type GLTFLoaderPlugin } from "three/addons/loaders/GLTFLoader.js";
import { LAYER } from "../render/layers.js";
import { materialFor } from "../render/materials.js";

// The shader makes its own textures, and a spec's image URLs are not ours to fetch.
const noTextures = { name: "no_textures", loadTexture: () => Promise.resolve(null) } as unknown as GLTFLoaderPlugin;
const loader = new GLTFLoader().setMeshoptDecoder(MeshoptDecoder).register(() => noTextures);

type LoadedMesh = Mesh<BufferGeometry, MeshStandardMaterial>;

function isMesh(object: Object3D): object is LoadedMesh {
  return object instanceof Mesh;
}

export class Piece {
  readonly group = new Group();
  readonly shell: Mesh[] = [];
  readonly props: Mesh[] = [];
  readonly water: Mesh[] = [];
  readonly seams: Mesh[] = [];

  static async decode(glb: Uint8Array<ArrayBuffer>): Promise<Piece> {
    const { scene } = await loader.parseAsync(glb.buffer, "");
    const piece = new Piece();
    piece.group.add(scene).updateMatrixWorld();
    scene.traverse((object) => {
      object.matrixAutoUpdate = false;
      if (isMesh(object)) piece.#adopt(object);
    });
    return piece;
  }

  dispose(): void {
    this.group.removeFromParent();
    for (const mesh of [this.shell, this.props, this.water, this.seams].flat()) {
      mesh.geometry.dispose();
      if (mesh instanceof InstancedMesh) mesh.dispose();
    }
  }

  #adopt(loaded: LoadedMesh): void {
    const mesh: Mesh = loaded;
    if (mesh.name.startsWith("shell")) this.shell.push(mesh);
    else if (mesh.name.startsWith("seam")) this.seams.push(mesh);
    else if (mesh.name.startsWith("water")) this.water.push(mesh);
    else {
      this.props.push(mesh);
      mesh.layers.set(LAYER.props);
    }
    mesh.material = materialFor(loaded.material, mesh instanceof InstancedMesh);
  }
}
