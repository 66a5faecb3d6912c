import { log } from "../math/elementary.ts";
import { distance, length, vec3, ZERO } from "../math/vec3.ts";
import { AirFlight } from "./air.ts";
import { measureExact, readExact } from "./exact.ts";
import type { SolverOptions, SolverSettings } from "./options.ts";
import { finish, locateTarget, Problem, readGun, readTarget, startsInsideBarrel } from "./problem.ts";
import { findInterceptTime } from "./quartic.ts";
import { type Span, scanForIntercept } from "./search.ts";
import { INSIDE_BARREL, type Shot, type Solution, UNREACHABLE } from "./shot.ts";
import { pointAlongReach, pointInVacuum } from "./vacuum.ts";
import { NOT_NEGATIVE, readVector, reject } from "./validate.ts";

/** Seconds searched when nothing else bounds the flight: with no gravity, or after a sinking target. */
const LONGEST_CHASE = 3600;

const flight = /* @__PURE__ */ new AirFlight();
const flown = /* @__PURE__ */ vec3();

export function readDrag(problem: Problem, settings: SolverSettings["drag"]): void {
  readExact(problem, settings);
  const { drag = 0 } = settings;
  if (!(Number.isFinite(drag) && drag >= 0)) reject("drag", NOT_NEGATIVE, drag);
  problem.drag = drag;
  readVector(problem.wind, settings.wind ?? ZERO, "wind");
}

/** Flies `direction` for `time`, keeps it in `flown`, and re-aims as if any direction had the same carry and sag. */
function flyAndReaim(problem: Problem): void {
  const { direction, inherited, wind, aim, speed, time, gravity } = problem;
  flown.x = direction.x;
  flown.y = direction.y;
  flown.z = direction.z;
  const driftX = inherited.x - wind.x;
  const driftY = inherited.y - wind.y;
  const driftZ = inherited.z - wind.z;
  const airX = direction.x * speed + driftX;
  const airZ = direction.z * speed + driftZ;
  flight.levelSquared = airX * airX + airZ * airZ;
  flight.climb = direction.y * speed + driftY;
  flight.gravity = gravity;
  flight.drag = problem.drag;
  flight.time = time;
  flight.integrate();
  direction.x = aim.x - wind.x * time - driftX * flight.carry;
  direction.y = aim.y - wind.y * time - driftY * flight.carry + gravity * (flight.sag + (problem.step * time) / 2);
  direction.z = aim.z - wind.z * time - driftZ * flight.carry;
  pointAlongReach(problem);
  problem.gap -= speed * flight.carry;
  problem.muzzleSpeed = speed;
}

/** Re-aims until the direction stands still, jumping ahead to the limit of each pair of steps (Aitken's method). */
export function measureDrag(problem: Problem): void {
  const { direction } = problem;
  pointInVacuum(problem);
  for (let round = 0; round < 40; round++) {
    flyAndReaim(problem);
    const x = direction.x - flown.x;
    const y = direction.y - flown.y;
    const z = direction.z - flown.z;
    const first = x * x + y * y + z * z;
    // Far from an intercept, a rough gap is enough.
    if (!(first > 1e-24) || Math.sqrt(first) * problem.speed * flight.carry < 1e-3 * Math.abs(problem.gap)) return;
    flyAndReaim(problem);
    const ratio = ((direction.x - flown.x) * x + (direction.y - flown.y) * y + (direction.z - flown.z) * z) / first;
    const ahead = ratio < 0.95 ? ratio / (1 - ratio) : 0;
    direction.x += (direction.x - flown.x) * ahead;
    direction.y += (direction.y - flown.y) * ahead;
    direction.z += (direction.z - flown.z) * ahead;
    pointAlongReach(problem);
  }
  flyAndReaim(problem);
}

