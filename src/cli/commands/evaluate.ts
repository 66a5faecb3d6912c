import { readdir, stat } from "node:fs/promises";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import type { Command } from "commander";
import { toCsv } from "../../io/csv.ts";
import { checkSize } from "../../io/decode.ts";
import { InputError } from "../../io/error.ts";
import type { ReadOptions } from "../../recording/options.ts";
import { MOST_RECORDING_BYTES, RECORDING_FILE, readRecording } from "../../recording/read.ts";
import type { Recording } from "../../recording/recording.ts";
import type { ModuleSource } from "../../runner/custom/fault.ts";
import { countTrials, evaluate, type NamedPredictor } from "../../runner/evaluate/evaluate.ts";
import { evaluationRows } from "../../runner/evaluate/format.ts";
import { defaultSpeeds, type Setup } from "../../runner/evaluate/settings.ts";
import { CUSTOM, PREDICTOR_NAMES } from "../../tracking/predictors/registry.ts";
import { readBytes, typedPath } from "../files.ts";
import { readPredictorOption } from "../modules.ts";
import { describeEvaluation, describeRecordings } from "../output/evaluate-text.ts";
import { print, printJson } from "../output/print.ts";
import { Progress } from "../output/progress.ts";
import { Threads } from "../threads/threads.ts";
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

/** A folder stands for the tables in it. */
async function filesOf(name: string): Promise<string[]> {
  const entry = await stat(typedPath(name)).catch(() => undefined);
  if (!entry?.isDirectory()) return [name];
  const files = (await readdir(typedPath(name))).filter(
    (file) => RECORDING_FILE.test(file) && !/^(\.|readme|licen[cs]e)/i.test(file),
  );
  if (files.length === 0) throw new InputError(`${name}: this folder has no .csv, .tsv or .txt file`);
  return files.sort().map((file) => join(name, file));
}

async function load(name: string, options: ReadOptions): Promise<Recording> {
  if (name === "-") return readRecording(await buffer(process.stdin), "standard input", options);
  const path = typedPath(name);
  checkSize((await stat(path).catch(() => undefined))?.size ?? 0, name, MOST_RECORDING_BYTES);
  return readRecording(await readBytes(path, name, MOST_RECORDING_BYTES), name, options);
}

async function loadAll(names: string[], options: ReadOptions): Promise<Recording[]> {
  const files = [...new Set((await Promise.all(names.map(filesOf))).flat())];
  const progress = new Progress("Reading");
  const recordings: Recording[] = [];
  try {
    for (const file of files) progress.update(recordings.push(await load(file, options)) / files.length);
  } finally {
    progress.finish();
  }
  return recordings;
}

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
  const recordings = await loadAll(names, options);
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
    .argument("<recordings...>", "tables of times and positions, folders of them, or - for standard input");
  addEvaluateOptions(command).action(evaluateFiles);
}
