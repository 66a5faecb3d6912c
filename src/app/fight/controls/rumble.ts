import { distance } from "../../../math/vec3.ts";
import type { InterpolatedFrame } from "../../../protocol/interpolated-frame.ts";
import { TICK } from "../../../protocol/rules.ts";
import type { Scene } from "../../../protocol/scene.ts";
import { pad } from "../../input/pad.ts";

/** Metres within which a burst is felt. */
const FELT_WITHIN = 18;

/** Shakes the pad for the strongest thing that the player has felt since `before`. `strength` is 0 to 1. */
export function rumble({ player }: Scene, before: InterpolatedFrame, now: InterpolatedFrame, strength: number): void {
  let strongest = { heavy: 0, light: 0, seconds: 0 };
  const feel = (heavy: number, light: number, seconds: number): void => {
    if (2 * heavy + light > 2 * strongest.heavy + strongest.light) strongest = { heavy, light, seconds };
  };
  now.frameHistory.recall(now.time, (now.time - before.time) * TICK, (event) => {
    if (event.kind === "launch" && event.shooter === player) feel(event.weapon.splash > 0 ? 0.3 : 0, 0.5, 0.09);
    if (event.kind === "damage" && event.tank === player) feel(Math.min(0.95, 0.3 + event.amount / 30), 0.6, 0.25);
    if (event.kind === "wreck" && event.tank === player) feel(1, 1, 0.8);
    if (event.kind === "impact" && event.weapon.splash > 0)
      feel(0.5 * Math.max(0, 1 - distance(event.point, now.tankPosition(player)) / FELT_WITHIN), 0, 0.18);
  });
  const { heavy, light, seconds } = strongest;
  if (strength * seconds > 0) pad.rumble(strength * heavy, strength * light, seconds);
}
