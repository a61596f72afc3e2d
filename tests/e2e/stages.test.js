// The core's folders are stages in a fixed order, and none includes a later one. See docs/architecture.md.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { ROOT } from "./support/process.js";

const ORDER = "include base spec geology plan field mesh paint query dressing nav encode pipeline save".split(" ");
const CORE = join(ROOT, "core");

function sourcesIn(folder) {
  return readdirSync(join(CORE, folder), { withFileTypes: true }).flatMap((entry) => {
    const path = join(folder, entry.name);
    if (entry.isDirectory()) return sourcesIn(path);
    return /\.[ch]$/.test(path) ? [path] : [];
  });
}

const stageOf = (path) => ORDER.indexOf(path.split("/")[0]);

test("every source file of the core is in a known stage", () => {
  assert.deepEqual(
    sourcesIn(".").filter((path) => stageOf(path) < 0),
    [],
  );
});

test("no stage includes a later one", () => {
  const includes = sourcesIn(".").flatMap((path) =>
    [...readFileSync(join(CORE, path), "utf8").matchAll(/^#\s*include\s*["<](.+?)[">]/gm)].map(([, header]) => ({
      path,
      header,
    })),
  );
  assert.ok(
    includes.some(({ path, header }) => path.startsWith("field/") && header.startsWith("geology/")),
    "the includes were not read",
  );
  assert.deepEqual(
    includes.filter(({ path, header }) => header.includes("..") || stageOf(header) > stageOf(path)),
    [],
  );
});
