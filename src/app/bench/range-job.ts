import { wrap } from "comlink";
import { MOVER_NAMES, type Trial } from "../../bench/range/movers.ts";
import { type RangeResult, runRange, type TrialResult } from "../../bench/range/range.ts";
import { PREDICTOR_NAMES } from "../../gunnery/predictors/registry.ts";
import type { RangeWorker } from "./range.worker.ts";

const MOST_WORKERS = 8;

/** The whole range, run on all cores but the one that draws. */
export class RangeJob {
  /** Each pair's result, as it comes in. */
  readonly results: RangeResult[] = [];
  fault: string | undefined;
  private readonly workers: Worker[];
  private readonly queue: { trial: Trial; resolve(result: TrialResult): void }[] = [];

  constructor(
    readonly seeds: number,
    readonly duration: number,
  ) {
    for (const mover of MOVER_NAMES) {
      for (const predictor of PREDICTOR_NAMES) {
        const enqueue = (trial: Trial): Promise<TrialResult> =>
          new Promise((resolve) => this.queue.push({ trial, resolve }));
        runRange({ movers: [mover], predictors: [predictor], seeds, duration }, enqueue).then(({ results }) =>
          this.results.push(...results),
        );
      }
    }
    const count = Math.min(Math.max(navigator.hardwareConcurrency - 1, 1), MOST_WORKERS);
    this.workers = Array.from(
      { length: count },
      () => new Worker(new URL("./range.worker.ts", import.meta.url), { type: "module" }),
    );
    for (const worker of this.workers) {
      worker.onerror = () => this.stop("A worker could not be started.");
      this.drain(worker).catch((error: Error) => this.stop(error.message));
    }
  }

  /** 0 to 1. */
  get progress(): number {
    return this.results.length / (MOVER_NAMES.length * PREDICTOR_NAMES.length);
  }

  stop(fault?: string): void {
    this.fault ??= fault;
    for (const worker of this.workers) worker.terminate();
  }

  private async drain(worker: Worker): Promise<void> {
    const run = wrap<RangeWorker>(worker);
    for (let job = this.queue.shift(); job; job = this.queue.shift()) job.resolve(await run(job.trial));
    worker.terminate();
  }
}
