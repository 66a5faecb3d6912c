import { once } from "node:events";
import { availableParallelism } from "node:os";
import { extname } from "node:path";
import { type Command, Option } from "commander";
import { Tinypool } from "tinypool";
import { toCsv } from "../runner/csv.ts";
import { rangeRows, rangeTable } from "../runner/range/format.ts";
import { MOVER_NAMES } from "../runner/range/movers.ts";
import { type RangeSettings, runRange } from "../runner/range/range.ts";
import { InputError } from "../scenario/error.ts";
import { CUSTOM, PREDICTOR_NAMES } from "../tracking/predictors/registry.ts";
import { listOption, wholeNumber } from "./arguments.ts";
import { listenForCtrlC } from "./interrupt.ts";
import { readPredictor } from "./predictor.ts";
import { Progress } from "./progress.ts";

type Options = RangeSettings & { predictor?: string; json?: boolean; csv?: boolean };

async function range(options: Options, command: Command): Promise<void> {
  const own = options.predictor === undefined ? undefined : await readPredictor(options.predictor);
  const file = typeof own === "object" ? own : undefined;
  let { predictors } = options;
  // The user's own goes first, so that a fault in it shows at once.
  if (typeof own === "object") predictors = [CUSTOM, ...predictors];
  else if (own) predictors = command.getOptionValueSource("predictors") === "default" ? [own] : [own, ...predictors];
  predictors = [...new Set(predictors)];
  if (!file && predictors.includes(CUSTOM))
    throw new InputError('The predictor "custom" needs its module: give it with --predictor ./mine.js');
  const total = options.movers.length * predictors.length * options.seeds;
  const workers = Math.min(availableParallelism(), total);
  const pool = new Tinypool({
    filename: new URL(`range-worker${extname(import.meta.url)}`, import.meta.url).href,
    // Processes inherit the loader that runs a checkout's TypeScript; threads do not.
    runtime: "child_process",
    minThreads: workers,
    maxThreads: workers,
    serialization: "advanced",
  });
  const progress = new Progress(`Firing ${total} trials on ${workers} ${workers === 1 ? "core" : "cores"}:`);
  let done = 0;
  const stop = listenForCtrlC();
  const stopped = once(stop, "abort").then(() => undefined);
  try {
    const report = await runRange({ ...options, predictors }, async (trial) => {
      const task = pool.run({ trial, file: trial.predictor === CUSTOM ? file : undefined });
      const result = await Promise.race([stopped, task]);
      if (result) progress.update(++done / total);
      return result;
    });
    progress.finish();
    if (options.json) console.log(JSON.stringify({ ...report, partial: stop.aborted || undefined }, null, 2));
    else console.log(options.csv ? toCsv(rangeRows(report.results)) : rangeTable(report));
  } finally {
    await pool.destroy();
  }
}

export function addRange(program: Command): void {
  program
    .command("range")
    .description("measure each predictor's hit rate against each mover")
    .addOption(listOption("movers", MOVER_NAMES))
    .addOption(listOption("predictors", [...PREDICTOR_NAMES, CUSTOM], PREDICTOR_NAMES))
    .option("--predictor <file>", 'your own module, which is listed as "custom"')
    .option("--seeds <n>", "trials of each pair", wholeNumber(1, 1000), 5)
    .option("--duration <seconds>", "of firing in each trial", wholeNumber(1, 86_400), 360)
    .option("--json", "print one JSON object")
    .addOption(new Option("--csv", "print CSV").conflicts("json"))
    .action(range);
}
