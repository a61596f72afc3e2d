// Rooms made by hand, and the openings of open POIs, judged on what is delivered.
import assert from "node:assert/strict";
import { test } from "node:test";
import { Vector3 } from "three";
import { findOpenEdges } from "../playable/bodies.js";
import { fetchCave } from "../playable/cave.js";
import { judge } from "../playable/judge.js";
import { judgePieces, toDoor } from "../playable/pieces.js";
import { startDaemon } from "./support/daemon.js";
import { loadMeshes } from "./support/glb.js";

const daemon = await startDaemon(test);
const door = (name, side, more) => ({ name, side, ...more });
const DOORS = [door("in", "-x", { width: 1.6, height: 2 }), door("out", "+x", { sill: 1 }), door("spare", "+z")];

/** Two small rooms, whose only way leads through a piece. */
function level(piece, more, links = [{ to_door: "in" }, {}]) {
  return {
    seed: 2,
    pois: [
      { name: "camp", position: [-26, -20, 12], radius: 4 },
      { name: "temple", position: [0.3, -20, 0.2], piece: { size: [12, 6, 9], doors: DOORS, ...piece } },
      { name: "crypt", position: [26, -20, -12], radius: 4 },
    ],
    links: links.map((keys, at) => ({
      ...(at % 2 ? { from: "temple", to: "crypt" } : { from: "camp", to: "temple" }),
      ...keys,
    })),
    ...more,
  };
}

const ask = async ({ id }, questions) => (await daemon.post(`/caves/${id}/query`, questions)).expect(200).json;
const across = ({ pois: [camp, , crypt] }) => ({ paths: [{ from: camp.spawn, to: crypt.spawn }] });

test("the seed turns a piece to its links, and the shell is open at just the doors that they take", async () => {
  assert.deepEqual(await judge(daemon, { spec: level() }), { faults: [] });
  const manifest = await daemon.create(level());
  const { turn, doors } = manifest.pois[1].piece;
  assert.ok(Math.abs(turn - 25) < 4, `turn ${turn}`);
  assert.deepEqual(
    doors.map(({ used }) => used),
    [true, true, false],
  );
  const resolved = (await daemon.get(`${manifest.urls.spec}?resolved=true`)).expect(200).json;
  assert.deepEqual([resolved.pois[1].piece.turn, resolved.links[1].from_door], [turn, "out"]);
  const graph = async ({ id }) => (await daemon.get(`/caves/${id}/graph`)).expect(200).json;
  assert.deepEqual(await graph(await daemon.create(resolved)), await graph(manifest));
  const temple = (await graph(manifest)).nodes[1];
  assert.deepEqual([temple.volume, temple.mouths.map(({ width }) => width)], [12 * 6 * 9, [1.6, 3]]);
});

for (const extractor of ["dual_contouring", "surface_nets"]) {
  test(`${extractor} meets the doors, and neither shapes nor a flood get in`, async () => {
    const shapes = [{ op: "dig", shape: "sphere", center: [0, -20, 4], radius: 7 }];
    const spec = level({ turn: -140 }, { extractor, shapes, water: { flooded: true, level: -21 } });
    assert.deepEqual(await judgePieces(await fetchCave(daemon, await daemon.create(spec))), []);
  });
}

test("the normals at a door's rim are square to it, so that a texture is not smeared there", async () => {
  const { id, pois } = await daemon.create(level({ turn: 0 }));
  const [x, y, z] = pois[1].piece.doors[0].position;
  const leans = [];
  for (const mesh of await loadMeshes((await daemon.get(`/caves/${id}/mesh.glb?layers=shell`)).expect(200).body)) {
    const { position, normal } = mesh.geometry.attributes;
    for (let at = 0; at < position.count; at++) {
      const point = mesh.localToWorld(new Vector3().fromBufferAttribute(position, at));
      if (Math.abs(point.x - x) < 0.01 && Math.hypot(point.y - y, point.z - z) < 3) leans.push(normal.getX(at));
    }
  }
  assert.ok(leans.length > 8 && leans.every((lean) => Math.abs(lean) < 0.05), String(leans));
});

