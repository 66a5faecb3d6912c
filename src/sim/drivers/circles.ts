import * as z from "zod";
import { TAU } from "../../math/scalar.ts";
import { TICK } from "../../protocol/rules.ts";
import { cruisingSpeed, type Driver, type DriverContext } from "./driver.ts";
import { type Figure, figurePhase, figureRadius, followFigure } from "./figure.ts";

export const circleSettings = z.strictObject({
  kind: z.literal("circle"),
  radius: figureRadius.default(30),
  speed: cruisingSpeed.default(10),
});

export function circle({ radius, speed }: z.output<typeof circleSettings>, { start }: DriverContext): Driver {
  const createFigure = (): Figure => {
    let tick = 0;
    return () => ({ heading: start.heading + (speed * (tick++ + 0.5) * TICK) / radius, speed });
  };
  return followFigure(createFigure, start, (TAU * radius) / speed);
}

export const eightSettings = circleSettings.extend({ kind: z.literal("eight"), phase: figurePhase });

/** Two circles that touch: once round one, then the other way round the other. Phase 0 is where they touch. */
export function eight({ radius, speed, phase }: z.output<typeof eightSettings>, { start }: DriverContext): Driver {
  const turnedAt = (cycles: number): number => TAU * (1 - Math.abs(2 * (cycles % 1) - 1));
  const lap = (2 * TAU * radius) / speed;
  const createFigure = (): Figure => {
    let tick = 0;
    return () => ({
      heading: start.heading + turnedAt(phase + ((tick++ + 0.5) * TICK) / lap) - turnedAt(phase),
      speed,
    });
  };
  return followFigure(createFigure, start, lap);
}
