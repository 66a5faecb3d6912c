import * as z from "zod";
import { TAU } from "../../math/scalar.ts";
import { TICK } from "../../protocol/rules.ts";
import { cruisingSpeed, type Driver, type DriverContext, seconds, throttle } from "./driver.ts";
import { type Figure, figurePhase, figureRadius, followFigure } from "./figure.ts";

export const stopGoSettings = z.strictObject({
  kind: z.literal("stop-go"),
  go: seconds.min(0.1).default(4),
  stop: seconds.default(3),
  speed: cruisingSpeed.default(10),
  radius: figureRadius.optional(),
  phase: figurePhase,
});

/** Throttle for `go` seconds and brakes for `stop`, along a line that is straight or has a radius. */
export function stopGo(settings: z.output<typeof stopGoSettings>, { start }: DriverContext): Driver {
  const { go, stop, phase, radius = Infinity } = settings;
  const createFigure = (): Figure => {
    let tick = Math.round((phase * (go + stop)) / TICK);
    const goal = (): number => (((tick + 0.5) * TICK) % (go + stop) < go ? settings.speed : 0);
    let heading = start.heading;
    let speed = goal();
    return () => {
      speed = throttle(speed, goal());
      heading += (speed * TICK) / radius;
      tick++;
      return { heading, speed };
    };
  };
  return followFigure(createFigure, start, ((TAU * radius) / settings.speed) * (1 + stop / go));
}
