import type { Vec3 } from "../math/vec3.ts";
import type { Upgrade } from "./upgrades.ts";

/** A player's input. A command holds until the next one. */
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
  /** A spot to show the player's team. It is marked on the command's first tick. */
  mark?: { x: number; z: number };
  /** A bot plays the seat, and the rest of the command is ignored. */
  autopilot?: true;
};

export const NO_COMMAND: Command = { throttle: 0, steer: 0, aim: null, fire: false, weapon: 0 };

/**
 * A command, the tick from which it holds, and whose it is: seats are the scenario's players, in its order. From then on
 * it also drives the tank `takeWheel`, in place of its driver.
 */
export type StampedCommand = { tick: number; seat: number; command: Command; takeWheel?: number };
