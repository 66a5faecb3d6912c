import type { SimContext } from "../sim/systems/context.ts";
import { controlsInForce, replaceDriver } from "../sim/systems/steer.ts";

/** What one tank's driver asked for: a heading and a speed for each tick, after `skipped` ticks that were not kept. */
export type DrivingScript = { tank: number; skipped: number; controls: number[] };

/** Adds the tick that was just stepped to a script, unless that has `mostTicks` already. */
export function extendScript(
  { state: { drive }, drivers }: SimContext,
  { tank, controls }: DrivingScript,
  mostTicks = Infinity,
): void {
  if (controls.length >= 2 * mostTicks) return;
  // A flight path or a recording is the same in every run, and has no controls to keep.
  const isFixed = drivers[tank].flightPath ?? drivers[tank].playback;
  const [heading, speed] = controlsInForce(drive, tank);
  controls.push(isFixed ? Number.NaN : heading, speed);
}

/** Has a tank that has not yet moved do as it did before, whatever is now fired at it. When the script ends, it stops. */
export function followScript(context: SimContext, { tank, skipped, controls: rows }: DrivingScript): void {
  const { state } = context;
  const driver = context.drivers[tank];
  replaceDriver(context, tank, (controls) => ({
    ...driver,
    steer(pose, elapsed) {
      const row = state.tick - skipped - 1;
      if (Number.isNaN(rows[2 * row])) return driver.steer(pose, elapsed);
      if (row < 0) {
        const manoeuvre = driver.steer(pose, elapsed);
        return manoeuvre && { ...manoeuvre, ticks: Math.min(manoeuvre.ticks, -row - 1) };
      }
      this.flightPath = this.playback = undefined;
      controls.heading = rows[2 * row] ?? controls.heading;
      controls.speed = rows[2 * row + 1] ?? 0;
      return undefined;
    },
  }));
}
