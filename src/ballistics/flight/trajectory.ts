import { clamp } from "../../math/scalar.ts";
import { addScaled, dot, length, scale, subtract, type Vec3, vec3, ZERO } from "../../math/vec3.ts";
import type { Solution } from "../shot.ts";
import { notNegative, reject } from "../validate.ts";
import { AirFlight, launch } from "./air.ts";

const flight = /* @__PURE__ */ new AirFlight();
const sample = /* @__PURE__ */ vec3();
const air = /* @__PURE__ */ vec3();
const pull = /* @__PURE__ */ vec3();
/** m/s²: a rocket's thrust as a vector. */
const push = /* @__PURE__ */ vec3();
/** Adding −0 changes no number, not even the sign of a zero. */
const DOWN = /* @__PURE__ */ vec3(-0, -1, -0);

function checkSolved(shot: Solution): void {
  if (!shot?.ok) reject("shot.ok", "true", shot?.ok);
}

/** Fills `push`. The thrust follows `velocity`, so a copy of a shot with another velocity still flies right. */
function thrustOf({ velocity, inheritedVelocity = ZERO, thrust = 0 }: Solution): Vec3 {
  subtract(push, velocity, inheritedVelocity);
  return scale(push, push, thrust / (length(push) || 1));
}

/** Where the shell is `time` seconds after launch. Its flight goes on past the intercept. */
export function positionAt(shot: Solution, time: number, out: Vec3 = vec3()): Vec3 {
  checkSolved(shot);
  notNegative(time, "time");
  const { start, velocity, gravity, down = DOWN, linearDamping: damping = 0, thrust } = shot;
  const stepLoss = (gravity * shot.integratorStep * time) / 2;
  if (shot.drag > 0 || damping > 0) {
    const wind = shot.drag > 0 ? shot.wind : ZERO;
    const launchScale = 1 + damping * (shot.dampingDelay ?? 0);
    air.x = velocity.x * launchScale - wind.x;
    air.y = velocity.y * launchScale - wind.y;
    air.z = velocity.z * launchScale - wind.z;
    scale(pull, down, gravity);
    if (damping > 0) addScaled(pull, pull, wind, -damping);
    if (thrust) addScaled(pull, pull, thrustOf(shot), 1);
    launch(flight, air, pull);
    flight.drag = shot.drag;
    flight.damping = damping;
    flight.time = time;
    flight.integrate();
    const { carry, sag } = flight;
    out.x = start.x + wind.x * time + air.x * carry + pull.x * sag + down.x * stepLoss;
    out.y = start.y + wind.y * time + air.y * carry + pull.y * sag + down.y * stepLoss;
    out.z = start.z + wind.z * time + air.z * carry + pull.z * sag + down.z * stepLoss;
    if (thrust) addScaled(out, out, push, (shot.integratorStep * time) / 2);
  } else {
    const drop = (gravity * time * time) / 2;
    if (thrust) thrustOf(shot);
    out.x = start.x + velocity.x * time + down.x * drop + down.x * stepLoss;
    out.y = start.y + velocity.y * time + down.y * drop + down.y * stepLoss;
    out.z = start.z + velocity.z * time + down.z * drop + down.z * stepLoss;
    if (thrust) addScaled(out, out, push, (time * (time + shot.integratorStep)) / 2);
  }
  return out;
}

/** Fills `buffer` with x, y, z of `count` points at equal times from the muzzle to the intercept, and returns it. */
export function sampleArc<Buffer extends { length: number; [index: number]: number }>(
  shot: Solution,
  buffer: Buffer,
  count: number = Math.floor(buffer.length / 3),
): Buffer {
  checkSolved(shot);
  if (!(Number.isInteger(count) && count >= 2)) reject("count", "a whole number, 2 or more", count);
  if (buffer.length < count * 3) reject("buffer.length", `at least ${count * 3}`, buffer.length);
  for (let index = 0; index < count; index++) {
    positionAt(shot, (shot.time * index) / (count - 1), sample);
    buffer[index * 3] = sample.x;
    buffer[index * 3 + 1] = sample.y;
    buffer[index * 3 + 2] = sample.z;
  }
  return buffer;
}

function searchForApex(shot: Solution): number {
  const height = (time: number): number => -dot(positionAt(shot, time, sample), shot.down ?? DOWN);
  let [early, late] = [0, shot.time];
  // The height rises and then falls, so the lower of two inner points rules out its third.
  for (let round = 0; round < 50; round++) {
    const third = (late - early) / 3;
    if (height(early + third) < height(late - third)) early += third;
    else late -= third;
  }
  const peak = (early + late) / 2;
  if (!shot.thrust) return peak;
  // A rocket may instead sink and then rise.
  const higherEnd = height(0) < height(shot.time) ? shot.time : 0;
  return height(peak) > height(higherEnd) ? peak : higherEnd;
}

/** The highest point against gravity between the muzzle and the intercept, which may be either end, and its time. */
export function apexOf(shot: Solution): { time: number; point: Vec3 } {
  checkSolved(shot);
  const climb = -dot(shot.velocity, shot.down ?? DOWN);
  const time =
    shot.drag > 0 || shot.linearDamping || shot.thrust
      ? searchForApex(shot)
      : clamp(climb / shot.gravity - shot.integratorStep / 2 || 0, 0, shot.time);
  return { time, point: positionAt(shot, time) };
}
