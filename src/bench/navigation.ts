// `npm run bench:navigation`: how the cost of a tick grows with ten times the obstacles, or ten times the crowd.

import { toTable } from "../io/table.ts";
import { createRandom } from "../math/random.ts";
import { TICKS_PER_SECOND } from "../protocol/rules.ts";
import { type ScenarioInput, scenarioSchema } from "../scenario/schema.ts";
import { compileHavokInNode } from "../sim/physics/havok-node.ts";
import { Sim } from "../sim/sim.ts";

const TICKS = 10 * TICKS_PER_SECOND;
/** The large scene is run in this many parts, and the small one whole between them, so both see the machine alike. */
const PARTS = 10;
/** Metres between neighbours, on average. */
const OBSTACLE_SPACING = 25;
const TANK_SPACING = 10;

type Box = { center: [number, number, number]; size: [number, number, number]; grounded: boolean };

function box(x: number, z: number, width: number, depth: number): Box {
  return { center: [x, 2, z], size: [width, 4, depth], grounded: true };
}

/** Convoys that cross a square of boxes from corner to corner. A fence can shut them out of their goal. */
function village(count: number, kind: "flat" | "hills", isFenced: boolean, convoys = 1): ScenarioInput {
  const { between } = createRandom(1);
  const half = (OBSTACLE_SPACING * Math.sqrt(count)) / 2;
  const end = half + 40;
  const fence = isFenced ? [-20, 20].flatMap((side) => [box(end + side, end, 1, 40), box(end, end + side, 40, 1)]) : [];
  const houses = Array.from({ length: count - fence.length }, () =>
    box(between(-half, half), between(-half, half), between(3, 12), between(3, 12)),
  );
  return {
    version: 1,
    world: { terrain: { kind, size: 1500 }, obstacles: [...houses, ...fence] },
    tanks: Array.from({ length: convoys }, (_, tank) => ({
      team: "red",
      position: [TANK_SPACING * tank - end, -end],
      driver: { kind: "convoy", waypoints: [[end, end]], speed: 10 },
    })),
  };
}

/** A square of unarmed skirmishers, with one team in each half. */
function crowd(count: number): ScenarioInput {
  const side = Math.ceil(Math.sqrt(count));
  return {
    version: 1,
    world: { terrain: { size: 1500 } },
    tanks: Array.from({ length: count }, (_, tank) => ({
      team: tank < count / 2 ? "red" : "blue",
      position: [TANK_SPACING * ((tank % side) - side / 2), TANK_SPACING * (Math.floor(tank / side) - side / 2)],
      driver: { kind: "skirmisher" },
    })),
  };
}

/** Each is timed with `count`, and with ten times as many. */
const SCENES: Record<string, { count: number; build(count: number): ScenarioInput }> = {
  obstacles: { count: 200, build: (count) => village(count, "flat", false) },
  "obstacles on hills": { count: 200, build: (count) => village(count, "hills", false) },
  "obstacles, goal fenced in": { count: 200, build: (count) => village(count, "flat", true) },
  "stuck convoys": { count: 10, build: (count) => village(2000, "flat", true, count) },
  skirmishers: { count: 200, build: crowd },
};

const havok = await compileHavokInNode();

/** Milliseconds of processor time, which other work on the machine disturbs less than it does the clock. */
function now(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}

const start = (scenario: ScenarioInput): Promise<Sim> => Sim.create(scenarioSchema.parse(scenario), havok);

/** Milliseconds for each tick. */
function time(sim: Sim, ticks: number): number[] {
  return Array.from({ length: ticks }, () => {
    const before = now();
    sim.step();
    return now() - before;
  });
}

const rows: string[][] = [];
for (const [name, { count, build }] of Object.entries(SCENES)) {
  // This is to have the code compiled.
  for (const number of [count, 10 * count]) time(await start(build(number)), TICKS);
  const sim = await start(build(10 * count));
  const [small, large]: number[][] = [[], []];
  for (let part = 0; part < PARTS; part++) {
    small.push(...time(await start(build(count)), TICKS));
    large.push(...time(sim, TICKS / PARTS));
  }
  const means = [small, large].map((ticks) => ticks.reduce((a, b) => a + b) / ticks.length);
  const figures = [small, large].flatMap((ticks, at) => [means[at].toFixed(3), Math.max(...ticks).toFixed(1)]);
  rows.push([`${count} ${name}`, ...figures, `${(means[1] / means[0]).toFixed(1)}×`]);
}
console.log(toTable(["Scene", "Mean ms", "Worst ms", "Ten times: mean ms", "Worst ms", "Ratio of means"], rows));
