import { clamp } from "../math/scalar.ts";
import { type Vec3, vec3 } from "../math/vec3.ts";
import { AirFlight } from "./air.ts";
import type { Solution } from "./shot.ts";
import { notNegative, reject } from "./validate.ts";

const flight = /* @__PURE__ */ new AirFlight();
const sample = /* @__PURE__ */ vec3();

function checkSolved(shot: Solution): void {
  if (!shot?.ok) reject("shot.ok", "true", shot?.ok);
}

/** Where the shell is `time` seconds after launch. Its flight goes on past the intercept. */
export function positionAt(shot: Solution, time: number, out: Vec3 = vec3()): Vec3 {
  checkSolved(shot);
  notNegative(time, "time");
  const { start, velocity, gravity, wind } = shot;
  const stepLoss = (gravity * shot.integratorStep * time) / 2;
  if (!(shot.drag > 0)) {
    out.x = start.x + velocity.x * time;
    out.y = start.y + velocity.y * time - (gravity * time * time) / 2 - stepLoss;
    out.z = start.z + velocity.z * time;
    return out;
  }
  const airX = velocity.x - wind.x;
  const airZ = velocity.z - wind.z;
  flight.levelSquared = airX * airX + airZ * airZ;
  flight.climb = velocity.y - wind.y;
  flight.gravity = gravity;
  flight.drag = shot.drag;
  flight.time = time;
  flight.integrate();
  out.x = start.x + wind.x * time + airX * flight.carry;
  out.y = start.y + wind.y * time + flight.climb * flight.carry - gravity * flight.sag - stepLoss;
  out.z = start.z + wind.z * time + airZ * flight.carry;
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

function timeOfApexInAir(shot: Solution): number {
  let [early, late] = [0, shot.time];
  // The height rises and then falls, so the lower of two inner points rules out its third.
  for (let round = 0; round < 50; round++) {
    const third = (late - early) / 3;
    if (positionAt(shot, early + third, sample).y < positionAt(shot, late - third, sample).y) early += third;
    else late -= third;
  }
  return (early + late) / 2;
}

/** The highest point between the muzzle and the intercept, which may be either end, and when the shell is there. */
export function apexOf(shot: Solution): { time: number; point: Vec3 } {
  checkSolved(shot);
  const time =
    shot.drag > 0
      ? timeOfApexInAir(shot)
      : clamp(shot.velocity.y / shot.gravity - shot.integratorStep / 2 || 0, 0, shot.time);
  return { time, point: positionAt(shot, time) };
}
