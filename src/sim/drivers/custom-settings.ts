import * as z from "zod";
import { cruisingSpeed, seconds } from "./driver.ts";

/** Stands for the driver that whoever runs a scenario supplies. A scenario never holds its code. The defaults are a dodger's. */
export const customSettings = z.strictObject({
  kind: z.literal("custom"),
  speed: cruisingSpeed.describe("The most that it may ask for, m/s").default(10),
  turnRate: z.number().min(0).max(720).describe("Degrees a second: the most that it turns").default(45),
  reaction: seconds.describe("Seconds from a launch until it sees where the shell will land").default(0.5),
});

export type CustomDriverSettings = z.output<typeof customSettings>;
