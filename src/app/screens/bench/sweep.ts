import { USUAL_DURATION } from "../../../bench/scale/duration.ts";
import { count, kindOf } from "../../../bench/scale/format.ts";
import { reportOf, type ScaleReport, summarise } from "../../../bench/scale/report.ts";
import type { BattleSettings } from "../../../bench/scale/scene.ts";
import { LEAST_WARM_UP } from "../../../bench/scale/trial.ts";
import type { Progressing } from "../../jobs/job-progress.tsx";
import { fingerprint, type Inputs, type ResultLog, type StoredResult } from "../../jobs/result-log.ts";
import { spawnBenchWorker } from "./spawn.ts";

const STEPS = [250, 1000, 2500, 5000, 10_000];
const SETTINGS = { duration: USUAL_DURATION, warmUp: LEAST_WARM_UP, repeats: 1 };

export function battleInputs({ gunners, bodies, predictor, solver, terrain, seed }: BattleSettings): Inputs {
  return { "the battle": fingerprint([gunners, bodies, predictor, solver, terrain, seed].join()) };
}

/** Measures the battle at rising sizes up to the one chosen, just as `deflection bench --repeats 1` does. */
export class ScaleSweep implements Progressing {
  readonly result: StoredResult<ScaleReport>;
  state: Progressing["state"] = "running";
  fault: Error | undefined;
  private readonly counts: number[];
  private readonly worker = spawnBenchWorker();

  constructor(
    private readonly log: ResultLog<ScaleReport>,
    load: BattleSettings,
  ) {
    this.counts = [...STEPS.filter((gunners) => gunners < load.gunners), load.gunners];
    const { hardwareConcurrency: cores, platform: system, userAgent: runtime } = navigator;
    const report = reportOf(SETTINGS, { processor: null, cores, system, runtime }, []);
    const ranOn = `up to ${count(load.gunners)} gunners (${kindOf(load)}), ${SETTINGS.duration} s each`;
    this.result = log.begin(ranOn, battleInputs(load), report);
    this.run(load).then(
      () => this.end("done"),
      (error: Error) => {
        this.fault = error;
        this.end("failed");
      },
    );
  }

  get isRunning(): boolean {
    return this.state === "running";
  }

  /** 0 to 1. A battle takes about as long as it is large. */
  get progress(): number {
    const done = this.result.data.results.length;
    const sum = (counts: number[]): number => counts.reduce((total, gunners) => total + gunners, 0);
    return (sum(this.counts.slice(0, done)) + this.worker.progress * (this.counts[done] ?? 0)) / sum(this.counts);
  }

  /** What has been measured is kept. */
  cancel(): void {
    this.end("cancelled");
  }

  private end(state: ScaleSweep["state"]): void {
    if (this.isRunning) this.state = state;
    this.worker.stop();
  }

  private async run(kind: BattleSettings): Promise<void> {
    const { result } = this;
    for (const gunners of this.counts) {
      const load = { ...kind, gunners };
      const trial = await this.worker.call({ tanks: gunners }, (api) => api.measure({ ...load, ...SETTINGS }));
      result.isWhole = result.data.results.push(summarise(load, [trial])) === this.counts.length;
      this.log.keep(result);
      // The next battle starts in a new worker, with none of this one's garbage.
      this.worker.stop();
    }
  }
}
