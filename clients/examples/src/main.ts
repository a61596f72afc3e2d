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
  const rooms = ["camp", "stope", "winze"];
  const pois = rooms.map((name) => ({ name, radius: 9 }));
  const ores = [
    { material: "gold", in: rooms, count: 2, volume: 8 },
    { material: "gold", in: rooms, count: 2, volume: 20, form: "pocket", hidden: true },
  ];
  await grotto.world(options.world).start((await grotto.create({ seed: options.seed, pois, ores })).id);
}

const server = await serve(await Match.open(grotto, options.world), { port: Number(options.port) });
const bots = Array.from({ length: Number(options.bots) }, () => new Bot(server.url, grotto));
console.log(`World "${options.world}" is open at ${server.url}.`);

setInterval(() => {
  for (const { id, position, score } of bots.flatMap(({ state }) => state ?? [])) {
    console.log(`bot ${id} at ${position.map((v) => v.toFixed(1)).join(", ")} has ${score.toFixed(1)} m³ of ore`);
  }
}, 2000);
