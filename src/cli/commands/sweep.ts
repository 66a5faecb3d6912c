import { type Command, Option } from "commander";
import { toCsv } from "../../io/csv.ts";
import { InputError } from "../../io/error.ts";
import { toTable } from "../../io/table.ts";
import { withoutShellEffects } from "../../runner/comparison.ts";
import { tanksAsking } from "../../runner/custom/assign.ts";
import { MODULE_KINDS } from "../../runner/custom/fault.ts";
import { rateText } from "../../runner/range/format.ts";
import { hasWrecks, pathsOf, type SweepResult, sweepResult, sweepRows, withSetting } from "../../runner/sweep.ts";
import type { Scenario } from "../../scenario/schema.ts";
import { wholeNumber } from "../arguments.ts";
import { loadScenario, presetNames } from "../files.ts";
import { driverOption, type Matchup, type ModuleOptions, matchupsOf, predictorOption } from "../modules.ts";
import { plain } from "../output/plain.ts";
import { print, printJson } from "../output/print.ts";
import { Threads } from "../threads/threads.ts";
import { type Assignment, parseAssignment } from "./sweep-values.ts";

type Options = ModuleOptions & { set: Assignment[]; seed?: number; duration?: number; tank?: number } & Partial<
    Record<"invulnerable" | "json" | "csv", boolean>
  >;
type Result = SweepResult & Matchup["labels"];

/** The scenario as every run has it, but for the swept setting. */
function prepared(given: Scenario, options: Options, swept: Assignment, tank: number | undefined): Scenario {
  const { seed = given.seed, duration = given.duration } = options;
  if (tank !== undefined && !given.tanks[tank]?.gunner)
    throw new InputError(`--tank: there is no gunner in tank ${tank + 1}; tanks count from 1`);
  const scenario = { ...(options.invulnerable ? withoutShellEffects(given, duration) : given), seed, duration };
  return options.set
    .filter((assignment) => assignment !== swept)
    .reduce((sofar, { name, values }) => withSetting(sofar, name, pathsOf(sofar, name, tank), values[0]), scenario);
}

function describe({ scenario, labels }: Matchup, setting: string, results: Result[]): string {
  const kinds = MODULE_KINDS.filter((kind) => labels[kind]);
  const rows = results.map((result) =>
    [result.value, ...kinds.map((kind) => result[kind]), result.shots, result.hits, rateText(result)].map((cell) =>
      plain(String(cell)),
    ),
  );
  const table = toTable([plain(setting), ...kinds, "shots", "hits", "% (95% interval)"], rows);
  return `${plain(scenario.name)}, seed ${scenario.seed}, ${scenario.duration} s of firing\n\n${table}`;
}

async function sweep(fileOrPreset: string, options: Options): Promise<void> {
  const swept = options.set.find(({ values }) => values.length > 1) ?? options.set[0];
  const { name: setting, values } = swept;
  const tank = options.tank === undefined ? undefined : options.tank - 1;
  const scenario = prepared(await loadScenario(fileOrPreset), options, swept, tank);
  const entrants = await matchupsOf(scenario, fileOrPreset, options);
  const runs = values.flatMap((value) =>
    entrants.map((entrant) => {
      const paths = pathsOf(entrant.scenario, setting, tank);
      return { value, entrant, version: () => withSetting(entrant.scenario, setting, paths, value) };
    }),
  );
  // A value that is refused is refused before anything is run.
  for (const { version, entrant } of runs) {
    const checked = version();
    const lacking = MODULE_KINDS.find((kind) => !entrant.modules[kind] && tanksAsking(checked, kind).length > 0);
    if (lacking)
      throw new InputError(`A ${lacking} that is "custom" needs its module: give it with --${lacking} ./mine.js`);
  }

  let wrecked = false;
  const { results, partial } = await Threads.use(runs.length, async (threads) => {
    const played = runs.map(async ({ value, entrant, version }): Promise<Result[]> => {
      const { report } = (await threads.run("play", () => ({ scenario: version() }), entrant.modules)) ?? {};
      if (!report?.hash) return [];
      wrecked ||= hasWrecks(report);
      return [{ ...sweepResult(value, report, tank), ...entrant.labels }];
    });
    return { results: (await Promise.all(played)).flat(), partial: threads.stop.aborted || undefined };
  });

  const { name, seed, duration } = scenario;
  if (options.json) printJson({ version: 1, name, seed, duration, setting, results, partial });
  else if (options.csv) print(toCsv(sweepRows(scenario, setting, results)));
  else {
    print(describe(entrants[0], setting, results));
    if (wrecked) console.error("\nTanks were destroyed, which cuts the firing short. --invulnerable prevents that.");
  }
}

export function addSweep(program: Command): void {
  program
    .command("sweep")
    .description("run a scenario for each value of one setting, and give the hit rates")
    .argument("<file-or-preset>", `a scenario file, or one of: ${presetNames().join(", ")}`)
    .requiredOption(
      "--set <setting=values>",
      "such as gunner.speed=40:160:20 (from, to and step) or gunner.solver=exact,drag; repeat it to fix other settings",
      parseAssignment,
    )
    .option("--tank <n>", "change and count only this tank's gunner, from 1", wholeNumber(1, 1e6))
    .option("--duration <seconds>", "replace the scenario's seconds of firing", wholeNumber(1, 86_400))
    .option("--seed <n>", "replace the scenario's seed", wholeNumber())
    .option("--invulnerable", "let no shell change the scene, so that the firing goes on")
    .addOption(predictorOption())
    .addOption(driverOption())
    .option("--json", "print one JSON object")
    .addOption(new Option("--csv", "print CSV").conflicts("json"))
    .action(sweep);
}
