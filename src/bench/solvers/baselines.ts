import type { Vec3 } from "../../ballistics/index.ts";

/** A shot at a target that holds its velocity: all that the baselines can take. */
export type InterceptCase = {
  origin: Vec3;
  target: { position: Vec3; velocity: Vec3 };
  speed: number;
  gravity: number;
};
export type BaselineShot = { ok: true; velocity: Vec3; time: number } | { ok: false };

/** The intercept's quartic, highest power first. */
export function quarticOf({ origin, target: { position, velocity }, speed, gravity }: InterceptCase): number[] {
  const x = position.x - origin.x;
  const y = position.y - origin.y;
  const z = position.z - origin.z;
  return [
    (gravity * gravity) / 4,
    gravity * velocity.y,
    velocity.x * velocity.x + velocity.y * velocity.y + velocity.z * velocity.z + gravity * y - speed * speed,
    2 * (x * velocity.x + y * velocity.y + z * velocity.z),
    x * x + y * y + z * z,
  ];
}

function answerFor({ origin, target: { position, velocity }, gravity }: InterceptCase, time: number): BaselineShot {
  if (!(time > 0 && time < Infinity)) return { ok: false };
  const x = (position.x - origin.x) / time + velocity.x;
  const y = (position.y - origin.y) / time + velocity.y + (gravity * time) / 2;
  const z = (position.z - origin.z) / time + velocity.z;
  return { ok: true, velocity: { x, y, z }, time };
}

/** The greatest real root of m³ + a·m² + b·m + c: Cardano's formula, or Viète's when there are three. */
function greatestCubicRoot(a: number, b: number, c: number): number {
  const p = (b - (a * a) / 3) / 3;
  const q = ((2 * a * a * a) / 27 - (a * b) / 3 + c) / 2;
  const discriminant = q * q + p * p * p;
  if (discriminant >= 0) {
    const radical = Math.sqrt(discriminant);
    return Math.cbrt(radical - q) - Math.cbrt(radical + q) - a / 3;
  }
  const radius = Math.sqrt(-p);
  return 2 * radius * Math.cos(Math.acos(q / (p * radius)) / 3) - a / 3;
}

/** The least positive t = u − shift with u² + b·u + c = 0, or Infinity. */
function leastPositiveRoot(b: number, c: number, shift: number): number {
  const radical = Math.sqrt(b * b - 4 * c);
  const early = (-b - radical) / 2 - shift;
  const late = early + radical;
  return early > 0 ? early : late > 0 ? late : Infinity;
}

/** Ferrari's method as textbooks give it: depress the quartic, solve a cubic, and split into two quadratics. */
export function closedForm(task: InterceptCase): BaselineShot {
  const terms = quarticOf(task);
  const a = terms[1] / terms[0];
  const b = terms[2] / terms[0];
  const c = terms[3] / terms[0];
  const d = terms[4] / terms[0];
  const p = b - (3 * a * a) / 8;
  const q = c - (a * b) / 2 + (a * a * a) / 8;
  const r = d - (a * c) / 4 + (a * a * b) / 16 - (3 * a * a * a * a) / 256;
  const m = greatestCubicRoot(p, (p * p) / 4 - r, (-q * q) / 8);
  const slope = Math.sqrt(2 * m);
  const skew = q / (2 * slope);
  const first = leastPositiveRoot(slope, p / 2 + m - skew, a / 4);
  const second = leastPositiveRoot(-slope, p / 2 + m + skew, a / 4);
  return answerFor(task, Math.min(first, second));
}

/** Newton's method from the gravity-free root, with no check of its input or of where it ends up. */
export function newton(task: InterceptCase): BaselineShot {
  const terms = quarticOf(task);
  const c4 = terms[0];
  const c3 = terms[1];
  const c2 = terms[2];
  const c1 = terms[3];
  const c0 = terms[4];
  const lead = c2 - task.gravity * (task.target.position.y - task.origin.y);
  let t = (-c1 - Math.sqrt(c1 * c1 - 4 * lead * c0)) / (2 * lead);
  for (let round = 0; round < 20; round++) {
    const change = (c0 + t * (c1 + t * (c2 + t * (c3 + t * c4)))) / (c1 + t * (2 * c2 + t * (3 * c3 + t * 4 * c4)));
    t -= change;
    if (Math.abs(change) < 1e-9 * t) break;
  }
  return answerFor(task, t);
}
