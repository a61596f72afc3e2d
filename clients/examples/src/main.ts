// node clients/examples/dist/main.js [--grotto URL] [--world NAME] [--seed SEED] [--port PORT] [--bots COUNT]
import { parseArgs } from "node:util";
import { Grotto, GrottoError } from "grotto-client";
import { Bot } from "./bot.js";
import { Match } from "./match.js";
import { serve } from "./server.js";

const { values: options } = parseArgs({
  options: {
    grotto: { type: "string" },
    world: { type: "string", default: "example" },
    seed: { type: "string", default: "7" },
    port: { type: "string", default: "7421" },
    bots: { type: "string", default: "4" },
  },
});

const grotto = new Grotto({ url: options.grotto, token: process.env.GROTTO_TOKEN });
try {
  await grotto.world(options.world).newest();
  console.log(`Going on in world "${options.world}", as it was left.`);
} catch (error) {
  if (!(error instanceof GrottoError && error.status === 404)) throw error;
  await grotto.world(options.world).start((await grotto.create({ seed: options.seed })).id);
}

const server = await serve(await Match.open(grotto, options.world), { port: Number(options.port) });
const bots = Array.from({ length: Number(options.bots) }, () => new Bot(server.url, grotto));
console.log(`World "${options.world}" is open at ${server.url}.`);

setInterval(() => {
  for (const { state, cave = "" } of bots) {
    if (state) console.log(`bot ${state.id} at ${state.position.map((v) => v.toFixed(1)).join(", ")} in cave ${cave}`);
  }
}, 2000);
