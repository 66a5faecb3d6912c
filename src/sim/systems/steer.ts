import { cos, sin } from "../../math/elementary.ts";
import type { Controls, Driver, Pose } from "../drivers/driver.ts";
import { DRIVE_STRIDE, DriveField, type DriveState } from "../state/drive.ts";
import { facingOf, speedOf } from "../state/motion.ts";
import type { SimState } from "../state/state.ts";
import { isPresent, MOTION_STRIDE } from "../state/units.ts";

type Steering = { readonly state: Pick<SimState, "units" | "drive">; readonly drivers: Driver[] };

const pose: Pose = { x: 0, z: 0, heading: 0, speed: 0 };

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
}

function askDriver(steering: Steering, unit: number): void {
  const { units, drive } = steering.state;
  pose.x = units.now[unit * MOTION_STRIDE];
  pose.z = units.now[unit * MOTION_STRIDE + 2];
  pose.heading = facingOf(units, unit);
  pose.speed = speedOf(units, unit);
  const controls = controlsOf(steering, unit);
  const manoeuvre = steering.drivers[unit].steer(pose, drive.ticksGone[unit] + 1);
  setControls(drive, unit, controls.heading, controls.speed);
  drive.rows[unit * DRIVE_STRIDE + DriveField.turn] = manoeuvre?.turn ?? 0;
  drive.rows[unit * DRIVE_STRIDE + DriveField.gain] = manoeuvre?.gain ?? 0;
  drive.holdsCourse[unit] = manoeuvre?.turn || manoeuvre?.gain ? 0 : 1;
  drive.ticksLeft[unit] = manoeuvre?.ticks ?? 0;
  drive.ticksGone[unit] = drive.isSettled[unit] = 0;
}

/** Sets every unit's controls. A manoeuvre is worked for the driver that gave it, which spares a visit to its objects. */
export function steer(steering: Steering): void {
  const { units, drive } = steering.state;
  const { rows, ticksLeft, ticksGone, holdsCourse } = drive;
  for (let unit = 0; unit < units.count; unit++) {
    if (!isPresent(units, unit)) continue;
    if (ticksLeft[unit] <= 0) {
      askDriver(steering, unit);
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
