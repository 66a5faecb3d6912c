import type { ReadOptions } from "../../../../recording/options.ts";
import type { Recording } from "../../../../recording/recording.ts";
import type { ModuleSource } from "../../../../runner/custom/fault.ts";
import { countTrials, type Evaluation, evaluate, type Question } from "../../../../runner/evaluate/evaluate.ts";
import type { RecordedTrial } from "../../../../runner/evaluate/firing.ts";
import { sourceOf } from "../../../../runner/evaluate/format.ts";
import type { InspectedShot, ListedShot } from "../../../../runner/evaluate/inspect.ts";
import { nameAt } from "../../../../runner/evaluate/queues.ts";
import { defaultSpeeds } from "../../../../runner/evaluate/settings.ts";
import type { EvaluationResult } from "../../../../runner/evaluate/tally.ts";
import { CUSTOM, PREDICTOR_NAMES, type PredictorChoice } from "../../../../tracking/predictors/registry.ts";
import { Job } from "../../../jobs/job.ts";
import type { Refusal } from "../../../jobs/read-recordings.ts";
import { fingerprint, type Inputs, ResultLog } from "../../../jobs/result-log.ts";
import { observe } from "../../../observe.ts";
import { Store } from "../../../storage/store.ts";
import type { Draft } from "../../../work/draft.ts";
import { EVALUATIONS, type EvaluationData } from "./result-format.ts";
import { EVALUATE_SETTINGS, type EvaluateSettings } from "./settings-format.ts";

/** An evaluation with its shots, which a stored result lacks. If it was cancelled, it covers the part that was finished. */
export type Answer = Evaluation & { question: Question; own: ModuleSource };

const moduleFor = ({ predictor }: RecordedTrial, own: ModuleSource): ModuleSource | undefined =>
  predictor === CUSTOM ? own : undefined;

const keyOf = (files: File[]): string => fingerprint(files.map(({ name, size }) => [name, size]));

/** The recordings that are open, what is asked of them, and the answer. */
export class Evaluator {
  readonly log: ResultLog<EvaluationData> = new ResultLog(EVALUATIONS);
  files: File[] = [];
  options: ReadOptions = {};
  recordings: Recording[] = [];
  refusal: Refusal | undefined;
  private readonly store = new Store(EVALUATE_SETTINGS);
  settings: EvaluateSettings = { ...this.store.save };
  answer: Answer | undefined;
  /** The result whose misses are listed, if not the recommended one. */
  chosen: Pick<EvaluationResult, "predictor" | "speed"> | undefined;
  missOrder: "widest" | "earliest" = "widest";
  missPage = 0;
  inspection: Job | undefined;
  /** The miss that was last opened. */
  inspected: InspectedShot | undefined;
  reading: Job | undefined;

  constructor(private readonly draft: Draft) {
    observe(this);
  }

  /** What a run would be given now. With no file open there is nothing to compare a stored result with. */
  get inputs(): Inputs {
    const { files, options } = this;
    const { setup, speeds, hitRate, predictors } = this.settings;
    if (files.length === 0) return {};
    return {
      "the recording": fingerprint([files.map(({ name, size, lastModified }) => [name, size, lastModified]), options]),
      "the setup": fingerprint([setup, speeds, hitRate, predictors.toSorted()]),
      ...(predictors.includes(CUSTOM) && { "your predictor": fingerprint(this.draft.text) }),
    };
  }

  set(change: Partial<EvaluateSettings>): void {
    this.settings = { ...this.settings, ...change };
    this.store.update((save) => Object.assign(save, change));
  }

  /** What was said of these files before still holds, but not what was said of others. */
  open(files: File[]): void {
    this.files = files;
    this.read(this.store.save.readings[keyOf(files)] ?? {});
  }

  /** Reads the files, and evaluates them if they can be read. */
  read(options: ReadOptions): void {
    this.cancel();
    this.options = options;
    this.store.update(({ readings }) => {
      if (Object.keys(options).length > 0) readings[keyOf(this.files)] = options;
    });
    this.recordings = [];
    this.log.latest = this.answer = this.refusal = undefined;
    this.reading = new Job(1, async (job) => {
      // The reader is silent while it works, so it is waited for as the largest scene would be: without limit.
      const read = await job
        .run<Recording[] | Refusal>({ tanks: Infinity }, (api) => api.readRecordings(this.files, options))
        .catch((): Refusal => ({ message: "The reader stopped before it had finished." }));
      if (Array.isArray(read)) {
        this.recordings = read;
        this.start();
      } else this.refusal = read;
    });
  }

  start(): void {
    const { log, inputs, recordings } = this;
    const { setup, hitRate, predictors, speeds = defaultSpeeds(setup.distance) } = this.settings;
    const own = this.draft.runnable;
    const entrants = [...PREDICTOR_NAMES, CUSTOM as PredictorChoice]
      .filter((predictor) => predictors.includes(predictor))
      .map((predictor) => ({ name: predictor === CUSTOM ? own.name : predictor, predictor }));
    if (entrants.length === 0) return;
    this.cancel();
    this.answer = this.chosen = this.inspection = undefined;
    this.missPage = 0;
    const question = { recordings, setup, entrants, speeds, hitRate: hitRate && hitRate / 100 };
    log.start({ ranOn: sourceOf(question), inputs, data: {}, size: countTrials(question) }, async (job, result) => {
      const ended = new Promise<undefined>((onEnd) => Object.assign(job, { onEnd }));
      const evaluation = await evaluate(question, (trial) => {
        const predictor = moduleFor(trial, own);
        return Promise.race([ended, job.run({ tanks: 0, predictor }, (api) => api.fireAtMovers(trial, predictor))]);
      });
      result.data = { report: evaluation.report };
      if (evaluation.cells.length > 0) log.keep(result);
      if (log.job === job) this.answer = { ...evaluation, question, own };
    });
  }

  /** Finds one shot again. `show` is called only if that is not cancelled first. */
  inspect(trial: RecordedTrial, listed: ListedShot, own: ModuleSource, show: (shot: InspectedShot) => void): void {
    const predictor = moduleFor(trial, own);
    const name = nameAt(trial.queues[0], listed.time);
    this.inspection?.cancel();
    this.inspection = new Job(1, async (job) => {
      const shot = await job.run({ tanks: 0, predictor }, (api) => api.inspectShot(trial, listed, name, predictor));
      if (!shot)
        throw new Error("Your predictor did not fire that shot again, so it cannot be shown. Does it use a clock?");
      show(shot);
    });
  }

  cancel(): void {
    for (const job of [this.reading, this.log.job, this.inspection]) job?.cancel();
  }
}
