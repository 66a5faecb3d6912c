import type { Vec3 } from "../math/vec3.ts";
import type { Upgrade } from "./upgrades.ts";

/** The player's input. A command holds until the next one. */
export type Command = {
  /** −1 is full reverse and 1 full ahead. */
  throttle: number;
  /** −1 to 1; positive turns towards a greater heading, which is to the right. */
  steer: number;
  /** The spot on the ground that the pointer is over, or null to leave the turret be. */
  aim: { x: number; z: number } | null;
  /** The line of sight through the pointer, with a unit `way`. Without it, no flyer can be picked. */
  ray?: { from: Vec3; way: Vec3 };
  fire: boolean;
  /** An index into the player's weapons. */
  weapon: number;
  /** One of `MissionStatus.offer`. It is taken on the command's first tick. */
  upgrade?: Upgrade;
};

export const NO_COMMAND: Command = { throttle: 0, steer: 0, aim: null, fire: false, weapon: 0 };

/** A command and the tick from which it holds. From then on it also drives the tank `takeWheel`, in place of its driver. */
export type StampedCommand = { tick: number; command: Command; takeWheel?: number };
