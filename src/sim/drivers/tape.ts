import type { Tank } from "../tank.ts";

/** What one tank's driver asked for: a heading and a speed for each tick, after `skipped` ticks that were not kept. */
export type Tape = { tank: number; skipped: number; controls: number[] };

/** Writes down all that a tank's driver does from now on, for up to `mostTicks`. */
export function recordDriving(tank: Tank, skipped: number, mostTicks: number): Tape {
  const tape: Tape = { tank: tank.index, skipped, controls: [] };
  const { driver } = tank;
  let ticks = -1;
  tank.driver = {
    ...driver,
    steer(pose, elapsed) {
      const hold = driver.steer(pose, elapsed) ?? { ticks: 0, turn: 0, gain: 0 };
      // A hold is written out ahead, and what is left of one that was cut short is rubbed out.
      ticks += ticks < 0 ? 1 : elapsed;
      tape.controls.length = Math.min(tape.controls.length, 2 * ticks);
      let { heading, speed } = driver.controls;
      for (let tick = ticks; tick <= ticks + hold.ticks && tick < mostTicks; tick++) {
        tape.controls.push(heading, speed);
        heading += hold.turn;
        speed += hold.gain;
      }
      return hold;
    },
  };
  return tape;
}

/** Has a tank that has not yet moved do as it did before, whatever is now fired at it. When the tape ends, it stops. */
export function replayDriving(tank: Tank, { skipped, controls: taped }: Tape): void {
  const { driver } = tank;
  const { controls } = driver;
  let tick = -skipped - 1;
  tank.driver = {
    ...driver,
    steer(pose, elapsed) {
      tick += elapsed;
      if (tick < 0) {
        const hold = driver.steer(pose, elapsed);
        return hold && { ...hold, ticks: Math.min(hold.ticks, -tick - 1) };
      }
      controls.heading = taped[2 * tick] ?? controls.heading;
      controls.speed = taped[2 * tick + 1] ?? 0;
      return undefined;
    },
  };
}
