import type { Tank } from "../tank.ts";

/** What one tank's driver asked for: a heading and a speed for each tick, after `skipped` ticks that were not kept. */
export type Tape = { tank: number; skipped: number; controls: number[] };

/** Writes down all that a tank's driver does from now on, for up to `mostTicks`. */
export function recordDriving(tank: Tank, skipped: number, mostTicks: number): Tape {
  const tape: Tape = { tank: tank.index, skipped, controls: [] };
  const { driver } = tank;
  tank.driver = {
    ...driver,
    steer(pose) {
      driver.steer(pose);
      if (tape.controls.length < 2 * mostTicks) tape.controls.push(driver.controls.heading, driver.controls.speed);
    },
  };
  return tape;
}

/** Has a tank that has not yet moved do as it did before, whatever is now fired at it. When the tape ends, it stops. */
export function replayDriving(tank: Tank, { skipped, controls: taped }: Tape): void {
  const { driver } = tank;
  const { controls } = driver;
  let at = -2 * skipped;
  tank.driver = {
    ...driver,
    steer(pose) {
      if (at < 0) driver.steer(pose);
      else {
        controls.heading = taped[at] ?? controls.heading;
        controls.speed = taped[at + 1] ?? 0;
      }
      at += 2;
    },
  };
}
