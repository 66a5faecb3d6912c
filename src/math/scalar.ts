export const TAU: number = 2 * Math.PI;

export function clamp(value: number, least: number, most: number): number {
  return Math.min(Math.max(value, least), most);
}

/** Steps from `value` towards `goal` by no more than `step`. */
export function approach(value: number, goal: number, step: number): number {
  return clamp(goal, value - step, value + step);
}

/** The length of a vector in a plane. */
export function norm(a: number, b: number): number {
  return Math.sqrt(a * a + b * b);
}

export function toRadians(degrees: number): number {
  return degrees * (Math.PI / 180);
}

export function toDegrees(radians: number): number {
  return radians * (180 / Math.PI);
}

/** The same direction, between −π and π. */
export function wrapAngle(radians: number): number {
  return radians - TAU * Math.round(radians / TAU);
}
