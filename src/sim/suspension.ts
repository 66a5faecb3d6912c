import { cos, sin } from "../math/elementary.ts";
import { type Quat, standing } from "../math/quat.ts";
import { clamp } from "../math/scalar.ts";
import { addScaled, dot, length, scale, set, type Vec3, vec3 } from "../math/vec3.ts";
import { heightAt, isLevel, type Terrain } from "../terrain/terrain.ts";

// Hulls do not collide with the ground. Springs, read from the height map, hold each up and tilt it.

/** m/s². Hulls always weigh what they would on Earth, so that they can drive; a scenario's gravity acts on shells. */
export const WEIGHT = 9.81;
/** The springs' natural frequency in radians a second, and their damping ratio: up and down, and in pitch and roll. */
const HEAVE = { frequency: 10, damping: 0.7 };
const ROCK = { frequency: 9, damping: 0.45 };
/** m/s²: the most that the springs can lift a hull by, beyond its weight. */
const MOST_LIFT = 30;
/** Metres by which the springs give before the hull meets the ground. */
const TRAVEL = 0.3;
/** How a hull gets out of the ground: 1/s, at most m/s, and at most m/s when its centre is under all of it. */
const RECOVERY = { rate: 10, most: 2, fromBelow: 6 };
/** Metres above its resting height within which a hull still touches the ground. */
const DROOP = 0.5;
/** The upward part of the normal of the steepest ground that tracks can hold on: about 53°. */
const STEEPEST = 0.6;
/** The fraction of its springs' turning force that levels a hull in the air. */
const IN_THE_AIR = 0.2;
/** The fraction of the hull's length and width at which the ground is read. */
const FOOTPRINT = 0.8;

/** The ground under a hull: the height at which its centre rests, that of the lowest ground, and the unit normal. */
export type Support = { height: number; floor: number; readonly normal: Vec3 };

const twist = vec3();

/** `forward` is the hull's unit heading, and `half` its reach along its own axes. */
export function findSupport(out: Support, terrain: Terrain, { x, z }: Vec3, forward: Vec3, half: Vec3): Support {
  if (isLevel(terrain)) {
    out.height = terrain.lowest + half.y;
    out.floor = terrain.lowest;
    set(out.normal, 0, 1, 0);
    return out;
  }
  const along = FOOTPRINT * half.z;
  const across = FOOTPRINT * half.x;
  const front = heightAt(terrain, x + forward.x * along, z + forward.z * along);
  const back = heightAt(terrain, x - forward.x * along, z - forward.z * along);
  const right = heightAt(terrain, x + forward.z * across, z - forward.x * across);
  const left = heightAt(terrain, x - forward.z * across, z + forward.x * across);
  const pitch = (front - back) / (2 * along);
  const roll = (right - left) / (2 * across);
  const stretch = Math.sqrt(1 + pitch * pitch + roll * roll);
  const upward = 1 / stretch;
  out.height = (front + back + right + left) / 4 + half.y * stretch;
  out.floor = Math.min(front, back, right, left);
  set(
    out.normal,
    -(pitch * forward.x + roll * forward.z) * upward,
    upward,
    (roll * forward.x - pitch * forward.z) * upward,
  );
  return out;
}

/** Whether the tracks of a hull whose centre is at height `y` bite. */
export function hasTraction({ height, normal }: Support, y: number, up: Vec3): boolean {
  return y < height + DROOP && normal.y > STEEPEST && dot(up, normal) > STEEPEST;
}

/** m/s: the climb that keeps a hull on the ground at a level velocity. */
function climbOn(normal: Vec3, velocity: Vec3): number {
  return -(velocity.x * normal.x + velocity.z * normal.z) / normal.y;
}

/** `seconds` of weight and springs on the velocity of a hull whose centre is at height `y`. */
export function heave(velocity: Vec3, { height, floor, normal }: Support, y: number, seconds: number): void {
  const { frequency, damping } = HEAVE;
  const squeeze = height - y;
  const spring = frequency * (frequency * squeeze + 2 * damping * (climbOn(normal, velocity) - velocity.y));
  // Springs cannot pull, so a hull falls off a crest no faster than its weight takes it.
  velocity.y += (squeeze > -DROOP && normal.y > STEEPEST ? clamp(spring, -WEIGHT, MOST_LIFT) : -WEIGHT) * seconds;
  if (squeeze < TRAVEL) return;
  const outward = Math.min((squeeze - TRAVEL) * normal.y * RECOVERY.rate, RECOVERY.most);
  addScaled(velocity, velocity, normal, Math.max(0, outward - dot(velocity, normal)));
  // The way out of a cliff is sideways, which the map's edge or the far side of a ravine can bar.
  if (y < floor) velocity.y = Math.max(velocity.y, Math.min((floor - y) * RECOVERY.rate, RECOVERY.fromBelow));
}

/** `seconds` of the springs on a hull's rate of pitch and roll, which bring its `up` towards `upright`. */
export function dampTilt(spin: Vec3, up: Vec3, upright: Vec3, isTouching: boolean, seconds: number): void {
  const { frequency, damping } = ROCK;
  const { x, y, z } = upright;
  set(twist, up.y * z - up.z * y, up.z * x - up.x * z, up.x * y - up.y * x);
  if (dot(up, upright) < 0) {
    // On its back, it is rolled over at full strength, whichever way.
    twist.x += 1e-3;
    scale(twist, twist, 1 / length(twist));
  }
  scale(spin, spin, 1 - 2 * damping * frequency * seconds);
  addScaled(spin, spin, twist, frequency * frequency * seconds * (isTouching ? 1 : IN_THE_AIR));
}

/** How a hull lies and moves when it rests on the ground, at a heading in radians and a speed in m/s. */
export function groundPose(
  terrain: Terrain,
  { x, z, heading, speed }: { x: number; z: number; heading: number; speed: number },
  half: Vec3,
): { position: Vec3; rotation: Quat; velocity: Vec3 } {
  const forward = vec3(sin(heading), 0, cos(heading));
  const { height, normal } = findSupport(
    { height: 0, floor: 0, normal: vec3() },
    terrain,
    vec3(x, 0, z),
    forward,
    half,
  );
  const velocity = scale(vec3(), forward, speed);
  velocity.y = normal.y > STEEPEST ? climbOn(normal, velocity) : 0;
  return { position: vec3(x, height, z), rotation: standing(heading, normal), velocity };
}
