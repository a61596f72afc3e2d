// Pictures through the Godot add-on, on a display of their own.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { findGodot, Project } from "../../tests/e2e/support/godot.js";
import { run } from "../../tests/e2e/support/process.js";

/** Each shot has `spec` as text, `at`, `size` and the `path` to write. */
export async function shootInGodot(daemon, shots) {
  const godot = await findGodot();
  if (!godot) throw new Error("This picture needs Godot 4: run tools/godot.sh, or put one on PATH.");
  const project = new Project(godot, "tools/pictures/godot");
  // Mesa's software renderer takes minutes to compile a shader that filters anisotropically.
  const settings = "[rendering]\ntextures/default_filters/anisotropic_filtering_level=0\n";
  writeFileSync(join(project.folder, "override.cfg"), settings);
  await project.import();
  const args = ["--path", project.folder, "--audio-driver", "Dummy", "--script", "scripts/shoot.gd"];
  const given = JSON.stringify({ url: daemon.url, shots });
  await run("xvfb-run", ["--auto-servernum", godot, ...args, "--", given], { env: project.env });
}
