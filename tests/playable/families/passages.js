// A long link that names its events, and an overpass that crosses it or skirts the room at its end.

const EVENTS = ["squeeze", "chimney", "step", "boulders", "false_floor"];

export function passagesCase(random, settings, scale) {
  // Events grow with the corridor's height too, and a step needs a ramp of 2.2 m in 6.
  const size = Math.max(
    1.4 * scale,
    ((settings.agent?.height ?? 1.8) + 0.5 + 1.2 * (settings.voxel_size ?? 0.5)) / 2.9,
  );
  const kinds = settings.agent ? EVENTS.filter((kind) => kind !== "step") : EVENTS;
  const room = (name, x, y, z, radius = 5) => ({
    name,
    position: [x * size, y * size, z * size],
    radius: radius * size,
  });
  const pois = [room("upper", -55, 0, 0), room("lower", 55, random.between(-14, 0), 0, 9)];
  const links = [{ from: "upper", to: "lower", events: [0, 1].map(() => random.pick(...kinds)) }];
  if (random.chance(0.4)) links[0].profile = random.pick("phreatic", "vadose", "keyhole", "blocky");
  const overlooks = random.pick("passage", "chamber", undefined);
  if (overlooks) {
    const x = overlooks === "passage" ? random.between(-10, 10) : 70;
    pois.push(room("north", x, 4, -40), room("south", x, 2, 40));
    links.push({ from: "upper", to: "north" }, { from: "north", to: "south", overlooks });
  } else {
    links[0].gate = random.chance(0.5);
  }
  const biomes = random.chance(0.4) && { biomes: [random.pick("sandstone", "lava", "ice", "crystal", "fungal")] };
  const bounds = { min: [-90 * size, -34 * size, -70 * size], max: [110 * size, 30 * size, 70 * size] };
  return { family: "passages", spec: { ...settings, ...biomes, bounds, pois, links } };
}
