import type { Modules } from "../../runner/custom/fault.ts";
import { moverEntries, predictorEntries, runPair } from "../../runner/range/entries.ts";
import { MOVER_NAMES, type RangeTrial } from "../../runner/range/movers.ts";
import { PREDICTOR_NAMES } from "../../tracking/predictors/registry.ts";
import type { RangeData } from "../jobs/result-formats.ts";
import { excuse, fingerprint, type Inputs, type ResultLog } from "../jobs/result-log.ts";

export const RANGE_LENGTHS = { quick: { seeds: 1, duration: 90 }, full: { seeds: 5, duration: 360 } };

export type RangeStart = Pick<RangeData, "seeds" | "duration"> & Partial<RangeData>;

export function codeInputs({ predictor, driver }: Modules): Inputs {
  return {
    ...(predictor && { "your predictor": fingerprint(predictor.text) }),
    ...(driver && { "your driver": fingerprint(driver.text) }),
  };
}

/**
 * The user's predictor goes beside the built-in ones, and their driver in place of the movers. Any `results` are those of
 * an earlier run that this one carries on from.
 */
export function startRangeJob(log: ResultLog<RangeData>, start: RangeStart, own: Modules): void {
  const { seeds, duration, results = [] } = start;
  const predictors = predictorEntries(own.predictor ? [own.predictor] : [], PREDICTOR_NAMES);
  const movers = own.driver ? moverEntries([own.driver], []) : moverEntries([], MOVER_NAMES);
  const pairs = movers
    .flatMap((mover) => predictors.map((predictor) => ({ mover, predictor })))
    .filter(
      ({ mover, predictor }) =>
        !results.some((done) => done.mover === mover.label && done.predictor === predictor.label),
    );
  const [rows, columns] = [movers, predictors].map((entries) => entries.map(({ label }) => label));
  const data = { seeds, duration, movers: rows, predictors: columns, results };
  const yours = Object.keys(codeInputs(own)).map((code) => `, with ${code}`);
  const ranOn = `${seeds} ${seeds === 1 ? "seed" : "seeds"} of ${duration} s${yours.join("")}`;
  const place = (cell: RangeData["results"][number]): number =>
    rows.indexOf(cell.mover) * columns.length + columns.indexOf(cell.predictor);

  log.start({ ranOn, inputs: codeInputs(own), data, size: Math.max(1, pairs.length * seeds) }, (job, result) => {
    // After a module's first fault, its other trials are skipped.
    const fire = (trial: RangeTrial, modules: Modules) => {
      const isSkipped = (): boolean => result.faults.length > 0 && Boolean(modules.predictor ?? modules.driver);
      return job
        .run({ tanks: 2, ...modules }, async (api) => (isSkipped() ? undefined : api.runRangeTrial(trial, modules)))
        .catch((error) => excuse(result, error));
    };
    const cells = pairs.map(async ({ mover, predictor }) => {
      const cell = await runPair(mover, predictor, data, fire);
      if (cell) log.keep(result, { results: [...result.data.results, cell].sort((a, b) => place(a) - place(b)) });
    });
    return Promise.all(cells);
  });
}
