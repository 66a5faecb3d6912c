import type { PredictorSource } from "../../runner/custom/fault.ts";
import { MOVER_NAMES, type Trial } from "../../runner/range/movers.ts";
import { type RangeResult, runRange } from "../../runner/range/range.ts";
import { CUSTOM, PREDICTOR_NAMES, type PredictorChoice } from "../../tracking/predictors/registry.ts";
import { Job } from "../jobs/job.ts";

export const RANGE_LENGTHS = { quick: { seeds: 1, duration: 90 }, full: { seeds: 5, duration: 360 } };

/** The whole range, with the user's own predictor first if there is one. */
export class RangeJob extends Job {
  readonly predictors: PredictorChoice[];
  /** Each mover's results, as they come in. */
  private readonly byMover: RangeResult[][] = [];

  constructor({ seeds, duration }: { seeds: number; duration: number }, own?: PredictorSource) {
    const predictors: PredictorChoice[] = own ? [CUSTOM, ...PREDICTOR_NAMES] : PREDICTOR_NAMES;
    super(MOVER_NAMES.length * predictors.length * seeds);
    this.predictors = predictors;
    const fire = (trial: Trial) => {
      const predictor = trial.predictor === CUSTOM ? own : undefined;
      return this.run({ tanks: 2, predictor }, (api) => api.runTrial(trial, predictor));
    };
    const rows = MOVER_NAMES.map(async (mover, row) => {
      this.byMover[row] = (await runRange({ movers: [mover], predictors, seeds, duration }, fire)).results;
    });
    this.follow(Promise.all(rows));
  }

  get results(): RangeResult[] {
    return this.byMover.flat();
  }
}
