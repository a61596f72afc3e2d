// Editing on the overview. Each gesture must make the least change to the text, in one step of its history.
import assert from "node:assert/strict";
import { BARE, HALL } from "../support/viewer.js";

const TYPED = `{ "voxel_size":1, ${JSON.stringify(BARE).slice(1, -1)},
  "pois": [
      {"name": "top",   "position": [0.0, -8, 0], "radius": 5},
      {"name": "low",   "position": [36, -14, 0], "radius": 5}
  ],
  "links": [{"from": "low", "to": "top"}],
  "ores": [{"material": "gold", "in": ["top"]}]
}`;

export function layout(step, viewer) {
  const { page, daemon } = viewer;
  const { mouse, keyboard } = page;
  const dot = (name) => viewer.middleOf(`#labels button[value="${name}"]`);
  const drag = async ([x, y], right, down) => {
    await mouse.move(x, y);
    await mouse.down();
    await mouse.move(x + right, y + down);
    await mouse.up();
  };
  const begin = async (text) => {
    await viewer.visit(HALL, "map");
    await viewer.write(text);
    await viewer.click("#show-overview");
    await viewer.reaches("the overview", ({ at, view }) => view === "overview" && at);
  };
  /** Gives the graph of the cave that follows, which must be that of the text. */
  const follow = async (gesture) => {
    const cave = await viewer.nextCave(gesture);
    assert.equal(cave, await viewer.idOf(await viewer.text()));
    return (await daemon.get(`/caves/${cave}/graph`)).json;
  };

  step("a room is dragged, raised, resized and given a form, a biome and a name", [], async () => {
    await begin(TYPED);
    const [x, y] = await dot("top");
    const { at } = await viewer.address();
    const { nodes } = await follow(() => drag([x, y], 30, 40));
    const [px, py, pz] = nodes[0].position;
    assert.ok(py === -8 && px > 1 && pz > 1, String(nodes[0].position));
    assert.equal(await viewer.text(), TYPED.replace("[0.0, -8, 0]", `[${px}, -8, ${pz}]`));
    const [nx, ny] = await dot("top");
    assert.ok(Math.hypot(nx - x - 30, ny - y - 40) < 6, `it landed ${nx - x}, ${ny - y} pixels on`);
    assert.deepEqual((await viewer.address()).at, at);
    await keyboard.press("Control+Z");
    assert.equal(await viewer.text(), TYPED);
    await viewer.settled();

    const [room] = (
      await follow(async () => {
        await keyboard.down("Shift");
        await drag([x, y], 20, -25);
        await keyboard.up("Shift");
        await drag(await viewer.middleOf("#grip"), 25, 0);
        await page.selectOption("#room-form [name=form]", "pillars");
        await page.selectOption("#room-form [name=biome]", "sandstone");
        await page.fill("#room-form [name=name]", "roof");
        await keyboard.press("Enter");
      })
    ).nodes;
    assert.ok(room.position[1] > -8 && room.radius > 5, JSON.stringify(room));
    const line = `[0.0, ${room.position[1]}, 0], "radius": ${room.radius}, "form": "pillars", "biome": "sandstone"}`;
    assert.equal(await viewer.text(), TYPED.replace('[0.0, -8, 0], "radius": 5}', line).replaceAll('"top"', '"roof"'));
  });

  step("a link is made a gate and a drop; a room is added, linked and deleted", [422], async () => {
    await begin(TYPED);
    await viewer.click("#add-link");
    await mouse.click(...(await dot("top")));
    await mouse.click(...(await dot("low")));
    assert.ok((await follow(() => viewer.click("#link-form [name=gate]"))).passages[0].gate);
    const gate = await viewer.middleOf("#pins .gate");
    await keyboard.press("Escape");
    await page.waitForSelector("#link-form", { state: "hidden" });
    await mouse.click(...gate);
    await viewer.click("#link-form [name=gate]");
    const [dropped] = (await follow(() => page.selectOption("#link-form [name=traverse]", "drop"))).passages;
    assert.ok(dropped.drop && dropped.from === "top");
    const withDrop = TYPED.replace('{"from": "low", "to": "top"}', '{"from": "top", "to": "low", "traverse": "drop"}');
    assert.equal(await viewer.text(), withDrop);

    await keyboard.press("Control+Z");
    await keyboard.press("Escape");
    const [[x, y], low] = [await dot("top"), await dot("low")];
    await viewer.click("#add-room");
    await mouse.click(x + 40, y + 210);
    await viewer.click("#add-link");
    assert.ok(await page.isHidden("#room-form"), "the form may hide a room to link to");
    const added = await dot("room 3");
    const { passages } = await follow(() => drag(added, low[0] - added[0], low[1] - added[1]));
    const ends = passages.slice(0, 3).map(({ from, to }) => `${from}-${to}`);
    assert.deepEqual(ends, ["low-top", "top-room 3", "room 3-low"]);

    // There is now another way round.
    await viewer.click("#link-form [name=gate]");
    await viewer.notice("gate");
    await viewer.click("#notice button");
    await mouse.click(...added);
    await keyboard.press("Delete");
    assert.equal(await viewer.text(), TYPED);
    await viewer.settled();
    assert.equal(await page.textContent("#notice"), "");
  });

  step("what is deleted leaves nothing behind, in the text or on the overview", [], async () => {
    await begin(TYPED.replace('["top"]', '["top", "low"]'));
    await viewer.click("#add-link");
    await mouse.click(...(await dot("top")));
    await mouse.click(...(await dot("low")));
    await follow(() => viewer.click("#remove-link"));
    assert.equal(await page.getAttribute("#plans", "d"), "");
    await mouse.click(...(await dot("low")));
    await follow(() => keyboard.press("Delete"));
    assert.deepEqual((await viewer.spec()).ores[0].in, ["top"]);

    const { at } = await viewer.address();
    await mouse.click(...(await dot("top")));
    await page.fill("#room-form [name=name]", "alone");
    await follow(() => keyboard.press("Enter"));
    assert.deepEqual((await viewer.address()).at, at);
  });

  step(
    "a link that is made a door, a gate or a drop gives up its overlook, and coarse rock comes first",
    [],
    async () => {
      const typed = JSON.stringify({
        ...BARE,
        voxel_size: 1,
        pois: [
          { name: "west", position: [-30, -10, 0], radius: 4 },
          { name: "east", position: [30, -10, 0], radius: 4 },
          { name: "hall", position: [0, -16, 18], radius: 10, height: 16 },
        ],
        links: [
          { from: "west", to: "east", overlooks: "chamber" },
          { from: "east", to: "hall" },
        ],
      });
      await begin(typed);
      const levels = [];
      const note = (request) => request.url().includes("/chunks") && levels.push(request.postDataJSON().chunks[0][0]);
      page.on("request", note);
      await viewer.click("#add-link");
      await mouse.click(...(await dot("west")));
      await mouse.click(...(await dot("east")));
      const { passages } = await follow(() => viewer.click("#link-form [name=door]"));
      page.off("request", note);
      assert.ok(passages[0].door && levels[0] >= 2 && levels.includes(0), String(levels));
      assert.deepEqual((await viewer.spec()).links[0], { from: "west", to: "east", door: true });
      for (const choose of [
        () => viewer.click("#link-form [name=gate]"),
        () => page.selectOption("#link-form [name=traverse]", "drop"),
      ]) {
        await follow(() => viewer.click("#undo"));
        assert.equal(await viewer.text(), typed);
        await follow(choose);
      }
    },
  );

  step("a change to one room leaves the others the biomes that the seed gave them", [], async () => {
    const pois = [..."abcd"].map((name, at) => ({ name, position: [24 * at, -10, 0], radius: 4 }));
    const spec = { ...BARE, voxel_size: 2, biomes: ["limestone", "sandstone"], pois };
    const biomesOf = async (each) =>
      (await daemon.get(`/caves/${await viewer.idOf(each)}/graph`)).json.nodes.slice(0, 4).map(({ biome }) => biome);
    const expected = ["ice", ...(await biomesOf(spec)).slice(1)];
    assert.notDeepEqual(await biomesOf({ ...spec, pois: [{ ...pois[0], biome: "ice" }, ...pois.slice(1)] }), expected);
    await begin(JSON.stringify(spec));
    await mouse.click(...(await dot("a")));
    await follow(() => page.selectOption("#room-form [name=biome]", "ice"));
    assert.match(await page.textContent("#notice"), /names its biome/);
    assert.deepEqual(await biomesOf(await viewer.spec()), expected);
    await keyboard.press("Control+Z");
    assert.equal(await viewer.text(), JSON.stringify(spec));
  });

  step("dragging a room that the seed placed keeps the others, and widens the bounds", [], async () => {
    const typed = JSON.stringify({
      ...BARE,
      voxel_size: 2,
      seed: 2,
      pois: 3,
      bounds: { min: [-45, -40, -45], max: [45, 0, 45] },
    });
    await begin(typed);
    const { pois } = (await daemon.get(`/caves/${(await viewer.address()).cave}`)).json;
    const southmost = pois.reduce((a, b) => (a.position[2] > b.position[2] ? a : b));
    const { nodes } = await follow(async () => {
      const [x, y] = await dot(southmost.name);
      await drag([x, y], 0, 610 - y);
    });
    for (const [at, { name, position }] of pois.entries())
      assert.equal(String(nodes[at].position) === String(position), name !== southmost.name, name);
    assert.ok((await viewer.spec()).bounds.max[2] > 45);
    await keyboard.press("Control+Z");
    assert.equal(await viewer.text(), typed);
  });
}
