import type { VectorLike } from "../ballistics/options.ts";
import { reject } from "../ballistics/validate.ts";
import { set, type Vec3 } from "../math/vec3.ts";

// Reading what a game gives. A mistake in its code throws, and a bad number in one frame is passed over.

/** Beyond this a number can only be a mistake, and its square could overflow. */
export const LARGEST = 1e15;

export function isUsable(value: unknown): value is number {
  return typeof value === "number" && Math.abs(value) < LARGEST;
}

/** Copies a vector, unless one of its numbers is unusable. */
export function readUsable(out: Vec3, given: VectorLike, name: string): Vec3 | undefined {
  if (typeof given?.x !== "number" || typeof given.y !== "number") reject(name, "a vector { x, y, z }", given);
  const { x, y, z = 0 } = given;
  return isUsable(x) && isUsable(y) && isUsable(z) ? set(out, x, y, z) : undefined;
}
