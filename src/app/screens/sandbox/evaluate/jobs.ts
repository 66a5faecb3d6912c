import type { ModuleSource } from "../../../../runner/custom/fault.ts";
import { countTrials, type Evaluation, evaluate, type Question } from "../../../../runner/evaluate/evaluate.ts";
import type { RecordedTrial } from "../../../../runner/evaluate/firing.ts";
import { sourceOf } from "../../../../runner/evaluate/format.ts";
import type { InspectedShot } from "../../../../runner/evaluate/inspect.ts";
import { CUSTOM } from "../../../../tracking/predictors/registry.ts";
import { Job } from "../../../jobs/job.ts";
import { LoggedJob } from "../../../jobs/logged-job.ts";
import type { Inputs, ResultLog } from "../../../jobs/result-log.ts";
import type { EvaluationData } from "./result-format.ts";

const moduleFor = ({ predictor }: RecordedTrial, own: ModuleSource): ModuleSource | undefined =>
  predictor === CUSTOM ? own : undefined;

export class EvaluationJob extends LoggedJob<EvaluationData> {
  /** Once it is done; or, if it was cancelled, for the part that was finished. */
  evaluation: Evaluation | undefined;
  private giveUp = (): void => {};

  constructor(
    log: ResultLog<EvaluationData>,
    inputs: Inputs,
    readonly question: Question,
    readonly own: ModuleSource,
  ) {
    super(log, { ranOn: sourceOf(question), inputs, data: {} }, countTrials(question));
    const cancelled = new Promise<undefined>((resolve) => {
      this.giveUp = () => resolve(undefined);
    });
    const work = evaluate(question, (trial) => {
      const predictor = moduleFor(trial, own);
      return Promise.race([cancelled, this.run({ tanks: 0, predictor }, (api) => api.fireAtMovers(trial, predictor))]);
    });
    const kept = work.then((evaluation) => {
      this.evaluation = evaluation;
      this.result.data = { report: evaluation.report };
      if (evaluation.cells.length > 0) this.keep();
      // That ends nothing, since it has been cancelled, but its result must not be marked as whole.
      if (evaluation.report.partial) throw new Error("The evaluation was cancelled.");
    });
    this.follow(kept);
  }

  override cancel(): void {
    super.cancel();
    this.giveUp();
  }
}

/** Finds one shot again. `show` is called only if it is not cancelled first. */
export class Inspection extends Job {
  constructor(
    trial: RecordedTrial,
    time: number,
    name: string,
    own: ModuleSource,
    show: (shot: InspectedShot) => void,
  ) {
    super(1);
    const predictor = moduleFor(trial, own);
    const work = this.run({ tanks: 0, predictor }, (api) => api.inspectShot(trial, time, name, predictor));
    this.follow(
      work.then((shot) => {
        if (!shot) throw new Error("That shot was not fired again. Does the predictor use a clock or Math.random?");
        show(shot);
      }),
    );
  }
}
