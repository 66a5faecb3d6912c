import { quat } from "../../math/quat.ts";
import { clone, vec3 } from "../../math/vec3.ts";
import { TICK } from "../../protocol/rules.ts";
import { DriveField, readDrive, writeDrive } from "../state/drive.ts";
import { advanceMotion, completeMotion, finishMotion, setPose } from "../state/motion.ts";
import { SHELL_ROW_STRIDE, ShellRow } from "../state/shells.ts";
import { isPresent, MOTION_STRIDE } from "../state/units.ts";
import type { SimContext } from "./context.ts";

/** Metres by which a step may round a position, for each metre from the origin. */
const ROUNDING = 5e-7;

const vector = vec3();
const rotation = quat();

/** A hull that went just where it was sent still has its velocity, so only those that were `pushed` are left to ask Havok about. */
export function readHulls({ state: { units, drive }, physics: { hulls } }: SimContext): void {
  advanceMotion(units);
  for (const unit of units.order)
    if (isPresent(units, unit)) setPose(units, unit, hulls.position(unit, vector), hulls.rotation(unit, rotation));
  const { now, before } = units;
  drive.pushed.clear();
  let furthest = 0;
  for (let unit = 0; unit < units.count; unit++) {
    if (!isPresent(units, unit)) continue;
    const at = unit * MOTION_STRIDE;
    const x = now[at] - before[at];
    const y = now[at + 1] - before[at + 1];
    const z = now[at + 2] - before[at + 2];
    const moved = x * x + y * y + z * z;
    if (moved > furthest) furthest = moved;
    readDrive(drive, unit, DriveField.velocity, vector);
    const off = Math.abs(x - vector.x * TICK) + Math.abs(y - vector.y * TICK) + Math.abs(z - vector.z * TICK);
    const isPushed = off > ROUNDING * (1 + Math.abs(now[at]) + Math.abs(now[at + 1]) + Math.abs(now[at + 2]));
    if (isPushed) drive.pushed.set(unit, clone(vector));
    else completeMotion(units, unit, vector);
  }
  finishMotion(units, Math.sqrt(furthest));
}

export function readPushedHulls({ state: { units, drive }, physics: { hulls } }: SimContext): void {
  if (drive.pushed.size > 0) hulls.fetchMotion?.(drive.pushed.keys());
  for (const unit of drive.pushed.keys()) {
    drive.ticksLeft[unit] = 0;
    drive.isBusy[unit] = 1;
    writeDrive(drive, unit, DriveField.spin, hulls.spin(unit, vector));
    writeDrive(drive, unit, DriveField.velocity, hulls.velocity(unit, vector));
    completeMotion(units, unit, vector);
  }
}

export function readShells({ state: { shells }, physics }: SimContext): void {
  const { rows, isFlying, records } = shells;
  for (let slot = 0; slot < records.length; slot++) {
    if (isFlying[slot] === 0) continue;
    const at = slot * SHELL_ROW_STRIDE;
    const { x, y, z } = physics.shells.position(slot, vector);
    rows[at + ShellRow.previous] = rows[at];
    rows[at + ShellRow.previous + 1] = rows[at + 1];
    rows[at + ShellRow.previous + 2] = rows[at + 2];
    rows[at] = x;
    rows[at + 1] = y;
    rows[at + 2] = z;
    rows[at + ShellRow.age]++;
  }
}
