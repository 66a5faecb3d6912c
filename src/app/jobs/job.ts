import type { Remote } from "comlink";
import { WatchedWorker, type Workload } from "../workers/watched-worker.ts";
import type { JobWorker } from "./job.worker.ts";

const MOST_WORKERS = 8;

type JobRunner = WatchedWorker<JobWorker>;

/** Runs in the background, on all cores but the one that draws. The first fault that reaches `follow` ends it. */
export class Job {
  state: "running" | "done" | "cancelled" | "failed" = "running";
  fault: Error | undefined;
  private finished = 0;
  private readonly workers: JobRunner[];
  private readonly idle: JobRunner[];
  private readonly queue: ((worker: JobRunner) => void)[] = [];

  /** `runs` is how many times `run` will be called. */
  constructor(private readonly runs: number) {
    const count = Math.min(Math.max(navigator.hardwareConcurrency - 1, 1), MOST_WORKERS, runs);
    const spawn = (): Worker => new Worker(new URL("./job.worker.ts", import.meta.url), { type: "module" });
    this.workers = Array.from({ length: count }, () => new WatchedWorker<JobWorker>(spawn));
    this.idle = [...this.workers];
  }

  /** 0 to 1. */
  get progress(): number {
    return this.workers.reduce((sum, { progress }) => sum + progress, this.finished) / this.runs;
  }

  cancel(): void {
    this.end("cancelled");
  }

  /** Once the job has ended, what this gives never settles. */
  protected async run<Result>(load: Workload, ask: (api: Remote<JobWorker>) => Promise<Result>): Promise<Result> {
    const worker = this.idle.pop() ?? (await new Promise<JobRunner>((resolve) => this.queue.push(resolve)));
    return worker.call(load, ask).finally(() => {
      this.finished++;
      const next = this.queue.shift();
      if (next) next(worker);
      else if (this.state === "running") this.idle.push(worker);
    });
  }

  /** Ends the job when `work` does. */
  protected follow(work: Promise<unknown>): void {
    work.then(
      () => this.end("done"),
      (error: Error) => {
        if (this.state === "running") this.fault = error;
        this.end("failed");
      },
    );
  }

  private end(state: Job["state"]): void {
    if (this.state === "running") this.state = state;
    this.queue.length = this.idle.length = 0;
    for (const worker of this.workers) worker.stop();
  }
}
