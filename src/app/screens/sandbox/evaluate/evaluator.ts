import { wrap } from "comlink";
import type { ReadOptions } from "../../../../recording/options.ts";
import type { Recording } from "../../../../recording/recording.ts";
import type { ModuleSource } from "../../../../runner/custom/fault.ts";
import type { InspectedShot } from "../../../../runner/evaluate/inspect.ts";
import { DEFAULT_SETUP, defaultSpeeds, type Setup } from "../../../../runner/evaluate/settings.ts";
import type { EvaluationResult } from "../../../../runner/evaluate/tally.ts";
import { CUSTOM, PREDICTOR_NAMES, type PredictorChoice } from "../../../../tracking/predictors/registry.ts";
import { fingerprint, type Inputs, ResultLog } from "../../../jobs/result-log.ts";
import { EvaluationJob, type Inspection } from "./jobs.ts";
import type { ReadWorker, Refusal } from "./read.worker.ts";
import { EVALUATIONS, type EvaluationData } from "./result-format.ts";

/** The recordings that are open, what is asked of them, and the answer. */
export class Evaluator {
  readonly log: ResultLog<EvaluationData> = new ResultLog(EVALUATIONS);
  files: File[] = [];
  options: ReadOptions = {};
  recordings: Recording[] = [];
  refusal: Refusal | undefined;
  setup: Setup = DEFAULT_SETUP;
  /** Left out, they follow the distance. */
  speeds: number[] | undefined;
  predictors = new Set<PredictorChoice>(PREDICTOR_NAMES);
  /** A percentage. */
  hitRate: number | undefined;
  job: EvaluationJob | undefined;
  /** The result whose misses are listed, if not the recommended one. */
  chosen: Pick<EvaluationResult, "predictor" | "speed"> | undefined;
  missOrder: "widest" | "earliest" = "widest";
  missPage = 0;
  inspection: Inspection | undefined;
  /** The miss that was last opened. */
  inspected: InspectedShot | undefined;
  private reader: Worker | undefined;

  get isReading(): boolean {
    return this.reader !== undefined;
  }

  /** What a run would be given now. With no file open there is nothing to compare a stored result with. */
  inputs(own: ModuleSource): Inputs {
    const { files, options, setup, speeds, hitRate, predictors } = this;
    if (files.length === 0) return {};
    return {
      "the recording": fingerprint([files.map(({ name, size, lastModified }) => [name, size, lastModified]), options]),
      "the setup": fingerprint([setup, speeds, hitRate, [...predictors].sort()]),
      ...(predictors.has(CUSTOM) && { "your predictor": fingerprint(own.text) }),
    };
  }

  /** What was said of other files does not hold for these. */
  open(files: File[], own: ModuleSource): Promise<void> {
    this.files = files;
    return this.read({}, own);
  }

  /** Reads the files in a worker, and evaluates them if they can be read. */
  async read(options: ReadOptions, own: ModuleSource): Promise<void> {
    this.cancel();
    this.options = options;
    this.recordings = [];
    this.job = this.refusal = undefined;
    const reader = new Worker(new URL("./read.worker.ts", import.meta.url), { type: "module" });
    this.reader = reader;
    const died = new Promise<Refusal>((resolve) =>
      reader.addEventListener("error", () => resolve({ message: "The reader stopped before it had finished." })),
    );
    const answer = await Promise.race([died, wrap<ReadWorker>(reader)(this.files, options)]);
    if (this.reader !== reader) return;
    this.cancel();
    if (Array.isArray(answer)) {
      this.recordings = answer;
      this.start(own);
    } else this.refusal = answer;
  }

  start(own: ModuleSource): void {
    const { recordings, setup, hitRate, speeds = defaultSpeeds(setup.distance) } = this;
    const entrants = [...PREDICTOR_NAMES, CUSTOM as PredictorChoice]
      .filter((predictor) => this.predictors.has(predictor))
      .map((predictor) => ({ name: predictor === CUSTOM ? own.name : predictor, predictor }));
    if (entrants.length === 0) return;
    this.cancel();
    this.chosen = this.inspection = undefined;
    this.missPage = 0;
    this.job = new EvaluationJob(
      this.log,
      this.inputs(own),
      { recordings, setup, entrants, speeds, hitRate: hitRate && hitRate / 100 },
      own,
    );
  }

  cancel(): void {
    this.reader?.terminate();
    this.reader = undefined;
    this.job?.cancel();
    this.inspection?.cancel();
  }
}
