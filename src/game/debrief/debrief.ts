import type { ReplayFrames } from "../../replay/replay-frames.ts";
import type { Pose } from "../../sim/drivers/driver.ts";
import { PREDICTOR_NAMES, type PredictorName } from "../../tracking/predictors/registry.ts";
import { explainDefeat } from "./defeat.ts";
import { type Dodges, dodgesOf } from "./dodges.ts";
import type { Flaw } from "./fight.ts";
import { flawOf } from "./flaws.ts";
import { heaviestKind } from "./habits.ts";
import type { Explanation, Naming } from "./knockout.ts";
import { type Lead, leadOf } from "./lead.ts";
import { type Conduct, type IncomingShot, TOO_FAST, threatsTo } from "./threats.ts";
import { lengthOf, moveAt, playerTrace, posesBetween, type Trace } from "./trace.ts";
import { timedShots, tryPredictor, type VirtualShot } from "./virtual-shots.ts";

/**
 * `stretches` are the driving under each shot that the habit let hit. With no `damage`, those shots are only ones that
 * some predictor would have hit with.
 */
export type Habit = { kind: Conduct; damage: number; stretches: Pose[][] };

export type Debrief = {
  drive: Trace;
  defeat?: Explanation;
  /** Its advice comes before the defeat's, which knows only how the attempt ended. */
  flaw?: Flaw;
  /** `isReal` says that the predictors were tried on the enemy's own shots, and not on one a second. */
  predictors?: { shots: number; isReal: boolean; hits: Record<PredictorName, number> };
  dodges?: Dodges;
  habit?: Habit;
  lead?: Lead;
};

/** Seconds between the poses that predictors are shown. */
const STEP = 0.1;
/** With fewer shots than this, percentages of them would say little. */
const LEAST_SHOTS = 6;
/** Seconds. Of a longer go, predictors are tried on the end, so that the debrief does not keep the player waiting. */
const LONGEST_TRIED = 240;

function tryAll(
  whole: Trace,
  dodgeable: IncomingShot[],
  past: ReplayFrames["past"],
): { trials: VirtualShot[]; isReal: boolean; hits: boolean[][] } {
  const skipped = Math.max(0, Math.ceil(lengthOf(whole) - LONGEST_TRIED));
  const latest = dodgeable.filter(({ time }) => time >= skipped);
  const isReal = latest.length >= LEAST_SHOTS;
  const trials = isReal ? latest : timedShots(whole, 1).filter(({ time }) => time >= skipped);
  const poses = posesBetween(whole, skipped, Infinity);
  // The last shell may land just after the last pose.
  const drive = { step: STEP, poses: [...poses, ...onward(poses[poses.length - 1])] };
  const shifted = trials.map((trial) => ({ ...trial, time: trial.time - skipped }));
  return { trials, isReal, hits: PREDICTOR_NAMES.map((name) => tryPredictor(drive, shifted, name, past)) };
}

function onward(last: Pose): Pose[] {
  const { x, z, heading, speed } = last;
  return [STEP, 2 * STEP].map((seconds) => ({
    ...last,
    x: x + speed * seconds * Math.sin(heading),
    z: z + speed * seconds * Math.cos(heading),
  }));
}

/** The habit that cost most health or, if none cost any, the one under which most shots would have hit. */
function costliestHabit(drive: Trace, threats: IncomingShot[], foreseen: VirtualShot[]): Habit | undefined {
  const stretchOf = ({ time, seconds }: VirtualShot): Pose[] =>
    posesBetween(drive, time - Math.max(0, 1 - seconds), time + seconds);
  const costly = heaviestKind(
    threats.filter(({ damage }) => damage > 0),
    ({ conduct }) => conduct,
    ({ damage }) => damage,
  );
  if (costly) return { kind: costly.kind, damage: costly.weight, stretches: costly.items.map(stretchOf) };
  const risky = heaviestKind(
    foreseen,
    ({ time, seconds }) => moveAt(drive, time, seconds),
    () => 1,
  );
  return risky && { kind: risky.kind, damage: 0, stretches: risky.items.map(stretchOf) };
}

/** What a replay of a mission says of its player. */
export function debriefOf(frames: ReplayFrames, name: Naming): Debrief {
  const drive = playerTrace(frames, STEP);
  const threats = threatsTo(frames, drive);
  const dodgeable = threats.filter(
    ({ time, seconds, flight }) =>
      time + seconds <= lengthOf(drive) + STEP && seconds >= TOO_FAST && !flight.launch.weapon.homes,
  );
  const { trials, isReal, hits } = tryAll(drive, dodgeable, frames.past);
  const counts = PREDICTOR_NAMES.map((predictor, index) => [predictor, hits[index].filter(Boolean).length]);
  const foreseen = trials.filter((_, trial) => hits.some((each) => each[trial]));
  const lead = leadOf(frames);
  return {
    drive,
    defeat: explainDefeat(frames, drive, lead, name),
    flaw: flawOf(frames, threats),
    predictors:
      trials.length >= LEAST_SHOTS ? { shots: trials.length, isReal, hits: Object.fromEntries(counts) } : undefined,
    dodges: dodgeable.length >= LEAST_SHOTS ? dodgesOf(frames, drive, dodgeable) : undefined,
    habit: costliestHabit(drive, threats, foreseen),
    lead,
  };
}
