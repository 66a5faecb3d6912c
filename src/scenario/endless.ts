import { cos, sin } from "../math/elementary.ts";
import { TAU, toDegrees } from "../math/scalar.ts";
import { LANDSCAPES } from "../protocol/scene.ts";
import { createRandom } from "../sim/random.ts";
import { type Scenario, type ScenarioInput, scenarioSchema } from "./schema.ts";

/** By the last, an enemy hits for over six times what it did in the first. */
const WAVES = 80;
const MOST_IN_A_WAVE = 7;
/** Metres from the centre at which enemies enter. Cover stays well inside that. */
const GATE = 135;

/** `cost` is spent from a wave's budget, and none comes before the wave of its `debut`. */
const RECRUITS = [
  { debut: 1, cost: 2, range: 85, damage: 14, gunner: { weapon: "cannon", predictor: "direct" } },
  { debut: 2, cost: 3, range: 90, damage: 16, gunner: { weapon: "cannon", predictor: "linear" } },
  { debut: 3, cost: 3, range: 110, damage: 22, gunner: { weapon: "mortar", predictor: "linear" } },
  { debut: 4, cost: 2, range: 62, damage: 1.5, gunner: { weapon: "autocannon", predictor: "linear" } },
  { debut: 5, cost: 4, range: 90, damage: 16, gunner: { weapon: "cannon", predictor: "turn" } },
  { debut: 6, cost: 4, range: 105, damage: 28, gunner: { weapon: "missile", predictor: "linear" } },
  { debut: 7, cost: 5, range: 90, damage: 18, gunner: { weapon: "cannon", predictor: "learned" } },
];

/** Wave upon wave, each stronger than the last, on a map of the seed's own. */
export function endlessScenario(seed: number): Scenario {
  const random = createRandom(seed, "endless");
  const onRing = (bearing: number, radius: number): [number, number] => [radius * sin(bearing), radius * cos(bearing)];
  const obstacles = Array.from({ length: 7 }, (_, index) => {
    const [x, z] = onRing(
      ((index + random.between(0, 0.5)) * TAU) / 7,
      index % 2 === 0 ? random.between(32, 50) : random.between(75, 105),
    );
    const long = random.between(10, 20);
    return { center: [x, 2, z], size: index % 3 === 0 ? [3, 9, long] : [long, 9, 3], grounded: true };
  });

  const tanks: object[] = [
    { team: "blue", position: [0, 0], health: 120, player: { weapons: ["cannon", "autocannon", "mortar", "missile"] } },
  ];
  for (let wave = 1; wave <= WAVES; wave++) {
    const front = wave === 1 ? 0 : random.between(0, TAU);
    for (let budget = 1.5 + 1.5 * wave, count = 0; budget >= 2 && count < MOST_IN_A_WAVE; count++) {
      const open = RECRUITS.filter(({ debut, cost }) => debut <= wave && cost <= budget);
      const newcomer = count === 0 ? open.find(({ debut }) => debut === wave) : undefined;
      const { cost, range, damage, gunner } = newcomer ?? open[Math.floor(random.between(0, open.length))];
      const bearing = front + 0.33 * count;
      budget -= cost;
      tanks.push({
        team: "red",
        position: onRing(bearing, GATE),
        heading: toDegrees(bearing) + 180,
        wave,
        delay: 2.5 * count,
        health: 60,
        driver: { kind: "skirmisher", range, speed: Math.min(5 + 0.2 * wave, 9) },
        gunner: { ...gunner, damage: damage * (0.93 + 0.07 * wave), reaction: 1.5 },
      });
    }
  }
  return scenarioSchema.parse({
    version: 1,
    name: "Endless",
    description:
      "Wave after wave, with every weapon. Between waves your tank is partly repaired and your missiles are restocked.",
    seed,
    duration: 86_400,
    world: {
      landscape: LANDSCAPES[Math.abs(seed) % LANDSCAPES.length],
      craters: true,
      terrain: { kind: "hills", size: 320, height: 3, wavelength: 130 },
      obstacles,
    },
    mission: { goal: "survive", repair: 0.3 },
    tanks,
  } as ScenarioInput);
}
