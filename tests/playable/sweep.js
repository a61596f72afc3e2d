// Puts seeded random specs through the judge: node tests/playable/sweep.js [COUNT [FIRST]]
import { Daemon } from "../e2e/support/daemon.js";
import { judge } from "./judge.js";
import { judgePaths, newTally } from "./paths.js";
import { randomCase } from "./specs.js";

const [count = 500, first = 0] = process.argv.slice(2).map(Number);
const daemon = await new Daemon({ flags: ["--cache-mb", "0"] }).start();
const families = {};
const paths = newTally();
try {
  for (let seed = first; seed < first + count; seed++) {
    const tried = randomCase(seed);
    const { refusal, faults } = await judge(daemon, tried);
    if (!refusal) faults.push(...(await judgePaths(daemon, tried, paths)));
    const verdict = refusal ? "refused" : faults.length ? "broken" : "sound";
    (families[tried.family] ??= { sound: 0, refused: 0, broken: 0 })[verdict]++;
    if (verdict !== "sound")
      console.log(`${seed} ${verdict}: ${refusal ?? faults.join("; ")}\n  ${JSON.stringify(tried)}`);
  }
} finally {
  await daemon.stop();
}
console.table(families);
console.table({ paths });
const total = (verdict) => Object.values(families).reduce((sum, family) => sum + family[verdict], 0);
console.log(`${count} specs: ${total("sound")} sound, ${total("refused")} refused, ${total("broken")} broken`);
process.exitCode = total("broken") || total("refused") > Math.max(1, 0.02 * count) ? 1 : 0;
