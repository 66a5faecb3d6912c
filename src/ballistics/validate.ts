import type { Vec3 } from "../math/vec3.ts";
import type { VectorLike } from "./options.ts";

export function reject(field: string, wanted: string, value: unknown): never {
  throw new RangeError(`${field} must be ${wanted}, not ${typeof value === "string" ? `"${value}"` : String(value)}`);
}

export function finite(value: number, field: string): number {
  return Number.isFinite(value) ? value : reject(field, FINITE, value);
}

// The solvers test their own numbers in place and come here only to throw: a number handed to a call may be boxed.
export const FINITE = "a finite number";
export const POSITIVE = "a finite number above 0";
export const NOT_NEGATIVE = "a finite number, 0 or more";

export function positive(value: number, field: string): number {
  return Number.isFinite(value) && value > 0 ? value : reject(field, POSITIVE, value);
}

export function notNegative(value: number, field: string): number {
  return Number.isFinite(value) && value >= 0 ? value : reject(field, NOT_NEGATIVE, value);
}

function rejectVector(value: VectorLike, field: string): never {
  if (typeof value !== "object" || value === null) reject(field, "a vector { x, y, z }", value);
  const axis = !Number.isFinite(value.x) ? "x" : !Number.isFinite(value.y) ? "y" : "z";
  reject(`${field}.${axis}`, FINITE, value[axis]);
}

/** Checks a caller's vector as it copies it. No other code reads one, so the rest sees a single shape of object. */
export function readVector(out: Vec3, value: VectorLike, field: string): Vec3 {
  if (!value) rejectVector(value, field);
  const { x, y, z = 0 } = value;
  if (!(Number.isFinite(x) && Number.isFinite(y) && Number.isFinite(z))) rejectVector(value, field);
  out.x = x;
  out.y = y;
  out.z = z;
  return out;
}

export function checkOptionNames(options: object, known: string[], owner = ""): void {
  if (typeof options !== "object" || options === null) reject(owner.slice(0, -1) || "options", "an object", options);
  for (const [name, value] of Object.entries(options)) {
    if (value !== undefined && !known.includes(name))
      throw new RangeError(`${owner}${name} is not an option; the options are ${known.join(", ")}`);
  }
}
