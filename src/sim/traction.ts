import { cos, sin } from "../math/elementary.ts";
import { headingOf, quat, rotate } from "../math/quat.ts";
import { clamp, wrapAngle } from "../math/scalar.ts";
import { addScaled, copy, dot, length, scale, set, vec3 } from "../math/vec3.ts";
import { HULL_HALF, TANK, TICK } from "../protocol/rules.ts";
import { isOnMap } from "../terrain/terrain.ts";
import type { Pose } from "./drivers/driver.ts";
import type { TankMotion } from "./motion.ts";
import type { SceneryBodies } from "./physics/scenery.ts";
import { WORLD_GRAVITY, type World } from "./physics/world.ts";
import type { Tank } from "./tank.ts";

/** m/s²: the most that the tracks can change the hull's velocity by, so a knock or a ram shoves it for a moment. */
const GRIP = 12;
/** Radians a second. */
const MOST_YAW_RATE = 4;
/** Metres that the hull's centre may be above its resting height with the tracks still biting. */
const TRACK_REACH = 0.8;
/** The share of pitch and roll rate that the suspension leaves after a tick. */
const ROCKING_KEPT = 0.9;
/** Below this upward part of its up vector, a hull is on its side and rolls back at `RIGHTING_RATE` rad/s. */
const TIPPED = 0.6;
const RIGHTING_RATE = 2;
/** Over Havok's four substeps, a steady force moves a body as if 5/8 of a tick's gain had been there from the start. */
const SUBSTEP_MEAN = 5 / 8;

const UP = vec3(0, 1, 0);
const position = vec3();
const velocity = vec3();
const change = vec3();
const up = vec3();
const spin = vec3();
const rotation = quat();
const pose: Pose = { x: 0, z: 0, heading: 0, speed: 0 };

/** Havok's friction makes a hull drift from the velocity it reports, so hulls have none and this plays the tracks. */
export class Traction {
  constructor(
    private readonly world: World,
    private readonly scenery: SceneryBodies,
    private readonly motion: TankMotion,
  ) {}

  /** Asks the tank's driver what it wants, and sets the body's velocities for the coming step. */
  drive(tank: Tank): void {
    const { motion, scenery } = this;
    motion.position(tank.index, position);
    motion.velocity(tank.index, velocity);
    motion.rotation(tank.index, rotation);
    pose.x = position.x;
    pose.z = position.z;
    pose.heading = headingOf(rotation);
    pose.speed = tank.speed = velocity.x * sin(pose.heading) + velocity.z * cos(pose.heading);
    tank.driver.steer(pose);

    const { controls } = tank.driver;
    const yawRate = clamp(wrapAngle(controls.heading - pose.heading) / TICK, -MOST_YAW_RATE, MOST_YAW_RATE);
    rotate(up, rotation, UP);
    this.turn(tank, yawRate);

    const ground = scenery.groundAt(position.x, position.z);
    const grounded = up.y > TIPPED && position.y - ground < HULL_HALF.y / up.y + TRACK_REACH;
    addScaled(velocity, velocity, tank.knock, 1);
    set(tank.knock, 0, 0, 0);
    // On level ground a hull can be off it only by standing on cover or another hull.
    if (grounded || scenery.isLevel) pull(pose.heading + yawRate * TICK, controls.speed);
    const edge = scenery.size / 2 - TANK.radius;
    if (Math.abs(position.x) > edge && position.x * velocity.x > 0) velocity.x = 0;
    if (Math.abs(position.z) > edge && position.z * velocity.z > 0) velocity.z = 0;
    if (!isOnMap(scenery.terrain, position.x, position.z) || position.y < ground) {
      // Hulls that overlap are pushed apart with no velocity, which can put one over the edge or under the ground.
      const [x, z] = [clamp(position.x, -edge, edge), clamp(position.z, -edge, edge)];
      this.world.teleport(tank.body, vec3(x, scenery.groundAt(x, z) + TANK.height, z));
      velocity.y = 0;
    }
    this.world.setVelocity(tank.body, copy(tank.driven, velocity));
  }

  private turn(tank: Tank, yawRate: number): void {
    const { world } = this;
    if (this.scenery.isLevel) {
      // Nothing else turns a hull here, so its spin is set only when that should change.
      if (Math.abs(yawRate - tank.yawRate) < 1e-4) return;
      tank.yawRate = yawRate;
      world.setSpin(tank.body, set(spin, 0, yawRate, 0));
      return;
    }
    scale(spin, world.spin(tank.body, spin), ROCKING_KEPT);
    addScaled(spin, spin, up, yawRate * up.y - dot(spin, up));
    if (up.y < TIPPED) {
      set(spin, -up.z + 1e-3, 0, up.x);
      scale(spin, spin, RIGHTING_RATE / length(spin));
    }
    world.setSpin(tank.body, spin);
  }
}

/** Brings `velocity`, within the plane of the tracks, towards a level `speed` along `heading`. */
function pull(heading: number, speed: number): void {
  const x = speed * sin(heading);
  const z = speed * cos(heading);
  set(change, x, -(x * up.x + z * up.z) / up.y, z);
  // The tracks also hold the hull against the slide that gravity is about to give it.
  change.y += WORLD_GRAVITY * TICK * SUBSTEP_MEAN;
  addScaled(change, change, velocity, -1);
  addScaled(change, change, up, -dot(change, up));
  addScaled(velocity, velocity, change, Math.min(1, (GRIP * TICK) / (length(change) || 1)));
}
