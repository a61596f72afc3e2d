// The viewer in headless Chromium. The tests of one daemon share a page and run in order, since a page is slow to open.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { CHROMIUM, launchBrowser, settled } from "./support/browser.js";
import { startDaemon } from "./support/daemon.js";
import { ROOT, run, skipWithout, temporaryFolder, until } from "./support/process.js";
import { meanDifference, Viewer } from "./support/viewer.js";

const EXAMPLES = join(ROOT, "api/examples");
const MARKUP = `<img src=x onerror="alert('it ran')">`;
const SMALL = {
  name: MARKUP,
  seed: 3,
  dressing: false,
  pois: [
    { name: MARKUP, position: [0, -10, 0], radius: 5 },
    { name: "far", position: [24, -10, 0], radius: 4 },
  ],
};

/** A hall 12 m long with its floor at Y = -10, which runs north and south. */
const HALL = { pois: [], shapes: [{ shape: "box", center: [0, -8, 0], size: [4, 4, 12] }] };

const skip = await skipWithout(CHROMIUM ?? "chromium");
const browser = skip ? undefined : await launchBrowser();
test.after(() => browser?.close());

test("the viewer", { skip }, async (t) => {
  const daemon = await startDaemon(t);
  const viewer = await Viewer.open(browser, daemon);
  const { page } = viewer;
  const step = (name, body, ...refusals) =>
    t.test(name, async () => {
      await body();
      viewer.assertNoFaults(...refusals);
    });
  const idOf = async (spec) => (await daemon.create(spec)).id;
  const specOf = async (cave) => (await daemon.get(`/caves/${cave}/spec`)).expect(200).json;

  await step("opens inside seed 7 at a spawn, under a strict policy", async () => {
    const policy = (await page.goto(daemon.url)).headers()["content-security-policy"];
    assert.match(policy, /default-src 'none'/);
    assert.doesNotMatch(policy, /'unsafe-(inline|eval)'|\*|http/);
    const { id, pois } = await daemon.create({ seed: 7 });
    const { at } = await viewer.reaches("a pose", ({ cave, at }) => cave === id && at);
    const [{ spawn }] = [...pois].sort((a, b) => b.radius - a.radius);
    const [x, y, z] = spawn;
    assert.ok(Math.hypot(at[0] - x, at[1] - y - 1.65, at[2] - z) < 0.1, `${at} is not over ${spawn}`);
    await viewer.assertShowsRock();
  });

  await step("offers every example, and loads one", async () => {
    const offered = await page.$$eval("#example :not([hidden])", (options) => options.map(({ value }) => value));
    assert.deepEqual(
      offered.map((name) => `${name}.json`),
      readdirSync(EXAMPLES),
    );
    const cave = await viewer.nextCave(() => page.selectOption("#example", "crypt"));
    assert.equal(cave, await idOf(readFileSync(join(EXAMPLES, "crypt.json"))));
    assert.equal(await page.inputValue("#extractor"), "dual_contouring");
  });

  await step(
    "marks an error where its pointer or its column says, until it is mended",
    async () => {
      const marked = () => page.locator(".cm-lintRange-error").allTextContents();
      await viewer.type('{"seed": 3, "Pois": [{"radius": 5}, {"radius": -5}]}');
      await page.waitForSelector("#spec-problem:has-text('radius')");
      assert.equal((await marked()).join(""), '"radius": -5');
      await viewer.type('{"name": "🦇🦇",\n "meta": "🦇" ; "seed": 3}');
      await page.waitForSelector("#spec-problem:has-text('line 2')");
      assert.equal((await marked()).join(""), ";");
      assert.equal(await viewer.nextCave(() => viewer.type(JSON.stringify(SMALL))), await idOf(SMALL));
      assert.deepEqual(await marked(), []);
      assert.equal(await page.textContent("#spec-problem"), "");
    },
    400,
    422,
  );

  await step("changes the seed, with all its 64 bits, and the extractor", async () => {
    const before = await viewer.assertShowsRock();
    await page.fill("#seed", "18446744073709551615");
    const seeded = await viewer.nextCave(() => page.press("#seed", "Enter"));
    assert.equal(seeded, await idOf({ ...SMALL, seed: "18446744073709551615" }));
    assert.ok(meanDifference(before, await viewer.assertShowsRock()) > 3);

    await page.click("#show-map");
    const rolled = await viewer.nextCave(() => page.click("#dice"));
    assert.equal((await specOf(rolled)).seed, await page.inputValue("#seed"));
    await viewer.nextCave(() => page.fill("#seed", "3").then(() => page.press("#seed", "Enter")));
    const netted = await viewer.nextCave(() => page.selectOption("#extractor", "surface_nets"));
    assert.equal(netted, await idOf({ ...SMALL, extractor: "surface_nets" }));
  });

  await step("shows the map and the overview, with names as text", async () => {
    await page.waitForFunction(() => document.querySelector("#map-sheet").naturalWidth > 0);
    assert.ok(await page.isVisible("#map-sheet"));
    await page.click("#show-overview");
    await viewer.reaches("the overview", ({ view, at }) => view === "overview" && at);
    await viewer.assertShowsRock(0.08);
    await page.press("#cut", "Home");
    await settled(page);
    await assert.rejects(viewer.assertShowsRock(0.08), /pixels are lit/);
    await page.press("#cut", "End");
    assert.deepEqual(await page.locator("#labels button").allTextContents(), [MARKUP, "far"]);
    assert.deepEqual(await page.locator("#poi option").allTextContents(), [MARKUP, "far"]);
    assert.equal(await page.title(), `${MARKUP} · Grotto`);
    assert.equal(await page.locator("img[src=x]").count(), 0);
  });

  await step("downloads what the daemon and the curl line give", async () => {
    const { cave } = await viewer.address();
    const files = { glb: "mesh.glb?extras=textures", obj: "mesh.obj" };
    const mesh = async (format) => (await daemon.get(`/caves/${cave}/${files[format]}`)).expect(200).body;
    for (const format of ["glb", "obj"]) {
      const [download] = await Promise.all([page.waitForEvent("download"), page.click(`#download-${format}`)]);
      assert.ok(download.suggestedFilename().endsWith(`.${format}`));
      assert.ok(readFileSync(await download.path()).equals(await mesh(format)));
    }
    const cwd = temporaryFolder();
    await run("sh", ["-c", await page.textContent("#curl")], { cwd, env: { no_proxy: "*" } });
    assert.ok(readFileSync(join(cwd, "cave.glb")).equals(await mesh("glb")));
  });

  await step("walks from a name in the overview", async () => {
    await page.click("#labels button:text('far')");
    const start = await viewer.reaches("the far chamber", ({ view, at }) => view === "walk" && at?.[0] > 18);
    await viewer.hold("KeyW", "a metre's walk", ([x, , z]) => Math.hypot(x - start.at[0], z - start.at[2]) > 1);
    await viewer.assertShowsRock();
  });

  await step(
    "completes keys and keywords from the schema",
    async () => {
      await viewer.type("");
      await page.keyboard.type('{"pois": [{"ki');
      await page.click(".cm-tooltip-autocomplete li:has-text('kind')");
      await page.keyboard.type('"inl');
      await page.click(".cm-tooltip-autocomplete li:has-text('inlet')");
      assert.equal(await page.textContent(".cm-content"), '{"pois": [{"kind": "inlet"}]}');
    },
    400,
    422,
  );

  await step("finds a floor where there is no spawn", async () => {
    const cave = await idOf(HALL);
    await viewer.type(JSON.stringify(HALL));
    const { at } = await viewer.reaches("a floor", (address) => address.cave === cave && address.at);
    assert.ok(Math.abs(at[1] + 10 - 1.65) < 0.1 && Math.abs(at[0]) < 2 && Math.abs(at[2]) < 6, `at ${at}`);
  });

  await step("is stopped by a wall, digs through it and fills, in a world of its own", async () => {
    const root = await idOf(HALL);
    await viewer.visit(root, "0,-8.35,-4,0,0");
    await viewer.hold("KeyW", "the wall", ([, , z]) => z < -5.5);
    const { at } = await viewer.address();
    assert.ok(Math.abs(at[2] + 5.6) < 0.1, `the wall is at -6, and the eye at ${at}`);

    await page.click("#canvas");
    await page.waitForSelector("#crosshair");
    const click = (button) => page.mouse.down({ button }).then(() => page.mouse.up({ button }));
    await click("right");
    await page.waitForSelector("#notice:has-text('bury')");
    const before = await viewer.pixels();
    const dug = await viewer.nextCave(() => click("left"));
    assert.ok(meanDifference(before, await viewer.assertShowsRock()) > 3);
    await viewer.hold("KeyW", "the hole", ([, , z]) => z < -5.9);
    await viewer.hold("KeyS", "the way back", ([, , z]) => z > -4);
    const filled = await viewer.nextCave(() => click("right"));

    const { edits } = (await daemon.get(`/caves/${filled}/edits`)).json;
    assert.deepEqual(
      edits.map(({ op }) => op),
      ["dig", "fill"],
    );
    assert.ok(Math.abs(edits[0].center[2] + 6) < 0.05, `dug at ${edits[0].center}`);
    assert.equal((await daemon.get(`/caves/${dug}`)).json.parent, root);
    assert.deepEqual(
      (await daemon.get("/worlds")).json.worlds.map(({ cave }) => cave),
      [filled],
    );
    assert.ok((await page.textContent("#curl")).includes(filled));
  });

  await step("reopens what it showed from its URL, and discards edits", async () => {
    await page.evaluate(() => document.exitPointerLock());
    await page.click("#show-walk");
    await page.waitForSelector("#notice", { state: "hidden" }); // it lies over the picture
    await settled(page);
    // The URL rounds the eye to a centimetre, which moves the rock's grain by part of a pixel.
    const blurred = () => viewer.pixels(1, 8);
    const [shown, url] = [await blurred(), page.url()];
    const { cave } = await viewer.address();
    await viewer.nextCave(() => viewer.type(JSON.stringify({ ...HALL, seed: 1 })));
    await page.goto(url);
    await page.waitForSelector(`#curl:has-text('${cave}')`);
    await settled(page);
    assert.ok(meanDifference(shown, await blurred()) < 3);
    assert.equal(await viewer.nextCave(() => page.click("#discard")), await idOf(HALL));
    await settled(page);
    assert.ok(meanDifference(shown, await blurred()) > 10);
  });

  await step("tints what is under water, and moves it unless motion is to be reduced", async () => {
    const pond = { ...SMALL, pois: [SMALL.pois[0]], water: { flooded: true, level: -9 } };
    const cave = await idOf(pond);
    await viewer.visit(cave, "0,-10,2,0,-20");
    const [red, green] = [await viewer.pixels(0), await viewer.pixels(1)];
    assert.ok(green.filter((value, at) => value > red[at] + 5).length > 0.8 * green.length);
    assert.equal(meanDifference(green, await viewer.pixels()), 0);
    await page.emulateMedia({ reducedMotion: "no-preference" });
    await page.click("#show-walk");
    await until("ripples", async () => meanDifference(green, await viewer.pixels()) > 1);
    await page.emulateMedia({ reducedMotion: "reduce" });
  });

  await step("shows and walks an endless cave 16,000 km out", async () => {
    const x = 16_000_000;
    const tunnel = { shape: "box", center: [x, -8, 0], size: [40, 4, 4] };
    await viewer.visit(await idOf({ endless: true, dressing: false, shapes: [tunnel] }), `${x},-8.35,0,-90,0`);
    await viewer.assertShowsRock();
    await viewer.hold("KeyW", "a metre's walk", (at) => at[0] > x + 1);
  });

  await step(
    "says so when a cave is unknown",
    async () => {
      await page.goto(`${daemon.url}/#cave=${"0".repeat(32)}`);
      await page.waitForSelector("#notice:has-text('00000000')");
    },
    404,
  );
  await page.close();
});

test("the viewer asks for a token, and keeps it out of the URL and the curl line", { skip }, async (t) => {
  const token = "a-token-for-the-viewer-test";
  const daemon = await startDaemon(t, { env: { GROTTO_TOKEN: token } });
  const viewer = await Viewer.open(browser, daemon);
  const { page } = viewer;
  await page.goto(`${daemon.url}/#cave=${(await daemon.create(HALL)).id}&view=map`);
  await page.fill("#token", "a-wrong-one");
  await page.press("#token", "Enter");
  await page.waitForSelector("#token-problem:has-text('refused')");
  await page.fill("#token", token);
  await page.press("#token", "Enter");
  await page.waitForSelector("#map-sheet");
  const curl = await until("the curl line", () => page.textContent("#curl"));
  assert.match(curl, /Bearer \$GROTTO_TOKEN/);
  assert.ok(!(curl + page.url()).includes(token));
  viewer.assertNoFaults(401);
});
