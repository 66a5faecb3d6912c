/** Any object with these three numbers: Babylon's and three.js's vectors pass as they are. */
export type Vec3 = { x: number; y: number; z: number };

export function vec3(x = 0, y = 0, z = 0): Vec3 {
  return { x, y, z };
}

export const ZERO: Readonly<Vec3> = vec3();

export function set(out: Vec3, x: number, y: number, z: number): Vec3 {
  out.x = x;
  out.y = y;
  out.z = z;
  return out;
}

export function copy(out: Vec3, a: Vec3): Vec3 {
  out.x = a.x;
  out.y = a.y;
  out.z = a.z;
  return out;
}

export function clone(a: Vec3): Vec3 {
  return vec3(a.x, a.y, a.z);
}

export function subtract(out: Vec3, a: Vec3, b: Vec3): Vec3 {
  return set(out, a.x - b.x, a.y - b.y, a.z - b.z);
}

export function scale(out: Vec3, a: Vec3, factor: number): Vec3 {
  return set(out, a.x * factor, a.y * factor, a.z * factor);
}

/** out = a + b·factor */
export function addScaled(out: Vec3, a: Vec3, b: Vec3, factor: number): Vec3 {
  return set(out, a.x + b.x * factor, a.y + b.y * factor, a.z + b.z * factor);
}

export function lerp(out: Vec3, a: Vec3, b: Vec3, fraction: number): Vec3 {
  return set(out, a.x + (b.x - a.x) * fraction, a.y + (b.y - a.y) * fraction, a.z + (b.z - a.z) * fraction);
}

export function dot(a: Vec3, b: Vec3): number {
  return a.x * b.x + a.y * b.y + a.z * b.z;
}

export function length(a: Vec3): number {
  return Math.sqrt(dot(a, a));
}

export function distanceSquared(a: Vec3, b: Vec3): number {
  const x = a.x - b.x;
  const y = a.y - b.y;
  const z = a.z - b.z;
  return x * x + y * y + z * z;
}

export function distance(a: Vec3, b: Vec3): number {
  return Math.sqrt(distanceSquared(a, b));
}
