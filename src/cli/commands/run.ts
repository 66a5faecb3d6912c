import type { Command } from "commander";
import { toCsv } from "../../io/csv.ts";
import { InputError } from "../../io/error.ts";
import { toTable } from "../../io/table.ts";
import { rateText } from "../../runner/range/format.ts";
import { SHOT_COLUMNS, shotRows } from "../../runner/shots.ts";
import { rateOf } from "../../runner/statistics.ts";
import { wholeNumber } from "../arguments.ts";
import { loadScenario, presetNames, typedPath } from "../files.ts";
import { driverOption, type Matchup, type ModuleOptions, matchupsOf, predictorOption } from "../modules.ts";
import { prepareOutput } from "../output/file.ts";
import { plain } from "../output/plain.ts";
import { print, printJson } from "../output/print.ts";
import { describeReport, PARTIAL } from "../output/report.ts";
import type { RunOutput } from "../threads/run-worker.ts";
import { Threads } from "../threads/threads.ts";

type Options = ModuleOptions & { seed?: number; shots?: string; record?: string; json?: boolean };
type Result = Matchup & RunOutput;

function sideBySide({ scenario: { name, seed }, labels }: Matchup, results: Result[]): string {
  const heading = [...Object.keys(labels), "shots", "hits", "% (95% interval)", "friendly hits", "blocked", "hash"];
  const rows = results.map(({ labels, report: { shots, hits, friendlyHits, blocked, hash } }) =>
    [...Object.values(labels), shots, hits, rateText(rateOf(hits, shots)), friendlyHits, blocked, hash ?? PARTIAL].map(
      (cell) => plain(String(cell)),
    ),
  );
  return `${plain(name)}, seed ${seed}\n\n${toTable(heading, rows)}`;
}

/** Where entrants differ, each row says whose it is. */
function shotsCsv({ labels }: Matchup, results: Result[]): string {
  const rows = results.flatMap(({ scenario, shots, labels: { predictor, driver } }) =>
    shotRows(scenario, undefined, shots).map((row) => ({ ...row, entrant: predictor, driver })),
  );
  return toCsv(rows, [...SHOT_COLUMNS, ...(labels.predictor ? ["entrant"] : []), ...(labels.driver ? ["driver"] : [])]);
}

async function run(fileOrPreset: string, options: Options): Promise<void> {
  const scenario = await loadScenario(fileOrPreset);
  scenario.seed = options.seed ?? scenario.seed;
  const entrants = await matchupsOf(scenario, fileOrPreset, options);
  const inputs = [fileOrPreset, ...(options.predictor ?? []), ...(options.driver ?? [])];
  const saveShots = await prepareOutput("--shots", options.shots, inputs);
  const saveReplay = await prepareOutput("--record", options.record, inputs);
  if (saveReplay && entrants.length > 1)
    throw new InputError("--record keeps one run, so it cannot go with several predictors or drivers");
  if (options.shots && options.record && typedPath(options.shots) === typedPath(options.record))
    throw new InputError(`${options.record}: --shots and --record cannot write the same file`);
  const { results, partial } = await Threads.use(entrants.length, async (threads) => {
    const played = entrants.map(async (entrant): Promise<Result[]> => {
      const input = { scenario: entrant.scenario, keepsShots: Boolean(saveShots), records: Boolean(saveReplay) };
      const result = await threads.run("play", () => input, entrant.modules);
      return result ? [{ ...entrant, ...result }] : [];
    });
    return { results: (await Promise.all(played)).flat(), partial: threads.stop.aborted || undefined };
  });

  const [first] = results;
  const hasRun = results.some(({ report }) => report.ticks > 0) || !partial;
  // One file that cannot be written costs neither the other nor the report.
  const saves = await Promise.allSettled([
    hasRun && saveShots?.(`${shotsCsv(entrants[0], results)}\n`, Boolean(partial)),
    hasRun && first.replay && saveReplay?.(first.replay, Boolean(partial)),
  ]);
  for (const save of saves) {
    if (save.status === "fulfilled") continue;
    console.error(plain(save.reason.message));
    process.exitCode = 2;
  }

  const reports = results.map(({ labels, report }) => ({ ...labels, ...report }));
  const isOne = entrants.length === 1 && first;
  const json = isOne ? first.report : { version: 1, name: scenario.name, seed: scenario.seed, results: reports };
  if (options.json) printJson({ ...json, partial });
  else print(isOne ? describeReport(first.report, first.gunners) : sideBySide(entrants[0], results));
  if (!partial && results.every(({ report }) => report.shots === 0))
    console.error(plain(`No shot was fired. ${first.gunners[0] ?? "No tank has a gunner"}.`));
}

export function addRun(program: Command): void {
  program
    .command("run")
    .description("run a scenario with no browser")
    .argument("<file-or-preset>", `a scenario file, or one of: ${presetNames().join(", ")}`)
    .option("--seed <n>", "replace the scenario's seed", wholeNumber())
    .addOption(predictorOption())
    .addOption(driverOption())
    .option("--shots <file>", "write a CSV with a row for each shot")
    .option("--record <file>", "write a replay, which the game can show and `deflection replay` can check")
    .option("--json", "print one JSON object")
    .action(run);
}
