// Gives a spec of any family more streams than usual, sometimes of lava, and a room that is a lake or terraces.

export function withWaters(random, tried) {
  const spec = structuredClone(tried.spec);
  const liquid = random.pick("water", "water", "lava");
  spec.water = { table: random.chance(0.2), streams: random.pick(2, 3), pools: random.pick(0, 1, 2), liquid };
  // Only a room that the seed places is sure to be given space for its form.
  const unplaced = Array.isArray(spec.pois) && !spec.bounds ? spec.pois.filter((poi) => !poi.position) : [];
  if (unplaced.length) Object.assign(random.pick(...unplaced), { form: random.pick("lake", "terraces") });
  return { ...tried, family: "waters", spec };
}
