// Every place where the agent's body can rest on a mesh, found on a grid of upright lines. There are millions of lines,
// so all is kept in flat arrays: the items of line N are those from `starts[N]` up to `starts[N + 1]`.

/** A typed array that grows at its end. Plain arrays of millions keep the garbage collector busy. */
class List {
  length = 0;

  constructor(Type) {
    this.room = new Type(1 << 16);
  }

  push(value) {
    if (this.length === this.room.length) {
      const room = new this.room.constructor(2 * this.length);
      room.set(this.room);
      this.room = room;
    }
    this.room[this.length++] = value;
  }

  get items() {
    return this.room.subarray(0, this.length);
  }
}

/** Where each line meets a triangle, lowest first: the `heights`, and as `ups` the Y of each triangle's normal. */
function castLines({ positions, indices }, { pitch, origin, size }) {
  const found = { lines: new List(Uint32Array), heights: new List(Float64Array), ups: new List(Float64Array) };
  const starts = new Uint32Array(size[0] * size[1] + 2);
  const xOf = (at) => (positions[at] - origin[0]) / pitch;
  const zOf = (at) => (positions[at + 2] - origin[1]) / pitch;
  for (let first = 0; first < indices.length; first += 3) {
    const a = 3 * indices[first], b = 3 * indices[first + 1], c = 3 * indices[first + 2]; // prettier-ignore
    const ax = xOf(a), ay = positions[a + 1], az = zOf(a); // prettier-ignore
    const ux = xOf(b) - ax, uy = positions[b + 1] - ay, uz = zOf(b) - az; // prettier-ignore
    const vx = xOf(c) - ax, vy = positions[c + 1] - ay, vz = zOf(c) - az; // prettier-ignore
    const area = uz * vx - ux * vz;
    if (area === 0) continue;
    const up = (area * pitch) / Math.sqrt((uy * vz - uz * vy) ** 2 + (area * pitch) ** 2 + (ux * vy - uy * vx) ** 2);
    const west = Math.ceil(ax + Math.min(0, ux, vx)), east = ax + Math.max(0, ux, vx); // prettier-ignore
    for (let z = Math.ceil(az + Math.min(0, uz, vz)), south = az + Math.max(0, uz, vz); z <= south; z++) {
      for (let x = west; x <= east; x++) {
        const u = ((z - az) * vx - (x - ax) * vz) / area;
        const v = ((x - ax) * uz - (z - az) * ux) / area;
        if (u < 0 || v < 0 || u + v > 1) continue;
        starts[z * size[0] + x + 1]++;
        found.lines.push(z * size[0] + x);
        found.heights.push(ay + u * uy + v * vy);
        found.ups.push(up);
      }
    }
  }
  for (let line = 1; line < starts.length; line++) starts[line] += starts[line - 1];
  const ends = starts.slice();
  const [heights, ups] = [new Float64Array(found.lines.length), new Float64Array(found.lines.length)];
  const [foundLines, foundHeights, foundUps] = [found.lines.items, found.heights.items, found.ups.items];
  for (let hit = 0; hit < foundLines.length; hit++) {
    const line = foundLines[hit];
    let at = ends[line]++;
    for (; at > starts[line] && heights[at - 1] > foundHeights[hit]; at--) {
      heights[at] = heights[at - 1];
      ups[at] = ups[at - 1];
    }
    heights[at] = foundHeights[hit];
    ups[at] = foundUps[hit];
  }
  return { starts, heights, ups };
}

/** The runs of air that are at least `height` long. Props overlap the shell, so solids are counted. */
function spansOf(hits, height, leastUp) {
  const [starts, most] = [new Uint32Array(hits.starts.length), hits.heights.length];
  const [floors, ceilings, walkable] = [new Float64Array(most), new Float64Array(most), new Uint8Array(most)];
  let count = 0;
  for (let line = 0; line + 1 < hits.starts.length; line++) {
    for (let at = hits.starts[line], end = hits.starts[line + 1], solids = 1; at < end; at++) {
      solids = Math.max(0, solids + (hits.ups[at] > 0 ? -1 : 1));
      const ceiling = at + 1 < end ? hits.heights[at + 1] : Infinity;
      if (solids > 0 || ceiling - hits.heights[at] < height) continue;
      floors[count] = hits.heights[at];
      ceilings[count] = ceiling;
      walkable[count++] = hits.ups[at] >= leastUp ? 1 : 0;
    }
    starts[line + 1] = count;
  }
  return { starts, floors, ceilings, walkable };
}

export class Heightfield {
  /**
   * Places are numbered up to `count`. Each has a `rest` and a `top`, between which the body is clear of the mesh; a
   * `footing` if there is walkable ground under it within a step, or it is wedged; and its `line`.
   */
  constructor(mesh, agent) {
    this.agent = agent;
    const pitch = (this.pitch = Math.max(0.2, agent.radius / 1.5));
    const [low, high] = [[Infinity, Infinity], [-Infinity, -Infinity]]; // prettier-ignore
    for (let at = 0; at < mesh.positions.length; at += 3) {
      for (let axis = 0; axis < 2; axis++) {
        low[axis] = Math.min(low[axis], mesh.positions[at + 2 * axis]);
        high[axis] = Math.max(high[axis], mesh.positions[at + 2 * axis]);
      }
    }
    // The odd offsets keep the lines off the edges of triangles.
    this.origin = [low[0] - 3.1371 * pitch, low[1] - 3.2913 * pitch];
    this.size = high.map((value, axis) => Math.ceil((value - this.origin[axis]) / pitch) + 4);
    this.neighbours = [-1, 0, 1].flatMap((z) => [-1, 0, 1].map((x) => z * this.size[0] + x)).filter(Boolean);
    this.#fit(spansOf(castLines(mesh, this), agent.height, Math.cos((agent.max_slope * Math.PI) / 180)));
    for (let place = 0; place < this.count; place++) this.footing[place] ||= this.#isAtRest(place) ? 1 : 0;
  }

