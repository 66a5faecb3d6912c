import { TICKS_PER_SECOND } from "../../protocol/rules.ts";
import type { WeaponLook } from "../../protocol/scene.ts";
import type { Flight, ReplayFrames } from "../../replay/replay-frames.ts";

/** A mistake that ran through a whole attempt: what shows it, and what cures it. */
export type Flaw = {
  kind: "cover" | "flak" | "arcs" | "wind" | "point defence" | "spotters" | "aces" | "habit" | "sentries";
  finding: string;
  advice: string;
};

/** The tick of a mission's outcome, or the replay's last. What happens later counts for nothing. */
export function lastTickOf(frames: ReplayFrames): number {
  const status = frames.statusAt(frames.ticks).mission;
  return status?.outcome ? Math.round(status.time * TICKS_PER_SECOND) : frames.ticks;
}

/** A tank's pulls of the trigger. A burst is one. */
export function shotsBy({ flights }: ReplayFrames, tank: number): Flight[] {
  return [...flights.values()].filter(({ launch }) => launch.shooter === tank && launch.opensBurst);
}

/** Those that came down before the outcome, which are the ones that accuracy counts. */
export function landedShotsBy(frames: ReplayFrames, tank: number): Flight[] {
  const last = lastTickOf(frames);
  return shotsBy(frames, tank).filter(({ end }) => end && end.tick <= last);
}

/** The enemies that left the field alive. */
export function escapersOf(frames: ReplayFrames): number[] {
  return [...frames.tanks.keys()].filter((tank) => {
    const last = frames.tanks[tank]?.to ?? Infinity;
    return last < frames.ticks && frames.healthOf(tank, last) > 0;
  });
}

export function playerHas({ scene }: ReplayFrames, weapon: WeaponLook): boolean {
  return scene.tanks[scene.player].weapons.some(({ look }) => look === weapon);
}
