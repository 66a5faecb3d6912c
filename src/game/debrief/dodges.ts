import { clamp } from "../../math/scalar.ts";
import { TICKS_PER_SECOND } from "../../protocol/rules.ts";
import type { ReplayFrames } from "../../replay/replay-frames.ts";
import { TOP_SPEED } from "../../sim/drivers/manual.ts";
import { guessFactor, takeBearings } from "../../sim/drivers/wave-memory.ts";
import { enginePower } from "../../sim/mission/upgrades.ts";
import type { IncomingShot } from "./threats.ts";
import { posesBetween } from "./trace.ts";

/** The shots that found the player within a bin of guess factors, and how many of those hurt. */
type Bin = { shots: number; hits: number };

/** `bins` run from a guess factor of −1 to 1. `usual` is the run of them that had most shots, if that makes a habit. */
export type Dodges = { bins: Bin[]; usual?: { first: number; last: number; factor: number } };

/** Odd, so that one is centred on 0. Under a cannon's shell, each is about as wide as a hull is long. */
const BINS = 11;
/** It is a habit if this many bins in a row have this fraction of the shots. Even odds over the usual reach give a half. */
const HABIT = { bins: 3, fraction: 2 / 3 };
/** m/s below which a tank's way of travel is the way that it faces. */
const STANDING = 0.5;

/** Each holds up to a guess factor. */
const PLACES = [
  { upTo: -0.2, did: "double back", cure: "keep going sometimes" },
  { upTo: 0.2, did: "stay near its line", cure: "drive across it" },
  { upTo: 0.6, did: "get about halfway", cure: "go flat out or turn back sometimes" },
  { upTo: Infinity, did: "keep going", cure: "brake or turn back sometimes" },
];

const total = (bins: Bin[]): number => bins.reduce((sum, { shots }) => sum + shots, 0);

/** Where the player was when a shell was due, reckoned as a surfer reckons it. */
function factorUnder(frames: ReplayFrames, { time, seconds, flight, drive }: IncomingShot): number {
  const { tick, launch } = flight;
  const [{ heading, speed }] = posesBetween(drive, time, time);
  const [from, to] = [0, seconds].map((after) => frames.positionOf(launch.target, tick + after * TICKS_PER_SECOND));
  const bearings = takeBearings(
    { shell: launch.shell, from: launch.shot.start, age: 0, flightTime: seconds },
    { ...from, heading, speed: speed < -STANDING ? speed : Math.max(speed, STANDING) },
    TOP_SPEED * enginePower(frames.statusAt(tick).mission?.upgrades ?? []),
  );
  return clamp(guessFactor(bearings, to), -1, 1);
}

/** The player's pattern under shots that could be dodged. */
export function dodgesOf(frames: ReplayFrames, threats: IncomingShot[]): Dodges {
  const bins = Array.from({ length: BINS }, () => ({ shots: 0, hits: 0 }));
  const found = threats.map((threat) => {
    const factor = factorUnder(frames, threat);
    return { factor, bin: Math.min(BINS - 1, Math.floor(((factor + 1) / 2) * BINS)), isHit: threat.damage > 0 };
  });
  for (const { bin, isHit } of found) {
    bins[bin].shots++;
    if (isHit) bins[bin].hits++;
  }
  const runs = bins.map((_, first) => found.filter(({ bin }) => bin >= first && bin < first + HABIT.bins));
  const most = runs.reduce((best, run) => (run.length > best.length ? run : best));
  if (most.length < HABIT.fraction * found.length) return { bins };
  const used = most.map(({ bin }) => bin);
  const factor = most.reduce((sum, each) => sum + each.factor, 0) / most.length;
  return { bins, usual: { first: Math.min(...used), last: Math.max(...used), factor } };
}

export function dodgeAdvice({ bins, usual }: Dodges): string {
  const place = usual && PLACES.find(({ upTo }) => usual.factor < upTo);
  if (!place) return `You were hard to guess: the ${total(bins)} shells found you in no one place.`;
  const some = total(bins.slice(usual.first, usual.last + 1));
  return `When a gun fires you ${place.did} (${some} times in ${total(bins)}), so ${place.cure}.`;
}
