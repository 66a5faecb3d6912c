import type { Command } from "commander";
import { toCsv } from "../../io/csv.ts";
import type { ReadOptions } from "../../recording/options.ts";
import type { ModuleSource } from "../../runner/custom/fault.ts";
import { countTrials, evaluate, type NamedPredictor } from "../../runner/evaluate/evaluate.ts";
import { evaluationRows } from "../../runner/evaluate/format.ts";
import { defaultSpeeds, type Setup } from "../../runner/evaluate/settings.ts";
import { CUSTOM, PREDICTOR_NAMES } from "../../tracking/predictors/registry.ts";
import { readPredictorOption } from "../modules.ts";
import { describeEvaluation, describeRecordings } from "../output/evaluate-text.ts";
import { print, printJson } from "../output/print.ts";
import { Threads } from "../threads/threads.ts";
import { loadRecordings } from "./evaluate-files.ts";
import { addEvaluateOptions } from "./evaluate-options.ts";

type Options = Setup &
  ReadOptions & {
    speeds?: number[];
    predictors?: string[];
    predictor?: string[];
    hitRate?: number;
    check?: boolean;
    json?: boolean;
    csv?: boolean;
  };

async function entrantsOf(options: Options): Promise<(NamedPredictor & { module?: ModuleSource })[]> {
  const added = await Promise.all(options.predictor?.map(readPredictorOption) ?? []);
  const usual = added.some((each) => typeof each === "string") ? [] : PREDICTOR_NAMES;
  const listed = await Promise.all((options.predictors ?? usual).map(readPredictorOption));
  const entrants = [...added, ...listed].map((each): NamedPredictor & { module?: ModuleSource } =>
    typeof each === "string" ? { name: each, predictor: each } : { name: each.name, predictor: CUSTOM, module: each },
  );
  return [...new Map(entrants.map((entrant) => [entrant.name, entrant])).values()];
}

async function evaluateFiles(names: string[], options: Options): Promise<void> {
  const { size, distance, reload, solver, gravity, hitRate, speeds = defaultSpeeds(distance) } = options;
  const entrants = await entrantsOf(options);
  const recordings = await loadRecordings(names, options);
  const understood = recordings.map(({ source, reading }) => ({ source, ...reading }));
  if (options.csv) console.error(describeRecordings(understood));
  else if (!options.json) print(describeRecordings(understood));
  if (options.check) {
    if (options.json) printJson({ version: 1, recordings: understood });
    return;
  }
  const question = { recordings, setup: { size, distance, reload, solver, gravity }, entrants, speeds, hitRate };
  const { report } = await Threads.use(countTrials(question), (threads) =>
    evaluate(question, (trial, { name }) =>
      threads.run("fireAtMovers", () => trial, { predictor: entrants.find((each) => each.name === name)?.module }),
    ),
  );
  if (options.json) printJson(report);
  else print(options.csv ? toCsv(evaluationRows(report)) : `\n${describeEvaluation(report)}`);
}

export function addEvaluate(program: Command): void {
  const command = program
    .command("evaluate")
    .description("find the predictor and shell speed that hit your recordings of motion")
    .argument("<recordings...>", "tables, JSON, GPX or NMEA, folders of them, or - for standard input");
  addEvaluateOptions(command).action(evaluateFiles);
}
