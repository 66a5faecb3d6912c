import { atan2, cos, sin } from "../../math/elementary.ts";
import { type Quat, standing } from "../../math/quat.ts";
import { clamp, norm, wrapAngle } from "../../math/scalar.ts";
import { addScaled, clone, copy, length, scale, set, subtract, type Vec3, vec3 } from "../../math/vec3.ts";
import { TICK } from "../../protocol/rules.ts";
import { DriveField, Propulsion, Unsent, writeDrive } from "../state/drive.ts";
import { positionOf } from "../state/motion.ts";
import { type RecordedMotion, STANDING } from "../state/recorded-motion.ts";
import type { SimState } from "../state/state.ts";
import { findSupport, type Support } from "../suspension.ts";
import type { SimContext } from "./context.ts";
import { leanFor } from "./fly-hull.ts";

/** Seconds over which the velocity that a hull turns and leans by is smoothed, and its fastest turn in radians a second. */
const SMOOTHING = 0.25;
const MOST_YAW_RATE = 8;
/** m/s: the most that a hull keeps when its recording lets go of it, which may be in the middle of a jump. */
const MOST_KEPT = 40;

const position = vec3();
const goal = vec3();
const velocity = vec3();
const gain = vec3();
const forward = vec3();
const support: Support = { height: 0.5, floor: 0.5, normal: vec3() };

/** Plays on to this tick. It leaves the hull's place in `goal` and, on the ground, what is under it in `support`. */
function advance({ units, terrain, tick }: SimState, unit: number, playback: RecordedMotion): void {
  playback.advance(tick * TICK, goal, (point, heading) => {
    if (!units.grounded[unit]) return;
    set(forward, sin(heading), 0, cos(heading));
    point.y = findSupport(support, terrain, point, forward, units.shapes[unit].half).height;
  });
}

/** Starts a unit's recording, and gives how it enters. */
export function beginPlayback(
  state: SimState,
  unit: number,
  playback: RecordedMotion,
): { position: Vec3; rotation: Quat; velocity: Vec3 } {
  state.units.playbacks.set(unit, playback);
  playback.begin(state.tick * TICK);
  advance(state, unit, playback);
  const up = state.units.grounded[unit] ? support.normal : vec3(0, 1, 0);
  return { position: clone(goal), rotation: standing(playback.heading, up), velocity: vec3() };
}

/** Sends each recorded hull to where its samples have it after this tick. One that has lost its driver is let go. */
export function playRecordings({ state, drivers, physics }: SimContext): void {
  const { units, drive } = state;
  for (const [unit, playback] of units.playbacks) {
    const { drift } = playback;
    drive.unsent[unit] |= Unsent.velocity;
    if (drivers[unit].playback !== playback) {
      units.playbacks.delete(unit);
      drive.propulsion[unit] = units.grounded[unit] ? Propulsion.tracks : Propulsion.rotors;
      writeDrive(drive, unit, DriveField.velocity, scale(velocity, drift, Math.min(1, MOST_KEPT / length(drift))));
      continue;
    }
    advance(state, unit, playback);
    scale(velocity, subtract(velocity, goal, positionOf(units, unit, position)), 1 / TICK);
    writeDrive(drive, unit, DriveField.velocity, velocity);

    scale(gain, subtract(gain, velocity, drift), 1 / SMOOTHING);
    addScaled(drift, drift, gain, TICK);
    const turn = norm(drift.x, drift.z) > STANDING ? wrapAngle(atan2(drift.x, drift.z) - playback.heading) : 0;
    playback.heading += clamp(turn, -MOST_YAW_RATE * TICK, MOST_YAW_RATE * TICK);
    drivers[unit].controls.heading = playback.heading;
    const up = units.grounded[unit] ? copy(forward, support.normal) : leanFor(forward, gain, drift);
    physics.hulls.place(unit, position, standing(playback.heading, up));
  }
}