test("queries know a piece, and edits leave it and its doorways alone", async () => {
  const manifest = await daemon.create(level());
  const centre = manifest.pois[1].position;
  const { points, paths } = await ask(manifest, { points: [centre, [0, -16.8, 0]], ...across(manifest) });
  assert.deepEqual([points[0].air, points[0].room, points[0].ceiling, points[1].air], [true, "temple", -17, false]);
  assert.ok(paths[0].length > 55);
  for (const on of ["floor", "wall", "ceiling"]) {
    const { spots } = (await daemon.get(`/caves/${manifest.id}/spots?room=temple&on=${on}`)).expect(200).json;
    const found = await ask(manifest, { points: spots.map(({ position }) => position) });
    assert.deepEqual(
      found.points.map(({ room }) => room),
      Array(8).fill("temple"),
    );
  }
  const edits = [
    { op: "fill", shape: "box", center: centre, size: [12, 6, 9], rotation: [0, 25, 0] },
    { op: "dig", shape: "sphere", center: [0, -17, 0], radius: 4 },
  ];
  (await daemon.put("/worlds/temple", { cave: manifest.id })).expect(201);
  const edited = (await daemon.post("/worlds/temple/edits", { edits })).expect(201).json;
  assert.deepEqual(await judgePieces(await fetchCave(daemon, edited)), []);
  assert.ok((await ask(edited, across(edited))).paths[0]);
});

test("a path climbs to a door that is too high for a ramp", async () => {
  const doors = [DOORS[0], door("out", "+x", { sill: 11 })];
  const manifest = await daemon.create(level({ size: [7, 14, 7], doors }));
  const { paths } = await ask(manifest, across(manifest));
  assert.ok(paths[0].points.some(([, y]) => Math.abs(y + 16) < 0.3));
});

test("what cannot be built is refused, at the field", async () => {
  const twin = { name: "twin", position: [8, -20, 8], piece: { size: [8, 4, 8], doors: [DOORS[2]] } };
  const cases = [
    [level({}, {}, [{ to_door: "inn" }]), "/links/0/to_door", /no such door/],
    [level({}, {}, [{ from_door: "in" }]), "/links/0/from_door", /no piece/],
    [level({}, {}, [{ to_door: "in" }, { from_door: "in" }]), "/links/1/from_door", /earlier link/],
    [level({}, {}, [{}, {}, {}, {}]), "/pois/1/piece/doors", /too few/],
    [level({}, { agent: { radius: 0.6 } }), "/links/0/to_door", /too small/],
    [level({ doors: [door("in", "-x", { offset: 4 })] }), "/pois/1/piece/doors/0/offset", /outside its side/],
    [level({ doors: [door("in", "x")] }), "/pois/1/piece/doors/0/side", /sign/],
    [level({}, { pois: [...level().pois, twin] }), "/pois/3", /overlap/],
  ];
  for (const [spec, pointer, cause] of cases) {
    const problem = (await daemon.post("/caves", spec)).expect(422).json;
    assert.equal(problem.pointer, pointer);
    assert.match(problem.detail, cause);
  }
});

test("an open POI's opening is the rectangle round its rim", async () => {
  const manifest = await daemon.create({ pois: [{ position: [0, -20, 0], radius: 7, open: true }] });
  const cave = await fetchCave(daemon, manifest);
  const { opening } = manifest.pois[0];
  const rim = findOpenEdges(await cave.mesh("shell")).map((point) =>
    toDoor(opening, cave.local(opening.position), point),
  );
  const extents = [0, 1, 2].flatMap((axis) =>
    [Math.min, Math.max].map((most) => most(...rim.map((point) => point[axis]))),
  );
  const wanted = [-opening.width / 2, opening.width / 2, 0, opening.height, 0, 0];
  assert.ok(
    extents.every((value, at) => Math.abs(value - wanted[at]) <= 0.25),
    `${extents} are not ${wanted}`,
  );
});
