import { length, type Vec3, vec3 } from "../../math/vec3.ts";

/** Four digits move a shell by a two-thousandth of its flight at most. */
export const rounded = (value: number, digits = 4): number => Number(value.toPrecision(digits));

/** Rounds each part to the last of the length's four digits, so that noise across a vector reads as 0. */
export function roundedVector(vector: Vec3): Vec3 {
  const unit = Number(`1e${Number(length(vector).toExponential().split("e")[1]) - 3}`);
  const part = (value: number): number => rounded(Math.round(value / unit) * unit);
  return vec3(part(vector.x), part(vector.y), part(vector.z));
}

/** A number or a vector as it would be written in code. */
export function written(value: number | Vec3): string {
  if (typeof value === "number") return String(rounded(value));
  const { x, y, z } = roundedVector(value);
  return `{ x: ${x}, y: ${y}, z: ${z} }`;
}
