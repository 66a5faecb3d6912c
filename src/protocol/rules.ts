import { box, type Shape } from "../math/shape.ts";

export const TICKS_PER_SECOND = 60;
/** Seconds. */
export const TICK: number = 1 / TICKS_PER_SECOND;

/** Players in one run. */
export const MOST_SEATS = 4;
/** Seconds, after which a duel's round goes to the side with most health left. */
export const ROUND_TIME = 90;

/** The standard tank, in metres and degrees. Its frame starts at the hull's centre, with +z forward and +y up. */
export const TANK = {
  length: 6,
  width: 3.4,
  height: 2,
  /** From the hull's centre to a corner. */
  radius: Math.sqrt(3 * 3 + 1.7 * 1.7 + 1),
  /** Above the hull's centre, and so 2.4 m above the ground. */
  pivotHeight: 1.4,
  barrelLength: 4,
} as const;

/** The hull's reach from its centre along each of its own axes. */
export const HULL_HALF = { x: TANK.width / 2, y: TANK.height / 2, z: TANK.length / 2 } as const;

export const HULL: Shape = box({ x: TANK.width, y: TANK.height, z: TANK.length });

/** Metres from a hull's centre up to its barrel's pivot. A flyer's gun hangs under it. */
export function pivotHeightOf({ half }: Shape, flying: boolean): number {
  return (flying ? -1 : 1) * (half.y + (TANK.pivotHeight - TANK.height / 2));
}

/** Metres. Every barrel reaches as far past its hull's corners as the standard one does. */
export function barrelLengthOf({ radius }: Shape): number {
  return TANK.barrelLength + (radius - HULL.radius);
}

export const SHELL = {
  /** Metres. */
  radius: 0.15,
  /** Seconds, after which a shell still in the air is lost. */
  lifetime: 120,
} as const;
