// Recast's opinion of where an agent can walk, at cells of 0.2 by 0.1 m.
import * as Recast from "recast-navigation";
import {
  buildTiledNavMeshRcConfig,
  generateTileNavMeshData,
  tiledNavMeshGeneratorConfigDefaults,
} from "recast-navigation/generators";
import { cutIntoTiles } from "./tiles.js";

await Recast.init();

const [CELL, CELL_HEIGHT] = [0.2, 0.1];

// Recast's own generator spends three quarters of its time sorting triangles into tiles. So it is given one tile's
// triangles at a time, as a single chunk.
function buildTile(config, { x, z, positions }) {
  let [low, high] = [Infinity, -Infinity];
  for (let at = 1; at < positions.length; at += 3) {
    low = Math.min(low, positions[at]);
    high = Math.max(high, positions[at]);
  }
  const [vertices, triangles] = [new Recast.VerticesArray(), new Recast.TrianglesArray()];
  vertices.copy(positions);
  triangles.copy(new Int32Array(positions.length / 3).map((_, at) => at));
  const chunks = {
    getChunksOverlappingRect: () => 1,
    nodes: () => ({ n: positions.length / 9 }),
    getNodeTris: () => triangles, // which the generator destroys
  };
  const side = config.tileSize * CELL;
  const bmin = [x * side, Math.floor(low), z * side];
  const bmax = [bmin[0] + side, high + 10, bmin[2] + side];
  const { data } = generateTileNavMeshData(vertices, triangles, config, chunks, { x, y: z, bmin, bmax });
  vertices.destroy();
  return data; // undefined where there is no floor
}

const isSame = (one, other) => other && Buffer.from(one.positions.buffer).equals(Buffer.from(other.positions.buffer));

export class Navigation {
  #tiles = new Map();

  /**
   * `mesh` is `{positions, indices}` near the origin, as Recast works in floats. Tiles are small, since it cannot build
   * one that holds whole turns of a spiral.
   */
  constructor(mesh, agent, tileCells = 48) {
    this.side = tileCells * CELL;
    this.config = buildTiledNavMeshRcConfig({
      recastConfig: {
        ...tiledNavMeshGeneratorConfigDefaults,
        cs: CELL,
        ch: CELL_HEIGHT,
        tileSize: tileCells,
        walkableSlopeAngle: agent.max_slope,
        walkableHeight: Math.ceil(agent.height / CELL_HEIGHT - 1e-6),
        walkableClimb: Math.floor(agent.step / CELL_HEIGHT + 1e-6),
        walkableRadius: Math.ceil(agent.radius / CELL - 1e-6),
      },
      navMeshBounds: [[0, 0, 0], [1, 1, 1]], // prettier-ignore
    }).config;
    this.navMesh = new Recast.NavMesh();
    const orig = { x: 0, y: 0, z: 0 };
    const sizes = { tileWidth: this.side, tileHeight: this.side, maxTiles: 2 ** 13, maxPolys: 2 ** 9 }; // 22 bits between them
    this.navMesh.initTiled(Recast.NavMeshParams.create({ orig, ...sizes }));
    this.update(mesh);
    this.query = new Recast.NavMeshQuery(this.navMesh, { maxNodes: 65535 });
  }

  /** Builds again the tiles in which this mesh differs from the last. */
  update(mesh) {
    const tiles = cutIntoTiles(mesh, this.side, this.config.borderSize * CELL);
    for (const [key, tile] of this.#tiles)
      if (!isSame(tile, tiles.get(key))) this.navMesh.removeTile(this.navMesh.getTileRefAt(tile.x, tile.z, 0));
    for (const [key, tile] of tiles) {
      const data = isSame(tile, this.#tiles.get(key)) ? undefined : buildTile(this.config, tile);
      if (data && Recast.statusFailed(this.navMesh.addTile(data, Recast.Detour.DT_TILE_FREE_DATA, 0).status))
        throw new Error(`Detour refused the tile at ${key}`);
    }
    this.#tiles = tiles;
  }

  /** The walkable place within `reach` of a point on the floor, or undefined. */
  spotAt([x, y, z], reach = 0.5) {
    const spot = this.query.findNearestPoly({ x, y, z }, { halfExtents: { x: reach, y: 0.25 + reach, z: reach } });
    return spot.nearestRef ? spot : undefined;
  }

  /** Whether there is a way of at most `most` polygons. */
  joins(from, to, most = 8192) {
    if (!from || !to) return false;
    const { polys } = this.query.findPath(from.nearestRef, to.nearestRef, from.nearestPoint, to.nearestPoint, {
      maxPathPolys: most,
    });
    // A path that falls short is reported as a success too.
    const arrives = polys.size > 0 && polys.get(polys.size - 1) === to.nearestRef;
    polys.destroy();
    return arrives;
  }

  destroy() {
    this.query.destroy();
    this.navMesh.destroy();
  }
}
