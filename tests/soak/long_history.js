// node tests/soak/long_history.js [GROTTOD FLAG...]: what an edit and a chunk cost at the start of a world and after
// 100,000 edits, each its own request. Costs are the daemon's CPU time, which a busy machine disturbs least.
import { Agent } from "node:http";
import { Daemon } from "../e2e/support/daemon.js";
import { metric, rooms } from "../e2e/support/fixtures.js";

const EDITS = 100_000;
const SAMPLE = 1000;
const PLAYERS = 8;

const daemon = await new Daemon({ flags: ["--log", "errors", "--cache-mb", "0", ...process.argv.slice(2)] }).start();
const agent = new Agent({ keepAlive: true });
const ask = async (...request) => (await daemon.request(...request, {}, { agent })).expect(200, 201);
const root = await daemon.create(rooms({ bounds: { min: [-500, -120, -500], max: [500, 16, 500] } }));
let dug = 0;
let newest = root;

async function dig(world) {
  const center = [3 * (dug % 320) - 480, -90, 3 * Math.floor(dug++ / 320) - 480];
  const { json } = await ask("POST", `/worlds/${world}/edits`, {
    edits: [{ op: "dig", shape: "sphere", center, radius: 1 }],
  });
  if (json.edit_count > newest.edit_count) newest = json;
}

const chunk = () => ask("GET", `${newest.urls.chunks}/0/-1/0/0.glb?layers=shell`, undefined);

async function measure(what, count, action) {
  const [cpu, started] = [await metric(daemon, "process_cpu_seconds_total"), performance.now()];
  let left = count;
  const player = async () => {
    while (left-- > 0) await action();
  };
  await Promise.all(Array.from({ length: PLAYERS }, player));
  const microseconds = (((await metric(daemon, "process_cpu_seconds_total")) - cpu) * 1e6) / count;
  const rate = (count * 1000) / (performance.now() - started);
  console.log(`${what}: ${microseconds.toFixed(0)} µs of CPU each, ${rate.toFixed(0)} a second`);
}

await ask("PUT", "/worlds/w", { cave: root.id });
await measure("the first edits", SAMPLE, () => dig("w"));
await measure("an untouched chunk", SAMPLE, chunk);
await measure("the edits between", EDITS - SAMPLE, () => dig("w"));
await measure("edits after 100,000", SAMPLE, () => dig("w"));
await daemon.restart();
await measure("the edit that loads the history", 1, () => dig("w"));
await ask("PUT", "/worlds/fork", { cave: newest.id });
await measure("edits to a fork", SAMPLE, () => dig("fork"));
await measure("an untouched chunk", SAMPLE, chunk);
console.log(`the history in memory: ${((await metric(daemon, "grotto_history_bytes")) / 2 ** 20).toFixed(0)} MiB`);
await daemon.stop();
