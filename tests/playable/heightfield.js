// Every place where the agent's body can rest on a mesh, found on a grid of upright lines.

/** For each line, `[y, up, y, up, ...]`: where it meets a triangle, and the Y of that triangle's normal. */
function castLines({ positions, indices }, { pitch, origin, size }) {
  const lines = new Array(size[0] * size[1]);
  const corner = (index) => {
    const at = 3 * indices[index];
    return [(positions[at] - origin[0]) / pitch, positions[at + 1], (positions[at + 2] - origin[1]) / pitch];
  };
  for (let first = 0; first < indices.length; first += 3) {
    const [a, b, c] = [corner(first), corner(first + 1), corner(first + 2)];
    const [ux, uy, uz, vx, vy, vz] = [b[0] - a[0], b[1] - a[1], b[2] - a[2], c[0] - a[0], c[1] - a[1], c[2] - a[2]];
    const area = uz * vx - ux * vz;
    if (area === 0) continue;
    const up = (area * pitch) / Math.hypot(uy * vz - uz * vy, area * pitch, ux * vy - uy * vx);
    for (let z = Math.ceil(Math.min(a[2], b[2], c[2])); z <= Math.max(a[2], b[2], c[2]); z++) {
      for (let x = Math.ceil(Math.min(a[0], b[0], c[0])); x <= Math.max(a[0], b[0], c[0]); x++) {
        const u = ((z - a[2]) * vx - (x - a[0]) * vz) / area;
        const v = ((x - a[0]) * uz - (z - a[2]) * ux) / area;
        if (u >= 0 && v >= 0 && u + v <= 1) (lines[z * size[0] + x] ??= []).push([a[1] + u * uy + v * vy, up]);
      }
    }
  }
  return lines;
}

/** The runs of air on a line that are at least `height` long. Props overlap the shell, so solids are counted. */
function spansOf(hits, height, leastUp) {
  hits.sort((a, b) => a[0] - b[0]);
  const spans = [];
  for (let at = 0, solids = 1; at < hits.length; at++) {
    const [floor, up] = hits[at];
    solids = Math.max(0, solids + (up > 0 ? -1 : 1));
    const ceiling = hits[at + 1]?.[0] ?? Infinity;
    if (solids === 0 && ceiling - floor >= height) spans.push({ floor, ceiling, walkable: up >= leastUp });
  }
  return spans;
}

export class Heightfield {
  /**
   * Each of `places` has `rest` and `top`, between which the body is clear of the mesh; `footing`, whether there is
   * walkable ground under it within a step, or it is wedged; and its `column`.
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
    const leastUp = Math.cos((agent.max_slope * Math.PI) / 180);
    const spans = castLines(mesh, this).map((hits) => spansOf(hits, agent.height, leastUp));
    const disc = [];
    for (let z = -2; z <= 2; z++) {
      for (let x = -2; x <= 2; x++) {
        const spare = agent.radius ** 2 - (x * x + z * z) * pitch ** 2;
        if (spare > -1e-9) disc.push({ offset: z * this.size[0] + x, sag: agent.radius - Math.sqrt(Math.abs(spare)) });
      }
    }
    this.neighbours = [-1, 0, 1].flatMap((z) => [-1, 0, 1].map((x) => z * this.size[0] + x)).filter(Boolean);
    this.places = [];
    this.columns = spans.map((_, column) => this.#fit(spans, disc, column));
    for (const place of this.places) place.footing ||= this.#isAtRest(place);
  }

  // The body is a capsule, so a floor that is off its axis may be higher than its foot by `sag`.
  #fit(spans, disc, column) {
    let fits = [{ rest: -Infinity, top: Infinity, ground: -Infinity }];
    for (const { offset, sag } of disc) {
      const narrowed = [];
      for (const fit of fits) {
        for (const { floor, ceiling, walkable } of spans[column + offset] ?? []) {
          const [rest, top] = [Math.max(fit.rest, floor - sag), Math.min(fit.top, ceiling + sag)];
          const ground = walkable ? Math.max(fit.ground, floor) : fit.ground;
          if (top - rest >= this.agent.height) narrowed.push({ rest, top, ground });
        }
      }
      fits = narrowed;
    }
    return fits.map(({ rest, top, ground }) => {
      this.places.push({ id: this.places.length, column, rest, top, footing: rest - ground <= this.agent.step / 2 });
      return this.places.at(-1);
    });
  }

  // Between steep faces the body can slide no farther, so it stands.
  #isAtRest(place) {
    return this.neighbours.every(
      (offset) =>
        !this.columns[place.column + offset]?.some((next) => next.rest < place.rest && this.moves(place, next)),
    );
  }

  pointOf({ column, rest }) {
    const [x, z] = [column % this.size[0], Math.floor(column / this.size[0])];
    return [this.origin[0] + x * this.pitch, rest, this.origin[1] + z * this.pitch];
  }

  /** The places in an upright cylinder round a point. */
  near([x, y, z], radius, halfHeight) {
    const [column, row] = [x - this.origin[0], z - this.origin[1]].map((value) => Math.round(value / this.pitch));
    const [found, cells] = [[], Math.ceil(radius / this.pitch)];
    for (let dz = -cells; dz <= cells; dz++) {
      for (let dx = -cells; dx <= cells; dx++) {
        if (Math.hypot(dx, dz) > cells || column + dx < 0 || column + dx >= this.size[0]) continue;
        for (const place of this.columns[(row + dz) * this.size[0] + column + dx] ?? [])
          if (Math.abs(place.rest - y) <= halfHeight) found.push(place);
      }
    }
    return found;
  }

  /** Whether the agent can move between neighbouring places: down any distance, or up a step from a footing. */
  moves(from, to) {
    // On a slope under a sloping roof the body moves along both, and needs less than if it rose first.
    const slope = Math.min(Math.abs(to.rest - from.rest), this.pitch);
    const fits = Math.min(from.top, to.top) - Math.max(from.rest, to.rest) + slope >= this.agent.height;
    return fits && to.rest - from.rest <= (from.footing ? this.agent.step : 0.005);
  }

  /** A flag for each place that a chain of neighbours, each pair of which `links` accepts, joins to a start. */
  flood(starts, links) {
    const [reached, queue] = [new Uint8Array(this.places.length), [...starts]];
    for (const start of starts) reached[start.id] = 1;
    for (const place of queue) {
      for (const offset of this.neighbours) {
        for (const next of this.columns[place.column + offset] ?? []) {
          if (reached[next.id] || !links(place, next)) continue;
          reached[next.id] = 1;
          queue.push(next);
        }
      }
    }
    return reached;
  }
}
