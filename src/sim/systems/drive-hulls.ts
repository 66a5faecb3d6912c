import { cos } from "../../math/elementary.ts";
import { quat } from "../../math/quat.ts";
import { norm, toRadians } from "../../math/scalar.ts";
import { addScaled, dot, length, scale, set, type Vec3, vec3 } from "../../math/vec3.ts";
import { TICK } from "../../protocol/rules.ts";
import { isLevel } from "../../terrain/terrain.ts";
import type { Hulls } from "../physics/hull-bodies.ts";
import {
  DRIVE_STRIDE,
  DriveField,
  type DriveState,
  Propulsion,
  readDrive,
  Unsent,
  writeDrive,
} from "../state/drive.ts";
import { positionOf, rotationOf } from "../state/motion.ts";
import type { SimState } from "../state/state.ts";
import { isPresent, MOTION_STRIDE, Motion } from "../state/units.ts";
import { dampTilt, findSupport, hasTraction, heave, type Support } from "../suspension.ts";
import type { SimContext } from "./context.ts";
import { flyHull } from "./fly-hull.ts";
import { keepOnMap } from "./keep-on-map.ts";

// Havok's friction makes a hull drift from the velocity that it reports. So hulls have none, and this plays the tracks.

/** m/s²: the most that the tracks can change a hull's velocity by, so a knock or a ram shoves it for a moment. */
const GRIP = 12;
/** Radians a second: the fastest turn. */
const MOST_YAW_RATE = 4;
/** Radians a second. A slower turn only trims the heading that the ground has nudged. */
const STEERING = 0.02;
/** m/s, and radians a second. Less than these is rounding: it is put to zero, or as a change is not told to Havok. */
const LEAST_VELOCITY = 2e-5;
const LEAST_SPIN = 1e-4;
/** Radians a second of pitch or roll for each m/s of knock-back. */
const KNOCK_ROCKING = 0.16;
/** Radians by which the player's hull leans for each m/s²: it squats, dives and heels. Others are steady gun platforms. */
const LEAN = 0.005;
/** Ticks between steps of a hull's springs. Each step costs two calls to Havok, which is most of what hills cost. */
const SPRING_TICKS = { usual: 2, cruising: 4 };
/** A cruising hull is slower than these m/s, within these metres of its resting height, and this near the ground's tilt. */
const CRUISING = { speed: 15, squeeze: 0.1, tilt: cos(toRadians(4)) };

const position = vec3();
const rotation = quat();
const forward = vec3();
const up = vec3();
const velocity = vec3();
const pull = vec3();
const spin = vec3();
const leaning = vec3();
const support: Support = { height: 0.5, floor: 0.5, normal: vec3() };

/** Sets every hull's velocity and spin for the coming step. Havok moves it, and settles what it runs into. */
export function driveHulls(context: SimContext): void {
  const { state, physics } = context;
  const { units, drive } = state;
  for (const [unit, knock] of drive.knocks)
    if (drive.propulsion[unit] !== Propulsion.recording) applyKnock(drive, unit, knock);
  drive.knocks.clear();
  for (let unit = 0; unit < units.count; unit++) {
    if (drive.isSettled[unit] === 1 || !isPresent(units, unit)) continue;
    if (drive.propulsion[unit] !== Propulsion.tracks) {
      if (drive.propulsion[unit] === Propulsion.rotors) flyHull(context, unit);
      continue;
    }
    // Hulls take turns, so that every tick has as many springs to work.
    const beat = (state.tick + drive.beats[unit]) & (SPRING_TICKS.cruising - 1);
    if (drive.isBusy[unit] === 1 || beat === 0 || (beat === SPRING_TICKS.usual && drive.isCruising[unit] === 0))
      driveHull(state, unit, beat);
  }
  sendChanges(physics.hulls, units.order, drive);
}

/** Tells Havok the velocities and spins that have changed. */
export function sendChanges(hulls: Hulls, order: readonly number[], drive: DriveState): void {
  const { unsent } = drive;
  for (const unit of order) {
    const changes = unsent[unit];
    if (changes === 0) continue;
    if (changes & Unsent.velocity) hulls.setVelocity(unit, readDrive(drive, unit, DriveField.velocity, velocity));
    if (changes & Unsent.spin) hulls.setSpin(unit, readDrive(drive, unit, DriveField.spin, spin));
    unsent[unit] = 0;
  }
}

/** A hit shoves a hull, and rocks its top away from the blow. */
function applyKnock(drive: DriveState, unit: number, knock: Vec3): void {
  writeDrive(
    drive,
    unit,
    DriveField.velocity,
    addScaled(velocity, readDrive(drive, unit, DriveField.velocity, velocity), knock, 1),
  );
  readDrive(drive, unit, DriveField.spin, spin);
  writeDrive(drive, unit, DriveField.spin, addScaled(spin, spin, set(pull, knock.z, 0, -knock.x), KNOCK_ROCKING));
  drive.unsent[unit] = Unsent.velocity | Unsent.spin;
  drive.isBusy[unit] = 1;
}

