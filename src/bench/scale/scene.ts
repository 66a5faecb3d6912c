import type { UnpoweredSolverName } from "../../ballistics/options.ts";
import { createRandom } from "../../math/random.ts";
import { FORMAT_VERSION, type Scenario, type ScenarioInput, scenarioSchema } from "../../scenario/schema.ts";
import type { BodyKind } from "../../sim/settings.ts";
import type { PredictorName } from "../../tracking/predictors/registry.ts";

export const BATTLES = ["shuttles", "mixed"] as const;
export const TERRAINS = ["flat", "hills"] as const;

/** All that sets one benchmark scene apart from another. */
export type BattleSettings = {
  gunners: number;
  bodies: BodyKind;
  predictor: PredictorName;
  solver: UnpoweredSolverName;
  terrain: (typeof TERRAINS)[number];
  seed: number;
  battle: (typeof BATTLES)[number];
};

export const USUAL_LOAD: BattleSettings = {
  gunners: 1000,
  bodies: "dynamic",
  predictor: "linear",
  solver: "compensated",
  terrain: "flat",
  seed: 1,
  battle: "shuttles",
};

/** Fewer than these would often have no enemy in range; a scenario holds no more. */
export const FEWEST_GUNNERS = 50;
export const MOST_GUNNERS = 50_000;

/** m² for each tank: a lane just wide enough for neighbours to pivot side by side, and a little longer than its shuttle. */
const AREA = 1600;
const LANE_WIDTH = 7.5;
const LANE_LENGTH = AREA / LANE_WIDTH;
const SHUTTLE = 200;
/** Metres of ground beyond the outermost lanes. */
const MARGIN = 60;
/** Seconds. */
const RELOAD = 3;

/** Metres: a flyer's height, which clears the hills. */
const ALOFT = 35;

type Tank = ScenarioInput["tanks"][number] & { gunner: object };

/** In a mixed battle, of each team's every twenty tanks, five learn, three dodge, one surfs and two fly. */
function varied(tank: Tank, ends: [number, number][], place: number): Tank {
  const learner: Tank = place % 4 === 0 ? { ...tank, gunner: { ...tank.gunner, predictor: "auto" } } : tank;
  const aloft = ([x, z]: Tank["position"]): [number, number, number] => [x, ALOFT, z];
  if (place % 10 === 5)
    return {
      ...learner,
      flying: true,
      size: [4, 1.4, 4],
      position: aloft(tank.position),
      driver: { kind: "patrol", waypoints: ends.map(aloft), speed: 16 },
    };
  return place % 5 === 2 ? { ...learner, driver: { kind: place % 20 === 2 ? "surfer" : "dodger" } } : learner;
}

/** Two mingled teams on shuttles that do not cross, every tank a gunner. It is an ordinary scenario, a day long. */
export function battleOf({ gunners, bodies, predictor, solver, terrain, seed, battle }: BattleSettings): Scenario {
  const random = createRandom(seed, "battle");
  const rows = Math.max(1, Math.round(Math.sqrt(gunners * AREA) / LANE_LENGTH));
  const columns = Math.ceil(gunners / rows);
  const tanks: ScenarioInput["tanks"] = Array.from({ length: gunners }, (_, tank) => {
    const x = ((tank % columns) - (columns - 1) / 2) * LANE_WIDTH;
    const z = (Math.floor(tank / columns) - (rows - 1) / 2) * LANE_LENGTH;
    const ahead = random.between(-1, 1) < 0 ? -SHUTTLE / 2 : SHUTTLE / 2;
    const waypoints = [ahead, -ahead].map((end): [number, number] => [x, z + end]);
    const shuttle: Tank = {
      team: tank % 2 === 0 ? "blue" : "red",
      // It starts at cruising speed, so it needs the last 8 m to brake in.
      position: [x, z + ahead * random.between(-1, 0.9)],
      invulnerable: true,
      driver: { kind: "patrol", waypoints, speed: 8 },
      gunner: {
        predictor,
        solver,
        speed: 60,
        reload: RELOAD,
        // Twice the rate at which a hull pivots, so that it goes on firing through the turn at each end.
        turnRate: 180,
        readyAfter: random.between(0, RELOAD),
        minRange: 160,
        maxRange: 250,
      },
    };
    return battle === "mixed" ? varied(shuttle, waypoints, tank >> 1) : shuttle;
  });
  const size = Math.ceil(Math.max(columns * LANE_WIDTH, rows * LANE_LENGTH) + 2 * MARGIN);
  return scenarioSchema.parse({
    version: FORMAT_VERSION,
    name: `${gunners} gunners`,
    seed,
    duration: 86_400,
    world: { bodies, terrain: { kind: terrain, size } },
    tanks,
  });
}
