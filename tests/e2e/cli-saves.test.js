// The command's saves, worlds and folders, judged by a daemon's own bytes.
import assert from "node:assert/strict";
import { existsSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { DEEP_ROCK, dig, TWO_ROOMS } from "./support/caves.js";
import { startDaemon } from "./support/daemon.js";
import { BUILD, run, Service, temporaryFolder, until } from "./support/process.js";
import { inTurn, startProxy } from "./support/proxy.js";
import { readChunks } from "./support/stream.js";

const GROTTO = join(BUILD, "grotto");
const daemon = await startDaemon(test);
const server = ["--server", daemon.url];
const get = async (path) => (await daemon.get(path)).expect(200);
const root = await daemon.create({ ...TWO_ROOMS, generator: 1 });

// Digs and fills that overlap, so that their order shows, and one that spans many chunks.
const scattered = (at) => ({
  ...dig([((at * 37) % 90) - 28, ((at * 11) % 50) - 58, ((at * 23) % 56) - 28], 2 + (at % 4)),
  op: at % 3 ? "dig" : "fill",
});
(await daemon.put("/worlds/dug", { cave: root.id })).expect(201);
for (const edits of [
  [dig(DEEP_ROCK), { op: "dig", shape: "capsule", from: [-28, -60, -28], to: [60, 0, 28], radius: 2 }],
  Array.from({ length: 300 }, (_, at) => scattered(at)),
  [{ op: "fill", shape: "box", center: DEEP_ROCK, size: [1, 9, 9], rotation: [0, 30, 0] }],
]) {
  (await daemon.post("/worlds/dug/edits", { edits })).expect(201);
}
const dug = (await get("/worlds/dug")).json;
const save = (await get("/worlds/dug/save")).body;

/** Every file and folder under a folder, by its relative path; a file has its bytes. */
function readTree(folder, prefix = "") {
  const entries = readdirSync(join(folder, prefix)).flatMap((name) => {
    const path = prefix + name;
    return statSync(join(folder, path)).isDirectory()
      ? [[`${path}/`, null], ...Object.entries(readTree(folder, `${path}/`))]
      : [[path, readFileSync(join(folder, path))]];
  });
  return Object.fromEntries(entries);
}

function project(spec = TWO_ROOMS) {
  const cwd = temporaryFolder();
  writeFileSync(join(cwd, "dug.save"), save);
  writeFileSync(join(cwd, "spec.json"), JSON.stringify(spec));
  return {
    cwd,
    grotto: async (...args) => (await run(GROTTO, args, { cwd })).stdout,
    shell: async (script) => (await run("sh", ["-c", script, GROTTO, daemon.url], { cwd })).stdout,
    read: (name) => readFileSync(join(cwd, name)),
    tree: (name = "") => readTree(join(cwd, name)),
  };
}

test("a save, a cave's id and a world all build the daemon's bytes", async () => {
  const { grotto, shell, read } = project();
  for (const [flags, query] of [
    [[], ""],
    [["--lod", "1", "--center", "8,-40,8", "--radius", "20"], "lod=1&center=8,-40,8&radius=20"],
    [["--layers", "shell", "--min=0,-60,0", "--max=30,-20,9"], "layers=shell&min=0,-60,0&max=30,-20,9"],
  ]) {
    const expected = (await get(`/caves/${dug.id}/mesh.glb?${query}`)).body;
    for (const source of [["dug.save"], [...server, "--cave", dug.id], [...server, "--world", "dug"]]) {
      await grotto("build", ...source, "-o", "cave.glb", ...flags);
      assert.ok(read("cave.glb").equals(expected), `${source} ${flags}`);
    }
  }
  await shell('cat dug.save | "$0" build - -o piped.glb');
  assert.ok(read("piped.glb").equals((await get(`/caves/${dug.id}/mesh.glb`)).body));
});

test("check gives a save's manifest, and a damaged save is refused by every command", async () => {
  const { cwd, grotto, tree } = project();
  assert.deepEqual(JSON.parse(await grotto("check", "dug.save")), dug);
  assert.equal(JSON.parse(await grotto("check", "dug.save", "--resolved")).pois.length, 2);
  const cut = save.subarray(0, save.lastIndexOf("\n", save.length - 2) + 1);
  const altered = save.toString().replace("-56", "-55");
  for (const damaged of [cut, save.subarray(0, save.length - 99), altered]) {
    writeFileSync(join(cwd, "dug.save"), damaged);
    const before = tree();
    for (const command of [
      ["check"],
      ["build", "-o", "cave.glb"],
      ["build", "-o", "out/"],
      ["restore", ...server, "no"],
    ])
      await assert.rejects(grotto(...command, "dug.save"), {
        code: 1,
        stdout: "",
        stderr: /^grotto: dug.save:.*(cut short|altered)/,
      });
    assert.deepEqual(tree(), before);
  }
  (await daemon.get("/worlds/no")).expect(404);
});

test("a world is saved, restored on another daemon and upgraded", async (t) => {
  const other = await startDaemon(t);
  const { grotto, shell, read } = project();
  const proxy = await startProxy(t, daemon, inTurn({ cutAfter: 900 }));
  await grotto("save", "dug", "-o", "new.save", "--server", proxy.url);
  assert.equal(proxy.requests.length, 2);
  assert.ok(read("new.save").equals(save));

  const there = ["--server", other.url];
  for (let i = 0; i < 2; i++) assert.equal(await grotto("restore", "a b", "new.save", ...there), `${dug.id}\n`);
  assert.equal(await shell('cat new.save | "$0" restore piped - --server "$1"'), `${dug.id}\n`);
  const upgraded = await grotto("upgrade", "a b", ...there);
  const { id, generator, edit_count } = (await other.get("/worlds/a%20b")).json;
  assert.deepEqual([upgraded, generator, edit_count], [`${id}\n`, 2, dug.edit_count]);
  assert.equal(await grotto("upgrade", "a b", ...there), upgraded);
  await assert.rejects(grotto("restore", "a b", "new.save", ...there), { code: 1, stdout: "" });
});

test("a wrong command or a failed download leaves the old save", async (t) => {
  const { grotto, tree } = project();
  const before = tree();
  const page = await startProxy(t, daemon, () => ({ status: 200, body: "<html>" }));
  for (const [args, code, stderr] of [
    [["save", "none", "-o", "dug.save", ...server], 1, /world/],
    [["save", "dug", "-o", "dug.save", "--server", page.url], 1, /not a save/],
    [["save", "dug"], 2, /-o world.save/],
    [["restore", "dug.save"], 2, /name and a save/],
    [["upgrade", "dug", "--lod", "1"], 2, /--lod does not apply to upgrade/],
    [["build", "dug.save", "-o", "cave.glb", ...server], 1, /grotto restore/],
    [["build", "--cave", dug.id, "-o", "cave.glb"], 2, /--server/],
    [["build", "spec.json", "--cave", dug.id, "-o", "cave.glb", ...server], 2, /one of/],
    [["build", "--cave", "../worlds", "-o", "cave.glb", ...server], 1, /hexadecimal/],
    [["build", "spec.json", "--lod", "0,1", "-o", "cave.glb"], 2, /folder/],
  ]) {
    await assert.rejects(grotto(...args), { code, stderr });
    assert.deepEqual(tree(), before);
  }
});

test("a folder has the daemon's files and an index of them, however it is made", async () => {
  const { cwd, grotto, tree } = project();
  const flags = ["--layers", "shell,props,seams", "--meshopt"];
  assert.equal(await grotto("build", "dug.save", "-o", "once/", "--lod", "0,1,2", ...flags), `${dug.id}\n`);
  const whole = tree("once");
  const files = tree(`once/caves/${dug.id}`);
  const expected = { "manifest.json": "", graph: "/graph", "props.glb": "/props.glb" };
  for (const name in expected) expected[name] = (await get(`/caves/${dug.id}${expected[name]}`)).body;
  const keys = [];
  for (const lod of [0, 1, 2]) {
    const stream = await get(`/caves/${dug.id}/chunks?layers=shell,props,seams&compression=meshopt&lod=${lod}`);
    for (const [key, glb] of readChunks(stream.body)) {
      keys.push(key);
      expected[`chunks/${key}.glb`] = glb;
    }
  }
  const { "index.json": index, ...rest } = files;
  assert.deepEqual(Object.fromEntries(Object.entries(rest).filter(([, bytes]) => bytes)), expected);
  const { chunks, ...head } = JSON.parse(index);
  assert.deepEqual(chunks.map((key) => key.join("/")).sort(), keys.sort());
  assert.deepEqual(head, {
    version: 1,
    id: dug.id,
    output: { layers: ["shell", "props", "seams"], extras: [], compression: "meshopt" },
    props: "props.glb",
    parts: [0, 1, 2].map((lod) => ({ lod, graph: "graph" })),
  });

  mkdirSync(join(cwd, "served"));
  await grotto("build", ...server, "--cave", dug.id, "-o", "served", "--lod", "0,1,2", ...flags);
  assert.deepEqual(tree("served"), whole);
  for (const lod of ["0", "1", "1,2"]) await grotto("build", "dug.save", "-o", "steps/", "--lod", lod, ...flags);
  assert.deepEqual(tree("steps"), whole);
  mkdirSync(join(cwd, "race"));
  await Promise.all(["0", "1", "2"].map((lod) => grotto("build", "dug.save", "-o", "race", "--lod", lod, ...flags)));
  assert.deepEqual(JSON.parse(tree("race")[`caves/${dug.id}/index.json`]).chunks, chunks);
});

test("each part of an endless cave keeps its own graph", async () => {
  const { grotto, read } = project({ endless: true });
  const id = (await grotto("build", "spec.json", "-o", "out/", "--center=0,-30,0", "--radius=40.5")).trim();
  await grotto("build", "spec.json", "-o", "out/", "--min=200,-64,0", "--max=264,0,64", "--lod=1", ...server);
  const { parts } = JSON.parse(read(`out/caves/${id}/index.json`));
  assert.deepEqual(parts, [
    { lod: 0, center: [0, -30, 0], radius: 40.5, graph: "graphs/sphere_0_-30_0_40.5.json" },
    { lod: 1, min: [200, -64, 0], max: [264, 0, 64], graph: "graphs/box_200_-64_0_264_0_64.json" },
  ]);
  for (const [at, query] of ["center=0,-30,0&radius=40.5", "min=200,-64,0&max=264,0,64"].entries())
    assert.deepEqual(read(`out/caves/${id}/${parts[at].graph}`), (await get(`/caves/${id}/graph?${query}`)).body);
});

test("a run that fails or is interrupted leaves a folder as it was", async (t) => {
  const { cwd, grotto, tree } = project();
  await grotto("build", "dug.save", "-o", "out/", "--lod", "2");
  writeFileSync(join(cwd, "out/readme.txt"), "mine");
  const before = tree();
  await assert.rejects(grotto("build", "dug.save", "-o", "out", "--meshopt"), { code: 1, stderr: /other --layers/ });

  const stream = (await get(`/caves/${dug.id}/chunks`)).body;
  const proxy = await startProxy(t, daemon, ({ url }) =>
    url.includes("/chunks") ? { stallAfter: stream.length >> 2 } : {},
  );
  for (const out of ["out/", "new/"]) {
    const build = ["build", "dug.save", "-o", out];
    await assert.rejects(grotto(...build, "--center=900,0,0", "--radius=1"), { code: 1, stderr: /no geometry/ });
    await assert.rejects(run("prlimit", ["--fsize=5000", GROTTO, ...build], { cwd }), { code: 1, stderr: /too large/ });

    const stalled = new Service(GROTTO, ["build", "--world", "dug", "--server", proxy.url, "-o", out], { cwd });
    const hasChunks = (draft) => existsSync(join(cwd, out, draft, "caves", dug.id, "chunks"));
    await until("the first chunks", () => existsSync(join(cwd, out)) && readdirSync(join(cwd, out)).some(hasChunks));
    assert.equal((await stalled.signal("SIGINT")).signal, "SIGINT");
    assert.deepEqual(tree(), before);
  }

  writeFileSync(join(cwd, `out/caves/${dug.id}/index.json`), "{");
  await assert.rejects(grotto("build", "dug.save", "-o", "out"), { code: 1, stderr: /index.json is not an index/ });
});
