import { copy, distance, dot, length, vec3, ZERO } from "../../math/vec3.ts";
import { finish } from "../finish.ts";
import { AirFlight, launch } from "../flight/air.ts";
import { measureExact, pointAlongReach, pointInVacuum } from "../flight/vacuum.ts";
import type { SolverOptions, SolverSettings } from "../options.ts";
import { isAllowed, locateTarget, Problem, readExact, readGun, readTarget, startsInsideBarrel } from "../problem.ts";
import { findInterceptTime } from "../roots/quartic.ts";
import { type Span, scanForIntercept } from "../roots/search.ts";
import { INSIDE_BARREL, type Shot, type Solution, UNREACHABLE } from "../shot.ts";
import { NOT_NEGATIVE, readVector, reject } from "../validate.ts";

/** Seconds searched when nothing else bounds the flight: no gravity, a sinking target, damping or thrust. */
const LONGEST_CHASE = 3600;
/** 1/m. It moves a shell less than a micrometre in 100 km. */
const NEGLIGIBLE_DRAG = 1e-16;

const flight = /* @__PURE__ */ new AirFlight();
const flown = /* @__PURE__ */ vec3();
/** The launch velocity through the air. */
const air = /* @__PURE__ */ vec3();
/** The steady acceleration in the air's frame: gravity, thrust, and the damping of the wind's own velocity. */
const pull = /* @__PURE__ */ vec3();

export function readDrag(problem: Problem, settings: SolverSettings["drag"]): void {
  readExact(problem, settings);
  const { drag = 0 } = settings;
  if (!(Number.isFinite(drag) && drag >= 0)) reject("drag", NOT_NEGATIVE, drag);
  problem.drag = drag;
  readVector(problem.wind, settings.wind ?? ZERO, "wind");
}

/** Flies `direction` for `time`, keeps it in `flown`, and re-aims as if any direction had the same carry and sag. */
function flyAndReaim(problem: Problem): void {
  const { direction, inherited, wind, aim, down, time, gravity, thrust, damping, launchScale } = problem;
  const speed = problem.speed * launchScale;
  copy(flown, direction);
  const driftX = inherited.x * launchScale - wind.x;
  const driftY = inherited.y * launchScale - wind.y;
  const driftZ = inherited.z * launchScale - wind.z;
  air.x = direction.x * speed + driftX;
  air.y = direction.y * speed + driftY;
  air.z = direction.z * speed + driftZ;
  pull.x = down.x * gravity + direction.x * thrust - wind.x * damping;
  pull.y = down.y * gravity + direction.y * thrust - wind.y * damping;
  pull.z = down.z * gravity + direction.z * thrust - wind.z * damping;
  launch(flight, air, pull);
  flight.drag = problem.drag;
  flight.damping = damping;
  flight.time = time;
  flight.integrate();
  const { carry } = flight;
  const sag = flight.sag + (problem.step * time) / 2;
  const blown = time - damping * flight.sag;
  const drop = gravity * sag;
  direction.x = aim.x - wind.x * blown - driftX * carry - down.x * drop;
  direction.y = aim.y - wind.y * blown - driftY * carry - down.y * drop;
  direction.z = aim.z - wind.z * blown - driftZ * carry - down.z * drop;
  pointAlongReach(problem);
  problem.gap -= speed * carry + thrust * sag;
  problem.muzzleSpeed = problem.speed;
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
    const swept = Math.sqrt(first) * problem.speed * flight.carry + Math.sqrt(first) * problem.thrust * flight.sag;
    if (!(first > 1e-24) || swept < 1e-3 * Math.abs(problem.gap)) return;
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
  const { direction, velocity, acceleration, inherited, wind, launchScale } = problem;
  const speed = problem.speed * launchScale;
  for (let round = 0; round < 30; round++) {
    flyAndReaim(problem);
    const { time, gap } = problem;
    const targetX = velocity.x + acceleration.x * time - wind.x;
    const targetY = velocity.y + acceleration.y * time - wind.y;
    const targetZ = velocity.z + acceleration.z * time - wind.z;
    // The target's velocity less the shell's, at the end of the flight.
    const { kept, gained } = flight;
    const x = targetX - (direction.x * speed + inherited.x * launchScale - wind.x) * kept - pull.x * gained;
    const y = targetY - (direction.y * speed + inherited.y * launchScale - wind.y) * kept - pull.y * gained;
    const z = targetZ - (direction.z * speed + inherited.z * launchScale - wind.z) * kept - pull.z * gained;
    const thrusted = problem.thrust * flight.sag;
    const slope = x * direction.x + y * direction.y + z * direction.z;
    const turned = Math.abs(direction.x - flown.x) + Math.abs(direction.y - flown.y) + Math.abs(direction.z - flown.z);
    if (Math.abs(gap) + turned * speed * flight.carry + turned * thrusted < 1e-7 * speed * flight.carry) {
      // A target that rivals the shell's speed can be met more than twice, so only a scan knows which meeting this is.
      const targetSquared = targetX * targetX + targetY * targetY + targetZ * targetZ;
      return slope > 0 === problem.high && 2 * targetSquared < x * x + y * y + z * z && isAllowed(problem);
    }
    const change = Math.max(-time / 2, Math.min(time, -gap / slope));
    problem.time = time + change;
    locateTarget(problem);
    const swing = change / (problem.barrel + speed * flight.carry + thrusted);
    direction.x += (x - slope * direction.x) * swing;
    direction.y += (y - slope * direction.y) * swing;
    direction.z += (z - slope * direction.z) * swing;
    pointAlongReach(problem);
  }
  return false;
}

