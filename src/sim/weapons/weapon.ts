import type { Vec3 } from "../../math/vec3.ts";
import type { WeaponLook } from "../../protocol/scene.ts";
import type { GunnerSettings } from "../gunnery/settings.ts";

/** A shell whose target is alive. `meeting` is where that will be in `timeLeft` seconds, if it holds its course. */
type GuidedFlight = { position: Vec3; velocity: Vec3; gravity: number; timeLeft: number; meeting: Vec3 };

/** Metres. A round that is fired at a shell has a proximity fuse, and destroys it from this near. */
const INTERCEPT_RADIUS = 1.5;

export type Weapon = {
  look: WeaponLook;
  /** What a gunner that carries it has, unless its scenario says otherwise. */
  gunner: Partial<GunnerSettings>;
  /** What differs again in the player's hands. */
  player: Partial<GunnerSettings>;
  /** m/s that a direct hit gives a hull. */
  knock: number;
  /** A hull that touches the burst takes this fraction of the damage, falling to none at `radius` metres. */
  splash?: { radius: number; fraction: number };
  /** It bursts as it passes within these metres of an enemy flyer, or else where it was aimed. */
  fuse?: number;
  /** The fraction of its damage that it does to units on the ground and to cover. 1 by default. */
  onArmour?: number;
  /** Metres. It is dug only where the scenario allows craters. */
  crater?: { radius: number; depth: number };
  /** Too heavy or too well driven for drag and wind to matter. */
  ignoresAir?: boolean;
  /** Called before each step: the m/s to add to the shell's velocity, if any. */
  guide?(flight: GuidedFlight): Vec3 | undefined;
};

export function killRadiusOf({ fuse }: Weapon): number {
  return fuse ?? INTERCEPT_RADIUS;
}
