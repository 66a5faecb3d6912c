import * as z from "zod";
import type { StoredFormat } from "./store.ts";

const DRIVING_VERSION = 1;

const metres = z.number().min(-5000).max(5000);

const drivingSchema = z.object({
  version: z.literal(DRIVING_VERSION),
  /** The end of the last finished attempt at each of the latest missions, oldest first: [x, z, heading], five a second. */
  missions: z
    .array(
      z.object({ id: z.string(), stretch: z.array(z.tuple([metres, metres, z.number().min(-180).max(180)])).min(2) }),
    )
    .default([]),
});

export type Driving = z.output<typeof drivingSchema>;

export const DRIVING: StoredFormat<Driving> = {
  key: "deflection.driving",
  version: DRIVING_VERSION,
  schema: drivingSchema,
  what: "driving record",
};