/** From before the shell could close the distance, until it must have sunk below the target. */
function possibleTimes(problem: Problem): Span {
  const { gravity, drag, thrust, wind, down, velocity, acceleration } = problem;
  const range = length(problem.offset);
  const airspeed = problem.speed + distance(problem.inherited, wind);
  const closing = airspeed + distance(velocity, wind) + Math.sqrt(range * (length(acceleration) + gravity + thrust));
  const from = Math.max((range - problem.barrel) / closing / 2, 1e-12);
  // A shell climbs at most log(1 + x)/(2·drag), where x is drag·airspeed²/gravity, and log(1 + x) ≤ x/√(1 + x).
  const height =
    range +
    problem.barrel +
    (airspeed * airspeed) / gravity / 2 / Math.sqrt(1 + (drag * airspeed * airspeed) / gravity);
  const fall = Math.sqrt((2 * height) / gravity) + height * Math.sqrt(drag / gravity);
  const landed = Math.min(1.5 * (Math.min(airspeed / gravity, 2 / Math.sqrt(gravity * drag)) + fall), 1e9) || 0;
  const sinks = dot(velocity, down) > dot(wind, down) || dot(acceleration, down) > 0;
  const unbounded = sinks || gravity === 0 || problem.damping + thrust > 0;
  return { from, to: unbounded ? Math.max(landed, LONGEST_CHASE) : landed, stride: Infinity };
}

/** Finds and measures the intercept through air, starting from the one without air if that has been measured. */
export function solveInAir(problem: Problem, measured: boolean): boolean {
  return (
    (measured && (problem.time === 0 || correctVacuumShot(problem))) ||
    scanForIntercept(problem, locateTarget, measureDrag, possibleTimes(problem))
  );
}

const problem = /* @__PURE__ */ new Problem();

/** The shot that leaves at exactly `speed` through air: acceleration = gravity − drag·|v − wind|·(v − wind). */
export function solveDrag(options: SolverOptions<"drag">, out?: Solution): Shot {
  readGun(problem, options, "drag");
  readDrag(problem, options);
  readTarget(problem, options.target);
  if (startsInsideBarrel(problem)) return INSIDE_BARREL;
  if (problem.drag < NEGLIGIBLE_DRAG) problem.drag = problem.wind.x = problem.wind.y = problem.wind.z = 0;
  // Not by solveExact, whose fast path would add too much to a bundle.
  const found = findInterceptTime(problem, true);
  if (found) {
    locateTarget(problem);
    measureExact(problem);
  }
  return (problem.drag + problem.damping > 0 ? solveInAir(problem, found) : found) ? finish(problem, out) : UNREACHABLE;
}
