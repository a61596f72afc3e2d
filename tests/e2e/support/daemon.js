// A grottod of a test's own, on a free loopback port with a temporary data folder.
//
//   const daemon = await startDaemon(t, { flags: ["--threads", "1"] });
//   const cave = await daemon.create({ seed: 7 });
//   const glb = (await daemon.get(`/caves/${cave.id}/mesh.glb`)).expect(200).body;
import assert from "node:assert/strict";
import { join } from "node:path";
import { bearer, Endpoint } from "./http.js";
import { BUILD, freePort, Service, temporaryFolder } from "./process.js";

export class Daemon extends Endpoint {
  #killed = false;

  /**
   * `flags` and `env` may be changed between starts. A GROTTO_TOKEN in `env` is sent with every request. `command` is
   * the program, after any wrapper that executes it in its own place, such as prlimit.
   */
  constructor({ flags = [], env = {}, data = temporaryFolder(), command = [join(BUILD, "grottod")] } = {}) {
    super(undefined, bearer(env.GROTTO_TOKEN));
    Object.assign(this, { flags, env, data, command });
  }

  get pid() {
    return this.service.process.pid;
  }

  get log() {
    return this.service.log;
  }

  /** A later start keeps the port and the data. */
  async start() {
    this.port ??= await freePort();
    this.url = `http://127.0.0.1:${this.port}`;
    const [program, ...args] = this.command;
    args.push("--listen", `127.0.0.1:${this.port}`, "--data", this.data, ...this.flags);
    this.#killed = false;
    this.service = new Service(program, args, { env: this.env });
    await this.service.ready(async () => (await this.get("/healthz")).status === 200);
    return this;
  }

  /** Ends it with no warning, as a crash would. */
  async kill() {
    this.#killed = true;
    await this.service.signal("SIGKILL");
  }

  /** Asks it to end. Unless it was killed, it must exit with 0: a crash or a sanitizer's report fails the test. */
  async stop() {
    const { code, signal } = await this.service.signal("SIGTERM");
    assert.ok(this.#killed || code === 0, `grottod ended with ${signal ?? code}: ${this.log.slice(-4000)}`);
  }

  async restart() {
    await this.stop();
    return this.start();
  }
}

/** Starts a daemon that stops after `scope`: a test's context, or node:test's `test` itself for a whole file. */
export async function startDaemon(scope, options) {
  const daemon = await new Daemon(options).start();
  scope.after(() => daemon.stop());
  return daemon;
}
