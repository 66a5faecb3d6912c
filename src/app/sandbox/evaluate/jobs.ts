import type { ModuleSource } from "../../../runner/custom/fault.ts";
import { countTrials, type Evaluation, evaluate, type Question } from "../../../runner/evaluate/evaluate.ts";
import type { InspectedShot } from "../../../runner/evaluate/inspect.ts";
import type { RecordedTrial } from "../../../runner/evaluate/replay.ts";
import { CUSTOM } from "../../../tracking/predictors/registry.ts";
import { Job } from "../../jobs/job.ts";

const moduleFor = ({ predictor }: RecordedTrial, own: ModuleSource): ModuleSource | undefined =>
  predictor === CUSTOM ? own : undefined;

export class EvaluationJob extends Job {
  /** Once it is done; or, if it was cancelled, for the part that was finished. */
  evaluation: Evaluation | undefined;
  private giveUp = (): void => {};

  constructor(
    readonly question: Question,
    readonly own: ModuleSource,
  ) {
    super(countTrials(question));
    const cancelled = new Promise<undefined>((resolve) => {
      this.giveUp = () => resolve(undefined);
    });
    const work = evaluate(question, (trial) => {
      const predictor = moduleFor(trial, own);
      return Promise.race([cancelled, this.run({ tanks: 0, predictor }, (api) => api.fireAtMovers(trial, predictor))]);
    });
    this.follow(work.then((evaluation) => Object.assign(this, { evaluation })));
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
