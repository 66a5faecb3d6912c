import type { ReplayFrames } from "../../replay/replay-frames.ts";
import type { Pose } from "../../sim/drivers/driver.ts";
import { PREDICTOR_NAMES, type PredictorName } from "../../tracking/predictors/registry.ts";
import { heaviestKind } from "./habits.ts";
import { latest } from "./stints.ts";
import type { Conduct, IncomingShot } from "./threats.ts";
import { driveAt, moveAt, posesBetween, type Trace } from "./trace.ts";
import { type Guess, timedShots, tryPredictor, type VirtualShot } from "./virtual-shots.ts";

/** A shot as each predictor would have aimed it. With no `real` one, it is one of a shot a second. */
export type Trial = VirtualShot & { drive: Trace; real?: IncomingShot; guesses: Record<PredictorName, Guess> };

/** `isReal` says that the predictors were tried on the enemy's own shots, and not on one a second. */
export type Predictors = { shots: number; isReal: boolean; hits: Record<PredictorName, number> };

/**
 * `stretches` are the driving under each shot that the habit let hit. With no `damage`, those shots are only ones that
 * some predictor would have hit with.
 */
export type Habit = { kind: Conduct; damage: number; stretches: Pose[][] };

/** Seconds between the poses that predictors are shown. */
export const STEP = 0.1;
/** With fewer shots than this, percentages of them would say little. */
export const LEAST_SHOTS = 6;
/** Seconds. Of a longer go, predictors are tried on the end, so that the debrief does not keep the player waiting. */
const LONGEST_TRIED = 240;

/** Tries every predictor on the shots at some driving and, if those are few, on timed ones too. */
export function tryAll(whole: Trace[], dodgeable: IncomingShot[], past?: ReplayFrames["past"]): Trial[] {
  const drives = latest(whole, LONGEST_TRIED);
  const real = dodgeable.filter(({ time }) => driveAt(drives, time)).map((shot) => ({ ...shot, real: shot }));
  const timed = drives.flatMap((drive) => timedShots(drive, 1).map((shot) => ({ ...shot, drive })));
  const shots = real.length >= LEAST_SHOTS ? real : [...real, ...timed].sort((a, b) => a.time - b.time);
  const guesses = PREDICTOR_NAMES.map((name) => tryPredictor(drives, shots, name, past));
  return shots.map((shot, index) => ({
    ...shot,
    guesses: Object.fromEntries(PREDICTOR_NAMES.map((name, each) => [name, guesses[each][index]])) as Trial["guesses"],
  }));
}

function counting(trials: Trial[]): Trial[] {
  return trials.some(({ real }) => !real) ? trials.filter(({ real }) => !real) : trials;
}

/** Nothing if the driving was too short to tell. */
export function predictorsOf(all: Trial[]): Predictors | undefined {
  const trials = counting(all);
  if (trials.length < LEAST_SHOTS) return undefined;
  const hits = PREDICTOR_NAMES.map((name) => [name, trials.filter(({ guesses }) => guesses[name].isHit).length]);
  return { shots: trials.length, isReal: trials[0].real !== undefined, hits: Object.fromEntries(hits) };
}

/** The habit that cost most health or, if none cost any, the one under which most shots would have hit. */
export function costliestHabit(threats: IncomingShot[], trials: Trial[]): Habit | undefined {
  const stretchOf = ({ time, seconds, drive }: Trial | IncomingShot): Pose[] =>
    posesBetween(drive, time - Math.max(0, 1 - seconds), time + seconds);
  const costly = heaviestKind(
    threats.filter(({ damage }) => damage > 0),
    ({ conduct }) => conduct,
    ({ damage }) => damage,
  );
  if (costly) return { kind: costly.kind, damage: costly.weight, stretches: costly.items.map(stretchOf) };
  const risky = heaviestKind(
    counting(trials).filter(({ guesses }) => Object.values(guesses).some(({ isHit }) => isHit)),
    ({ time, seconds, drive }) => moveAt(drive, time, seconds),
    () => 1,
  );
  return risky && { kind: risky.kind, damage: 0, stretches: risky.items.map(stretchOf) };
}