/** From the vacuum's answer, corrects the direction and the time together: one flight a round. */
function correctVacuumShot(problem: Problem): boolean {
  const { direction, velocity, acceleration, inherited, wind, speed, gravity } = problem;
  for (let round = 0; round < 30; round++) {
    flyAndReaim(problem);
    const { time, gap } = problem;
    const targetX = velocity.x + acceleration.x * time - wind.x;
    const targetY = velocity.y + acceleration.y * time - wind.y;
    const targetZ = velocity.z + acceleration.z * time - wind.z;
    // The target's velocity less the shell's, at the end of the flight.
    const x = targetX - (direction.x * speed + inherited.x - wind.x) * flight.kept;
    const y = targetY - (direction.y * speed + inherited.y - wind.y) * flight.kept + gravity * flight.gained;
    const z = targetZ - (direction.z * speed + inherited.z - wind.z) * flight.kept;
    const slope = x * direction.x + y * direction.y + z * direction.z;
    const turned = Math.abs(direction.x - flown.x) + Math.abs(direction.y - flown.y) + Math.abs(direction.z - flown.z);
    if (Math.abs(gap) + turned * speed * flight.carry < 1e-7 * speed * flight.carry) {
      // A target that rivals the shell's speed can be met more than twice, so only a scan knows which meeting this is.
      const targetSquared = targetX * targetX + targetY * targetY + targetZ * targetZ;
      return slope > 0 === problem.high && 2 * targetSquared < x * x + y * y + z * z;
    }
    const change = Math.max(-time / 2, Math.min(time, -gap / slope));
    problem.time = time + change;
    locateTarget(problem);
    const swing = change / (problem.barrel + speed * flight.carry);
    direction.x += (x - slope * direction.x) * swing;
    direction.y += (y - slope * direction.y) * swing;
    direction.z += (z - slope * direction.z) * swing;
    pointAlongReach(problem);
  }
  return false;
}

/** From before the shell could close the distance, until it must have sunk below the target. */
function possibleTimes(problem: Problem): Span {
  const { gravity, drag, wind, velocity, acceleration } = problem;
  const range = length(problem.offset);
  const airspeed = problem.speed + distance(problem.inherited, wind);
  const closing = airspeed + distance(velocity, wind) + Math.sqrt(range * (length(acceleration) + gravity));
  const from = Math.max((range - problem.barrel) / closing / 2, 1e-12);
  const height = range + problem.barrel + log(1 + (drag * airspeed * airspeed) / gravity) / (2 * drag);
  const fall = Math.sqrt((2 * height) / gravity) + height * Math.sqrt(drag / gravity);
  const landed = Math.min(1.5 * (Math.min(airspeed / gravity, 2 / Math.sqrt(gravity * drag)) + fall), 1e9) || 0;
  const sinks = velocity.y < wind.y || acceleration.y < 0 || gravity === 0;
  return { from, to: sinks ? Math.max(landed, LONGEST_CHASE) : landed, stride: Infinity };
}

const problem = /* @__PURE__ */ new Problem();

/** The shot that leaves at exactly `speed` through air: acceleration = gravity − drag·|v − wind|·(v − wind). */
export function solveDrag(options: SolverOptions<"drag">, out?: Solution): Shot {
  readGun(problem, options);
  readDrag(problem, options);
  const inVacuum = problem.drag < NEGLIGIBLE_DRAG;
  readTarget(problem, options.target);
  if (startsInsideBarrel(problem)) return INSIDE_BARREL;
  // Not by solveExact, whose fast path would take this solver's share of a bundle past 5 kB.
  if (inVacuum) problem.drag = problem.wind.x = problem.wind.y = problem.wind.z = 0;
  if (findInterceptTime(problem, true)) {
    locateTarget(problem);
    measureExact(problem);
    if (inVacuum || problem.time === 0 || correctVacuumShot(problem)) return finish(problem, out);
  }
  return !inVacuum && scanForIntercept(problem, locateTarget, measureDrag, possibleTimes(problem))
    ? finish(problem, out)
    : UNREACHABLE;
}

/** 1/m. It moves a shell less than a micrometre in 100 km. */
const NEGLIGIBLE_DRAG = 1e-16;
