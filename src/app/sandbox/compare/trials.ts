import type { RangeJob } from "../../bench/range-job.ts";
import type { Comparison, Entrant, Sweep } from "./jobs.ts";

export const TRIAL_KINDS = ["gunners", "sweep", "range"] as const;
export const FIELDS = ["predictors", "solvers", "pinned"] as const;

/** What the Compare panel is set to, and its jobs. They go on while another panel is open. */
export class Trials {
  kind: (typeof TRIAL_KINDS)[number] = "gunners";
  /** Of firing, in each run. */
  seconds = 120;
  field: (typeof FIELDS)[number] = "predictors";
  /** Entrants of the field that are switched off, by name. */
  readonly excused = new Set(["custom"]);
  readonly pinned: Entrant[] = [];
  /** The swept setting's name, and the values given for it. */
  swept: { name: string; from?: number; to?: number; steps: number } = { name: "speed", steps: 9 };
  comparison: Comparison | undefined;
  sweep: Sweep | undefined;
  range: RangeJob | undefined;

  /** One job at a time has the cores. */
  cancel(): void {
    for (const job of [this.comparison, this.sweep, this.range]) job?.cancel();
  }
}
