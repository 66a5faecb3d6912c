import { availableParallelism } from "node:os";
import { extname } from "node:path";
import { type Command, Option } from "commander";
import { Tinypool } from "tinypool";
import { rangeCsv, rangeTable } from "../bench/range/format.ts";
import { MOVER_NAMES } from "../bench/range/movers.ts";
import { type RangeSettings, runRange } from "../bench/range/range.ts";
import { PREDICTOR_NAMES } from "../gunnery/predictors/registry.ts";
import { listOption, wholeNumber } from "./arguments.ts";
import { Progress } from "./progress.ts";

async function range(options: RangeSettings & { json?: boolean; csv?: boolean }): Promise<void> {
  const total = options.movers.length * options.predictors.length * options.seeds;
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
  try {
    const report = await runRange(options, async (trial) => {
      const result = await pool.run(trial);
      progress.update(++done / total);
      return result;
    });
    progress.finish();
    console.log(options.json ? JSON.stringify(report, null, 2) : options.csv ? rangeCsv(report) : rangeTable(report));
  } finally {
    await pool.destroy();
  }
}

export function addRange(program: Command): void {
  program
    .command("range")
    .description("measure each predictor's hit rate against each mover")
    .addOption(listOption("movers", MOVER_NAMES))
    .addOption(listOption("predictors", PREDICTOR_NAMES))
    .option("--seeds <n>", "trials of each pair", wholeNumber(1, 1000), 5)
    .option("--duration <seconds>", "of firing in each trial", wholeNumber(1, 86_400), 360)
    .option("--json", "print one JSON object")
    .addOption(new Option("--csv", "print CSV").conflicts("json"))
    .action(range);
}
