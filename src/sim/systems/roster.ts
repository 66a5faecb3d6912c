import { standing } from "../../math/quat.ts";
import { norm } from "../../math/scalar.ts";
import { vec3 } from "../../math/vec3.ts";
import { TICK } from "../../protocol/rules.ts";
import { DriveField, Unsent, writeDrive } from "../state/drive.ts";
import { positionOf, startMotion } from "../state/motion.ts";
import { rebuildGrid, Status, unitsNear } from "../state/units.ts";
import { groundPose } from "../suspension.ts";
import type { SimContext } from "./context.ts";
import { setControls } from "./steer.ts";

// The coming and going of units.

/** Metres that must be clear between the corners of a unit that enters late and those of any other. */
const ROOM_TO_ENTER = 1.8;

const position = vec3();
const nearby: number[] = [];

/** Brings on the units that are due, each as soon as its place is clear. Those of the very start come regardless. */
export function admitUnits(context: SimContext): void {
  const { state } = context;
  const { units, mission, tick } = state;
  if (state.waiting.length === 0 || mission?.outcome) return;
  const wave = mission?.wave ?? 1;
  const seconds = (tick - (mission?.waveTick ?? 0)) * TICK;
  // The grid does not yet list those that enter on this tick.
  const entered: number[] = [];
  for (const unit of state.waiting) {
    const settings = units.settings[unit];
    if (settings.wave > wave || (settings.wave === wave && settings.delay > seconds)) continue;
    const [x, z] = settings.position;
    const room = units.shapes[unit].radius + ROOM_TO_ENTER;
    const crowds = (other: number): boolean =>
      norm(positionOf(units, other, position).x - x, position.z - z) <= room + units.shapes[other].radius;
    if (tick > 0 && (unitsNear(units, x, z, room + units.largestRadius, nearby).some(crowds) || entered.some(crowds)))
      continue;
    enter(context, unit);
    entered.push(unit);
  }
  if (entered.length === 0) return;
  state.waiting = state.waiting.filter((unit) => units.status[unit] === Status.waiting);
  rebuildGrid(units);
}

function enter({ state: { units, drive, terrain }, physics, drivers }: SimContext, unit: number): void {
  const {
    position: [x, z],
    body,
  } = units.settings[unit];
  const { heading, speed } = drivers[unit].controls;
  const pose = groundPose(terrain, { x, z, heading, speed }, units.shapes[unit].half);
  if (body?.altitude !== undefined) {
    pose.position.y = body.altitude;
    pose.rotation = standing(heading, vec3(0, 1, 0));
    pose.velocity.y = 0;
  }
  units.status[unit] = Status.alive;
  startMotion(units, unit, pose.position, pose.rotation, pose.velocity);
  setControls(drive, unit, heading, speed);
  writeDrive(drive, unit, DriveField.velocity, pose.velocity);
  drive.unsent[unit] = Unsent.velocity;
  physics.hulls.add(unit, pose.position, pose.rotation);
}

export function removeUnit({ state: { units, drive }, physics }: SimContext, unit: number): void {
  units.status[unit] = Status.gone;
  drive.knocks.delete(unit);
  physics.hulls.remove(unit);
  rebuildGrid(units);
}
