import * as z from "zod";
import { solverNames } from "../../ballistics/solvers.ts";
import { CUSTOM, PREDICTOR_NAMES } from "../../tracking/predictors/registry.ts";
import { bugSettings } from "./bugs.ts";

const number = (least: number, most: number, meaning: string): z.ZodNumber =>
  z.number().min(least).max(most).describe(meaning);
const check = (meaning: string): z.ZodDefault<z.ZodBoolean> => z.boolean().describe(meaning).default(true);

export const gunnerSettings = z
  .strictObject({
    predictor: z.enum([...PREDICTOR_NAMES, CUSTOM]).default("linear"),
    solver: z.enum(solverNames()).default("compensated"),
    arc: z.enum(["low", "high", "auto"]).describe("Only the exact and drag solvers have a high arc").default("low"),
    speed: number(1, 5000, "Nominal muzzle speed, m/s").default(60),
    reload: number(0, 3600, "Seconds between shots").default(2),
    readyAfter: number(0, 3600, "Seconds from the start of the run until its first shell is loaded").default(0),
    burst: z.int().min(1).max(100).describe("Shells fired in quick succession before each reload").default(1),
    ammo: z.int().min(0).describe("Shells in all; no limit by default").optional(),
    gravityFactor: number(0, 10, "How many times the world's gravity its shells fall with").default(1),
    turnRate: number(0.1, 100_000, "Degrees a second, in yaw and in elevation").default(90),
    damage: number(0, 1e6, "Health that a direct hit takes").default(25),
    minRange: number(0, 1e6, "Metres").default(0),
    maxRange: number(0, 1e6, "Metres").optional(),
    maxApex: number(0, 1e5, "Metres above the arc's higher end, for the apex solver").default(20),
    time: number(0.01, 100, "Seconds of flight, for the timed solver").default(3),
    dispersion: number(0, 45, "Degrees: the standard deviation of each shot's scatter, up and sideways").default(0),
    reaction: number(0, 60, "Seconds from taking a target to the first shot at it").default(0),
    rangingError: number(0, 500, "Metres by which the first shot at a target is aimed off").default(0),
    rangingKept: number(0, 1, "The fraction of that error which is left after each shot").default(0.5),
    sensorNoise: number(0, 50, "The standard deviation of each reading, in metres and m/s").default(0),
    sensorDelay: number(0, 5, "Seconds by which readings are late").default(0),
    checks: z
      .strictObject({
        barrel: check("Hold fire when the barrel is against cover"),
        scenery: check("Hold fire when ground, an obstacle or a wreck blocks the arc"),
        allies: check("Hold fire when an ally will be in the way"),
        laid: check("Hold fire until the turret is on its aim"),
      })
      .prefault({}),
    bugs: bugSettings.prefault({}),
  })
  .refine(({ minRange, maxRange = Infinity }) => minRange <= maxRange, {
    path: ["maxRange"],
    message: "must not be less than minRange",
  });

export type GunnerSettings = z.output<typeof gunnerSettings>;
