import { cos, sin } from "../../math/elementary.ts";
import { type Quat, standing } from "../../math/quat.ts";
import { norm } from "../../math/scalar.ts";
import { type Vec3, vec3, ZERO } from "../../math/vec3.ts";
import { TICK } from "../../protocol/rules.ts";
import type { Spot } from "../navigation/geometry.ts";
import { lowestFlight } from "../navigation/lowest-flight.ts";
import { heightOf, spotOf } from "../place.ts";
import { DriveField, Propulsion, Unsent, writeDrive } from "../state/drive.ts";
import { positionOf, startMotion } from "../state/motion.ts";
import { SHELL_ROW_STRIDE } from "../state/shells.ts";
import { isAlive, isPresent, rebuildGrid, UnitStatus, unitsNear } from "../state/units.ts";
import { groundPose } from "../suspension.ts";
import type { SimContext } from "./context.ts";
import { forgetOpenAir } from "./open-air.ts";
import { beginPlayback } from "./play-recordings.ts";
import { refit } from "./seats.ts";
import { setControls } from "./steer.ts";

// The coming and going of units.

/** Metres that must be clear between the corners of a unit that enters late and those of any other. */
export const ROOM_TO_ENTER = 1.8;
/** Metres of z. Hulls that enter in one such band lie together in Havok's memory, so their springs are worked together. */
const BAND = 200;

const position = vec3();
const nearby: number[] = [];

/** Brings on the units that are due, each as soon as its place is clear. Those of the very start come regardless. */
export function admitUnits(context: SimContext): void {
  const { state } = context;
  const { units, mission, tick } = state;
  if (state.waiting.length === 0 || mission?.outcome) return;
  const wave = mission?.wave ?? 1;
  const seconds = (tick - (mission && !mission.duel ? mission.waveTick : 0)) * TICK;
  // The grid does not yet list those that enter on this tick.
  const entered: number[] = [];
  for (const unit of state.waiting) {
    const settings = units.settings[unit];
    if (settings.wave > wave || (settings.wave === wave && settings.delay > seconds)) continue;
    const { x, z } = entranceOf(context, unit);
    const height = heightOf(settings.position);
    const room = units.shapes[unit].radius + ROOM_TO_ENTER;
    const crowds = (other: number): boolean => {
      const level = norm(positionOf(units, other, position).x - x, position.z - z);
      const isLevelWith = !settings.flying && units.grounded[other] === 1;
      const above = isLevelWith ? 0 : position.y - (height ?? context.physics.scenery.groundAt(x, z));
      return other !== unit && norm(level, above) <= room + units.shapes[other].radius;
    };
    if (tick > 0 && (unitsNear(units, x, z, room + units.largestRadius, nearby).some(crowds) || entered.some(crowds)))
      continue;
    enter(context, unit);
    entered.push(unit);
  }
  if (entered.length > 0) noteEntries(context);
}

/** Puts units at their starts, whatever stands there. */
export function enterAtOnce(context: SimContext, entering: number[]): void {
  for (const unit of entering) enter(context, unit);
  noteEntries(context);
}

function noteEntries({ state }: SimContext): void {
  const { units } = state;
  state.waiting = state.waiting.filter((unit) => !isAlive(units, unit));
  rebuildGrid(units);
  for (const slot of state.shells.flying) forgetOpenAir(state.shells.rows, slot * SHELL_ROW_STRIDE);
}

/** Where a unit enters, seen from above. */
function entranceOf({ state, drivers }: SimContext, unit: number): Spot {
  return drivers[unit].playback?.seen.position ?? spotOf(state.units.settings[unit].position);
}

/** How a unit lies and moves as it enters. A flyer that is placed too low starts just clear of the ground. */
function entryPose(context: SimContext, unit: number): { position: Vec3; rotation: Quat; velocity: Vec3 } {
  const { state, physics, drivers } = context;
  const { controls, playback, flightPath } = drivers[unit];
  if (playback) return beginPlayback(state, unit, playback);
  const { x, z } = entranceOf(context, unit);
  const { heading, speed } = controls;
  const shape = state.units.shapes[unit];
  const height = heightOf(state.units.settings[unit].position);
  if (height === undefined) return groundPose(state.terrain, { x, z, heading, speed }, shape.half);
  const position = vec3(x, height, z);
  position.y = Math.max(height, lowestFlight(physics.scenery, state.cover, position, ZERO, shape));
  const velocity = flightPath?.velocity ?? vec3(speed * sin(heading), 0, speed * cos(heading));
  return { position, rotation: standing(heading, vec3(0, 1, 0)), velocity };
}

function enter(context: SimContext, unit: number): void {
  const { state, physics, drivers } = context;
  const { units, drive } = state;
  // Only a player's tank enters a second time.
  const returns = isPresent(units, unit);
  if (returns) refit(context, state.players.indexOf(unit));
  const { controls, playback } = drivers[unit];
  const { heading, speed } = controls;
  const pose = entryPose(context, unit);
  drive.propulsion[unit] = Propulsion[playback ? "recording" : units.grounded[unit] ? "tracks" : "rotors"];
  drive.heights[unit] = heightOf(units.settings[unit].position) ?? pose.position.y;
  drive.beats[unit] = Math.floor(pose.position.z / BAND);
  units.status[unit] = UnitStatus.alive;
  startMotion(units, unit, pose.position, pose.rotation, pose.velocity);
  setControls(drive, unit, heading, speed);
  writeDrive(drive, unit, DriveField.velocity, pose.velocity);
  drive.unsent[unit] = Unsent.velocity;
  if (returns) {
    writeDrive(drive, unit, DriveField.spin, ZERO);
    drive.unsent[unit] |= Unsent.spin;
    drive.isSettled[unit] = 0;
    drive.knocks.delete(unit);
    physics.hulls.place(unit, pose.position, pose.rotation);
  } else physics.hulls.add(unit, pose.position, pose.rotation);
}

export function removeUnit({ state: { units, drive }, physics }: SimContext, unit: number): void {
  units.status[unit] = UnitStatus.gone;
  drive.knocks.delete(unit);
  units.playbacks.delete(unit);
  physics.hulls.remove(unit);
  rebuildGrid(units);
}
