import { toDegrees, toRadians, wrapAngle } from "../../math/scalar.ts";
import { rounded } from "../../replay/numbers.ts";
import type { ReplayFrames } from "../../replay/replay-frames.ts";
import type { Pose } from "../../sim/drivers/driver.ts";
import { heaviestKind } from "./habits.ts";
import { playerStints } from "./stints.ts";
import { type DrivingMove, moveAt, posesBetween, type Trace, traceThrough } from "./trace.ts";
import { timedShots, tryPredictor } from "./virtual-shots.ts";

/** Unbroken driving as a scenario's `past` has it: [x, z, heading in degrees], five a second. */
export type Stretch = [number, number, number][];

/** The habit that a learner finds: the `fraction` of the time spent in it, and some examples, each seen from its start. */
export type Finding = { kind: DrivingMove; fraction: number; examples: { right: number; ahead: number }[][] };

const STEP = 0.2;
/** Samples: the most that a `past` holds, and the least and the most that are kept of one mission. */
const SAMPLES = { past: 900, least: 50, most: 450 };
const MOST_STRETCHES = 6;
/** Metres. Stretches that happen to meet are moved at least this far apart, since a jump is what marks a new one. */
const JUMP = 20;
/** Seconds between the looks at a drive. */
const LOOK_INTERVAL = 0.6;
const MOST_EXAMPLES = 14;

/** What is kept of an attempt: the end of its driving, when the fight is at its height. Nothing of a very short one. */
export function stretchOf(frames: ReplayFrames): Stretch | undefined {
  const poses = playerStints(frames, STEP)[0].poses.slice(-SAMPLES.most);
  if (poses.length < SAMPLES.least) return undefined;
  return rounded(poses.map(({ x, z, heading }): Stretch[number] => [x, z, toDegrees(wrapAngle(heading))]));
}

/** Of stretches that are given oldest first, as much of the latest as fits in a `past`, in equal shares. */
export function chooseStretches(stretches: Stretch[]): Stretch[] {
  const latest = stretches.slice(-MOST_STRETCHES);
  return latest.map((stretch) => stretch.slice(-Math.floor(SAMPLES.past / latest.length)));
}

export function pastOf(stretches: Stretch[]): Stretch {
  const past: Stretch = [];
  for (const stretch of stretches) {
    const [last, [first]] = [past.at(-1), stretch];
    const shift = last && Math.hypot(last[0] - first[0], last[1] - first[1]) < JUMP ? 2 * JUMP : 0;
    past.push(...stretch.map(([x, z, heading]): Stretch[number] => [rounded(x + shift), z, heading]));
  }
  return past;
}

function seenFromStart(poses: Pose[]): Finding["examples"][number] {
  const [{ x: startX, z: startZ, heading }] = poses;
  const [sin, cos] = [Math.sin(heading), Math.cos(heading)];
  return poses.map(({ x, z }) => ({
    right: (x - startX) * cos - (z - startZ) * sin,
    ahead: (x - startX) * sin + (z - startZ) * cos,
  }));
}

function looksAt(drive: Trace): { kind: DrivingMove; poses: Pose[] }[] {
  return timedShots(drive, LOOK_INTERVAL).map(({ time, seconds }) => ({
    kind: moveAt(drive, time, seconds),
    poses: posesBetween(drive, time, time + seconds),
  }));
}

/** Runs the learned predictor over some driving, and gives the manoeuvre that it foresaw most often. */
export function findHabit(stretches: Stretch[]): Finding | undefined {
  const looks = stretches.flatMap((stretch) => {
    const places = stretch.map(([x, z, degrees]) => ({ x, z, heading: toRadians(degrees) }));
    const drive = traceThrough(places, STEP);
    const foreseen = tryPredictor([drive], timedShots(drive, LOOK_INTERVAL), "learned");
    return looksAt(drive).map((look, index) => ({ ...look, isForeseen: foreseen[index].isHit }));
  });
  const found = heaviestKind(
    looks,
    ({ kind }) => kind,
    ({ isForeseen }) => Number(isForeseen),
  );
  if (!found) return undefined;
  const foreseen = found.items.filter(({ isForeseen }) => isForeseen);
  const examples = foreseen.filter((_, index) => index % Math.ceil(foreseen.length / MOST_EXAMPLES) === 0);
  return {
    kind: found.kind,
    fraction: found.items.length / looks.length,
    examples: examples.map(({ poses }) => seenFromStart(poses)),
  };
}

/** The fraction of a drive spent in a habit, and what that says. Nothing for a drive too short to tell. */
export function compareWith(
  { kind, fraction: before }: Finding,
  drive: Trace,
): { fraction: number; verdict: "broken" | "weakened" | "kept" } | undefined {
  const looks = looksAt(drive);
  if (looks.length < 5) return undefined;
  const fraction = looks.filter((look) => look.kind === kind).length / looks.length;
  return { fraction, verdict: fraction <= 0.5 * before ? "broken" : fraction <= 0.8 * before ? "weakened" : "kept" };
}
