import { reportOf, type ScaleReport, summarise } from "../../bench/scale/report.ts";
import type { Load } from "../../bench/scale/scene.ts";
import { LEAST_WARM_UP } from "../../bench/scale/trial.ts";
import { spawnBenchWorker } from "./spawn.ts";

const STEPS = [250, 1000, 2500, 5000, 10_000];
const SETTINGS = { duration: 3, warmUp: LEAST_WARM_UP, repeats: 1 };

/** Measures the battle at rising sizes up to the one chosen, just as `deflection bench` does. */
export class Sweep {
  readonly report: ScaleReport;
  fault: Error | undefined;
  isRunning = true;
  private readonly counts: number[];
  private readonly worker = spawnBenchWorker();

  constructor(load: Load) {
    this.counts = [...STEPS.filter((gunners) => gunners < load.gunners), load.gunners];
    const { hardwareConcurrency: cores, platform: system, userAgent: runtime } = navigator;
    this.report = reportOf(SETTINGS, { processor: null, cores, system, runtime }, []);
    this.run(load)
      .catch((error: Error) => {
        this.fault = error;
      })
      .finally(() => this.cancel());
  }

  /** 0 to 1. A battle takes about as long as it is large. */
  get progress(): number {
    const done = this.report.results.length;
    const sum = (counts: number[]): number => counts.reduce((total, gunners) => total + gunners, 0);
    return (sum(this.counts.slice(0, done)) + this.worker.progress * (this.counts[done] ?? 0)) / sum(this.counts);
  }

  /** What has been measured is kept. */
  cancel(): void {
    this.isRunning = false;
    this.worker.stop();
  }

  private async run(kind: Load): Promise<void> {
    for (const gunners of this.counts) {
      const load = { ...kind, gunners };
      const trial = await this.worker.call({ tanks: gunners }, (api) => api.measure({ ...load, ...SETTINGS }));
      this.report.results.push(summarise(load, [trial]));
      // The next battle starts in a new worker, with none of this one's garbage.
      this.worker.stop();
    }
  }
}
