import { cos, sin } from "../../math/elementary.ts";
import type { Controls, Driver, Pose, Pursuit } from "../drivers/driver.ts";
import { mayPursue, pursue } from "../drivers/steering.ts";
import { DRIVE_STRIDE, DriveField, type DriveState, PURSUIT_STRIDE, PursuitField } from "../state/drive.ts";
import { facingOf, speedOf } from "../state/motion.ts";
import type { SimState } from "../state/state.ts";
import { isPresent, MOTION_STRIDE } from "../state/units.ts";

type Steering = { readonly state: Pick<SimState, "units" | "drive">; readonly drivers: Driver[] };

const pose: Pose = { x: 0, z: 0, heading: 0, speed: 0 };
const pursuing: Controls = { heading: 0, speed: 0 };
const pursuit: Pursuit = { x: 0, z: 0, cruise: 0, limit: 0, lead: 0, near: 0 };

export function setControls({ rows, isBusy }: DriveState, unit: number, heading: number, speed: number): void {
  const at = unit * DRIVE_STRIDE;
  if (speed !== rows[at + DriveField.speed]) isBusy[unit] = 1;
  rows[at + DriveField.speed] = speed;
  if (heading === rows[at + DriveField.heading]) return;
  isBusy[unit] = 1;
  rows[at + DriveField.heading] = heading;
  rows[at + DriveField.way] = sin(heading);
  rows[at + DriveField.way + 1] = cos(heading);
}

export function controlsInForce({ rows }: DriveState, unit: number): [heading: number, speed: number] {
  return [rows[unit * DRIVE_STRIDE + DriveField.heading], rows[unit * DRIVE_STRIDE + DriveField.speed]];
}

/** A driver's controls, brought up to date with the manoeuvre that was worked for it. */
function controlsOf({ state: { drive }, drivers }: Steering, unit: number): Controls {
  const { controls } = drivers[unit];
  if (drive.ticksGone[unit] > 0) {
    controls.heading = drive.rows[unit * DRIVE_STRIDE + DriveField.heading];
    controls.speed = drive.rows[unit * DRIVE_STRIDE + DriveField.speed];
  }
  return controls;
}

/** Gives a unit a new driver, which starts from the controls as they now stand. */
export function replaceDriver(steering: Steering, unit: number, create: (controls: Controls) => Driver): void {
  const { drive } = steering.state;
  steering.drivers[unit] = create(controlsOf(steering, unit));
  drive.ticksLeft[unit] = drive.ticksGone[unit] = 0;
  writePursuit(drive, unit, undefined, 0);
}

function writePursuit({ pursuits }: DriveState, unit: number, given: Pursuit | undefined, ticks: number): void {
  const at = unit * PURSUIT_STRIDE;
  pursuits[at + PursuitField.ticks] = given ? ticks : 0;
  if (!given) return;
  pursuits[at + PursuitField.x] = given.x;
  pursuits[at + PursuitField.z] = given.z;
  pursuits[at + PursuitField.cruise] = given.cruise;
  pursuits[at + PursuitField.limit] = given.limit;
  pursuits[at + PursuitField.lead] = given.lead;
  pursuits[at + PursuitField.near] = given.near;
}

/** Drives a tick of a unit's pursuit from `pose`, and says so, if it has one that can go on. */
function goOnPursuing(drive: DriveState, unit: number): boolean {
  const { pursuits, rows } = drive;
  const at = unit * PURSUIT_STRIDE;
  if (pursuits[at + PursuitField.ticks] <= 0) return false;
  pursuit.x = pursuits[at + PursuitField.x];
  pursuit.z = pursuits[at + PursuitField.z];
  pursuit.cruise = pursuits[at + PursuitField.cruise];
  pursuit.limit = pursuits[at + PursuitField.limit];
  pursuit.lead = pursuits[at + PursuitField.lead];
  pursuit.near = pursuits[at + PursuitField.near];
  pursuing.heading = rows[unit * DRIVE_STRIDE + DriveField.heading];
  pursuing.speed = rows[unit * DRIVE_STRIDE + DriveField.speed];
  if (!mayPursue(pursuing, pose, pursuit)) return false;
  pursue(pursuing, pose, pursuit);
  setControls(drive, unit, pursuing.heading, pursuing.speed);
  pursuits[at + PursuitField.ticks]--;
  drive.ticksGone[unit]++;
  return true;
}

function askDriver(steering: Steering, unit: number): void {
  const { units, drive } = steering.state;
  pose.heading = facingOf(units, unit);
  const controls = controlsOf(steering, unit);
  const manoeuvre = steering.drivers[unit].steer(pose, drive.ticksGone[unit] + 1);
  setControls(drive, unit, controls.heading, controls.speed);
  drive.rows[unit * DRIVE_STRIDE + DriveField.turn] = manoeuvre?.turn ?? 0;
  drive.rows[unit * DRIVE_STRIDE + DriveField.gain] = manoeuvre?.gain ?? 0;
  drive.holdsCourse[unit] = manoeuvre?.turn || manoeuvre?.gain || manoeuvre?.pursuit ? 0 : 1;
  drive.ticksLeft[unit] = manoeuvre && !manoeuvre.pursuit ? manoeuvre.ticks : 0;
  writePursuit(drive, unit, manoeuvre?.pursuit, manoeuvre?.ticks ?? 0);
  drive.ticksGone[unit] = drive.isSettled[unit] = 0;
}

/** Sets every unit's controls. A manoeuvre is worked for the driver that gave it, which spares a visit to its objects. */
export function steer(steering: Steering): void {
  const { units, drive } = steering.state;
  const { rows, ticksLeft, ticksGone, holdsCourse } = drive;
  for (let unit = 0; unit < units.count; unit++) {
    if (!isPresent(units, unit)) continue;
    if (ticksLeft[unit] <= 0) {
      pose.x = units.now[unit * MOTION_STRIDE];
      pose.z = units.now[unit * MOTION_STRIDE + 2];
      pose.speed = speedOf(units, unit);
      if (!goOnPursuing(drive, unit)) askDriver(steering, unit);
      continue;
    }
    ticksLeft[unit]--;
    ticksGone[unit]++;
    if (holdsCourse[unit] === 1) continue;
    const at = unit * DRIVE_STRIDE;
    const heading = rows[at + DriveField.heading] + rows[at + DriveField.turn];
    setControls(drive, unit, heading, rows[at + DriveField.speed] + rows[at + DriveField.gain]);
  }
}
