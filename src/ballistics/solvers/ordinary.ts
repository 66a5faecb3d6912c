import { set, ZERO } from "../../math/vec3.ts";
import type { SolverOptions, VectorLike } from "../options.ts";
import { STANDARD_GRAVITY } from "../problem.ts";
import { clearOptionalFields, createSolution, isReusable, type Solution, STILL_AIR } from "../shot.ts";
import type { Choices } from "./choice.ts";

// V8 stores a field as an integer until it first holds a fraction, and that change slows every literal of the same shape
// for good. So the first solution ever made holds fractions throughout.
Object.assign(createSolution(), { time: 0.5, gravity: 0.5, drag: 0.5, integratorStep: 0.5, delay: 0.5 });

/**
 * The ordinary low arc of `solveExact`, in one function so that every number stays in a register. It is Halley's method
 * on the quartic of `quartic.ts`, from the root of its quadratic part, and it answers only when it can prove that no
 * root comes earlier. Everything else, bad input included, gives undefined and takes the general way.
 */
export function solveOrdinary(options: SolverOptions<"exact">, out: Solution | undefined): Solution | undefined {
  const { origin, target, speed, arc, linearDamping, dampingDelay = 0, maxTime, minHeight } = options;
  if (linearDamping === undefined ? dampingDelay !== 0 : linearDamping !== 0 || !Number.isFinite(dampingDelay))
    return undefined;
  const { drag, wind, thrust = 0 } = options as Choices;
  if (thrust !== 0 || (drag === undefined ? wind : drag !== 0)) return undefined;
  const { gravity: given = STANDARD_GRAVITY } = options;
  // A vector straight down, as engines give it, is its magnitude.
  const gravity = typeof given === "object" && isVertical(given) ? 0 - given.y : given;
  const { barrelLength = 0, integratorStep = 0, inheritedVelocity: gun = ZERO } = options;
  if (!origin || !target || !gun || (arc !== undefined && arc !== "low")) return undefined;
  const { position, velocity = ZERO, acceleration = ZERO } = target;
  if (!position || !velocity || !acceleration) return undefined;
  const { x: ox, y: oy, z: oz = 0 } = origin;
  const { x: vx, y: vy, z: vz = 0 } = velocity;
  const { x: ax, y: ay, z: az = 0 } = acceleration;
  const { x: gx, y: gy, z: gz = 0 } = gun;
  const { x: tx, y: ty, z: tz = 0 } = position;
  // A NaN or an infinity fails the proof below by itself, but a string or a null would be taken for a number.
  if (!(areNumbers(ox, oy, oz) && areNumbers(tx, ty, tz) && areNumbers(vx, vy, vz) && areNumbers(ax, ay, az)))
    return undefined;
  if (!(areNumbers(gx, gy, gz) && areNumbers(speed, barrelLength, integratorStep) && typeof gravity === "number"))
    return undefined;
  if (!(speed > 0 && gravity >= 0 && barrelLength >= 0 && integratorStep >= 0)) return undefined;

  const px = tx - ox;
  const py = ty - oy;
  const pz = tz - oz;
  const bx = vx - gx;
  const by = vy - gy + gravity * integratorStep * 0.5;
  const bz = vz - gz;
  const cx = ax * 0.5;
  const cy = (ay + gravity) * 0.5;
  const cz = az * 0.5;
  const c0 = px * px + py * py + pz * pz - barrelLength * barrelLength;
  const c1 = 2 * (px * bx + py * by + pz * bz - barrelLength * speed);
  const c2 = bx * bx + by * by + bz * bz - speed * speed + 2 * (px * cx + py * cy + pz * cz);
  const c3 = 2 * (bx * cx + by * cy + bz * cz);
  const c4 = cx * cx + cy * cy + cz * cz;
  if (!(c0 > 0 && c2 < -0.01 * speed * speed)) return undefined;

  let t = (2 * c0) / (Math.sqrt(c1 * c1 - 4 * c2 * c0) - c1);
  let slope = 0;
  for (let round = 0; ; round++) {
    const square = t * t;
    const value = c0 + c1 * t + square * (c2 + c3 * t + c4 * square);
    slope = c1 + 2 * c2 * t + square * (3 * c3 + 4 * c4 * t);
    const change = (value * slope) / (slope * slope - value * (c2 + 3 * c3 * t + 6 * c4 * square));
    t -= change;
    // The error cubes each round, so a change this small leaves only rounding.
    if (round > 0 && Math.abs(change) < 1e-5 * t) break;
    if (round === 6) return undefined;
  }
  // The quartic stays above zero on [0, t) if its Bernstein coefficients there do. A shallow crossing needs more care.
  if (!(slope * t < -0.5 * c0 && 4 * c0 + c1 * t > 0 && 6 * c0 + t * (3 * c1 + t * c2) > 0)) return undefined;

  const perMetre = 1 / (barrelLength + speed * t);
  const x = (px + t * (bx + t * cx)) * perMetre;
  const y = (py + t * (by + t * cy)) * perMetre;
  const z = (pz + t * (bz + t * cz)) * perMetre;
  if (!(Math.abs(x * x + y * y + z * z - 1) < 1e-12)) return undefined;

  const launchX = gx + x * speed;
  const launchY = gy + y * speed;
  const launchZ = gz + z * speed;
  const pointX = tx + t * (vx + t * cx);
  const pointY = ty + t * (vy + t * ay * 0.5);
  const pointZ = tz + t * (vz + t * cz);
  if (!Number.isFinite(pointX + pointY + pointZ)) return undefined;
  if (maxTime !== undefined && !(Number.isFinite(maxTime) && t <= maxTime)) return undefined;
  if (minHeight !== undefined && !(Number.isFinite(minHeight) && pointY >= minHeight)) return undefined;
  if (!isReusable(out)) {
    return {
      ok: true,
      velocity: { x: launchX, y: launchY, z: launchZ },
      time: t,
      point: { x: pointX, y: pointY, z: pointZ },
      start: { x: ox + x * barrelLength, y: oy + y * barrelLength, z: oz + z * barrelLength },
      gravity,
      drag: 0,
      wind: STILL_AIR,
      integratorStep,
      delay: 0,
    };
  }
  set(out.velocity, launchX, launchY, launchZ);
  set(out.point, pointX, pointY, pointZ);
  set(out.start, ox + x * barrelLength, oy + y * barrelLength, oz + z * barrelLength);
  if (out.wind !== STILL_AIR) set(out.wind, 0, 0, 0);
  if (out.down || out.linearDamping || out.thrust) clearOptionalFields(out);
  out.time = t;
  out.gravity = gravity;
  out.integratorStep = integratorStep;
  out.drag = out.delay = 0;
  return out;
}

function isVertical(vector: VectorLike | null): boolean {
  return vector?.x === 0 && typeof vector.y === "number" && (vector.z === 0 || vector.z === undefined);
}

function areNumbers(a: unknown, b: unknown, c: unknown): boolean {
  return typeof a === "number" && typeof b === "number" && typeof c === "number";
}
