// Programs, ports and folders for tests. Whatever a test leaves behind goes when its process ends.
import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { appendFileSync, mkdtempSync, rmSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { basename, join, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";

export const ROOT = resolve(fileURLToPath(import.meta.url), "../../../..");
export const BUILD = resolve(ROOT, process.env.GROTTO_BUILD ?? "build");
/** Where tools/server.sh unpacks Debian's servers. */
export const SERVERS = join(ROOT, "build/servers");

const KEPT_LOG_CHARACTERS = 1 << 20;
const services = new Set();
const folders = new Set();

process.on("exit", () => {
  for (const service of services) service.process.kill(service.lastResort);
  for (const folder of folders) rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
});
for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => process.exit(1));

export function temporaryFolder(parent = tmpdir()) {
  const folder = mkdtempSync(join(parent, "grotto-test-"));
  folders.add(folder);
  return folder;
}

/** This process's environment without the user's own Grotto settings, plus `extra`. */
export function environment(extra = {}) {
  const inherited = Object.entries(process.env).filter(([name]) => !name.startsWith("GROTTO_"));
  const PATH = [process.env.PATH, "/usr/sbin", join(SERVERS, "usr/sbin"), join(SERVERS, "usr/bin")].join(":");
  return { ...Object.fromEntries(inherited), PATH, ...extra };
}

/** Runs a program to its end and gives `{stdout, stderr}`. A failure throws, with those and `code`. */
export async function run(command, args = [], { env, ...options } = {}) {
  try {
    return await promisify(execFile)(command, args, { env: environment(env), maxBuffer: 1 << 28, ...options });
  } catch (error) {
    error.message += String(error.stdout ?? "").slice(-4000);
    throw error;
  }
}

export async function freePort() {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address();
  await once(probe.close(), "close");
  return port;
}

/** Gives the first truthy answer of `check`. The deadline only ends a hang, so it is generous. */
export async function until(what, check, seconds = 120) {
  const deadline = Date.now() + seconds * 1000;
  for (;;) {
    const answer = await check();
    if (answer) return answer;
    if (Date.now() > deadline) throw new Error(`waited ${seconds} s for ${what}`);
    await sleep(20);
  }
}

/** A program that runs until it is stopped. `log` is the end of what it has printed. */
export class Service {
  log = "";

  /** `lastResort` is the signal that ends it, children included, if the test does not. The rest goes to spawn. */
  constructor(command, args, { env, lastResort = "SIGKILL", ...options } = {}) {
    this.lastResort = lastResort;
    this.process = spawn(command, args, { env: environment(env), stdio: ["ignore", "pipe", "pipe"], ...options });
    const keep = (text) => (this.log = (this.log + text).slice(-KEPT_LOG_CHARACTERS));
    for (const output of [this.process.stdout, this.process.stderr]) output.setEncoding("utf8").on("data", keep);
    this.process.on("error", (error) => keep(error.message));
    services.add(this);
    /** Settles with `{code, signal}`. */
    this.exited = new Promise((settle) =>
      this.process.on("close", (code, signal) => {
        services.delete(this);
        settle({ code, signal });
      }),
    );
  }

  get running() {
    return services.has(this);
  }

  /** Waits until `check` answers something truthy; a throw counts as not yet. Fails if the program ends first. */
  ready(check) {
    return until(`${this.process.spawnfile} to start`, async () => {
      if (!this.running) throw new Error(`${this.process.spawnfile} exited with ${this.process.exitCode}: ${this.log}`);
      try {
        return await check();
      } catch {
        return false;
      }
    });
  }

  /** Sends a signal and gives `{code, signal}` once the program has ended. */
  signal(name) {
    this.process.kill(name);
    return this.exited;
  }
}

/** The path of a program on PATH, or undefined. */
export async function locate(program) {
  return (await run("sh", ["-c", 'command -v "$0"', program]).catch(() => undefined))?.stdout.trim();
}

/** For a test's `skip`. The reason also goes in the summary of `./run test`. */
export function skipAloud(reason) {
  const { STEP_RESULTS } = process.env;
  if (STEP_RESULTS) appendFileSync(STEP_RESULTS, `skipped in ${basename(process.argv[1], ".test.js")}: ${reason}\n`);
  return reason;
}

/** The same on a condition, but never in CI. */
export function skipIf(condition, reason) {
  return Boolean(condition) && !process.env.CI && skipAloud(reason);
}

/** For a test's `skip`, where a release has no package of the program that it needs. */
export async function skipWithout(program) {
  return skipIf(!(await locate(program)), `${program} is not installed`);
}
