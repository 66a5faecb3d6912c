import { version as deflection, dependencies } from "../../../package.json";
import { TICK } from "../../protocol/rules.ts";
import { median } from "../../runner/statistics.ts";
import type { Marks } from "./marks.ts";
import type { BattleSettings } from "./scene.ts";
import { PARTS, type TickPart } from "./stopwatch.ts";
import type { ScaleTrial, ScaleTrialResult } from "./trial.ts";

/** Milliseconds, over all the ticks of all repeats. The spread is the least and the greatest of the repeats' medians. */
export type Timing = { median: number; p99: number; spread: [number, number] };

/** The usual way to write the same battle: see `baseline/`. */
export type BaselineResult = { ticks: number[]; shots: number; hits: number; shellsInFlight: number };

export type ScaleResult = BattleSettings &
  Marks & {
    /** With two, Havok has one to itself, and its time is only what the other waits for it. */
    threads: number;
    hitRate: number | null;
    steadyHitRate: number | null;
    /** The mean. */
    shellsInFlight: number;
    tickMs: Timing;
    havokStepMs: Timing;
    /** The tick less Havok's step. */
    ownMs: Timing;
    bareStepMs: Timing;
    /** Medians. */
    phaseMs: Record<TickPart, number>;
    /** Seconds of battle for each on the clock, by the mean tick. */
    realTime: number;
    /** After the warm-up. A page can tell only Havok's. */
    memoryMb: { havok: number; heap: number | null; resident: number | null };
    warmUpSeconds: number;
    hash: string;
    baseline?: Omit<BaselineResult, "ticks"> & { tickMs: Timing; speedUp: number };
  };

export type Hardware = { processor: string | null; cores: number; system: string; runtime: string };

export type ScaleReport = {
  version: 1;
  settings: Pick<ScaleTrial, "duration" | "warmUp"> & { repeats: number };
  versions: { deflection: string; havok: string };
  hardware: Hardware;
  results: ScaleResult[];
  /** From a search: for each kind of battle, the most gunners that kept real time. Null if not even the fewest did. */
  capacity?: (Omit<BattleSettings, "gunners"> & { gunners: number | null; threads: number })[];
};

export function reportOf(settings: ScaleReport["settings"], hardware: Hardware, results: ScaleResult[]): ScaleReport {
  return { version: 1, settings, versions: { deflection, havok: dependencies["@babylonjs/havok"] }, hardware, results };
}

export function timingOf(repeats: number[][]): Timing {
  const all = repeats.flat().sort((a, b) => a - b);
  const medians = repeats.map(median);
  return {
    median: median(all),
    p99: all[Math.ceil(0.99 * all.length) - 1],
    spread: [Math.min(...medians), Math.max(...medians)],
  };
}

/** Repeats of one load. They are the same battle to the bit, so its counts are given once. */
export function summarise(
  load: BattleSettings,
  trials: ScaleTrialResult[],
  baselines: BaselineResult[] = [],
): ScaleResult {
  const [{ marks, shellsInFlight, hash, warmUpTicks, threads }] = trials;
  if (trials.some((trial) => trial.hash !== hash)) throw new Error("Repeats of one battle gave different results.");
  const laps = trials.flatMap((trial) => trial.laps);
  const time = (of: (lap: (typeof laps)[number]) => number): Timing =>
    timingOf(trials.map((trial) => trial.laps.map(of)));
  const megabytes = (kind: keyof ScaleTrialResult["memory"]): number =>
    median(trials.map(({ memory }) => memory[kind] ?? 0)) / 2 ** 20;
  const result: ScaleResult = {
    ...load,
    ...marks,
    threads,
    hitRate: marks.shots > 0 ? marks.hits / marks.shots : null,
    steadyHitRate: marks.steadyShots > 0 ? marks.steadyHits / marks.steadyShots : null,
    shellsInFlight,
    tickMs: time((lap) => lap.tick),
    havokStepMs: time((lap) => lap.havok),
    ownMs: time((lap) => lap.tick - lap.havok),
    bareStepMs: timingOf(trials.map(({ bareSteps }) => bareSteps)),
    phaseMs: Object.fromEntries(
      PARTS.map((part) => [part, median(laps.map((lap) => lap[part]))]),
    ) as ScaleResult["phaseMs"],
    realTime: (1000 * TICK * laps.length) / laps.reduce((sum, lap) => sum + lap.tick, 0),
    memoryMb: { havok: megabytes("havok"), heap: megabytes("heap") || null, resident: megabytes("resident") || null },
    warmUpSeconds: warmUpTicks * TICK,
    hash,
  };
  if (baselines.length === 0) return result;
  const { ticks: _, ...counts } = baselines[0];
  const tickMs = timingOf(baselines.map(({ ticks }) => ticks));
  return { ...result, baseline: { ...counts, tickMs, speedUp: tickMs.median / result.tickMs.median } };
}
