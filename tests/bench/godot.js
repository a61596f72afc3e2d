// Prints, as JSON, the milliseconds of CPU that each frame took Godot's main thread while it streamed a cave.
import { Daemon } from "../e2e/support/daemon.js";
import { findGodot, Project } from "../e2e/support/godot.js";

const godot = await findGodot();
let frames = null;
if (godot) {
  const project = new Project(godot, "tests/clients/godot");
  await project.import();
  const daemon = await new Daemon().start();
  const cave = { url: daemon.url, spec: JSON.stringify({ seed: Number(process.argv[2]) }), world: "bench" };
  frames = await project.play("frames", { cave }).ends("frames");
  await daemon.stop();
}
console.log(JSON.stringify(frames));
