// Puts specs through the judge, and prints those that are refused or broken.
import { parseArgs } from "node:util";
import { Daemon } from "../e2e/support/daemon.js";
import { judge } from "./judge.js";
import { newTally } from "./paths.js";
import { randomCase } from "./specs.js";

const USAGE = `./run sweep [COUNT [FIRST]] [OPTION...]
    --family NAME   of those random specs, only this family
    --spec JSON     this spec in their place, with the seeds from FIRST on if there is a COUNT
    --no-paths      without the capsule that follows paths, which takes half the time`;

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    family: { type: "string" },
    spec: { type: "string" },
    "no-paths": { type: "boolean" },
    help: { type: "boolean" },
  },
});
if (options.help) {
  console.log(USAGE);
  process.exit();
}
const [count = options.spec ? 1 : 500, first = 0] = positionals.map(Number);

function givenCase(seed) {
  const spec = { ...JSON.parse(options.spec), ...(positionals.length && { seed }) };
  return { family: "given", spec, box: spec.endless ? { min: [-75, -999, -75], max: [75, 999, 75] } : undefined };
}

/** Grotto never refuses for its own choices: the spec must have fixed a position, or the refused room's depth. */
function mayBeDue({ pois }, pointer) {
  const refused = /^\/pois\/(\d+)/.exec(pointer)?.[1];
  return Array.isArray(pois) && (pois.some(({ position }) => position) || pois[refused]?.depth !== undefined);
}

const daemon = await new Daemon({ flags: ["--cache-mb", "0"] }).start();
const families = {};
const paths = options["no-paths"] ? undefined : newTally();
try {
  for (let seed = first; seed < first + count; seed++) {
    const tried = options.spec ? givenCase(seed) : randomCase(seed);
    if (options.family && tried.family !== options.family) continue;
    const { refusal, pointer, faults } = await judge(daemon, tried, paths);
    const verdict =
      refusal && mayBeDue(tried.spec, pointer) ? "refused" : refusal || faults.length ? "broken" : "sound";
    (families[tried.family] ??= { sound: 0, refused: 0, broken: 0 })[verdict]++;
    if (verdict !== "sound")
      console.log(`${seed} ${verdict}: ${refusal ?? faults.join("; ")}\n  ${JSON.stringify(tried)}`);
  }
} finally {
  await daemon.stop();
}
console.table(families);
if (paths) console.table({ paths });
const total = (verdict) => Object.values(families).reduce((sum, family) => sum + family[verdict], 0);
console.log(`${total("sound")} sound, ${total("refused")} refused, ${total("broken")} broken`);
process.exitCode = total("broken") || total("refused") > Math.max(1, 0.02 * count) ? 1 : 0;
