import { setImmediate } from "node:timers/promises";
import type { Command } from "commander";
import { TICK } from "../protocol/rules.ts";
import { type RunReport, runScenario } from "../runner/run.ts";
import { InputError } from "../scenario/error.ts";
import type { Scenario } from "../scenario/schema.ts";
import { CUSTOM, type PredictorChoice } from "../tracking/predictors/registry.ts";
import { wholeNumber } from "./arguments.ts";
import { loadScenario, presetNames } from "./files.ts";
import { listenForCtrlC } from "./interrupt.ts";
import { readPredictor, runOptionsFor } from "./predictor.ts";
import { Progress } from "./progress.ts";
import { Scorecard } from "./scorecard.ts";

/** A name is text, never a command to the terminal. */
const plain = (text: string): string => text.replace(/\p{Cc}/gu, " ");

function describe(report: RunReport, gunners: string[]): string {
  const { name, seed, ticks, shots, hits, friendlyHits, blocked, maxArcError, hash } = report;
  const rows = {
    simulated: `${(ticks * TICK).toFixed(1)} s (${ticks} ticks)`,
    shots,
    hits: shots > 0 ? `${hits} (${((100 * hits) / shots).toFixed(1)}%)` : hits,
    "friendly hits": friendlyHits,
    blocked,
    "max arc error": `${maxArcError.toFixed(4)} m`,
    hash: hash ?? "none: the run is partial",
  };
  const figures = Object.entries(rows).map(([label, value]) => `  ${label.padEnd(15)}${value}`);
  const each = gunners.length > 1 ? ["", ...gunners.map((line) => `  ${line}`)] : [];
  return [`${name}, seed ${seed}`, ...figures, ...each].map(plain).join("\n");
}

/** A predictor goes to the gunners that ask for "custom", or to all if none does. */
function assignPredictor({ tanks }: Scenario, predictor: PredictorChoice | undefined, source: string): void {
  const gunners = tanks.flatMap(({ gunner }) => gunner ?? []);
  const asking = gunners.filter((gunner) => gunner.predictor === CUSTOM);
  if (predictor) for (const gunner of asking.length > 0 ? asking : gunners) gunner.predictor = predictor;
  else if (asking.length > 0)
    throw new InputError(`${source}: a gunner's predictor is "custom"; give its module with --predictor ./mine.js`);
}

async function run(
  fileOrPreset: string,
  options: { seed?: number; predictor?: string; json?: boolean },
): Promise<void> {
  const scenario = await loadScenario(fileOrPreset);
  scenario.seed = options.seed ?? scenario.seed;
  const predictor = options.predictor === undefined ? undefined : await readPredictor(options.predictor);
  const file = typeof predictor === "object" ? predictor : undefined;
  assignPredictor(scenario, typeof predictor === "object" ? CUSTOM : predictor, fileOrPreset);
  const progress = new Progress("Running");
  const runOptions = await runOptionsFor(file, (fraction) => progress.update(fraction));
  const stop = listenForCtrlC();
  // A signal is heard only while the run gives way.
  const mayGoOn = (): Promise<boolean> => setImmediate().then(() => !stop.aborted);
  const scorecard = new Scorecard(scenario);
  const report = await runScenario(scenario, { ...runOptions, mayGoOn }, (sim) => scorecard.watch(sim));
  const gunners = scorecard.describe(report.tanks);
  progress.finish();
  process.stdout.write(
    `${options.json ? JSON.stringify({ ...report, partial: stop.aborted || undefined }, null, 2) : describe(report, gunners)}\n`,
  );
  if (report.shots === 0 && !stop.aborted)
    console.error(plain(`No shot was fired. ${gunners[0] ?? "No tank has a gunner"}.`));
}

export function addRun(program: Command): void {
  program
    .command("run")
    .description("run a scenario with no browser")
    .argument("<file-or-preset>", `a scenario file, or one of: ${presetNames().join(", ")}`)
    .option("--seed <n>", "replace the scenario's seed", wholeNumber())
    .option("--predictor <file-or-name>", "aim with your own module, or with a built-in predictor")
    .option("--json", "print one JSON object")
    .action(run);
}
