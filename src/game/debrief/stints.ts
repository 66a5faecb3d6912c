import { TICKS_PER_SECOND } from "../../protocol/rules.ts";
import type { ReplayFrames } from "../../replay/replay-frames.ts";
import { lastTickOf } from "./fight.ts";
import { endOf, posesBetween, type Trace, traceOf } from "./trace.ts";

/** Driving by one pair of hands, in one life and one round. */
export type Stint = Trace & { isBot: boolean };

/** Seconds in which a tank coasts to a halt from its top speed. */
const COASTING = 2.6;
/** Ticks after a respawn in which the replay's samples may still be drawing the leap. */
const LEAP = 6;
/** Seconds. Someone who drove for less than this in all was played by a bot. */
const LEAST_DRIVEN = 5;

/** Who is driving a player's tank on a tick. Nobody drives a wreck, or between a duel's rounds. */
function handsOn(frames: ReplayFrames, tank: number, tick: number): "person" | "bot" | undefined {
  const { seats, mission } = frames.statusAt(tick);
  const isBreak = mission?.duel && (mission.duel.roundWinner !== null || mission.waveTime < 0);
  if (isBreak || frames.healthOf(tank, tick) <= 0 || frames.healthOf(tank, Math.max(0, tick - LEAP)) === 0) return;
  return seats[frames.scene.players.indexOf(tank)]?.isBot ? "bot" : "person";
}

/** All the driving of a player's tank until the outcome, with a pose every `step` seconds. There is at least one stint. */
export function stintsOf(frames: ReplayFrames, tank: number, step: number): Stint[] {
  const [last, stride] = [lastTickOf(frames), Math.round(step * TICKS_PER_SECOND)];
  const stints: Stint[] = [];
  let [from, hands] = [0, handsOn(frames, tank, 0)];
  for (let tick = stride; tick <= last + stride; tick += stride) {
    const now = tick <= last ? handsOn(frames, tank, tick) : undefined;
    if (now === hands) continue;
    if (hands) stints.push({ ...traceOf(frames, tank, step, from, Math.min(tick, last)), isBot: hands === "bot" });
    [from, hands] = [tick, now];
  }
  return stints.length > 0 ? stints : [{ ...traceOf(frames, tank, step, 0, 0), isBot: false }];
}

/** The stints of the seat that the replay is shown to, whose throttle is known. */
export function playerStints(frames: ReplayFrames, step: number): Stint[] {
  const stints = stintsOf(frames, frames.scene.player, step);
  // Being knocked about by hits is not driving.
  for (const { start, poses } of stints)
    for (const [index, pose] of poses.entries())
      if (frames.idleFor((start + index * step) * TICKS_PER_SECOND) > COASTING * TICKS_PER_SECOND) pose.speed = 0;
  return stints;
}

/** Those that a seat answers for: its person's or, if a bot played it throughout, the bot's. */
export function ownStints(stints: Stint[]): Stint[] {
  const [byHand, byBot] = [false, true].map((isBot) => stints.filter((stint) => stint.isBot === isBot));
  const seconds = byHand.reduce((sum, stint) => sum + endOf(stint) - stint.start, 0);
  return seconds < LEAST_DRIVEN && byBot.length > 0 ? byBot : byHand;
}

/** The last `seconds` of some driving, or a little less. */
export function latest(drives: Trace[], seconds: number): Trace[] {
  let excess = drives.reduce((sum, drive) => sum + endOf(drive) - drive.start, 0) - seconds;
  return drives.flatMap((drive) => {
    const start = drive.start + Math.max(0, Math.ceil(excess));
    excess -= endOf(drive) - drive.start;
    return start > endOf(drive) ? [] : { ...drive, start, poses: posesBetween(drive, start, Infinity) };
  });
}
