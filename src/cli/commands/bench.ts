import { arch, availableParallelism, cpus, platform } from "node:os";
import { extname } from "node:path";
import { type Command, Option } from "commander";
import { solverNames } from "../../ballistics/solvers/registry.ts";
import { findCapacity } from "../../bench/scale/capacity.ts";
import { USUAL_DURATION } from "../../bench/scale/duration.ts";
import { scaleCsv, scaleTable } from "../../bench/scale/format.ts";
import { reportOf, type ScaleReport } from "../../bench/scale/report.ts";
import {
  BATTLES,
  type BattleSettings,
  FEWEST_GUNNERS,
  MOST_GUNNERS,
  TERRAINS,
  USUAL_LOAD,
} from "../../bench/scale/scene.ts";
import { LEAST_WARM_UP } from "../../bench/scale/trial.ts";
import { InputError } from "../../io/error.ts";
import { BODY_KINDS } from "../../sim/settings.ts";
import { PREDICTOR_NAMES } from "../../tracking/predictors/registry.ts";
import { listOption, wholeNumber } from "../arguments.ts";
import { listenForCtrlC } from "../interrupt.ts";
import { print, printJson } from "../output/print.ts";
import { measureScale } from "../threads/bench-trials.ts";

type Kinds = { [Key in Exclude<keyof BattleSettings, "seed">]: BattleSettings[Key][] };
type Options = Kinds &
  ScaleReport["settings"] & { seed: number; threads?: string[] } & Partial<
    Record<"search" | "baseline" | "json" | "csv", boolean>
  >;

const IN_CHECKOUT = extname(import.meta.url) === ".ts";
const USUAL_COUNTS = [1000, 10_000];

async function bench(options: Options): Promise<void> {
  const { seed, duration, warmUp, repeats } = options;
  if (options.baseline && !IN_CHECKOUT)
    throw new InputError(
      "--baseline needs Babylon, which is not installed with Deflection. In a checkout: npm run cli -- bench --baseline",
    );
  if (options.baseline && options.terrain.includes("hills"))
    throw new InputError("--baseline is measured on flat ground only, so it cannot be used with --terrain hills.");
  if (options.baseline && options.battle.includes("mixed"))
    throw new InputError("--baseline has only shuttles, so it cannot be used with --battle mixed.");
  // The baseline has one thread, so by default the sim meets it with one.
  const threadCounts = options.threads?.map(Number) ?? [options.baseline ? 1 : Math.min(2, availableParallelism())];
  const kinds = options.bodies.flatMap((bodies) =>
    options.terrain.flatMap((terrain) =>
      options.predictor.flatMap((predictor) =>
        options.solver.flatMap((solver) =>
          options.battle.flatMap((battle) =>
            threadCounts.map((threads) => ({ bodies, predictor, solver, terrain, seed, battle, threads })),
          ),
        ),
      ),
    ),
  );
  const report = reportOf(
    { duration, warmUp, repeats },
    {
      processor: cpus()[0]?.model.trim() ?? null,
      cores: availableParallelism(),
      system: `${platform()} ${arch()}`,
      runtime: `Node ${process.versions.node}`,
    },
    [],
  );
  const stop = listenForCtrlC();
  if (options.search) {
    report.capacity = [];
    for (const kind of kinds) {
      const gunners = await findCapacity(async (gunners) => {
        const [result] = await measureScale([{ gunners, ...kind }], options, stop);
        if (result) report.results.push(result);
        return result?.realTime;
      });
      const threads = report.results.findLast((result) => result.gunners === gunners)?.threads ?? 1;
      if (!stop.aborted) report.capacity.push({ gunners, ...kind, threads });
    }
  } else {
    report.results = await measureScale(
      kinds.flatMap((kind) => options.gunners.map((gunners) => ({ gunners, ...kind }))),
      options,
      stop,
    );
  }
  if (options.json) printJson({ ...report, partial: stop.aborted || undefined });
  else if (report.results.length > 0) print(options.csv ? scaleCsv(report) : scaleTable(report));
}

function kindOption(name: keyof Kinds, choices: readonly string[]): Option {
  const usual = [String(USUAL_LOAD[name])];
  return listOption(name, [...choices], usual).default(usual, usual[0]);
}

function threadsOption(): Option {
  const option = listOption("threads", ["1", "2"]).default(undefined);
  option.description = "the most to use: 1, 2 or both; by default 2, or 1 with one core or --baseline";
  return option;
}

function parseCounts(text: string, earlier: number[]): number[] {
  const counts = text
    .trim()
    .split(/[\s,]+/)
    .map((word) => wholeNumber(FEWEST_GUNNERS, MOST_GUNNERS)(word));
  return [...new Set([...(earlier === USUAL_COUNTS ? [] : earlier), ...counts])];
}

export function addBench(program: Command): void {
  program
    .command("bench")
    .description("time a battle of many gunners; each list multiplies the battles")
    .addOption(
      new Option("--gunners <counts...>", "tanks, all firing")
        .default(USUAL_COUNTS, USUAL_COUNTS.join())
        .argParser(parseCounts),
    )
    .addOption(kindOption("bodies", BODY_KINDS))
    .addOption(kindOption("predictor", PREDICTOR_NAMES))
    .addOption(kindOption("solver", solverNames()))
    .addOption(kindOption("terrain", TERRAINS))
    .addOption(kindOption("battle", BATTLES))
    .option("--seed <n>", "of the tanks' places, their reloads and the hills", wholeNumber(), USUAL_LOAD.seed)
    .option("--duration <seconds>", "of battle measured in each run", wholeNumber(1, 3600), USUAL_DURATION)
    .option("--warm-up <seconds>", "the least battle before that", wholeNumber(LEAST_WARM_UP, 3600), LEAST_WARM_UP)
    .option("--repeats <n>", "runs of each battle", wholeNumber(1, 100), 3)
    .addOption(threadsOption())
    .addOption(new Option("--search", "find the most gunners that this machine holds at 60 Hz").conflicts("gunners"))
    .option("--baseline", "also time Babylon's HavokPlugin on the same battle (in a checkout)")
    .option("--json", "print one JSON object")
    .addOption(new Option("--csv", "print CSV").conflicts("json"))
    .action(bench);
}
