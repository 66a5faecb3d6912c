import { DRIVE_STRIDE, DriveField } from "./state/drive.ts";
import type { SimContext } from "./systems/context.ts";
import { replaceDriver } from "./systems/steer.ts";

/** What one tank's driver asked for: a heading and a speed for each tick, after `skipped` ticks that were not kept. */
export type Tape = { tank: number; skipped: number; controls: number[] };

/** Adds the tick that was just stepped to a tape, unless that has `mostTicks` already. */
export function recordTick(
  { state: { drive }, drivers }: SimContext,
  { tank, controls }: Tape,
  mostTicks = Infinity,
): void {
  const at = tank * DRIVE_STRIDE;
  if (controls.length >= 2 * mostTicks) return;
  // A flight path or a recording is the same in every run, and has no controls to tape.
  const isFixed = drivers[tank].flightPath ?? drivers[tank].playback;
  controls.push(isFixed ? Number.NaN : drive.rows[at + DriveField.heading], drive.rows[at + DriveField.speed]);
}

/** Has a tank that has not yet moved do as it did before, whatever is now fired at it. When the tape ends, it stops. */
export function replayDriving(context: SimContext, { tank, skipped, controls: taped }: Tape): void {
  const { state } = context;
  const driver = context.drivers[tank];
  replaceDriver(context, tank, (controls) => ({
    ...driver,
    steer(pose, elapsed) {
      const onTape = state.tick - skipped - 1;
      if (Number.isNaN(taped[2 * onTape])) return driver.steer(pose, elapsed);
      if (onTape < 0) {
        const manoeuvre = driver.steer(pose, elapsed);
        return manoeuvre && { ...manoeuvre, ticks: Math.min(manoeuvre.ticks, -onTape - 1) };
      }
      this.flightPath = this.playback = undefined;
      controls.heading = taped[2 * onTape] ?? controls.heading;
      controls.speed = taped[2 * onTape + 1] ?? 0;
      return undefined;
    },
  }));
}
