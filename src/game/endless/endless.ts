import { atan2, cos, sin } from "../../math/elementary.ts";
import { createRandom } from "../../math/random.ts";
import { TAU, toDegrees } from "../../math/scalar.ts";
import { LANDSCAPES, TIMES_OF_DAY } from "../../protocol/scene.ts";
import { type Scenario, type ScenarioInput, scenarioSchema } from "../../scenario/schema.ts";
import { endlessField, GATE } from "./field.ts";
import { RECRUITS, type Recruit } from "./recruits.ts";

const WAVES = 80;
const MOST_IN_A_WAVE = 7;
/** Metres that anyone sees at dusk, when a mist comes down. */
const MIST = 110;
/** Metres: the height at which flyers enter. */
const ALTITUDE = 24;

/** The fraction by which each wave outdoes the last. Both compound, as the player's upgrades do. */
const DAMAGE_GROWTH = 0.1;
const HEALTH_GROWTH = 0.03;

function growth(wave: number, rate: number): number {
  return Array.from({ length: wave - 1 }).reduce<number>((factor) => factor * (1 + rate), 1);
}

/** A recruit as the `count`th tank of a wave that comes from the bearing `front`. */
function enlist({ tank, driver, gunner, posts }: Recruit, wave: number, count: number, front: number): object {
  const bearing = front + 0.33 * count;
  const [x, z] = posts?.[wave % posts.length] ?? [GATE * sin(bearing), GATE * cos(bearing)];
  return {
    team: "red",
    position: tank?.flying ? [x, ALTITUDE, z] : [x, z],
    heading: toDegrees(atan2(-x, -z)),
    wave,
    ...tank,
    health: (tank?.health ?? 60) * growth(wave, HEALTH_GROWTH),
    driver: driver && { speed: Math.min(6 + 0.2 * wave, 9), ...driver },
    gunner: gunner && { reaction: 1.5, ...gunner, damage: gunner.damage * growth(wave, DAMAGE_GROWTH) },
  };
}

/** Wave upon wave, each stronger than the last, in a place of the seed's own. Each early wave brings a new enemy. */
export function endlessScenario(seed: number): Scenario {
  const random = createRandom(seed, "endless");
  const field = endlessField(LANDSCAPES[Math.abs(seed) % LANDSCAPES.length], random);
  const timeOfDay = TIMES_OF_DAY[Math.floor(random.between(0, TIMES_OF_DAY.length))];
  const visibility = timeOfDay === "dusk" ? MIST : undefined;
  const recruits = RECRUITS.filter(({ tank }) => visibility || !tank?.spotter);

  const tanks: object[] = [
    { team: "blue", position: [0, 0], health: 120, player: { weapons: ["cannon", "autocannon", "mortar", "flak"] } },
  ];
  for (let wave = 1; wave <= WAVES; wave++) {
    const front = wave === 1 ? -0.33 : random.between(0, TAU);
    const chosen: Recruit[] = [];
    for (let budget = 5 + 1.3 * wave; chosen.length < MOST_IN_A_WAVE; ) {
      const hasRoom = (recruit: Recruit): boolean =>
        chosen.length + (recruit.count ?? 1) <= MOST_IN_A_WAVE && !(recruit.isAlone && chosen.includes(recruit));
      const open = recruits.slice(0, wave).filter((recruit) => recruit.cost <= budget && hasRoom(recruit));
      if (open.length === 0) break;
      const newcomer = chosen.length === 0 ? recruits[wave - 1] : undefined;
      const recruit = newcomer ?? open[Math.floor(random.between(0, open.length))];
      // Those that come together enter together, so that they fire in salvos.
      const delay = 1.5 * chosen.length;
      for (let count = recruit.count ?? 1; count > 0; count--) {
        tanks.push({ ...enlist(recruit, wave, chosen.length, front), delay });
        chosen.push(recruit);
      }
      budget -= recruit.cost;
    }
  }
  return scenarioSchema.parse({
    version: 1,
    name: "Endless",
    description:
      "Hold the crossroads against wave after wave. After each, your tank is partly repaired and you choose an upgrade.",
    seed,
    duration: 86_400,
    world: { ...field, timeOfDay, visibility },
    mission: { goal: "survive", repair: 0.3, upgrades: true, hints: recruits.map(({ hint }) => hint) },
    tanks,
  } as ScenarioInput);
}
