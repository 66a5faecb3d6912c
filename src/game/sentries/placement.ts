import { levelDistanceToSegment } from "../../math/box.ts";
import { norm } from "../../math/scalar.ts";
import { box } from "../../math/shape.ts";
import { vec3 } from "../../math/vec3.ts";
import type { Scenario } from "../../scenario/schema.ts";
import { spotOf } from "../../sim/place.ts";
import type { PredictorName } from "../../tracking/predictors/registry.ts";

/** What the player chose for the sentry that is the scenario's tank number `tank`. */
export type Placement = { tank: number; position: [number, number]; predictor: PredictorName };

/** Factors on a sentry's reload time. A cleverer predictor is never worse, so without a price there would be no choice. */
const RELOADS: Record<string, number | undefined> = { direct: 0.8, linear: 1, turn: 1.6, learned: 2.8, auto: 2.8 };

/** Seconds between a sentry's shots with a predictor. Its `reload` in the file is for the predictor that it has there. */
export function sentryReload(gunner: { predictor: string; reload: number }, predictor: PredictorName): number {
  return gunner.reload * ((RELOADS[predictor] ?? 1) / (RELOADS[gunner.predictor] ?? 1));
}

export const radiusOf = ({ size }: { size: [number, number, number] }): number => box(vec3(...size)).radius;

/** Why nothing of this radius, in metres, can stand at a spot, or null if it can. */
export function groundFault(world: Scenario["world"], radius: number, [x, z]: [number, number]): string | null {
  const touches = (centerX: number, centerZ: number, width: number, length: number): boolean =>
    Math.abs(x - centerX) < width / 2 + radius && Math.abs(z - centerZ) < length / 2 + radius;
  if (Math.max(Math.abs(x), Math.abs(z)) > world.terrain.size / 2 - radius) return "That is off the field";
  if (world.waters.some(({ center, size }) => touches(...center, ...size))) return "That is in the water";
  const isBuiltOn = world.obstacles.some(({ center, size }) => touches(center[0], center[2], size[0], size[2]));
  return isBuiltOn ? "Something is built there" : null;
}

/** Whether something of this radius at a spot would leave a tank too little room at its start. */
export function crowds(tank: Scenario["tanks"][number], radius: number, [x, z]: [number, number]): boolean {
  const start = spotOf(tank.position);
  return norm(start.x - x, start.z - z) < 1.5 * (radius + radiusOf(tank));
}

/** Why a sentry cannot stand at a spot, or null if it can. */
export function placementFault({ world, tanks }: Scenario, tank: number, spot: [number, number]): string | null {
  const radius = radiusOf(tanks[tank]);
  const fault = groundFault(world, radius, spot);
  if (fault) return fault;
  // One that stood on a road would stop its traffic whatever its aim.
  const isOn = ({ points, width }: (typeof world.roads)[number]): boolean =>
    points.slice(1).some((to, from) => levelDistanceToSegment(...spot, points[from], to) < width / 2);
  if (world.roads.some(isOn)) return "That is on the road";
  const isNear = tanks.some((other, index) => index !== tank && crowds(other, radius, spot));
  return isNear ? "Another tank needs that room" : null;
}

export function withSentries(scenario: Scenario, placements: Placement[]): Scenario {
  const placed = structuredClone(scenario);
  for (const { tank, position, predictor } of placements) {
    const sentry = placed.tanks[tank];
    sentry.position = position;
    if (!sentry.gunner) continue;
    sentry.gunner.reload = sentryReload(sentry.gunner, predictor);
    sentry.gunner.predictor = predictor;
  }
  return placed;
}
