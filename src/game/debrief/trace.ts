import { wrapAngle } from "../../math/scalar.ts";
import { TICK, TICKS_PER_SECOND } from "../../protocol/rules.ts";
import type { ReplayFrames } from "../../replay/replay-frames.ts";
import type { Pose } from "../../sim/drivers/driver.ts";

/** An unbroken stretch of driving, with a pose every `step` seconds from the time `start`. */
export type Trace = { start: number; step: number; poses: Pose[] };

/** What a driver did over a few seconds, given what it was doing just before. */
export type DrivingMove =
  | "parked"
  | "straight"
  | "circle-left"
  | "circle-right"
  | "swerve-left"
  | "swerve-right"
  | "weave"
  | "brake"
  | "pull-away"
  | "reverse";

/** m/s below which a tank counts as standing, and radians a second above which it counts as turning. */
const STANDING = 1.2;
const TURNING = 0.17;
/** Seconds looked back over, to tell what it was already doing. */
const JUST_BEFORE = 0.6;

export const endOf = ({ start, step, poses }: Trace): number => start + step * (poses.length - 1);

/** The one that was under way at a time, in seconds. */
export function driveAt<Drive extends Trace>(drives: Drive[], time: number): Drive | undefined {
  return drives.find((drive) => time >= drive.start && time <= endOf(drive) + drive.step);
}

/** Headings are made continuous, and speeds are read off the positions. */
export function traceThrough(places: Omit<Pose, "speed">[], step: number, start = 0): Trace {
  const poses: Pose[] = [];
  for (const [index, { x, z, heading: wrapped }] of places.entries()) {
    const last = poses.at(-1)?.heading ?? wrapped;
    const heading = last + wrapAngle(wrapped - last);
    const [from, to] = [Math.max(index - 1, 0), Math.min(index + 1, places.length - 1)];
    const ahead =
      (places[to].x - places[from].x) * Math.sin(heading) + (places[to].z - places[from].z) * Math.cos(heading);
    poses.push({ x, z, heading, speed: ahead / ((to - from) * step || 1) });
  }
  return { start, step, poses };
}

/** A tank's driving from one tick to another. */
export function traceOf(frames: ReplayFrames, tank: number, step: number, from: number, to: number): Trace {
  const ticks = step * TICKS_PER_SECOND;
  const places = Array.from({ length: Math.floor((to - from) / ticks) + 1 }, (_, index) => {
    const tick = from + Math.round(index * ticks);
    const { x, z } = frames.positionOf(tank, tick);
    return { x, z, heading: frames.headingOf(tank, tick) };
  });
  return traceThrough(places, step, from * TICK);
}

/** The poses from one time to another, in seconds. There is always at least one. */
export function posesBetween({ start, step, poses }: Trace, from: number, to: number): Pose[] {
  const [first, last] = [from, to].map((time) =>
    Math.max(0, Math.min(Math.round((time - start) / step), poses.length - 1)),
  );
  return poses.slice(first, last + 1);
}

/** The means over some poses: of the speed, of the turn rate, and of the turn rate whichever way it turned. */
function ratesOf(poses: Pose[], step: number): { speed: number; turn: number; wobble: number } {
  const seconds = (poses.length - 1) * step || 1;
  const turns = poses.slice(1).map(({ heading }, before) => heading - poses[before].heading);
  const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0);
  return {
    speed: sum(poses.map(({ speed }) => Math.abs(speed))) / poses.length,
    turn: sum(turns) / seconds,
    wobble: sum(turns.map(Math.abs)) / seconds,
  };
}

export function moveAt(drive: Trace, time: number, seconds: number): DrivingMove {
  const poses = posesBetween(drive, time, time + seconds);
  const before = ratesOf(posesBetween(drive, time - JUST_BEFORE, time), drive.step);
  const { speed, turn, wobble } = ratesOf(poses, drive.step);
  if (speed < STANDING) return "parked";
  const goes = (way: number): boolean => poses.some((pose) => way * pose.speed > 1.5 * STANDING);
  if (goes(1) && goes(-1)) return "reverse";
  const side = turn > 0 ? "right" : "left";
  if (wobble > TURNING && Math.abs(turn) < 0.7 * wobble) return "weave";
  if (Math.abs(turn) > TURNING) {
    if (Math.abs(before.turn) <= TURNING) return `swerve-${side}`;
    return before.turn * turn > 0 ? `circle-${side}` : "weave";
  }
  if (speed < 0.65 * before.speed) return "brake";
  return before.speed < 0.4 * speed ? "pull-away" : "straight";
}
