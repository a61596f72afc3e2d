// Where the ore is, and what a dig is worth.
import type { Cave, Report, Spot, Vec3 } from "grotto-client";
import type { Claim } from "./protocol.js";
import { distance } from "./vectors.js";

const SURVEY_METRES = 200;

export interface Survey {
  claims: Claim[];
  ores: Set<string>;
}

function nearest<T extends { position: Vec3 }>(places: readonly T[], to: Vec3): T | undefined {
  return [...places].sort((a, b) => distance(a.position, to) - distance(b.position, to))[0];
}

/** A claim for each deposit, from the nearest floor of the nearest room. A cave with no ore has one for each room. */
export async function survey(cave: Cave, center: Vec3): Promise<Survey> {
  const { nodes, ores = [] } = await cave.graph({ center, radius: SURVEY_METRES });
  const floors = new Map<string, Spot[]>();
  const claims: Claim[] = [];
  for (const { position } of ores.length > 0 ? ores : nodes) {
    const room = nearest(nodes, position)?.name;
    if (room === undefined) continue;
    const floor = floors.get(room) ?? (await cave.spots({ room, count: 200, spacing: 1.5 }));
    floors.set(room, floor);
    const approach = nearest(floor, position)?.position;
    if (approach) claims.push({ position, approach });
  }
  return { claims, ores: new Set(ores.map(({ material }) => material)) };
}

/** Cubic metres of ore, in what was dug and in what fell. Grotto counts rock once, so no two players get the same. */
export function worth(report: Report, { ores }: Survey): number {
  return [report, ...report.debris]
    .flatMap((rock) => Object.entries(rock.yield))
    .reduce((sum, [material, volume]) => sum + (ores.has(material) ? volume : 0), 0);
}
