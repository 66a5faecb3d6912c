import { cos, sin } from "../math/elementary.ts";
import { type Quat, standing } from "../math/quat.ts";
import { addScaled, set, type Vec3, vec3 } from "../math/vec3.ts";
import { HULL_HALF, TICK } from "../protocol/rules.ts";
import { heightAt, normalAt, type Terrain } from "../terrain/terrain.ts";
import type { Pose } from "./drivers/driver.ts";

/** 1/s: how fast a keyframed hull closes on the height and tilt that the ground gives it. */
const SETTLING = 15;

const normal = vec3();

/** The velocity, in the plane square to `up`, whose level part is `speed` along `heading`. */
export function alongSlope(out: Vec3, up: Vec3, heading: number, speed: number): Vec3 {
  const x = speed * sin(heading);
  const z = speed * cos(heading);
  return set(out, x, -(x * up.x + z * up.z) / up.y, z);
}

/** The height of a resting hull's centre. It leaves the ground's normal there in `normal`. */
function restingHeight(terrain: Terrain, x: number, z: number): number {
  return heightAt(terrain, x, z) + HULL_HALF.y / normalAt(normal, terrain, x, z, HULL_HALF.z).y;
}

/** How a hull lies and moves on the ground in a pose. */
export function groundPose(
  terrain: Terrain,
  { x, z, heading, speed }: Pose,
): { position: Vec3; rotation: Quat; velocity: Vec3 } {
  const position = vec3(x, restingHeight(terrain, x, z), z);
  return { position, rotation: standing(heading, normal), velocity: alongSlope(vec3(), normal, heading, speed) };
}

/** Nothing holds up a keyframed hull. This sets the upward part of `velocity`, and `spin`, to keep it on the ground. */
export function followGround(
  terrain: Terrain,
  position: Vec3,
  up: Vec3,
  yawRate: number,
  velocity: Vec3,
  spin: Vec3,
): void {
  const sunk = restingHeight(terrain, position.x, position.z) - position.y;
  const climb =
    restingHeight(terrain, position.x + velocity.x * TICK, position.z + velocity.z * TICK) - position.y - sunk;
  velocity.y = climb / TICK + sunk * SETTLING;
  const { x, y, z } = normal;
  set(spin, (up.y * z - up.z * y) * SETTLING, (up.z * x - up.x * z) * SETTLING, (up.x * y - up.y * x) * SETTLING);
  addScaled(spin, spin, up, yawRate * up.y);
}
