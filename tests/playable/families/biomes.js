// Adds biomes to a spec of any family: patches, a band of depth, and rooms and links that name their own.

const BUILT_IN = ["limestone", "sandstone", "lava", "ice", "crystal", "fungal"];

export function withBiomes(random, tried) {
  const spec = structuredClone(tried.spec);
  const patches = BUILT_IN.filter(() => random.chance(0.45));
  const own = { name: "own", like: random.pick(...BUILT_IN), walls: { roughness: random.pick(0.5, 1, 1, 2) } };
  spec.biomes = [...patches, { ...own, ...(random.chance(0.5) && { depth: [random.integer(0, 12), 26] }) }];
  for (const space of [spec.pois, spec.links].filter(Array.isArray).flat())
    if (random.chance(0.35)) space.biome = random.pick(...BUILT_IN, "own");
  return { ...tried, family: "biomes", spec };
}
