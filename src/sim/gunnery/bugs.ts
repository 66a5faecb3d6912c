import * as z from "zod";
import { clone, subtract, type Vec3, vec3 } from "../../math/vec3.ts";
import type { Forecaster } from "../../tracking/forecaster.ts";
import { drifting, type ModelForecast } from "../../tracking/predictors/model.ts";
import { SAME_TIME } from "../../tracking/track.ts";

const amount = (least: number, most: number, usual: number, meaning: string): z.ZodDefault<z.ZodNumber> =>
  z.number().min(least).max(most).describe(meaning).default(usual);
const flag = (meaning: string): z.ZodDefault<z.ZodBoolean> => z.boolean().describe(meaning).default(false);

/** The usual mistakes in a turret's code, to plant on purpose. Each default is the absence of one. */
export const bugSettings = z.strictObject({
  aimsFromPivot: flag("It solves from the pivot, but the shell leaves the muzzle"),
  staleVelocity: amount(0, 600, 0, "Seconds between its readings of the target's velocity"),
  firingDelay: amount(0, 5, 0, "Seconds from the solve until the shell leaves"),
  assumedGravity: amount(0, 10, 1, "The gravity that it solves with, as a multiple of the shell's"),
  assumedSpeed: amount(0.1, 10, 1, "The muzzle speed that it solves with, as a multiple of the shell's"),
  damping: amount(0, 10, 0, "1/s: linear damping on the shell, of which the solver knows nothing"),
  engineStep: amount(0, 1, 0, "Seconds: the shell falls as in an engine with this step, and the solver ignores it"),
  forgetsOwnVelocity: flag("The shell inherits the gun's velocity, but the solver is not told"),
});

/** The stale-velocity bug: forecasts start from where the target is, but with the velocity that was last read. */
export class StaleVelocity {
  private readonly readings = new Map<number, { velocity: Vec3; time: number }>();

  /** `interval` is the seconds between readings. */
  constructor(private readonly interval: number) {}

  wrap(tank: number, forecaster: Forecaster): Forecaster {
    const { readings, interval } = this;
    const { track, odds } = forecaster;
    const stale = (forecast: ModelForecast): ModelForecast =>
      drifting(forecast, subtract(vec3(), readings.get(tank)?.velocity ?? track.velocity, track.velocity));
    return {
      track,
      odds,
      ask(horizon, shooter) {
        if (track.time >= (readings.get(tank)?.time ?? -Infinity) + interval - SAME_TIME)
          readings.set(tank, { velocity: clone(track.velocity), time: track.time });
        return stale(forecaster.ask(horizon, shooter));
      },
      peek: (horizon, shooter) => stale(forecaster.peek(horizon, shooter)),
      fired: (shot, shooter) => forecaster.fired(shot, shooter),
      watch: (shell, onPassing) => forecaster.watch?.(shell, onPassing),
    };
  }
}