  // The body is a capsule, so a floor that is off its axis may be higher than its foot by `sag`.
  #fit({ starts, floors, ceilings, walkable }) {
    const { radius, height, step } = this.agent;
    const [offsets, sags] = [[], []];
    for (let z = -2; z <= 2; z++) {
      for (let x = -2; x <= 2; x++) {
        const spare = radius ** 2 - (x * x + z * z) * this.pitch ** 2;
        if (spare <= -1e-9) continue;
        offsets.push(z * this.size[0] + x);
        sags.push(radius - Math.sqrt(Math.abs(spare)));
      }
    }
    this.starts = new Uint32Array(starts.length);
    const [lines, footings] = [new List(Uint32Array), new List(Uint8Array)];
    const [rests, tops] = [new List(Float64Array), new List(Float64Array)];
    const narrow = (line, next, rest, top, ground) => {
      if (next === offsets.length) {
        lines.push(line);
        rests.push(rest);
        tops.push(top);
        footings.push(rest - ground <= step / 2 ? 1 : 0);
        return;
      }
      for (let span = starts[line + offsets[next]]; span < starts[line + offsets[next] + 1]; span++) {
        const low = Math.max(rest, floors[span] - sags[next]);
        const high = Math.min(top, ceilings[span] + sags[next]);
        if (high - low >= height)
          narrow(line, next + 1, low, high, walkable[span] ? Math.max(ground, floors[span]) : ground);
      }
    };
    for (let line = 0; line + 1 < starts.length; line++) {
      if (starts[line] < starts[line + 1]) narrow(line, 0, -Infinity, Infinity, -Infinity);
      this.starts[line + 1] = lines.length;
    }
    Object.assign(this, { line: lines.items, rest: rests.items, top: tops.items, footing: footings.items });
    this.count = lines.length;
  }

  // Between steep faces the body can slide no farther, so it stands.
  #isAtRest(place) {
    for (const offset of this.neighbours) {
      const line = this.line[place] + offset;
      for (let next = this.starts[line]; next < this.starts[line + 1]; next++)
        if (this.rest[next] < this.rest[place] && this.moves(place, next)) return false;
    }
    return true;
  }

  /** The places that `accepts` does. */
  filter(accepts) {
    const places = [];
    for (let place = 0; place < this.count; place++) if (accepts(place)) places.push(place);
    return places;
  }

  pointOf(place) {
    const [x, z] = [this.line[place] % this.size[0], Math.floor(this.line[place] / this.size[0])];
    return [this.origin[0] + x * this.pitch, this.rest[place], this.origin[1] + z * this.pitch];
  }

  /** The places in an upright cylinder round a point. */
  near([x, y, z], radius, halfHeight) {
    const [column, row] = [x - this.origin[0], z - this.origin[1]].map((value) => Math.round(value / this.pitch));
    const [found, cells] = [[], Math.ceil(radius / this.pitch)];
    for (let dz = -cells; dz <= cells; dz++) {
      for (let dx = -cells; dx <= cells; dx++) {
        if (dx * dx + dz * dz > cells * cells || column + dx < 0 || column + dx >= this.size[0]) continue;
        const line = (row + dz) * this.size[0] + column + dx;
        for (let place = this.starts[line]; place < this.starts[line + 1]; place++)
          if (Math.abs(this.rest[place] - y) <= halfHeight) found.push(place);
      }
    }
    return found;
  }

  /** Whether the agent can move between neighbouring places: down any distance, or up a step from a footing. */
  moves(from, to) {
    const { rest, top } = this;
    // On a slope under a sloping roof the body moves along both, and needs less than if it rose first.
    const slope = Math.min(Math.abs(rest[to] - rest[from]), this.pitch);
    const fits = Math.min(top[from], top[to]) - Math.max(rest[from], rest[to]) + slope >= this.agent.height;
    return fits && rest[to] - rest[from] <= (this.footing[from] ? this.agent.step : 0.005);
  }

  /** A flag for each place that a chain of neighbours, each pair of which `links` accepts, joins to a start. */
  flood(firsts, links) {
    const [reached, stack, { starts, neighbours }] = [new Uint8Array(this.count), [...firsts], this];
    for (const first of firsts) reached[first] = 1;
    while (stack.length > 0) {
      const place = stack.pop();
      for (let side = 0; side < neighbours.length; side++) {
        const line = this.line[place] + neighbours[side];
        for (let next = starts[line]; next < starts[line + 1]; next++) {
          if (reached[next] || !links(place, next)) continue;
          reached[next] = 1;
          stack.push(next);
        }
      }
    }
    return reached;
  }
}
