import * as z from "zod";
import { coordinate, type Place } from "../place.ts";
import { RecordedMotion } from "../state/recorded-motion.ts";
import type { Driver, DriverContext } from "./driver.ts";

const MOST_SAMPLES = 1_000_000;
/** The most points of a recording that are drawn as its route. */
const ROUTE_POINTS = 2000;

const sample = z.tuple([z.number().min(-1e10).max(1e10), coordinate, coordinate, coordinate]);

/** Zod would report every bad sample, and there can be a million. So it is shown none after the first. */
function upToFirstFault(given: unknown): unknown {
  if (!Array.isArray(given) || given.length > MOST_SAMPLES) return given;
  const bad = given.findIndex((entry) => !sample.safeParse(entry).success);
  return bad < 0 ? given : given.slice(0, bad + 1);
}

export const recordingSettings = z.strictObject({
  kind: z.literal("recording"),
  samples: z.preprocess(
    upToFirstFault,
    z
      .array(sample)
      .min(1)
      .max(MOST_SAMPLES)
      .superRefine((samples, context) => {
        const late = samples.findIndex(([time], index) => index > 0 && time <= samples[index - 1][0]);
        if (late < 0) return;
        const message = `must be a later time than the ${samples[late - 1][0]} s of the sample before, not ${samples[late][0]}`;
        context.addIssue({ code: "custom", path: [late, 0], message });
      })
      .describe("[t, x, y, z] each, in seconds and metres. On the ground, y is ignored"),
  ),
});

/** Follows its samples exactly, whatever tracks could do, and stays at the last. */
export function recording({ samples }: z.output<typeof recordingSettings>, { start }: DriverContext): Driver {
  const playback = new RecordedMotion(samples, start.heading);
  const step = Math.ceil(samples.length / ROUTE_POINTS);
  return {
    controls: { heading: playback.heading, speed: 0 },
    playback,
    route: () =>
      samples
        .filter((_, index) => index % step === 0 || index === samples.length - 1)
        .map(([, x, y, z]): Place => [x, y, z]),
    steer: () => undefined,
  };
}
