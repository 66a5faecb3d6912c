import { cos, sin } from "../../math/elementary.ts";
import { createRandom } from "../../math/random.ts";
import { TAU, toDegrees } from "../../math/scalar.ts";
import { type Scenario, type ScenarioInput, scenarioSchema } from "../../scenario/schema.ts";
import type { PredictorChoice } from "../../tracking/predictors/registry.ts";

type Point = [number, number];
type Placed = Pick<ScenarioInput["tanks"][number], "position" | "heading" | "driver">;
/** `middle` is the route's middle, at `bearing` radians from the gun; `phase` is 0 to 1. */
type Mover = (middle: Point, bearing: number, phase: number) => Placed;

const DISTANCE = 150;
const speed = 10;
const radius = 30;

function step([x, z]: Point, heading: number, metres: number): Point {
  return [x + metres * sin(heading), z + metres * cos(heading)];
}

/** A patrol round corners, from within the first three quarters of a leg, so that it has room to brake. */
function patrolling(corners: Point[], [x, z]: Point, phase: number): Placed {
  const leg = Math.floor(phase * corners.length);
  const fraction = 0.75 * (phase * corners.length - leg);
  const waypoints = corners.map((_, index): Point => {
    const corner = corners[(leg + 1 + index) % corners.length];
    return [x + corner[0], z + corner[1]];
  });
  const [from, to] = [waypoints[waypoints.length - 1], waypoints[0]];
  const position: Point = [from[0] + (to[0] - from[0]) * fraction, from[1] + (to[1] - from[1]) * fraction];
  return { position, driver: { kind: "patrol", waypoints, speed } };
}

/** The slalom and the stop-go have no end, so their line is a ring round the gun. */
const MOVERS = {
  parked: (middle, _, phase) => ({ position: middle, heading: 360 * phase }),
  shuttle: (middle, _, phase) =>
    patrolling(
      [
        [0, -50],
        [0, 50],
      ],
      middle,
      phase,
    ),
  square: (middle, _, phase) =>
    patrolling(
      [
        [-30, -30],
        [-30, 30],
        [30, 30],
        [30, -30],
      ],
      middle,
      phase,
    ),
  circle: (middle, _, phase) => ({
    position: step(middle, TAU * (phase - 0.25), radius),
    heading: 360 * phase,
    driver: { kind: "circle", radius, speed },
  }),
  eight: (middle, _, phase) => {
    const side = phase < 0.5 ? 1 : -1;
    const heading = side * 2 * TAU * phase;
    const position = step(step(middle, TAU / 4, side * radius), heading + TAU / 4, -side * radius);
    return { position, heading: toDegrees(heading), driver: { kind: "eight", radius, speed, phase } };
  },
  slalom: (middle, bearing, phase) => ({
    position: step(middle, bearing, -10 * sin(TAU * phase)),
    heading: toDegrees(bearing) + 90,
    driver: { kind: "slalom", amplitude: 10, period: 8, speed, radius: DISTANCE, phase },
  }),
  "stop-go": (middle, bearing, phase) => ({
    position: middle,
    heading: toDegrees(bearing) + 90,
    driver: { kind: "stop-go", go: 4, stop: 3, speed, radius: DISTANCE, phase },
  }),
  wanderer: (middle, _, phase) => ({ position: middle, heading: 360 * phase, driver: { kind: "wanderer", speed } }),
  dodger: (middle, _, phase) => ({ position: middle, heading: 360 * phase, driver: { kind: "dodger", speed } }),
  orbiter: (middle, bearing) => ({ position: middle, heading: toDegrees(bearing) + 90, driver: { kind: "orbiter" } }),
  surfer: (middle, bearing) => ({ position: middle, heading: toDegrees(bearing) + 90, driver: { kind: "surfer" } }),
} satisfies Record<string, Mover>;

export type MoverName = keyof typeof MOVERS;
export const MOVER_NAMES = Object.keys(MOVERS) as MoverName[];

export type RangeTrial = { mover: MoverName; predictor: PredictorChoice; seed: number; duration: number };

/** Every predictor meets the same mover for a given seed. */
export function trialScenario({ mover, predictor, seed, duration }: RangeTrial): Scenario {
  const random = createRandom(seed, "range");
  const bearing = random.between(0, TAU);
  const placed: Placed = MOVERS[mover](step([0, 0], bearing, DISTANCE), bearing, random.between(0, 1));
  return scenarioSchema.parse({
    version: 1,
    name: `Range: ${predictor} against ${mover}`,
    seed,
    duration,
    tanks: [
      { team: "blue", position: [0, 0], gunner: { predictor, solver: "exact", speed: 60, reload: 2 } },
      { team: "red", invulnerable: true, seed: 1, ...placed },
    ],
  } satisfies ScenarioInput);
}
