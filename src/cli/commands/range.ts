import { type Command, Option } from "commander";
import { toCsv } from "../../io/csv.ts";
import { InputError } from "../../io/error.ts";
import type { Modules } from "../../runner/custom/fault.ts";
import { moverEntries, predictorEntries, runPair } from "../../runner/range/entries.ts";
import { rangeRows, rangeTable } from "../../runner/range/format.ts";
import { MOVER_NAMES, type RangeTrial } from "../../runner/range/movers.ts";
import type { RangeReport, RangeSettings, RangeTrialResult } from "../../runner/range/range.ts";
import { CUSTOM, PREDICTOR_NAMES } from "../../tracking/predictors/registry.ts";
import { listOption, wholeNumber } from "../arguments.ts";
import { type ModuleOptions, moduleOption, readModule, readPredictorOption } from "../modules.ts";
import { print, printJson } from "../output/print.ts";
import { Threads } from "../threads/threads.ts";

type Options = RangeSettings & ModuleOptions & { json?: boolean; csv?: boolean };

async function range(options: Options, command: Command): Promise<void> {
  const { seeds, duration } = options;
  const isGiven = (name: string): boolean => command.getOptionValueSource(name) !== "default";
  const asked = await Promise.all(options.predictor?.map(readPredictorOption) ?? []);
  const files = asked.filter((each) => typeof each === "object");
  const named = asked.filter((each) => typeof each === "string");
  if (files.length === 0 && options.predictors.includes(CUSTOM))
    throw new InputError('The predictor "custom" needs its module: give it with --predictor ./mine.js');
  const others = named.length === 0 || isGiven("predictors") ? options.predictors : [];
  const predictors = predictorEntries(files, [...named, ...others]);
  const drivers = await Promise.all(options.driver?.map((name) => readModule("driver", name)) ?? []);
  const movers = moverEntries(drivers, drivers.length === 0 || isGiven("movers") ? options.movers : []);

  const report = await Threads.use(movers.length * predictors.length * seeds, async (threads) => {
    const fire = async (trial: RangeTrial, modules: Modules): Promise<RangeTrialResult | undefined> => {
      const result = await threads.run("runRangeTrial", () => trial, modules);
      return threads.stop.aborted ? undefined : result;
    };
    const pairs = movers.flatMap((mover) => predictors.map((predictor) => runPair(mover, predictor, options, fire)));
    const results = (await Promise.all(pairs)).filter((result) => result !== undefined);
    const finished: RangeReport = { version: 1, seeds, duration, results };
    return { ...finished, partial: threads.stop.aborted || undefined };
  });
  if (options.json) printJson(report);
  else print(options.csv ? toCsv(rangeRows(report.results)) : rangeTable(report));
}

export function addRange(program: Command): void {
  program
    .command("range")
    .description("measure each predictor's hit rate against each mover")
    .addOption(listOption("movers", MOVER_NAMES))
    .addOption(listOption("predictors", [...PREDICTOR_NAMES, CUSTOM], PREDICTOR_NAMES))
    .addOption(moduleOption("--predictor <file>", 'your own module, which is listed as "custom"'))
    .addOption(moduleOption("--driver <file>", "your own mover, in place of the built-in ones or beside --movers"))
    .option("--seeds <n>", "trials of each pair", wholeNumber(1, 1000), 5)
    .option("--duration <seconds>", "of firing in each trial", wholeNumber(1, 86_400), 360)
    .option("--json", "print one JSON object")
    .addOption(new Option("--csv", "print CSV").conflicts("json"))
    .action(range);
}
