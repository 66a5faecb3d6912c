/** How far a stick is pushed, within the unit circle. As on the screen, y is down. */
export type Stick = { x: number; y: number };

export const CENTRED: Stick = { x: 0, y: 0 };

/** Few sticks reach 1 in every direction, so this much counts as all the way. */
const FULL_TILT = 0.95;

/** A radial dead zone: it keeps the stick's direction, and the tilt rises from 0 at the zone's edge with no jump. */
export function withDeadZone(x: number, y: number, deadZone: number): Stick {
  const tilt = Math.hypot(x, y);
  if (!(tilt > deadZone)) return CENTRED;
  const factor = Math.min(1, (tilt - deadZone) / (FULL_TILT - deadZone)) / tilt;
  return { x: x * factor, y: y * factor };
}

export function tiltOf({ x, y }: Stick): number {
  return Math.hypot(x, y);
}
