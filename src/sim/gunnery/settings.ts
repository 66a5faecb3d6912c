import * as z from "zod";
import type { UnpoweredSolverName } from "../../ballistics/options.ts";
import { solverNames } from "../../ballistics/solvers/registry.ts";
import { DEFAULTS, PRIORITY_NAMES } from "../../gunner/config.ts";
import { CUSTOM, PREDICTOR_NAMES } from "../../tracking/predictors/registry.ts";
import { bugSettings } from "./bugs.ts";

const number = (least: number, most: number, meaning: string): z.ZodNumber =>
  z.number().min(least).max(most).describe(meaning);
const limits = (bound: number, meaning: string) =>
  z
    .tuple([z.number().min(-bound).max(bound), z.number().min(-bound).max(bound)])
    .refine(([least, most]) => least <= most && most - least <= 360, {
      message: "must be [least, most], in that order and at most 360 apart",
    })
    .describe(meaning);
const check = (meaning: string): z.ZodDefault<z.ZodBoolean> => z.boolean().describe(meaning).default(true);

/** These stay unset in a scenario that leaves them out, since to give one asks for a solver, or for its partner. */
export const AIMING_DEFAULTS = {
  solver: "compensated" as UnpoweredSolverName,
  speed: 60,
  maxApex: DEFAULTS.maxApex as number,
  time: 3,
  rangingError: DEFAULTS.rangingError as number,
  rangingKept: DEFAULTS.rangingKept as number,
};
const unset = (name: keyof typeof AIMING_DEFAULTS, least: number, most: number, description: string) =>
  z.number().min(least).max(most).meta({ description, default: AIMING_DEFAULTS[name] }).optional();

const TARGET_KINDS = ["ground", "air", "shells"] as const;

export const gunnerSettings = z
  .strictObject({
    predictor: z
      .enum([...PREDICTOR_NAMES, CUSTOM])
      .describe("How it foresees the target's path")
      .default(DEFAULTS.predictor),
    targets: z
      .array(z.enum(TARGET_KINDS))
      .min(1)
      .max(TARGET_KINDS.length)
      .describe("What it fires at. With shells, it is point defence")
      .default(["ground", "air"]),
    priority: z
      .enum(PRIORITY_NAMES)
      .describe(
        "Which of the enemies that it can hit it takes; by default, the soonest hit. Crowded needs a weapon with a blast",
      )
      .optional(),
    solver: z
      .enum(solverNames())
      .describe(
        "How it finds a shot to meet that path. By default it is compensated, unless arc, maxApex, time or the world's drag implies another",
      )
      .optional(),
    arc: z
      .enum(["low", "high", "auto"])
      .describe("With auto, it lobs when the low arc is blocked. A lob needs the exact or drag solver")
      .default(DEFAULTS.arc),
    speed: unset(
      "speed",
      1,
      5000,
      "m/s. Nominal with the compensated and apex solvers, which add lift to it; otherwise at the muzzle",
    ),
    reload: number(0, 3600, "Seconds between shots").default(DEFAULTS.reload),
    readyAfter: number(0, 3600, "Seconds from the start of the run until its first shell is loaded").default(
      DEFAULTS.readyAfter,
    ),
    burst: z
      .int()
      .min(1)
      .max(100)
      .describe("Shells fired in quick succession before each reload")
      .default(DEFAULTS.burst),
    burstInterval: number(0, 60, "Seconds between a burst's shells; 7 ticks by default").optional(),
    windUp: number(
      0,
      60,
      "Seconds from the decision to fire until the shell leaves. It overlaps the end of a reload",
    ).default(DEFAULTS.windUp),
    ammo: z.int().min(0).describe("Shells in all; no limit by default").optional(),
    gravityFactor: number(0, 10, "How many times the world's gravity its shells fall with").default(
      DEFAULTS.gravityFactor,
    ),
    turnRate: number(0.1, 100_000, "Degrees a second, in yaw and in elevation").default(DEFAULTS.turnRate),
    elevationRate: number(0.1, 100_000, "Degrees a second in elevation, if that differs from turnRate").optional(),
    elevationLimits: limits(90, "Degrees above the hull's deck: [least, most]").default([-10, 89]),
    yawLimits: limits(360, "Degrees from the hull's nose: [least, most]. Across the rear is [150, 210]").optional(),
    damage: number(0, 1e6, "Health that a direct hit takes").default(25),
    minRange: number(0, 1e6, "Metres").default(DEFAULTS.minRange),
    maxRange: number(0, 1e6, "Metres").optional(),
    maxApex: unset("maxApex", 0, 1e5, "Metres above the arc's higher end, for the apex solver"),
    time: unset("time", 0.01, 100, "Seconds of flight, for the timed solver, in place of a speed"),
    dispersion: number(0, 45, "Degrees: the standard deviation of each shot's scatter, up and sideways").default(
      DEFAULTS.dispersion,
    ),
    reaction: number(0, 60, "Seconds from taking a target to the first shot at it").default(DEFAULTS.reaction),
    rangingError: unset("rangingError", 0, 500, "Metres by which the first shot at a target is aimed off"),
    rangingKept: unset("rangingKept", 0, 1, "The fraction of that error which is left after each shot"),
    minHitChance: number(0, 1, "Hold fire while the chance of a direct hit is below this").default(
      DEFAULTS.minHitChance,
    ),
    maxHitRate: number(0, 1, "It misses narrowly on purpose, so as to hit with no more than this fraction").optional(),
    coveringFire: z
      .boolean()
      .describe("Aim where the team's shells in the air do not. By default it does if one hit is enough")
      .optional(),
    sensorNoise: number(0, 50, "The standard deviation of each reading, in metres and m/s").default(
      DEFAULTS.sensorNoise,
    ),
    sensorDelay: number(0, 5, "Seconds by which readings are late").default(DEFAULTS.sensorDelay),
    correctsForWind: z.boolean().describe("Without this, it aims as if the air were still").default(true),
    breach: z.boolean().describe("Fire into cover that can break, to make a gap").default(false),
    checks: z
      .strictObject({
        barrel: check("Hold fire when the barrel is against cover"),
        scenery: check("Hold fire when ground, an obstacle or a wreck blocks the arc"),
        allies: check("Hold fire when an ally will be in the way"),
        laid: check("Hold fire until the turret is on its aim"),
        scatter: check("Hold fire when dispersion could carry a shell into an ally"),
        overshoot: check("Hold fire when a miss is likely, and would fly on into an ally"),
        splash: check("Hold fire when the blast would reach an ally or the gun itself"),
        overkill: check("Leave a target that the team's shells in the air are likely to destroy"),
        aimPoint: check("Aim at another part of the hull when its centre cannot be hit"),
        commitment: check("Change targets at most once between shots, and do not react afresh to one just left"),
        ambush: check("Fire as a target that outruns the turret crosses the barrel"),
        knockBack: check("Do not take a knock-back for a course"),
        bounds: check("Keep forecasts on the map"),
      })
      .prefault({}),
    bugs: bugSettings.prefault({}),
  })
  .refine(({ minRange, maxRange = Infinity }) => minRange <= maxRange, {
    path: ["maxRange"],
    message: "must not be less than minRange",
  });

export type GunnerSettings = z.output<typeof gunnerSettings>;
