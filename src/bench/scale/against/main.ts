// `npm run bench:against -- <folder>`: times the benchmark's battles in this checkout and in another, turn by turn.
import { existsSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { Command, Option } from "commander";
import { Tinypool } from "tinypool";
import { build } from "vite";
import { toTable } from "../../../io/table.ts";
import { TICKS_PER_SECOND } from "../../../protocol/rules.ts";
import { median } from "../../../runner/statistics.ts";
import { count, milliseconds, percentOrDash } from "../format.ts";
import { timingOf } from "../report.ts";
import { type BattleSettings, FEWEST_GUNNERS, MOST_GUNNERS, USUAL_LOAD } from "../scene.ts";
import { PARTS } from "../stopwatch.ts";
import { TURN_TICKS } from "../trial.ts";
import type { Contender, Ending, Turn } from "./contender.ts";

/** `warmUp` is in seconds of battle. */
const BATTLES: Record<string, Partial<BattleSettings> & { warmUp: number }> = {
  flat: { warmUp: 8 },
  hills: { terrain: "hills", warmUp: 8 },
  auto: { terrain: "hills", predictor: "auto", warmUp: 8 },
  "auto-late": { terrain: "hills", predictor: "auto", warmUp: 210 },
};
/** What a contender needs of a checkout, under its `src`. */
const MODULES = [
  "sim/sim",
  "sim/physics/havok-node",
  "bench/scale/scene",
  "bench/scale/marks",
  "bench/scale/stopwatch",
];

const program = new Command("npm run bench:against --")
  .argument("<folder>", "another checkout, with its packages installed")
  .option("--gunners <n>", "tanks, all firing", Number, 10_000)
  .option("--duration <seconds>", "of battle that are measured", Number, 15)
  .addOption(new Option("--battles <names...>").choices(Object.keys(BATTLES)).default(Object.keys(BATTLES)))
  .exitOverride(({ exitCode }) => process.exit(exitCode && 2))
  .parse();
const { gunners, duration, battles } = program.opts<{ gunners: number; duration: number; battles: string[] }>();
const [other] = program.args;
if (!existsSync(join(other, "src/sim/sim.ts"))) program.error(`${other} is not a checkout of Deflection.`);
if (!(duration >= 1 && duration <= 3600)) program.error("--duration must be from 1 to 3600.");
if (!(Number.isInteger(gunners) && gunners >= FEWEST_GUNNERS && gunners <= MOST_GUNNERS))
  program.error(`--gunners must be a whole number from ${FEWEST_GUNNERS} to ${MOST_GUNNERS}.`);

/** Each is bundled as the command is, since a loader of TypeScript slows some code more than other. */
async function bundle(checkout: string, folder: string): Promise<string> {
  const entry = join(folder, "checkout.ts");
  const lines = MODULES.map((name) => `export * from ${JSON.stringify(resolve(checkout, `src/${name}.ts`))};`);
  mkdirSync(folder);
  writeFileSync(entry, lines.join("\n"));
  writeFileSync(join(folder, "package.json"), '{ "type": "module" }');
  await build({ configFile: false, logLevel: "error", build: { ssr: entry, outDir: folder, emptyOutDir: false } });
  return folder;
}

/** A row for each, with how many times as fast it is as the first. */
async function race(name: string, contenders: Contender[]): Promise<string[][]> {
  const { warmUp, ...kind } = BATTLES[name];
  const filename = new URL("contender.ts", import.meta.url).href;
  const pools = contenders.map(
    () => new Tinypool({ filename, runtime: "child_process", minThreads: 1, maxThreads: 1 }),
  );
  const turns: Turn[][] = contenders.map(() => []);
  console.error(`Timing ${name}`);
  await Promise.all(
    pools.map(async (pool, side) => {
      await pool.run({ ...contenders[side], load: { ...USUAL_LOAD, ...kind, gunners } }, { name: "start" });
      await pool.run(warmUp * TICKS_PER_SECOND, { name: "warmUp" });
    }),
  );
  for (let tick = 0; tick < duration * TICKS_PER_SECOND; tick += TURN_TICKS)
    for (const [side, pool] of pools.entries()) turns[side].push(await pool.run(TURN_TICKS, { name: "takeTurn" }));
  const endings: Ending[] = await Promise.all(pools.map((pool) => pool.run(undefined, { name: "end" })));
  await Promise.all(pools.map((pool) => pool.destroy()));

  const sum = (values: number[]): number => values.reduce((a, b) => a + b);
  const sides = turns.map((own) => {
    const laps = own.flatMap((turn) => turn.laps);
    const ticks = laps.map(({ tick }) => tick);
    const [mean, processor] = [ticks, own.map((turn) => turn.processor)].map((all) => sum(all) / laps.length);
    return { ...timingOf([ticks]), mean, processor, laps };
  });
  return sides.map((side, index) => [
    `${name}, ${contenders[index].name}`,
    String(contenders[index].threads),
    ...(["median", "mean", "processor"] as const).map(
      (key) => `${milliseconds(side[key])} (${(sides[0][key] / side[key]).toFixed(2)}×)`,
    ),
    (side.p99 / side.median).toFixed(1),
    ...PARTS.map((part) => milliseconds(median(side.laps.map((lap) => lap[part])))),
    count(endings[index].marks.shots),
    percentOrDash(endings[index].marks.hits / endings[index].marks.shots || null),
    count(endings[index].heapBytes / 2 ** 20),
  ]);
}

// Inside this checkout, where the bundles find their packages.
const scratch = mkdtempSync("node_modules/.against-");
process.on("exit", () => rmSync(scratch, { recursive: true }));
process.on("SIGINT", () => process.exit(130));
const here = await bundle(".", resolve(scratch, "here"));
const contenders = [
  { name: other, folder: await bundle(other, resolve(scratch, "other")), threads: 1 },
  ...[1, 2].map((threads) => ({ name: "here", folder: here, threads })),
];
const rows: string[][] = [];
for (const name of battles) rows.push(...(await race(name, contenders)));
console.log(`${count(gunners)} gunners: milliseconds a tick, and how many times as fast as ${other}`);
console.log(
  toTable(
    ["battle", "threads", "median", "mean", "processor", "p99 ÷ median", ...PARTS, "shots", "hit", "heap, MB"],
    rows,
  ),
);
