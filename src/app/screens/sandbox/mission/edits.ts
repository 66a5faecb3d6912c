import { clamp, toDegrees } from "../../../../math/scalar.ts";
import { type Change, changed } from "../../../../scenario/change.ts";
import { FORMAT_VERSION, type Scenario, type ScenarioInput, scenarioSchema } from "../../../../scenario/schema.ts";
import type { Spot } from "../../../../sim/navigation/geometry.ts";
import { spotOf } from "../../../../sim/place.ts";

type Tank = Scenario["tanks"][number];
type NewTank = Partial<ScenarioInput["tanks"][number]>;
export type Goal = NonNullable<Scenario["mission"]>["goal"];

/** Seconds: the least time limit that a new mission gets. */
const TIME_LIMIT = 300;
/** Metres. */
const ROAD_LENGTH = 160;
const DRONE_HEIGHT = 25;

export const playerOf = ({ tanks }: Scenario): number => tanks.findIndex(({ player }) => player);

function isEnemy(scenario: Scenario): (tank: Tank) => boolean {
  const own = scenario.tanks[playerOf(scenario)]?.team;
  return ({ team }) => team !== own;
}

/** A road that runs east or west from a spot, whichever has the room. */
function roadFrom({ world }: Scenario, { x, z }: Spot): NewTank {
  const edge = Math.floor(world.terrain.size / 2) - 5;
  const end = clamp(x + (x > 0 ? -ROAD_LENGTH : ROAD_LENGTH), -edge, edge);
  return { heading: end > x ? 90 : -90, driver: { kind: "convoy", waypoints: [[end, z]], speed: 4 } };
}

const cannon = { weapon: "cannon", predictor: "linear", reaction: 1.5, damage: 14 } as const;

/** Enemies as the campaign has them, to start from. */
export const ENEMIES = {
  tank: () => ({ health: 60, driver: { kind: "skirmisher", range: 85 }, gunner: cannon }),
  turret: () => ({ health: 60, gunner: cannon }),
  mortar: () => ({ health: 50, gunner: { weapon: "mortar", predictor: "direct", reaction: 2, damage: 22 } }),
  drone: (_, { x, z }) => ({
    position: [x, DRONE_HEIGHT, z],
    flying: true,
    size: [3, 1, 3],
    health: 20,
    driver: { kind: "circle", radius: 25, speed: 9 },
    gunner: { weapon: "autocannon", reaction: 2 },
  }),
  carrier: (scenario, spot) => ({ health: 50, ...roadFrom(scenario, spot) }),
} satisfies Record<string, (scenario: Scenario, spot: Spot) => NewTank>;

export type EnemyPreset = keyof typeof ENEMIES;

const headingTo = (from: Spot, to: Spot): number => Math.round(toDegrees(Math.atan2(to.x - from.x, to.z - from.z))) + 0;

/** It faces the player. A drone comes with the weapon that the player needs for it, if there is room for one more. */
export function addingEnemy(scenario: Scenario, kind: EnemyPreset, wave: number, spot: Spot): Change {
  const { tanks } = scenario;
  const player = playerOf(scenario);
  const team = tanks.find(isEnemy(scenario))?.team ?? (tanks[player].team === "red" ? "blue" : "red");
  const heading = headingTo(spot, spotOf(tanks[player].position));
  const enemy = { team, position: [spot.x, spot.z], heading, wave, ...ENEMIES[kind](scenario, spot) };
  const armed = tanks.map((tank) => {
    const weapons = tank.player?.weapons;
    const needsFlak = kind === "drone" && weapons && weapons.length < 4 && !weapons.includes("flak");
    return needsFlak ? { ...tank, player: { ...tank.player, weapons: [...weapons, "flak"] } } : tank;
  });
  return [["tanks"], [...armed, enemy]];
}

/** Makes a scene a mission. An experiment's targets are invulnerable, and become enemies that can be destroyed. */
export function startingMission(scenario: Scenario): Change {
  const isFoe = isEnemy(scenario);
  const tanks = scenario.tanks.map((tank) => (isFoe(tank) ? { ...tank, invulnerable: false } : tank));
  return [[], { ...scenario, mission: {}, duration: Math.max(scenario.duration, TIME_LIMIT), tanks }];
}

/** The player joins the first gunner's team, and faces the nearest enemy. */
export function addingPlayer(scenario: Scenario, spot: Spot): Change {
  const { tanks } = scenario;
  const team = tanks.find(({ gunner }) => gunner)?.team ?? (tanks[0]?.team === "blue" ? "green" : "blue");
  const apart = ({ x, z }: Spot): number => Math.hypot(x - spot.x, z - spot.z);
  const foes = tanks.filter((tank) => tank.team !== team).map(({ position }) => spotOf(position));
  const [nearest] = foes.sort((a, b) => apart(a) - apart(b));
  const heading = nearest ? headingTo(spot, nearest) : 0;
  const player = { team, position: [spot.x, spot.z], heading, player: { weapons: ["cannon", "autocannon", "mortar"] } };
  return startingMission(changed(scenario, [["tanks", tanks.length], player]));
}

