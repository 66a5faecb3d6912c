import type { Quat } from "./quat.ts";
import { set, type Vec3 } from "./vec3.ts";

/** A longer copy of a typed array, whose new part is `filler`. */
export function grown<Rows extends Float64Array | Float32Array | Int32Array>(
  rows: Rows,
  length: number,
  filler = 0,
): Rows {
  const longer = new (rows.constructor as new (length: number) => Rows)(length);
  longer.set(rows);
  if (filler !== 0) longer.fill(filler, rows.length);
  return longer;
}

type FloatRows = Float32Array | Float64Array;

export function readVector(rows: FloatRows, at: number, out: Vec3): Vec3 {
  return set(out, rows[at], rows[at + 1], rows[at + 2]);
}

export function readQuat(rows: FloatRows, at: number, out: Quat): Quat {
  out.x = rows[at];
  out.y = rows[at + 1];
  out.z = rows[at + 2];
  out.w = rows[at + 3];
  return out;
}

export function writeVector(rows: FloatRows, at: number, { x, y, z }: Vec3): void {
  rows[at] = x;
  rows[at + 1] = y;
  rows[at + 2] = z;
}

export function writeQuat(rows: FloatRows, at: number, { x, y, z, w }: Quat): void {
  rows[at] = x;
  rows[at + 1] = y;
  rows[at + 2] = z;
  rows[at + 3] = w;
}
