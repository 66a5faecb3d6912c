import * as z from "zod";
import { atan2, cos } from "../../math/elementary.ts";
import { TAU } from "../../math/scalar.ts";
import { TICK } from "../../protocol/rules.ts";
import { cruisingSpeed, type Driver, type DriverContext } from "./driver.ts";
import { type Figure, figurePhase, figureRadius, followFigure } from "./figure.ts";

const USUAL = { amplitude: 10, period: 8 };

export const slalomSettings = z
  .strictObject({
    kind: z.literal("slalom"),
    amplitude: z.number().min(0).max(1000).describe("Metres to each side").default(USUAL.amplitude),
    period: z
      .number()
      .min(0.5)
      .max(3600)
      .describe("Seconds for a swing to one side and the other")
      .default(USUAL.period),
    speed: cruisingSpeed.default(10),
    radius: figureRadius.optional(),
    phase: figurePhase,
  })
  .superRefine(({ amplitude, period, speed }, context) => {
    const leastSpeed = (TAU * amplitude) / period;
    if (leastSpeed <= speed) return;
    // The defaults go together, so the blame goes to a setting that was changed.
    const changed = amplitude !== USUAL.amplitude ? "amplitude" : period !== USUAL.period ? "period" : "speed";
    const needs = `a swing of ${amplitude} m every ${period} s needs ${Math.ceil(10 * leastSpeed) / 10} m/s, not ${speed}`;
    const message = `does not fit: ${needs}; raise speed or period, or lower amplitude`;
    context.addIssue({ code: "custom", path: [changed], message });
  });

/** A sine wave at a steady speed, about a line that starts along the tank's heading and is straight or has a radius. */
export function slalom(settings: z.output<typeof slalomSettings>, { start }: DriverContext): Driver {
  const { amplitude, period, speed, phase, radius = Infinity } = settings;
  const createFigure = (): Figure => {
    let tick = 0;
    let line = start.heading;
    return () => {
      const sideways = ((TAU * amplitude) / period) * cos(TAU * (phase + ((tick++ + 0.5) * TICK) / period));
      const onward = Math.sqrt(Math.max(0, speed * speed - sideways * sideways));
      line += (onward * TICK) / radius;
      return { heading: line + atan2(sideways, onward), speed };
    };
  };
  return followFigure(createFigure, start, (1.25 * TAU * radius) / speed);
}