function driveHull(state: SimState, unit: number, beat: number): void {
  const worksSprings = beat % SPRING_TICKS.usual === 0;
  const { units, drive, terrain } = state;
  const { now } = units;
  const at = unit * MOTION_STRIDE;
  const { x, y, z, w } = rotationOf(units, unit, rotation);
  set(up, 2 * (x * y - w * z), 1 - 2 * (x * x + z * z), 2 * (y * z + w * x));
  set(forward, now[at + Motion.forward], 0, now[at + Motion.forward + 1]);
  positionOf(units, unit, position);
  readDrive(drive, unit, DriveField.velocity, velocity);
  readDrive(drive, unit, DriveField.spin, spin);

  const shape = units.shapes[unit];
  if (worksSprings) {
    findSupport(support, terrain, position, forward, shape.half);
    // One that is pushed may be standing on cover, and must be able to drive off it.
    drive.hasTraction[unit] = hasTraction(support, position.y, up) || drive.pushed.has(unit) ? 1 : 0;
  }
  const bites = drive.hasTraction[unit] === 1;
  const wasBusy = drive.isBusy[unit] === 1;
  const isCruising = beat === 0 && !wasBusy && !state.players.includes(unit) && !isLevel(terrain) && ridesGently();
  const ticks = isCruising ? SPRING_TICKS.cruising : SPRING_TICKS.usual;
  drive.isCruising[unit] = isCruising ? 1 : 0;
  // A hull that is not busy keeps this turn until its springs are next worked.
  const yawRate = turnTowardsHeading(drive, unit) / (wasBusy ? 1 : ticks);
  const grips = pullOnTracks(drive.rows[unit * DRIVE_STRIDE + DriveField.speed], bites ? GRIP * TICK : 0);
  const edge = terrain.size / 2 - shape.radius;
  const isAtEdge = Math.abs(position.x) > edge || Math.abs(position.z) > edge;
  if (isAtEdge) keepOnMap(velocity, position, edge, units.settings[unit].position);
  // A hull that slides is not where its driver expects, so the driver is asked again at once.
  if (!grips || isAtEdge) drive.ticksLeft[unit] = 0;
  drive.isBusy[unit] = !grips || isAtEdge || Math.abs(yawRate) > STEERING ? 1 : 0;

  addScaled(spin, spin, up, -dot(spin, up));
  if (worksSprings) workSprings(bites, state.players.includes(unit), ticks * TICK);
  addScaled(spin, spin, up, yawRate * up.y);
  if (update(drive, unit, DriveField.velocity, velocity, LEAST_VELOCITY)) drive.unsent[unit] |= Unsent.velocity;
  if (update(drive, unit, DriveField.spin, spin, LEAST_SPIN / 2)) drive.unsent[unit] |= Unsent.spin;
  if (worksSprings && drive.unsent[unit] === 0 && isLevel(terrain))
    drive.isSettled[unit] = staysSettled(drive, unit, edge) ? 1 : 0;
}

function ridesGently(): boolean {
  return (
    dot(velocity, velocity) < CRUISING.speed * CRUISING.speed &&
    Math.abs(support.height - position.y) < CRUISING.squeeze &&
    dot(up, support.normal) > CRUISING.tilt
  );
}

/** Changes the upward part of `velocity`, and `spin`, which must hold no yaw. */
function workSprings(isTouching: boolean, leans: boolean, seconds: number): void {
  heave(velocity, support, position.y, seconds);
  if (Math.abs(velocity.y) < 5 * LEAST_VELOCITY) velocity.y = 0;
  let upright = support.normal;
  if (leans) upright = scale(leaning, addScaled(leaning, upright, pull, -LEAN / TICK), 1 / length(leaning));
  dampTilt(spin, up, upright, isTouching, seconds);
  if (dot(spin, spin) < LEAST_SPIN * LEAST_SPIN) set(spin, 0, 0, 0);
}

/** Whether a hull that needed no change will need none until its driver's manoeuvre ends, which anything else that could unsettle it does. */
function staysSettled({ holdsCourse, ticksLeft }: DriveState, unit: number, edge: number): boolean {
  const reach = Math.max(Math.abs(position.x), Math.abs(position.z)) + length(velocity) * TICK * (ticksLeft[unit] + 1);
  return holdsCourse[unit] === 1 && reach < edge && velocity.y === 0 && dot(spin, spin) === 0;
}

/** Gives the radians a second that take the hull towards its driver's heading, and leaves where it will face in `forward`. */
function turnTowardsHeading({ rows }: DriveState, unit: number): number {
  const wayX = rows[unit * DRIVE_STRIDE + DriveField.way];
  const wayZ = rows[unit * DRIVE_STRIDE + DriveField.way + 1];
  const { x, z } = forward;
  const sine = wayX * z - wayZ * x;
  const most = MOST_YAW_RATE * TICK;
  if (Math.abs(sine) < most && wayX * x + wayZ * z > 0) {
    set(forward, wayX, 0, wayZ);
    return Math.abs(sine) < LEAST_SPIN * TICK ? 0 : (sine + (sine * sine * sine) / 6) / TICK;
  }
  const turn = sine < 0 ? -most : most;
  scale(forward, set(forward, x + turn * z, 0, z - turn * x), 1 / norm(1, most));
  return turn / TICK;
}

/** Brings `velocity` towards `speed` along `forward` by at most `most`, left in `pull`. Says whether it got there. */
function pullOnTracks(speed: number, most: number): boolean {
  set(pull, forward.x * speed - velocity.x, 0, forward.z * speed - velocity.z);
  const grips = dot(pull, pull) <= most * most;
  if (!grips) scale(pull, pull, most / length(pull));
  addScaled(velocity, velocity, pull, 1);
  return grips;
}

/** Writes a velocity or a spin, and says so, if it has changed by more than `least`, or has just come to rest. */
function update(drive: DriveState, unit: number, field: number, value: Vec3, least: number): boolean {
  const { rows } = drive;
  const at = unit * DRIVE_STRIDE + field;
  const change = Math.abs(value.x - rows[at]) + Math.abs(value.y - rows[at + 1]) + Math.abs(value.z - rows[at + 2]);
  if (change === 0 || (change < least && (value.x !== 0 || value.y !== 0 || value.z !== 0))) return false;
  writeDrive(drive, unit, field, value);
  return true;
}
