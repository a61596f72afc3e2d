// One room of a given form and size, with links to its neighbours at any height and bearing.

export const FORMS = ["pit", "chasm", "breakdown", "pillars", "gallery", "lake", "terraces"];

export function landformCase(random, settings, scale, form = random.pick(...FORMS)) {
  const room = { name: "room", form, radius: Math.min(64, random.pick(4, 8, 12, 16, 20, 28) * scale) };
  if (random.chance(0.2)) room.height = random.between(5, 50);
  if (random.chance(0.3)) room.branches = random.integer(1, 2);
  const others = Array.from({ length: random.integer(1, 3) }, (_, at) => ({ name: `hall ${at}`, radius: 5 * scale }));
  const links = others.map(({ name }) => ({
    ...random.pick({ from: name, to: room.name }, { from: room.name, to: name }),
    ...random.pick({}, {}, {}, { gate: true }, { traverse: "any" }, { radius: random.between(1.2, 4 * scale) }),
  }));
  const biomes = random.chance(0.3) && { biomes: [random.pick("sandstone", "lava", "ice", "crystal", "fungal")] };
  return { family: "landforms", spec: { ...settings, ...biomes, pois: [room, ...others], links } };
}
