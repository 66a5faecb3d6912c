import type { Vec3 } from "../math/vec3.ts";
import type { Terrain } from "../terrain/terrain.ts";

/** A box with its edges along the world's axes; `size` is its full extent. */
export type Obstacle = { center: Vec3; size: Vec3 };

/** The barrels, blasts and sounds that the view has. Each weapon wears one. */
export const WEAPON_LOOKS = ["shell", "cannon", "mortar", "autocannon", "missile"] as const;
export type WeaponLook = (typeof WEAPON_LOOKS)[number];

/** What the page knows of a weapon. `splash` is a radius in metres, or 0. */
export type WeaponInfo = { name: string; look: WeaponLook; splash: number; homes: boolean };

export type TankInfo = {
  /** An index into `Scene.teams`. */
  team: number;
  /** Its gunner's way of aiming, or null if it has none. */
  predictor: string | null;
  /** A gunner has one; the player may have several. */
  weapons: WeaponInfo[];
  /** Whether it is a convoy's carrier. */
  hauls: boolean;
  /** Whether it drives with no route. */
  roams: boolean;
  /** The line that its driver means to follow, as [x, z]; a loop ends where it began. Empty where there is none. */
  route: [number, number][];
};

export const LANDSCAPES = ["meadow", "desert", "snow"] as const;
export type Landscape = (typeof LANDSCAPES)[number];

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
  terrain: Terrain;
  obstacles: Obstacle[];
  /** The teams' names, as the scenario gave them. */
  teams: string[];
  tanks: TankInfo[];
  /** The player's tank, or −1. */
  player: number;
};
