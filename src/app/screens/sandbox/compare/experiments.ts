import type { Modules } from "../../../../runner/custom/fault.ts";
import { COMPARISONS, RANGES, SWEEPS } from "../../../jobs/result-formats.ts";
import { ResultLog } from "../../../jobs/result-log.ts";
import { observe } from "../../../observe.ts";
import { type RangeStart, startRangeJob } from "../../../range/range-job.ts";
import type { Store } from "../../../storage/store.ts";
import type { StoredWork } from "../../../storage/work-format.ts";
import { SavedDrives } from "./drives.ts";

type Settings = Omit<StoredWork["compare"], "pinned">;
type Pin = StoredWork["compare"]["pinned"][number];

/** What the Compare panel is set to, its jobs and their results. Jobs go on while another panel is open. */
export class Experiments {
  settings: Settings;
  readonly comparisons = new ResultLog(COMPARISONS);
  readonly sweeps = new ResultLog(SWEEPS);
  readonly ranges = new ResultLog(RANGES);
  readonly drives = observe(new SavedDrives());

  constructor(private readonly store: Store<StoredWork>) {
    this.settings = store.save.compare;
    observe(this);
  }

  /** Settings are each tab's own, but all tabs share the pins. */
  get pinned(): Pin[] {
    return this.store.save.compare.pinned;
  }

  /** It is named by its traits, after the first letter that is free. */
  pin(gunner: Pin["gunner"], traits: string): void {
    this.store.update(({ compare: { pinned } }) => {
      const letter = [..."ABCDEFGHIJKLMNOPQRSTUVWXYZ"].find((free) => !pinned.some(({ name }) => name[0] === free));
      pinned.push({ name: `${letter}: ${traits}`, gunner });
    });
  }

  /** A pin that this tab has not yet shown stays. */
  clearPins(): void {
    const shown = this.pinned.map(({ name }) => name);
    this.store.update(({ compare }) => {
      compare.pinned = compare.pinned.filter(({ name }) => !shown.includes(name));
    });
  }

  set(change: Partial<Settings>): void {
    this.settings = { ...this.settings, ...change };
    this.store.update((work) => {
      work.compare = { ...work.compare, ...change };
    });
  }

  setSweep(change: Partial<Settings["sweep"]>): void {
    this.set({ sweep: { ...this.settings.sweep, ...change } });
  }

  startRange(start: RangeStart, own: Modules): void {
    this.cancel();
    startRangeJob(this.ranges, start, own);
  }

  /** One job at a time has the cores. */
  cancel(): void {
    for (const { job } of [this.comparisons, this.sweeps, this.ranges]) job?.cancel();
  }
}
