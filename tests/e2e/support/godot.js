// Godot 4, running scripts in a copy of clients/godot.
import assert from "node:assert/strict";
import { cpSync, existsSync } from "node:fs";
import { basename, join } from "node:path";
import { ROOT, run, Service, temporaryFolder, until } from "./process.js";

/** The command: what tools/godot.sh unpacked, or else a Godot 4 on PATH. Undefined if there is neither. */
export async function findGodot() {
  const unpacked = join(ROOT, "build/godot/godot");
  if (existsSync(unpacked)) return unpacked;
  const version = await run("godot", ["--version"]).catch(() => undefined);
  return version?.stdout.startsWith("4.") ? "godot" : undefined;
}

/** A running script, which prints lines of "said NAME JSON". */
class Game extends Service {
  async said(what) {
    const line = new RegExp(`^said ${what} (.*)\\n`, "m");
    const heard = () => line.exec(this.log);
    await until(`"${what}"`, () => heard() || !this.running || /SCRIPT ERROR/.test(this.log), 300).catch(() => {});
    assert.ok(heard(), `Godot did not say "${what}": ${this.log.slice(-4000)}`);
    return JSON.parse(heard()[1]);
  }

  /** Its last words. It must then end by itself, having logged no error and no warning. */
  async ends(what) {
    const value = await this.said(what);
    assert.deepEqual(await this.exited, { code: 0, signal: null }, this.log);
    assert.ok(!/ERROR|WARNING/.test(this.log), this.log.slice(0, 2000));
    return value;
  }
}

export class Project {
  folder = temporaryFolder();
  /** Keeps Godot's settings and caches out of the user's own. */
  env = Object.fromEntries(["CONFIG", "DATA", "CACHE"].map((kind) => [`XDG_${kind}_HOME`, join(this.folder, ".home")]));

  /** The files of the folder `scripts` go in res://scripts. */
  constructor(godot, scripts) {
    this.godot = godot;
    cpSync(join(ROOT, "clients/godot"), this.folder, {
      recursive: true,
      filter: (path) => basename(path) !== ".godot",
    });
    cpSync(join(ROOT, scripts), join(this.folder, "scripts"), { recursive: true });
  }

  /** Lets the editor find the classes, which scripts need before they can run. */
  import() {
    return run(this.godot, ["--headless", "--path", this.folder, "--import"], { env: this.env });
  }

  start(args, env) {
    return new Game(this.godot, ["--path", this.folder, ...args], { env: { ...this.env, ...env } });
  }

  /** Runs a script with no display. Each frame is a sixtieth of a second, however fast they come. */
  play(script, given, env) {
    const args = ["--headless", "--fixed-fps", "60", "--script", `scripts/${script}.gd`, "--", JSON.stringify(given)];
    return this.start(args, env);
  }
}
