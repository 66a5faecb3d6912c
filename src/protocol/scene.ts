import type { Vec3 } from "../math/vec3.ts";
import type { Terrain } from "../terrain/terrain.ts";

export const OBSTACLE_LOOKS = ["wall", "house", "tower", "rock", "container", "crates", "silo", "bunker"] as const;
export type ObstacleLook = (typeof OBSTACLE_LOOKS)[number];

/** A box with its edges along the world's axes; `size` is its full extent. */
export type Box = { center: Vec3; size: Vec3 };

/** With `health` it can break, and it is then drawn from its `Scene.sections`. */
export type Obstacle = Box & { look: ObstacleLook; health?: number };

/** A part of an obstacle that can break, and falls by itself. `obstacle` is an index into `Scene.obstacles`. */
export type Section = Obstacle & { obstacle: number };

/** A rectangle of water, as [x, z]. Shells cross it, and tanks cannot. */
export type Water = { center: [number, number]; size: [number, number] };
/** The height of all water. */
export const WATER_LEVEL = -0.6;

export function isInWater(waters: Water[], { x, z }: { x: number; z: number }): boolean {
  return waters.some(
    ({ center, size }) => Math.abs(x - center[0]) <= size[0] / 2 && Math.abs(z - center[1]) <= size[1] / 2,
  );
}

/** It is only drawn. `width` is in metres. */
export type Road = { points: [number, number][]; width: number };

/** The barrels, blasts and sounds that the view has. Each weapon wears one. */
export const WEAPON_LOOKS = ["shell", "cannon", "mortar", "autocannon", "missile", "flak"] as const;
export type WeaponLook = (typeof WEAPON_LOOKS)[number];

/** What the page knows of a weapon. `splash` is a radius in metres, or 0. */
export type WeaponInfo = { name: string; look: WeaponLook; splash: number; homes: boolean };

export type TankInfo = {
  /** Its player's, if they gave one. */
  name?: string;
  /** An index into `Scene.teams`. */
  team: number;
  /** Metres: width, height and length. */
  size: Vec3;
  flying: boolean;
  /** Whether its gunner shoots at shells. */
  intercepts: boolean;
  /** Metres that its gunner reaches, or null if it has no limit or no gunner. */
  maxRange: number | null;
  /** False if its gun, or the player's sight, aims as if the air were still. */
  correctsForWind: boolean;
  /** Degrees from its nose, for a gun that cannot turn all the way round. */
  yawLimits: [number, number] | null;
  /** Metres within which it sees for its side, or 0 if it is no spotter. */
  spots: number;
  /** Whether the player placed it. */
  sentry: boolean;
  /** Its gunner's way of aiming, or null if it has none. */
  predictor: string | null;
  /** A gunner has one; the player may have several. */
  weapons: WeaponInfo[];
  /** Whether it is a convoy's carrier. */
  hauls: boolean;
  /** Whether it drives so as not to be hit: a surfer or an orbiter. */
  ace: boolean;
  /** Whether its gunner is told to aim where its team's shells do not. */
  covers: boolean;
  /** Whether it drives with no route. */
  roams: boolean;
  /** The line that its driver means to follow, as [x, z]; a loop ends where it began. Empty where there is none. */
  route: [number, number][];
  /** For a flyer, the y of each point of its route. Empty on the ground. */
  routeHeights: number[];
};

export const LANDSCAPES = ["meadow", "desert", "snow"] as const;
export type Landscape = (typeof LANDSCAPES)[number];

export const TIMES_OF_DAY = ["day", "dawn", "dusk"] as const;
export type TimeOfDay = (typeof TIMES_OF_DAY)[number];

/** What holds for a whole run. It crosses from the worker once. */
export type Scene = {
  name: string;
  description: string;
  seed: number;
  /** Seconds of firing. */
  duration: number;
  /** m/s. */
  wind: Vec3;
  landscape: Landscape;
  timeOfDay: TimeOfDay;
  /** Metres that a unit can see, or null in clear air. */
  visibility: number | null;
  terrain: Terrain;
  /** In the scenario's order. */
  obstacles: Obstacle[];
  /** Those that can break, cut up. */
  sections: Section[];
  waters: Water[];
  roads: Road[];
  /** The teams' names, as the scenario gave them. */
  teams: string[];
  tanks: TankInfo[];
  /** The players' tanks, by seat. */
  players: number[];
  /** The tank of the seat that the run is shown to, or −1. */
  player: number;
};

/** Whether a tank is on another team than the player's. */
export function isEnemy({ tanks, player }: Scene, tank: number): boolean {
  return tanks[tank].team !== tanks[player].team;
}
