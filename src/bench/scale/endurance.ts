// `npm run bench:endurance`: runs the benchmark's battle for a long time, and prints what it holds as it goes.
import { Command, Option } from "commander";
import { toTable } from "../../io/table.ts";
import { TICKS_PER_SECOND } from "../../protocol/rules.ts";
import { captureFrame } from "../../sim/frames.ts";
import { havokUsage } from "../../sim/physics/havok.ts";
import { compileHavokInNode } from "../../sim/physics/havok-node.ts";
import { BODY_KINDS } from "../../sim/settings.ts";
import { Sim } from "../../sim/sim.ts";
import { PREDICTOR_NAMES } from "../../tracking/predictors/registry.ts";
import { count, percentOrDash } from "./format.ts";
import { hostMemory } from "./host-memory.ts";
import { type BattleSettings, battleOf, FEWEST_GUNNERS, MOST_GUNNERS, TERRAINS, USUAL_LOAD } from "./scene.ts";

const READINGS = 12;

const program = new Command("npm run bench:endurance --")
  .option("--minutes <n>", "of battle", Number, 60)
  .option("--gunners <n>", "tanks, all firing", Number, USUAL_LOAD.gunners)
  .addOption(new Option("--bodies <kind>").choices(BODY_KINDS).default(USUAL_LOAD.bodies))
  .addOption(new Option("--predictor <name>").choices(PREDICTOR_NAMES).default(USUAL_LOAD.predictor))
  .addOption(new Option("--terrain <kind>").choices(TERRAINS).default(USUAL_LOAD.terrain))
  .exitOverride(({ exitCode }) => process.exit(exitCode && 2))
  .parse();
const { minutes, ...load } = program.opts<BattleSettings & { minutes: number }>();
if (!(minutes > 0 && minutes <= 1440)) program.error("--minutes must be above 0, and at most 1440.");
if (!(Number.isInteger(load.gunners) && load.gunners >= FEWEST_GUNNERS && load.gunners <= MOST_GUNNERS))
  program.error(`--gunners must be a whole number from ${FEWEST_GUNNERS} to ${MOST_GUNNERS}.`);

const sim = await Sim.create(battleOf({ ...USUAL_LOAD, ...load }), await compileHavokInNode());
const megabytes = (bytes: number): string => (bytes / 2 ** 20).toFixed(1);
const heading = ["minute", "JS heap, MB", "Havok's heap, MB", "bodies", "shapes", "in the air", "shots", "hit"];
const rows: string[][] = [];
for (let reading = 1; reading <= READINGS; reading++) {
  const minute = (minutes * reading) / READINGS;
  const before = { ...sim.state.tally };
  while (sim.tick < minute * 60 * TICKS_PER_SECOND) {
    sim.step();
    captureFrame(sim);
  }
  const { shots, hits, misses } = sim.state.tally;
  const landed = hits + misses - before.hits - before.misses;
  const { heapBytes, bodies, shapes } = havokUsage(sim.physics.havok);
  const row = [
    String(Number(minute.toFixed(2))),
    ...[hostMemory().heap, heapBytes].map(megabytes),
    ...[bodies, shapes, sim.state.shells.flying.length, shots].map(count),
    percentOrDash(landed > 0 ? (hits - before.hits) / landed : null),
  ];
  rows.push(row);
  console.error(`Minute ${row[0]} of ${minutes}: ${row[1]} MB of heap, ${row[3]} bodies`);
}
console.log(toTable(heading, rows));
