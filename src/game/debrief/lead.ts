import { dot, length, subtract, vec3 } from "../../math/vec3.ts";
import { TICKS_PER_SECOND } from "../../protocol/rules.ts";
import type { ReplayFrames } from "../../replay/replay-frames.ts";
import { shellAt } from "../../replay/shots.ts";
import { median } from "../../runner/statistics.ts";
import { shotsBy } from "./fight.ts";
import { TOO_FAST } from "./threats.ts";

/** `errors` are the metres by which each shot passed ahead of where its target got to, and `usual` is their median. */
export type Lead = { verdict: "too-much" | "too-little" | "right" | "uneven"; usual: number; errors: number[] };

const LEAST_SHOTS = 3;
/** m/s below which a target needs no lead to speak of. */
const MOVING = 2;
/** Metres. A hull reaches 3 m each way. */
const NEAR_ENOUGH = { usual: 1.5, each: 3 };

/** Nothing if too few shots needed a lead. Missiles lead by themselves. */
export function leadOf(frames: ReplayFrames): Lead | undefined {
  const errors = shotsBy(frames, frames.scene.player).flatMap((flight) => {
    const { tick, launch } = flight;
    const { target, shot, weapon } = launch;
    const arrival = tick + shot.time * TICKS_PER_SECOND;
    if (weapon.homes || shot.time < TOO_FAST || arrival > frames.ticks) return [];
    // A target that this shot wrecked is still alive a little before it was due.
    if (frames.healthOf(target, arrival - TICKS_PER_SECOND / 4) <= 0) return [];
    const reached = frames.positionOf(target, arrival);
    const moved = subtract(vec3(), reached, frames.positionOf(target, tick));
    if (length(moved) < MOVING * shot.time) return [];
    // Not the point aimed at: in a wind that the sight ignores, a good shot is aimed well off.
    return dot(subtract(vec3(), shellAt(flight, shot.time), reached), moved) / length(moved);
  });
  if (errors.length < LEAST_SHOTS) return undefined;
  const usual = median(errors);
  if (Math.abs(usual) > NEAR_ENOUGH.usual) return { verdict: usual > 0 ? "too-much" : "too-little", usual, errors };
  return { verdict: median(errors.map(Math.abs)) > NEAR_ENOUGH.each ? "uneven" : "right", usual, errors };
}

export function leadAdvice({ verdict, usual }: Lead): string {
  const metres = `${Math.round(Math.abs(usual))} m`;
  return {
    "too-much": `You lead too much: your usual shot is ${metres} ahead. Aim closer to the target.`,
    "too-little": `You lead too little: your usual shot is ${metres} behind. Aim further ahead.`,
    uneven: "Your lead is right on the whole, but uneven. Fire when the target is holding its course.",
    right: "Your lead is about right.",
  }[verdict];
}
