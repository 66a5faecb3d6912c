import { once } from "node:events";
import { extname } from "node:path";
import { Tinypool } from "tinypool";
import { count, kindOf } from "../../bench/scale/format.ts";
import { type BaselineResult, type ScaleReport, type ScaleResult, summarise } from "../../bench/scale/report.ts";
import type { BattleSettings } from "../../bench/scale/scene.ts";
import type { ScaleTrialResult } from "../../bench/scale/trial.ts";

/** A path, not an import, which keeps it out of the build. */
const BASELINE = "../../bench/scale/baseline/trial.ts";

/**
 * Each trial has a process to itself, so that its memory is its own and it inherits no compiled code or garbage.
 * Gives nothing once stopped.
 */
async function runAlone<Result>(file: string, task: unknown, stop: AbortSignal): Promise<Result[]> {
  if (stop.aborted) return [];
  const filename = new URL(file, import.meta.url).href;
  const pool = new Tinypool({
    filename,
    runtime: "child_process",
    minThreads: 1,
    maxThreads: 1,
    serialization: "advanced",
  });
  try {
    return await Promise.race([once(stop, "abort").then(() => []), pool.run(task).then((result) => [result])]);
  } finally {
    await pool.destroy();
  }
}

/** Every load once, and then all again, so that a slow spell of the machine falls on all alike. */
export async function measureScale(
  loads: (BattleSettings & { threads: number })[],
  { repeats, duration, warmUp, baseline }: ScaleReport["settings"] & { baseline?: boolean },
  stop: AbortSignal,
): Promise<ScaleResult[]> {
  const runs = loads.map((load) => ({ load, trials: [] as ScaleTrialResult[], baselines: [] as BaselineResult[] }));
  for (let repeat = 1; repeat <= repeats; repeat++) {
    for (const { load, trials, baselines } of runs) {
      const label = `${count(load.gunners)} gunners (${kindOf(load)}), run ${repeat} of ${repeats}`;
      const trial = { ...load, duration, warmUp };
      if (!stop.aborted) console.error(`Timing ${label}`);
      trials.push(...(await runAlone<ScaleTrialResult>(`bench-worker${extname(import.meta.url)}`, trial, stop)));
      if (!baseline || stop.aborted) continue;
      console.error(`Timing the baseline of ${label}`);
      baselines.push(...(await runAlone<BaselineResult>(BASELINE, trial, stop)));
    }
  }
  return runs
    .filter(({ trials }) => trials.length > 0)
    .map(({ load, trials, baselines }) => summarise(load, trials, baselines));
}
