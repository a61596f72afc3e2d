// ./run soak [MINUTES]: a paced mixed load on the optimised daemon. It fails on any 5xx but 503, or if memory grows.
import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { metric } from "../e2e/support/fixtures.js";
import { Daemon } from "../e2e/support/daemon.js";
import { MixedLoad } from "../e2e/support/mixed_load.js";

const MINUTES = Number(process.argv[2] ?? 10);
const CLIENTS = 8;
const PAUSE_MS = 200;
const SAMPLES = 20;
const ALLOWED_GROWTH = 1.05;
// Budgets that fill early in the run, so that growth in its second half is a leak.
const FLAGS = ["--threads", "2", "--cache-mb", "32", "--plan-mb", "32", "--history-mb", "1", "--query-mb", "8"];

const daemon = await new Daemon({ flags: FLAGS }).start();
const load = await MixedLoad.prepare(daemon, 24);
const mebibytes = [];

async function watch() {
  while (mebibytes.length < SAMPLES) {
    await sleep((MINUTES * 60_000) / SAMPLES);
    mebibytes.push((await metric(daemon, "process_resident_memory_bytes")) / 2 ** 20);
    const [requests, cpu] = [
      await metric(daemon, "grotto_requests_total"),
      await metric(daemon, "process_cpu_seconds_total"),
    ];
    console.log(`${requests} requests, ${cpu.toFixed(0)} s of CPU, ${mebibytes.at(-1).toFixed(1)} MiB resident`);
  }
}

async function client() {
  while (mebibytes.length < SAMPLES) await Promise.all([load.step(), sleep(PAUSE_MS)]);
}

await Promise.all([watch(), ...Array.from({ length: CLIENTS }, client)]);
console.log("Statuses:", load.statuses);
load.close();
await daemon.stop();

const meanOfQuarter = (quarter) =>
  mebibytes.slice((quarter * SAMPLES) / 4, ((quarter + 1) * SAMPLES) / 4).reduce((sum, each) => sum + each) /
  (SAMPLES / 4);
console.log("Mean MiB by quarter:", ...[0, 1, 2, 3].map((quarter) => meanOfQuarter(quarter).toFixed(1)));
assert.ok(meanOfQuarter(3) <= ALLOWED_GROWTH * meanOfQuarter(2), "memory grew");
