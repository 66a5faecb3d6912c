import { headingOf, quat, rotate } from "../math/quat.ts";
import { clamp, wrapAngle } from "../math/scalar.ts";
import { addScaled, dot, length, scale, set, type Vec3, vec3, ZERO } from "../math/vec3.ts";
import { HULL_HALF, TANK, TICK } from "../protocol/rules.ts";
import { isOnMap } from "../terrain/terrain.ts";
import type { Controls } from "./drivers/driver.ts";
import { alongSlope, followGround } from "./ground-pose.ts";
import type { TankMotion } from "./motion.ts";
import type { SceneryBodies } from "./physics/scenery.ts";
import { type Body, WORLD_GRAVITY, type World } from "./physics/world.ts";

/** m/s²: the most that the tracks can change the hull's velocity by, so a knock or a ram shoves it for a moment. */
const GRIP = 12;
/** Radians a second: the fastest turn, and the least change of turn that is worth telling Havok. */
const MOST_YAW_RATE = 4;
const LEAST_YAW_RATE = 1e-4;
/** Radians a second by which a pivot may differ from the spin that was set for it. Its end makes that good. */
const PIVOT_SLACK = 2e-3;
/** m/s by which rounding may change a hull's velocity. More is a disturbance. */
const STEADY = 1e-4;
/** Metres that the hull's centre may be above its resting height with the tracks still biting. */
const TRACK_REACH = 0.8;
/** The fraction of pitch and roll rate that the suspension leaves after a tick. */
const ROCKING_KEPT = 0.9;
/** Below this upward part of its up vector, a hull is on its side and rolls back at `RIGHTING_RATE` rad/s. */
const TIPPED = 0.6;
const RIGHTING_RATE = 2;
/** Over Havok's four substeps, a steady force moves a body as if 5/8 of a tick's gain had been there from the start. */
const SUBSTEP_MEAN = 5 / 8;

// A row: the velocity and yaw rate last set, and the controls that they answer. The speed is NaN unless the ground is
// level and the tracks met it in full. Last come the unit x and z of the way that the hull was sent.
const YAW_RATE = 3;
const MET_HEADING = 4;
const MET_SPEED = 5;
const WAY = 6;
const STRIDE = 8;

const UP = vec3(0, 1, 0);
const position = vec3();
const velocity = vec3();
const change = vec3();
const up = vec3();
const way = vec3();
const spin = vec3();
const rotation = quat();

/** Havok's friction makes a hull drift from the velocity it reports, so hulls have none and this plays the tracks. */
export class Traction {
  private readonly rows: Float64Array;
  private readonly steady: Uint8Array;
  /** Metres from the map's centre that a hull may go. */
  private readonly edge: number;

  constructor(
    private readonly world: World,
    private readonly scenery: SceneryBodies,
    private readonly motion: TankMotion,
    private readonly bodies: Body[],
    private readonly keyframed: boolean,
  ) {
    this.rows = new Float64Array(motion.count * STRIDE);
    this.steady = new Uint8Array(motion.count);
    this.edge = scenery.size / 2 - TANK.radius;
    for (let at = MET_SPEED; at < this.rows.length; at += STRIDE) this.rows[at] = Number.NaN;
  }

  /** The velocity that a tank went into the last step with. */
  driven(tank: number, out: Vec3): Vec3 {
    const at = tank * STRIDE;
    return set(out, this.rows[at], this.rows[at + 1], this.rows[at + 2]);
  }

  /** Takes in what the step did to a hull. */
  observe(tank: number, position: Vec3, velocity: Vec3): void {
    const { rows, edge } = this;
    const at = tank * STRIDE;
    const steady =
      Math.abs(velocity.x - rows[at]) + Math.abs(velocity.z - rows[at + 2]) < STEADY &&
      Math.abs(position.x) < edge &&
      Math.abs(position.z) < edge &&
      position.y > this.scenery.terrain.lowest;
    this.steady[tank] = steady ? 1 : 0;
  }

  /** Whether a hull went just as it was sent, on the map and above the ground. */
  isSteady(tank: number): boolean {
    return this.steady[tank] === 1;
  }

  /** Whether a hull was sent straight over level ground, at just the speed that its controls ask. */
  coasts(tank: number): boolean {
    return this.rows[tank * STRIDE + YAW_RATE] === 0 && !Number.isNaN(this.rows[tank * STRIDE + MET_SPEED]);
  }

