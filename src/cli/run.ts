import type { Command } from "commander";
import { type RunReport, runScenario } from "../bench/run.ts";
import { TICK } from "../protocol/rules.ts";
import { compileHavokInNode } from "../sim/physics/havok-node.ts";
import { wholeNumber } from "./arguments.ts";
import { loadScenario, presetNames } from "./files.ts";
import { Progress } from "./progress.ts";

function describe({ name, seed, ticks, shots, hits, friendlyHits, blocked, maxArcError, hash }: RunReport): string {
  const rows = {
    simulated: `${(ticks * TICK).toFixed(1)} s (${ticks} ticks)`,
    shots,
    hits: shots > 0 ? `${hits} (${((100 * hits) / shots).toFixed(1)}%)` : hits,
    "friendly hits": friendlyHits,
    blocked,
    "max arc error": `${maxArcError.toFixed(4)} m`,
    hash,
  };
  // A name is text, never a command to the terminal.
  const title = `${name.replace(/\p{Cc}/gu, " ")}, seed ${seed}`;
  return [title, ...Object.entries(rows).map(([label, value]) => `  ${label.padEnd(15)}${value}`)].join("\n");
}

async function run(fileOrPreset: string, options: { seed?: number; json?: boolean }): Promise<void> {
  const scenario = await loadScenario(fileOrPreset);
  scenario.seed = options.seed ?? scenario.seed;
  const progress = new Progress("Running");
  const report = await runScenario(scenario, await compileHavokInNode(), ({ tick }) =>
    progress.update((tick * TICK) / scenario.duration),
  );
  progress.finish();
  console.log(options.json ? JSON.stringify(report, null, 2) : describe(report));
  if (report.shots === 0)
    console.error("No shot was fired. Open the scenario in the page to see why each gunner holds fire.");
}

export function addRun(program: Command): void {
  program
    .command("run")
    .description("run a scenario with no browser")
    .argument("<file-or-preset>", `a scenario file, or one of: ${presetNames().join(", ")}`)
    .option("--seed <n>", "replace the scenario's seed", wholeNumber())
    .option("--json", "print one JSON object")
    .action(run);
}
