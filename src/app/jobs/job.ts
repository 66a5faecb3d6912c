import type { Remote } from "comlink";
import { observe } from "../observe.ts";
import { WatchedWorker, type Workload } from "../workers/watched-worker.ts";
import type { JobWorker } from "./job.worker.ts";

const MOST_WORKERS = 8;

export type JobApi = Remote<JobWorker>;
type PooledWorker = WatchedWorker<JobWorker>;

/** Work in the background, on as many cores as it asks for at once, but never the one that draws. */
export class Job {
  state: "running" | "done" | "cancelled" | "failed" = "running";
  fault: Error | undefined;
  /** Called when it has ended, however that came about. */
  onEnd: (() => void) | undefined;
  private finished = 0;
  private readonly workers: PooledWorker[];
  private readonly idle: PooledWorker[];
  private readonly weights = new Map<PooledWorker, number>();
  private readonly queue: ((worker: PooledWorker) => void)[] = [];

  /** It ends when `work` does. `size` is how many times that will call `run`, or the sum of their weights. */
  constructor(
    private readonly size: number,
    work: (job: Job) => Promise<unknown>,
  ) {
    const count = Math.min(Math.max(navigator.hardwareConcurrency - 1, 1), MOST_WORKERS);
    const spawn = (): Worker => new Worker(new URL("./job.worker.ts", import.meta.url), { type: "module" });
    this.workers = Array.from({ length: count }, () => new WatchedWorker<JobWorker>(spawn));
    this.idle = [...this.workers];
    work(observe(this)).then(
      () => this.end("done"),
      (error: Error) => this.end("failed", error),
    );
  }

  get isRunning(): boolean {
    return this.state === "running";
  }

  /** 0 to 1. */
  get progress(): number {
    const begun = this.workers.reduce((sum, worker) => sum + worker.progress * (this.weights.get(worker) ?? 0), 0);
    return (this.finished + begun) / this.size;
  }

  /** Once the job has ended, what this gives never settles. */
  async run<Result>(load: Workload, ask: (api: JobApi) => Promise<Result>, weight = 1): Promise<Result> {
    const worker = this.idle.pop() ?? (await new Promise<PooledWorker>((resolve) => this.queue.push(resolve)));
    this.weights.set(worker, weight);
    return worker.call(load, ask).finally(() => {
      this.finished += weight;
      const next = this.queue.shift();
      if (next) next(worker);
      else if (this.isRunning) this.idle.push(worker);
    });
  }

  /** A later run gets a new worker. */
  stopWorkers(): void {
    for (const worker of this.workers) worker.stop();
  }

  cancel(): void {
    this.end("cancelled");
  }

  private end(state: Job["state"], fault?: Error): void {
    if (this.isRunning) Object.assign(this, { state, fault });
    this.queue.length = this.idle.length = 0;
    this.stopWorkers();
    this.onEnd?.();
  }
}