  /**
   * The short way for a steady hull on level ground that cruises, brakes, pulls away or pivots as it did in the last
   * tick. It calls Havok only to change the speed. Says whether that was enough.
   */
  carryOn(tank: number, { heading, speed }: Controls): boolean {
    const { rows } = this;
    const at = tank * STRIDE;
    const turn = heading - rows[at + MET_HEADING];
    const gain = speed - rows[at + MET_SPEED];
    if (rows[at + YAW_RATE] !== 0) {
      const pivots =
        speed === 0 && gain === 0 && Math.abs(turn / TICK - rows[at + YAW_RATE]) < PIVOT_SLACK && turn !== 0;
      if (pivots) rows[at + MET_HEADING] = heading;
      return pivots;
    }
    if (!(turn === 0 && Math.abs(gain) <= GRIP * TICK)) return false;
    if (gain === 0) return true;
    rows[at + MET_SPEED] = speed;
    rows[at] = rows[at + WAY] * speed;
    rows[at + 2] = rows[at + WAY + 1] * speed;
    const climb = this.keyframed ? 0 : this.motion.velocity(tank, velocity).y;
    this.world.setVelocity(this.bodies[tank], set(velocity, rows[at], climb, rows[at + 2]));
    return true;
  }

  /** Sets a body's velocities for the coming step. Says whether the tracks could give the velocity asked for. */
  drive(tank: number, { heading, speed }: Controls, knock: Vec3 = ZERO): boolean {
    const { motion, scenery, rows } = this;
    const at = tank * STRIDE;
    const body = this.bodies[tank];
    motion.position(tank, position);
    motion.velocity(tank, velocity);
    const facing = headingOf(motion.rotation(tank, rotation));
    const wanted = clamp(wrapAngle(heading - facing) / TICK, -MOST_YAW_RATE, MOST_YAW_RATE);
    const yawRate = Math.abs(wanted) < LEAST_YAW_RATE ? 0 : wanted;
    const ground = scenery.groundAt(position.x, position.z);
    rotate(up, rotation, UP);
    addScaled(velocity, velocity, knock, 1);
    // On level ground a hull can be off it only by standing on cover or another hull.
    const grounded =
      scenery.isLevel || this.keyframed || (up.y > TIPPED && position.y - ground < HULL_HALF.y / up.y + TRACK_REACH);
    const tracks = this.keyframed ? UP : up;
    alongSlope(way, tracks, facing + yawRate * TICK, 1);
    const met = grounded && pull(tracks, speed);
    this.keepOnMap(body, ground);
    this.turn(body, at, yawRate);
    this.world.setVelocity(body, velocity);
    rows[at] = velocity.x;
    rows[at + 1] = velocity.y;
    rows[at + 2] = velocity.z;
    rows[at + MET_HEADING] = heading;
    const inside = Math.max(Math.abs(position.x), Math.abs(position.z)) < this.edge;
    rows[at + MET_SPEED] = met && inside && scenery.isLevel ? speed : Number.NaN;
    rows[at + WAY] = way.x;
    rows[at + WAY + 1] = way.z;
    return met;
  }

  private keepOnMap(body: Body, ground: number): void {
    const { scenery, edge } = this;
    if (Math.abs(position.x) > edge && position.x * velocity.x > 0) velocity.x = 0;
    if (Math.abs(position.z) > edge && position.z * velocity.z > 0) velocity.z = 0;
    if (this.keyframed || (isOnMap(scenery.terrain, position.x, position.z) && position.y >= ground)) return;
    // Hulls that overlap are pushed apart with no velocity, which can put one over the edge or under the ground.
    const [x, z] = [clamp(position.x, -edge, edge), clamp(position.z, -edge, edge)];
    this.world.place(body, vec3(x, scenery.groundAt(x, z) + TANK.height, z), rotation);
    velocity.y = 0;
  }

  private turn(body: Body, at: number, yawRate: number): void {
    const { world, scenery, rows } = this;
    if (scenery.isLevel) {
      // Nothing else turns a hull here, so its spin is set only when that should change.
      if (Math.abs(yawRate - rows[at + YAW_RATE]) < LEAST_YAW_RATE) return;
      rows[at + YAW_RATE] = yawRate;
      set(spin, 0, yawRate, 0);
    } else if (this.keyframed) {
      followGround(scenery.terrain, position, up, yawRate, velocity, spin);
    } else if (up.y < TIPPED) {
      set(spin, -up.z + 1e-3, 0, up.x);
      scale(spin, spin, RIGHTING_RATE / length(spin));
    } else {
      scale(spin, world.spin(body, spin), ROCKING_KEPT);
      addScaled(spin, spin, up, yawRate * up.y - dot(spin, up));
    }
    world.setSpin(body, spin);
  }
}

/** Brings `velocity`, within the plane of the tracks, towards `way`·`speed`. Says if it got there. */
function pull(up: Vec3, speed: number): boolean {
  scale(change, way, speed);
  // The tracks also hold the hull against the slide that gravity is about to give it.
  change.y += WORLD_GRAVITY * TICK * SUBSTEP_MEAN;
  addScaled(change, change, velocity, -1);
  addScaled(change, change, up, -dot(change, up));
  const fraction = Math.min(1, (GRIP * TICK) / length(change));
  addScaled(velocity, velocity, change, fraction);
  return fraction === 1;
}
