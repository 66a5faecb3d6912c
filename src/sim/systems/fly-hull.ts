import { quat, rotate } from "../../math/quat.ts";
import { clamp, norm, wrapAngle } from "../../math/scalar.ts";
import { addScaled, clone, length, scale, set, subtract, type Vec3, vec3 } from "../../math/vec3.ts";
import { TICK } from "../../protocol/rules.ts";
import { lowestFlight } from "../navigation/lowest-flight.ts";
import { DRIVE_STRIDE, DriveField, Propulsion, readDrive, Unsent, writeDrive } from "../state/drive.ts";
import { facingOf, positionOf, rotationOf } from "../state/motion.ts";
import { isAlive } from "../state/units.ts";
import { WEIGHT } from "../suspension.ts";
import type { SimContext } from "./context.ts";
import { keepOnMap } from "./keep-on-map.ts";

// A flyer moves as a multirotor does: it can hover, and it leans the way that it accelerates.

/** m/s²: the most that its rotors can change its velocity by, level and up or down. */
const THRUST = { level: 30, vertical: 14 };
/** How it closes a gap to its path or its height: at this rate (1/s), and at most this speed (m/s). */
const CLOSING = { rate: 2, most: 10 };
/** Radians a second. */
const MOST_YAW_RATE = 4;
/** 1/s: how fast it takes up a lean, and the drag that it leans into. `most` is the tangent of its steepest lean. */
const LEAN = { rate: 5, drag: 0.12, most: 1 };
/** Ticks between looks at the ground and the cover ahead. */
const LOOK_TICKS = 6;
/** A wreck's spin as it falls, in radians a second, and the 1/s by which it slows in the air and on a roof. */
const TUMBLE = vec3(0.7, 3, 0.4);
const SLOWING = { falling: 0.4, sliding: 8 };

const UP = vec3(0, 1, 0);
const position = vec3();
const velocity = vec3();
const wanted = vec3();
const pull = vec3();
const up = vec3();
const lean = vec3();
const spin = vec3();
const rotation = quat();

/** The unit up of a flyer with this acceleration and velocity. */
export function leanFor(out: Vec3, acceleration: Vec3, { x, z }: Vec3): Vec3 {
  set(out, (acceleration.x + LEAN.drag * x) / WEIGHT, 0, (acceleration.z + LEAN.drag * z) / WEIGHT);
  scale(out, out, Math.min(1, LEAN.most / length(out))).y = 1;
  return scale(out, out, 1 / length(out));
}

/** Sets a flyer's velocity and spin for the coming step. */
export function flyHull(context: SimContext, unit: number): void {
  const { units, drive, terrain } = context.state;
  positionOf(units, unit, position);
  readDrive(drive, unit, DriveField.velocity, velocity);
  if (isAlive(units, unit)) fly(context, unit);
  else fall(context, unit);
  const edge = terrain.size / 2 - units.shapes[unit].radius;
  if (Math.max(Math.abs(position.x), Math.abs(position.z)) > edge)
    keepOnMap(velocity, position, edge, units.settings[unit].position);
  writeDrive(drive, unit, DriveField.velocity, velocity);
  writeDrive(drive, unit, DriveField.spin, spin);
  drive.unsent[unit] = Unsent.velocity | Unsent.spin;
}

/** Leaves in `wanted` the velocity that the driver asks for. */
function readDriver({ state: { drive }, drivers }: SimContext, unit: number): void {
  const { flightPath, controls } = drivers[unit];
  const { rows, heights } = drive;
  heights[unit] = controls.height ?? heights[unit];
  if (flightPath) {
    scale(wanted, subtract(wanted, flightPath.position, position), CLOSING.rate);
    addScaled(wanted, flightPath.velocity, wanted, Math.min(1, CLOSING.most / length(wanted)));
    return;
  }
  const at = unit * DRIVE_STRIDE;
  const speed = rows[at + DriveField.speed];
  const climb = clamp(CLOSING.rate * (heights[unit] - position.y), -CLOSING.most, CLOSING.most);
  set(wanted, rows[at + DriveField.way] * speed, climb, rows[at + DriveField.way + 1] * speed);
}

function fly(context: SimContext, unit: number): void {
  const { units, drive, tick } = context.state;
  const { floors } = drive;
  readDriver(context, unit);
  if ((tick + units.streams[unit]) % LOOK_TICKS === 0)
    floors[unit] = lowestFlight(context.physics.scenery, context.state.cover, position, wanted, units.shapes[unit]);
  wanted.y = Math.max(wanted.y, Math.min(CLOSING.rate * (floors[unit] - position.y), CLOSING.most));

  scale(pull, subtract(pull, wanted, velocity), 1 / TICK);
  const level = Math.min(1, THRUST.level / norm(pull.x, pull.z));
  set(pull, pull.x * level, clamp(pull.y, -THRUST.vertical, THRUST.vertical), pull.z * level);
  addScaled(velocity, velocity, pull, TICK);

  rotate(up, rotationOf(units, unit, rotation), UP);
  const { x, y, z } = leanFor(lean, pull, velocity);
  scale(spin, set(spin, up.y * z - up.z * y, up.z * x - up.x * z, up.x * y - up.y * x), LEAN.rate);
  const turn = wrapAngle(drive.rows[unit * DRIVE_STRIDE + DriveField.heading] - facingOf(units, unit));
  spin.y += clamp(turn / TICK, -MOST_YAW_RATE, MOST_YAW_RATE);
}

/** A wreck tumbles down. Once on the ground, it lies there as any other does. */
function fall({ state: { units, drive, events }, physics }: SimContext, unit: number): void {
  const isSliding = drive.pushed.has(unit);
  const kept = 1 - SLOWING[isSliding ? "sliding" : "falling"] * TICK;
  set(velocity, velocity.x * kept, velocity.y - WEIGHT * TICK, velocity.z * kept);
  if (isSliding) scale(spin, readDrive(drive, unit, DriveField.spin, spin), kept);
  else scale(spin, TUMBLE, clamp(-velocity.y / 5, 0, 1));
  const gap = position.y - units.shapes[unit].half.y - physics.scenery.groundAt(position.x, position.z);
  if (gap > 0.01) {
    velocity.y = Math.max(velocity.y, -gap / TICK);
    return;
  }
  set(velocity, velocity.x / 2, 0, velocity.z / 2);
  units.grounded[unit] = 1;
  drive.propulsion[unit] = Propulsion.tracks;
  events.push({ kind: "crash", point: clone(position) });
}