/**
 * Makes it a plain scene again, without the player. What `startingMission` changed in the `plain` scene is put back, and the
 * user's own edits stay.
 */
export function endingMission({ mission: _, ...scenario }: Scenario, plain?: Scenario): Change {
  const keepsPlayer = plain !== undefined && playerOf(plain) >= 0;
  const isAt = (a: Tank, b: Tank): boolean => a.position.join() === b.position.join();
  const tanks = scenario.tanks
    .filter(({ player }) => keepsPlayer || !player)
    .map((tank, index) => {
      // One that has been dragged is known by its place in the list.
      const before = plain?.tanks.find((other) => isAt(other, tank)) ?? plain?.tanks[index];
      const wasInvulnerable = before?.team === tank.team && before.invulnerable;
      return { ...tank, wave: 1, invulnerable: tank.invulnerable || wasInvulnerable };
    });
  const isLengthened = plain !== undefined && plain.duration < TIME_LIMIT && scenario.duration === TIME_LIMIT;
  return [[], { ...scenario, tanks, duration: isLengthened ? plain.duration : scenario.duration }];
}

/** An escort needs a convoy, so one is put beside the player if there is none. */
export function settingGoal(scenario: Scenario, goal: Goal): Change[] {
  const { tanks, world } = scenario;
  const { team, position } = tanks[playerOf(scenario)];
  const change: Change = [["mission", "goal"], goal];
  if (goal !== "escort" || tanks.some((tank) => tank.team === team && tank.driver?.kind === "convoy")) return [change];
  const { x, z } = spotOf(position);
  const spot = { x, z: z + (z + 14 < world.terrain.size / 2 ? 12 : -12) };
  return [change, [["tanks", tanks.length], { team, position: [spot.x, spot.z], ...roadFrom(scenario, spot) }]];
}

/** Hints go by their place in the list, so the waves before one have empty ones. */
export function settingHint({ mission }: Scenario, wave: number, hint: string): Change {
  const hints = mission?.hints ?? [];
  const all = Array.from({ length: Math.max(wave, hints.length) }, (_, index) => hints[index] ?? "").with(
    wave - 1,
    hint,
  );
  return [["mission", "hints"], all.slice(0, all.findLastIndex((text) => text !== "") + 1)];
}

/** Its enemies and its hint go, and later waves move up. */
export function removingWave(scenario: Scenario, wave: number): Change[] {
  const isFoe = isEnemy(scenario);
  const tanks = scenario.tanks
    .filter((tank) => !(isFoe(tank) && tank.wave === wave))
    .map((tank) => (tank.wave > wave ? { ...tank, wave: tank.wave - 1 } : tank));
  return [
    [["tanks"], tanks],
    [["mission", "hints"], scenario.mission?.hints.toSpliced(wave - 1, 1)],
  ];
}

/** The enemies of each wave from the first to the last. */
export function wavesOf(scenario: Scenario): number[][] {
  const isFoe = isEnemy(scenario);
  const waves: number[][] = [[]];
  for (const [index, tank] of scenario.tanks.entries()) {
    if (!isFoe(tank)) continue;
    while (waves.length < tank.wave) waves.push([]);
    waves[tank.wave - 1].push(index);
  }
  return waves;
}

/** Why a mission would be over as soon as it began, if it would. */
export function whyUnplayable(scenario: Scenario): string | undefined {
  const enemies = scenario.tanks.filter(isEnemy(scenario));
  if (scenario.duration === 0) return "The time limit is 0 s. Raise it under Mission.";
  if (scenario.mission?.goal === "escort" || enemies.some(({ invulnerable }) => !invulnerable)) return undefined;
  return enemies.length === 0
    ? "There is no enemy yet. Add one under Mission."
    : "Every enemy is invulnerable, so there is nothing to destroy. Change that under Settings.";
}

/** What the gallery offers to start a mission from. */
export const BLANK_MISSION: Scenario = scenarioSchema.parse({
  version: FORMAT_VERSION,
  name: "My mission",
  duration: TIME_LIMIT,
  world: { craters: true, terrain: { kind: "hills", size: 300, height: 2, wavelength: 120 } },
  mission: {},
  tanks: [
    { team: "blue", position: [0, -50], player: { weapons: ["cannon", "autocannon", "mortar"] } },
    { team: "red", position: [20, 50], heading: 180, ...ENEMIES.tank() },
  ],
} satisfies ScenarioInput);
