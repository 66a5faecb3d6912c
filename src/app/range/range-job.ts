import type { Modules } from "../../runner/custom/fault.ts";
import { moverEntries, predictorEntries, runPair } from "../../runner/range/entries.ts";
import { MOVER_NAMES, type RangeTrial } from "../../runner/range/movers.ts";
import type { RangeTrialResult } from "../../runner/range/range.ts";
import { PREDICTOR_NAMES } from "../../tracking/predictors/registry.ts";
import { LoggedJob } from "../jobs/logged-job.ts";
import type { RangeData } from "../jobs/result-formats.ts";
import { fingerprint, type Inputs, type ResultLog } from "../jobs/result-log.ts";

export const RANGE_LENGTHS = { quick: { seeds: 1, duration: 90 }, full: { seeds: 5, duration: 360 } };

export function codeInputs({ predictor, driver }: Modules): Inputs {
  return {
    ...(predictor && { "your predictor": fingerprint(predictor.text) }),
    ...(driver && { "your driver": fingerprint(driver.text) }),
  };
}

/** The range. The user's predictor goes beside the built-in ones, and their driver in place of the movers. */
export class RangeJob extends LoggedJob<RangeData> {
  /** `results` are those of an earlier run that this one carries on from. */
  constructor(
    log: ResultLog<RangeData>,
    start: Pick<RangeData, "seeds" | "duration"> & Partial<RangeData>,
    own: Modules = {},
  ) {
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
    super(log, { ranOn, inputs: codeInputs(own), data }, Math.max(1, pairs.length * seeds));

    const place = (cell: RangeData["results"][number]): number =>
      rows.indexOf(cell.mover) * columns.length + columns.indexOf(cell.predictor);
    const cells = pairs.map(async ({ mover, predictor }) => {
      const cell = await runPair(mover, predictor, data, (trial, modules) => this.fire(trial, modules));
      if (!cell) return;
      data.results = [...data.results, cell].sort((a, b) => place(a) - place(b));
      this.keep();
    });
    this.follow(Promise.all(cells));
  }

  /** After a module's first fault, its other trials are skipped. */
  private fire(trial: RangeTrial, own: Modules): Promise<RangeTrialResult | undefined> {
    const isSkipped = (): boolean => this.result.faults.length > 0 && Boolean(own.predictor ?? own.driver);
    return this.run({ tanks: 2, ...own }, async (api) =>
      isSkipped() ? undefined : api.runRangeTrial(trial, own),
    ).catch((error) => this.excuse(error));
  }
}
