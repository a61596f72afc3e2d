// Makes dist/, which CMake builds into grottod. It must run on Debian 12's Node.js, which is 18.
import { build } from "esbuild";
import { cpSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { fileURLToPath } from "node:url";

process.chdir(fileURLToPath(new URL(".", import.meta.url)));

function readExamples(folder) {
  const files = readdirSync(folder).filter((file) => file.endsWith(".json"));
  return Object.fromEntries(files.map((file) => [basename(file, ".json"), readFileSync(join(folder, file), "utf8")]));
}

/** The licences of the packages in the bundle ask to go with it. */
function collectLicences(inputs) {
  const packages = new Set(inputs.flatMap((input) => input.match(/^.*node_modules\/(@[^/]+\/)?[^/]+/)?.[0] ?? []));
  const notice = (folder) => `${folder.split("node_modules/").pop()}\n\n${readFileSync(join(folder, "LICENSE"))}`;
  return [...packages].sort().map(notice).join("\n\n");
}

const { metafile } = await build({
  absWorkingDir: process.cwd(),
  entryPoints: { viewer: "src/main.ts", style: "src/style.css" },
  outdir: "dist",
  bundle: true,
  minify: true,
  format: "esm",
  target: "es2022",
  alias: { "grotto-client": "../typescript/src/index.ts", "grotto-three": "../three/src/index.ts" },
  loader: { ".glsl": "text" },
  define: { EXAMPLES: JSON.stringify(readExamples("../../api/examples")) },
  metafile: true,
});
cpSync("static", "dist", { recursive: true });
writeFileSync("dist/licences.txt", collectLicences(Object.keys(metafile.inputs)));
