import * as z from "zod";
import { TANK } from "../protocol/rules.ts";
import { LANDSCAPES, OBSTACLE_LOOKS, TIMES_OF_DAY } from "../protocol/scene.ts";
import { driverSettings } from "./drivers/registry.ts";
import { terrainSettings } from "./landscape.ts";
import { missionSettings } from "./mission/settings.ts";
import { coordinate, place } from "./place.ts";
import { armedGunnerSettings, WEAPON_NAMES } from "./weapons/registry.ts";

const triple = (part: z.ZodNumber) => z.tuple([part, part, part]);
const spot = z.tuple([coordinate, coordinate]).describe("[x, z]");
const extent = z.number().min(10).max(50_000);

export const BODY_KINDS = ["dynamic", "keyframed"] as const;
export type BodyKind = (typeof BODY_KINDS)[number];

const worldSettings = z.strictObject({
  gravity: z.number().min(0).max(100).describe("m/s², downward, on shells").default(9.81),
  drag: z.number().min(0).max(0.1).meta({ description: "1/m", default: 0 }).optional(),
  wind: triple(z.number().min(-200).max(200))
    .describe("m/s; it acts through drag, and needs that to be given")
    .default([0, 0, 0]),
  landscape: z.enum(LANDSCAPES).describe("How it looks; it changes no result").default("meadow"),
  timeOfDay: z.enum(TIMES_OF_DAY).describe("How it is lit; it changes no result").default("day"),
  visibility: z.number().min(1).max(1e6).describe("Metres that a unit can see; no limit by default").optional(),
  terrain: terrainSettings.prefault({ kind: "flat" }),
  bodies: z
    .enum(BODY_KINDS)
    .describe("Keyframed tanks are cheaper, and drive through cover and each other")
    .default("dynamic"),
  craters: z.boolean().describe("Whether mortars dig them").default(false),
  obstacles: z
    .array(
      z.strictObject({
        center: triple(coordinate).describe("[x, y, z]"),
        size: triple(z.number().min(0.01).max(50_000)).describe("Full extent"),
        grounded: z.boolean().describe("Its centre's height is measured from the ground there").default(false),
        look: z.enum(OBSTACLE_LOOKS).describe("If it can break, a wall or crates fall 6 m at a time").default("wall"),
        health: z
          .number()
          .positive()
          .max(1e6)
          .describe("The damage that breaks it; by default nothing does")
          .optional(),
      }),
    )
    .max(2000)
    .default([]),
  waters: z
    .array(z.strictObject({ center: spot, size: z.tuple([extent, extent]).describe("Full extent along x and z") }))
    .max(50)
    .describe("Shells cross water, and tanks cannot")
    .default([]),
  roads: z
    .array(
      z.strictObject({
        points: z.array(spot).min(2).max(100),
        width: z.number().min(1).max(100).describe("Metres").default(7),
      }),
    )
    .max(50)
    .describe("They are only drawn")
    .default([]),
});

const playerSettings = z.strictObject({
  name: z.string().trim().min(1).max(40).describe("Shown to the other players").optional(),
  weapons: z.array(z.enum(WEAPON_NAMES)).min(1).max(4).describe("In the order of the number keys").default(["cannon"]),
  correctsForWind: z.boolean().describe("Without this, the wind carries shells from the ring").default(true),
  past: z
    .array(z.tuple([coordinate, coordinate, z.number().min(-3600).max(3600)]))
    .max(900)
    .describe("Earlier driving that learners have studied: [x, z, heading], five a second")
    .optional(),
});

const tankSettings = z.strictObject({
  team: z.string().trim().min(1).max(100).describe("Every other team is an enemy"),
  position: place.describe("[x, z], or [x, y, z] if it is flying"),
  size: triple(z.number().min(0.05).max(200))
    .describe("Metres: width, height and length")
    .default([TANK.width, TANK.height, TANK.length]),
  flying: z.boolean().describe("Its position and waypoints are then [x, y, z]").default(false),
  heading: z.number().min(-3600).max(3600).describe("Degrees: 0 is +z and 90 is +x").default(0),
  health: z.number().positive().max(1e6).describe("At 0 it is a wreck").default(100),
  invulnerable: z.boolean().describe("It takes hits, but no damage or knock-back").default(false),
  driver: driverSettings.optional(),
  gunner: armedGunnerSettings.optional(),
  player: playerSettings.optional(),
  exit: spot.describe("[x, z]. In a mission, an enemy that comes within 6 m of it has got through").optional(),
  spotter: z.number().min(0).max(1e6).describe("Metres within which it sees for its whole team").optional(),
  sentry: z.boolean().describe("Before a mission, the player chooses its place and its predictor").default(false),
  seed: z.int().describe("Picks its own random numbers; by default its team and position do").optional(),
  wave: z.int().min(1).max(1000).describe("In a mission, it enters when earlier waves are gone").default(1),
  delay: z.number().min(0).max(86_400).describe("Seconds into its wave at which it enters").default(0),
});

/** What a flyer's gunner has unless it says otherwise: its gun hangs under it, and can point straight down. */
export const FLYING_GUNNER = { elevationLimits: [-90, 89] };

function withFlyingGunner(tank: z.input<typeof tankSettings>): unknown {
  const { flying, gunner } = tank ?? {};
  const isArmedFlyer = flying === true && typeof gunner === "object" && gunner !== null && !Array.isArray(gunner);
  return isArmedFlyer ? { ...tank, gunner: { ...FLYING_GUNNER, ...gunner } } : tank;
}

export const simSettings = z.strictObject({
  name: z.string().max(200).describe("Shown in the page and in results").default("Untitled"),
  description: z.string().max(2000).describe("Shown under the name").default(""),
  seed: z.int().describe("For hills, random drivers, noise and dispersion").default(1),
  duration: z.number().min(0).max(86_400).describe("Seconds of firing; shells in the air then land").default(60),
  world: worldSettings.prefault({}),
  mission: missionSettings.optional(),
  tanks: z.array(z.preprocess(withFlyingGunner, tankSettings)).max(50_000),
});

export type PlayerSettings = z.output<typeof playerSettings>;
export type TankSettings = z.output<typeof tankSettings>;
export type SimSettings = z.output<typeof simSettings>;
