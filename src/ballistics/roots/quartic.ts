import { isAllowed, locateTarget, type Problem } from "../problem.ts";

// A shell of fixed speed s from a barrel of length L meets the target when |P + B·t + C·t²| = L + s·t, where P is the
// target's offset, B its velocity less the gun's and C half its acceleration less gravity's. Squared, that is a
// quartic f(t) = 0. Its closed form divides by |C|², and loses its digits as that shrinks, so it is not used.

/** Seconds. Late enough for any use, and early enough that its fourth power is finite. */
const END_OF_TIME = 1e30;
const ROUNDING = 8 * Number.EPSILON;

/** Row d, five wide, has the coefficients of f's d-th derivative, constant first. */
const coefficients = /* @__PURE__ */ new Float64Array(25);
/** Row d has the roots of that derivative, rising, between 0 and END_OF_TIME as its first and last entries. */
const roots = /* @__PURE__ */ new Float64Array(30);
/** B and C, each as x, y, z. */
const motion = /* @__PURE__ */ new Float64Array(6);
const probe = { time: 0.5, value: 0.5, slope: 0.5, early: 0.5, late: 0.5 };

function expand(problem: Problem, withGravity: boolean): void {
  const { offset, velocity, acceleration, inherited, down, speed, barrel } = problem;
  const gravity = withGravity ? problem.gravity : 0;
  const stepLoss = (gravity * problem.step) / 2;
  const bx = velocity.x - inherited.x - down.x * stepLoss;
  const by = velocity.y - inherited.y - down.y * stepLoss;
  const bz = velocity.z - inherited.z - down.z * stepLoss;
  const cx = (acceleration.x - down.x * gravity) / 2;
  const cy = (acceleration.y - down.y * gravity) / 2;
  const cz = (acceleration.z - down.z * gravity) / 2;
  // Rounding must not decide whether a shell gains on a target that is exactly as fast.
  const lead = bx * bx + by * by + bz * bz - speed * speed;
  const trueLead = Math.abs(lead) > ROUNDING * speed * speed ? lead : 0;
  coefficients[0] = offset.x * offset.x + offset.y * offset.y + offset.z * offset.z - barrel * barrel;
  coefficients[1] = 2 * (offset.x * bx + offset.y * by + offset.z * bz - barrel * speed);
  coefficients[2] = trueLead + 2 * (offset.x * cx + offset.y * cy + offset.z * cz);
  coefficients[3] = 2 * (bx * cx + by * cy + bz * cz);
  coefficients[4] = cx * cx + cy * cy + cz * cz;
  motion[0] = bx;
  motion[1] = by;
  motion[2] = bz;
  motion[3] = cx;
  motion[4] = cy;
  motion[5] = cz;
}

/** With no gravity or acceleration f is a quadratic, and with a shell faster than its target it has one positive root. */
function findQuadraticRoot(problem: Problem): boolean {
  const c0 = coefficients[0];
  const c1 = coefficients[1];
  const c2 = coefficients[2];
  if (!(coefficients[4] === 0 && c2 < 0)) return false;
  const radical = Math.sqrt(c1 * c1 - 4 * c2 * c0);
  // Of the formula's two forms, the one that subtracts nothing.
  problem.time = c1 > 0 ? (c1 + radical) / (-2 * c2) : (2 * c0) / (radical - c1);
  return true;
}

/** Evaluates a derivative and its slope at `probe.time`. */
function evaluate(problem: Problem, order: number): void {
  const t = probe.time;
  let value = 0;
  let slope = 0;
  for (let power = 4 - order; power >= 0; power--) {
    slope = slope * t + value;
    value = value * t + coefficients[order * 5 + power];
  }
  if (order === 0) {
    // Where the target passes close by, the expanded terms cancel and the vectors keep more digits.
    const x = problem.offset.x + t * (motion[0] + t * motion[3]);
    const y = problem.offset.y + t * (motion[1] + t * motion[4]);
    const z = problem.offset.z + t * (motion[2] + t * motion[5]);
    const flown = problem.barrel + problem.speed * t;
    const squares = x * x + y * y + z * z + flown * flown;
    let terms = 0;
    for (let power = 4; power >= 0; power--) terms = terms * t + Math.abs(coefficients[power]);
    if (squares < terms) value = x * x + y * y + z * z - flown * flown;
    // A graze, at the very edge of range, is a hit.
    if (Math.abs(value) <= Number.EPSILON * Math.min(squares, terms)) value = 0;
  }
  probe.value = value;
  probe.slope = slope;
}

/** Newton's method kept inside [early, late], where the derivative is monotonic and changes sign. */
function closeIn(problem: Problem, order: number, rising: boolean): void {
  let { early, late } = probe;
  let t = -1;
  let stride = Infinity;
  for (let round = 0; round < 200; round++) {
    // Brackets span up to sixty powers of ten, so halve the exponent while they are wide.
    if (!(t > early && t < late))
      t = late > 4 * early ? Math.sqrt(Math.max(early, late * 1e-60) * late) : (early + late) / 2;
    probe.time = t;
    evaluate(problem, order);
    if (probe.value > 0 === rising) late = t;
    else early = t;
    const change = probe.value / probe.slope;
    if (probe.value === 0 || Math.abs(change) <= Number.EPSILON * t || late - early <= Number.EPSILON * late) return;
    t = Math.abs(change) < stride / 2 ? t - change : -1;
    stride = Math.abs(change);
  }
}

/** Between two roots of its derivative a polynomial has at most one, so each row of roots brackets the next. */
function isolateRoots(problem: Problem): boolean {
  for (let index = 5; index < 20; index++) {
    const power = index % 5;
    coefficients[index] = power < 4 ? coefficients[index - 4] * (power + 1) : 0;
  }
  roots[25] = END_OF_TIME;
  let count = 0;
  for (let order = 3; order >= 0; order--) {
    const pieces = count + 1;
    let before = coefficients[order * 5];
    count = 0;
    for (let piece = 0; piece < pieces; piece++) {
      probe.early = roots[order * 6 + 6 + piece];
      probe.time = probe.late = roots[order * 6 + 7 + piece];
      evaluate(problem, order);
      const after = probe.value;
      const crosses = (before > 0 && after < 0) || (before < 0 && after > 0);
      if (crosses) closeIn(problem, order, after > 0);
      if (crosses || (after === 0 && piece < pieces - 1)) roots[order * 6 + ++count] = probe.time;
      before = after;
    }
    roots[order * 6 + count + 1] = END_OF_TIME;
  }
  // A high arc goes back two roots at a time, so that it never becomes the low one.
  for (let root = problem.high ? count : 1; root > 0 && root <= count; root += problem.high ? (root % 2) - 2 : 1) {
    problem.time = roots[root];
    locateTarget(problem);
    if (isAllowed(problem)) return true;
  }
  return false;
}

/** Sets `time` to the earliest allowed intercept of a shell of fixed speed in a vacuum, or for a high arc the latest. */
export function findInterceptTime(problem: Problem, withGravity: boolean): boolean {
  expand(problem, withGravity);
  if (coefficients[0] === 0) {
    // The target is at the muzzle already.
    if (!(problem.high && problem.barrel > 0 && isolateRoots(problem))) problem.time = 0;
    return true;
  }
  return findQuadraticRoot(problem) || isolateRoots(problem);
}
