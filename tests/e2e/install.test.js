// Grotto as others get it: installed, packaged and fetched by CMake. Everything is built outside the checkout.
import assert from "node:assert/strict";
import { cpSync, existsSync, readdirSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { TWO_ROOMS } from "./support/caves.js";
import { startDaemon } from "./support/daemon.js";
import { BUILD, ROOT, run, temporaryFolder } from "./support/process.js";

const WERROR = process.env.GROTTO_WERROR === "ON" ? "-Werror" : "";
const SPEC = JSON.stringify(TWO_ROOMS);
const daemon = await startDaemon(test);
const cave = await daemon.create(SPEC);
const chunk = (await daemon.get(`/caves/${cave.id}/chunks/0/0/-1/0.glb`)).expect(200).body;

function copyGame() {
  const folder = temporaryFolder();
  cpSync(join(ROOT, "tests/install/game"), folder, { recursive: true });
  return folder;
}

async function configureGame(...settings) {
  const cwd = copyGame();
  await run("cmake", ["-S", ".", "-B", "build", "-G", "Ninja", ...settings], { cwd });
  return join(cwd, "build");
}

async function assertWritesChunk(program, ...args) {
  assert.ok((await run(program, [SPEC, ...args], { encoding: "buffer" })).stdout.equals(chunk), program);
}

async function assertUsable(t, prefix) {
  await t.test("the programs run", async (t) => {
    const cwd = temporaryFolder();
    writeFileSync(join(cwd, "spec.json"), SPEC);
    const installed = await startDaemon(t, { command: [join(prefix, "bin/grottod")] });
    await run(join(prefix, "bin/grotto"), ["build", "spec.json", "-o", "remote.glb", "--server", installed.url], {
      cwd,
    });
    await run(join(prefix, "bin/grotto"), ["build", "spec.json", "-o", "local.glb"], { cwd });
    await run("cmp", ["remote.glb", "local.glb"], { cwd });
    assert.match((await installed.get("/")).expect(200).text, /<script/);
  });

  await t.test("find_package gives both libraries", async () => {
    const built = await configureGame(`-DCMAKE_PREFIX_PATH=${prefix}`);
    await run("cmake", ["--build", built]);
    await assertWritesChunk(join(built, "embedded"));
    await assertWritesChunk(join(built, "remote"), daemon.url);
    assert.ok(Number((await run(join(built, "walker"), [SPEC])).stdout) > 10, "a path's length");
  });

  await t.test("pkg-config gives both, to C and to C++", async () => {
    const cwd = copyGame();
    const env = {
      PKG_CONFIG_PATH: join(
        prefix,
        readdirSync(prefix, { recursive: true }).find((path) => path.endsWith("pkgconfig")),
      ),
    };
    for (const [program, library, ...args] of [
      ["embedded", "grotto"],
      ["remote", "grotto-client", daemon.url],
    ]) {
      for (const compiler of ["cc -std=c99", "c++ -x c++"]) {
        const command = `${compiler} -Wall -Wextra -pedantic ${WERROR} ${program}.c -o ${program} $(pkg-config --cflags --libs ${library})`;
        await run("sh", ["-c", command], { cwd, env });
        await assertWritesChunk(join(cwd, program), ...args);
      }
    }
  });
}

test("cmake --install, into a folder that then moves", async (t) => {
  const folder = temporaryFolder();
  await run("cmake", ["--install", BUILD, "--prefix", join(folder, "first")]);
  renameSync(join(folder, "first"), join(folder, "moved"));
  await assertUsable(t, join(folder, "moved"));
});

test("the Debian packages", { skip: !existsSync("/etc/debian_version") && "this is no Debian" }, async (t) => {
  const cwd = temporaryFolder();
  await run("cpack", ["-G", "DEB", "-B", cwd], { cwd: BUILD });
  const packages = readdirSync(cwd).filter((name) => name.endsWith(".deb"));
  assert.deepEqual(
    packages.map((name) => name.split("_")[0]),
    ["grotto", "libgrotto-dev"],
  );
  assert.match(
    (await run("dpkg-deb", ["--field", packages[0], "Depends"], { cwd })).stdout,
    /libmicrohttpd.*librecast/,
  );
  for (const name of packages) await run("dpkg-deb", ["--extract", name, "root"], { cwd });
  await assertUsable(t, join(cwd, "root/usr"));
});

test("FetchContent takes the core alone", async (t) => {
  // A repository of the working tree as it is now, committed or not.
  const repository = temporaryFolder();
  const git = ["--git-dir", repository, "--work-tree", ROOT, "-c", "user.name=test", "-c", "user.email=test@localhost"];
  await run("git", ["init", "--bare", "--initial-branch", "main", repository]);
  await run("git", [...git, "add", "--all"], { cwd: ROOT });
  await run("git", [...git, "commit", "--no-gpg-sign", "--no-verify", "--message", "A snapshot"], { cwd: ROOT });

  const built = await configureGame(`-DGROTTO_URL=file://${repository}`, "-DGROTTO_WIDE_KERNELS=OFF");
  const targets = (await run("ninja", ["-C", built, "-t", "targets", "all"])).stdout;
  assert.deepEqual(targets.match(/(?<=^_deps\/grotto-build\/)\S*(\.a|grottod|package)(?=:)/gm), ["core/libgrotto.a"]);

  if (!process.env.GROTTO_THOROUGH) return; // compiling the core once more takes over a minute
  await t.test("and it gives the same bytes unoptimised and without the wide kernels", async () => {
    await run("cmake", ["--build", built]);
    await assertWritesChunk(join(built, "embedded"));
  });
});

test("CMake names a library that is too old", async () => {
  for (const [library, tooOld, least] of [
    ["libuv", "1.43.0", "1.44"],
    ["libcurl", "7.83.1", "7.84"],
  ]) {
    const folder = temporaryFolder();
    writeFileSync(join(folder, `${library}.pc`), `Name: ${library}\nDescription: Too old\nVersion: ${tooOld}\n`);
    const configured = run("cmake", ["-S", ROOT, "-B", folder, "-G", "Ninja"], { env: { PKG_CONFIG_PATH: folder } });
    await assert.rejects(configured, new RegExp(`need ${library} ${least} or later`));
  }
});
