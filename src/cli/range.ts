import { type Command, Option } from "commander";
import { toCsv } from "../runner/csv.ts";
import type { ModuleSource } from "../runner/custom/fault.ts";
import { rangeRows, rangeTable } from "../runner/range/format.ts";
import { MOVER_NAMES } from "../runner/range/movers.ts";
import { OWN_MOVER_START, type RangeReport, type RangeSettings, runRange } from "../runner/range/range.ts";
import { InputError } from "../scenario/error.ts";
import { CUSTOM, PREDICTOR_NAMES } from "../tracking/predictors/registry.ts";
import { listOption, wholeNumber } from "./arguments.ts";
import { type ModuleOptions, moduleOption, readModule, readPredictor } from "./modules.ts";
import { plain } from "./plain.ts";
import { Threads } from "./threads.ts";

type Options = RangeSettings & ModuleOptions & { json?: boolean; csv?: boolean };

/** A row or a column of the table: what it is called, what the range runs for it, and the user's module, if it is one. */
type Entry<Choice> = { label: string; choice: Choice; module?: ModuleSource };

/** The user's own go first, so that a fault in one shows at once. One alone is "custom", and several go by their files. */
function entries<Choice extends string>(own: ModuleSource[], standIn: Choice, builtIn: Choice[]): Entry<Choice>[] {
  return [
    ...own.map((module) => ({ label: own.length > 1 ? plain(module.name) : CUSTOM, choice: standIn, module })),
    ...[...new Set(builtIn)].filter((choice) => choice !== CUSTOM).map((choice) => ({ label: choice, choice })),
  ];
}

async function range(options: Options, command: Command): Promise<void> {
  const { seeds, duration } = options;
  const isGiven = (name: string): boolean => command.getOptionValueSource(name) !== "default";
  const asked = await Promise.all(options.predictor?.map(readPredictor) ?? []);
  const files = asked.filter((each) => typeof each === "object");
  const named = asked.filter((each) => typeof each === "string");
  if (files.length === 0 && options.predictors.includes(CUSTOM))
    throw new InputError('The predictor "custom" needs its module: give it with --predictor ./mine.js');
  const others = named.length === 0 || isGiven("predictors") ? options.predictors : [];
  const predictors = entries(files, CUSTOM, [...named, ...others]);
  const drivers = await Promise.all(options.driver?.map((name) => readModule("driver", name)) ?? []);
  const movers = entries(drivers, OWN_MOVER_START, drivers.length === 0 || isGiven("movers") ? options.movers : []);

  const report = await Threads.use(movers.length * predictors.length * seeds, async (threads) => {
    const pairs = movers.flatMap((mover) =>
      predictors.map(async (predictor) => {
        const settings = { movers: [mover.choice], predictors: [predictor.choice], seeds, duration };
        const { results } = await runRange(settings, async (trial) => {
          const result = await threads.run("runTrial", () => trial, {
            predictor: predictor.module,
            driver: mover.module,
          });
          return threads.stop.aborted ? undefined : result;
        });
        return results.map((result) => ({ ...result, mover: mover.label, predictor: predictor.label }));
      }),
    );
    const finished: RangeReport = { version: 1, seeds, duration, results: (await Promise.all(pairs)).flat() };
    return { ...finished, partial: threads.stop.aborted || undefined };
  });
  if (options.json) console.log(JSON.stringify(report, null, 2));
  else console.log(options.csv ? toCsv(rangeRows(report.results)) : rangeTable(report));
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
