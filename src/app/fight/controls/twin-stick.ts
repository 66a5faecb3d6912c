import { clamp, wrapAngle } from "../../../math/scalar.ts";
import type { Pointer } from "../../../view/zoom.ts";
import { type Stick, tiltOf } from "../../input/stick.ts";
import type { PadSettings } from "../../storage/format.ts";

export type DriveInput = { throttle: number; steer: number };

/** Radians from the nose beyond which a stick means reverse: from going ahead, and to stay in reverse. */
const REVERSE_FROM = 2.3;
const REVERSE_UNTIL = 1.4;
/** Radians off course at which the steering is hard over. */
const HARD_OVER = 0.45;

/** Screen heights a second at full tilt. Up and down is slower, since there a few pixels are many metres. */
const AIM_SPEED = { x: 1, y: 0.6 };
/** The sight's speed for a slight tilt, as a fraction of what a straight line to full tilt would give. */
const FINE_AIM = 0.25;
/** The sight slows to this while its range is snapped to an enemy's path. */
const FRICTION = 0.55;
/** The sight stays within this much of the screen's centre. */
const REACH = { x: 0.47, y: 0.45 };

/** Up is ahead, and sideways steers. A diagonal gives nearly all of both. */
export function driveAsTank({ x, y }: Stick): DriveInput {
  return { throttle: clamp(-1.35 * y, -1, 1), steer: clamp(1.35 * x, -1, 1) };
}

/** Goes the way that the stick points on the screen, backwards if that is behind. Angles are in radians. */
export function driveByCamera(stick: Stick, cameraYaw: number, heading: number, isReversing: boolean): DriveInput {
  const tilt = tiltOf(stick);
  if (tilt === 0) return { throttle: 0, steer: 0 };
  const offNose = wrapAngle(cameraYaw + Math.atan2(stick.x, -stick.y) - heading);
  const reverses = Math.abs(offNose) > (isReversing ? REVERSE_UNTIL : REVERSE_FROM);
  const off = reverses ? wrapAngle(offNose + Math.PI) : offNose;
  // A tank turns tighter when it is slow.
  const pace = tilt * Math.max(0.4, Math.cos(off / 1.5));
  return { throttle: reverses ? -pace : pace, steer: clamp(off / HARD_OVER, -1, 1) };
}

/** `aspect` is the screen's width over its height. */
export type AimContext = { seconds: number; aspect: number; isSnapped: boolean };

/** Where a stick moves the sight to. `turn` is how hard it pushes against the screen's side, −1 to 1. */
export function moveSight(
  from: Pointer,
  stick: Stick,
  { aimSpeed, invertsAim }: PadSettings,
  { seconds, aspect, isSnapped }: AimContext,
): { pointer: Pointer; turn: number } {
  const curve = FINE_AIM + (1 - FINE_AIM) * tiltOf(stick) ** 2;
  const step = seconds * aimSpeed * curve * (isSnapped ? FRICTION : 1);
  const x = from.x + (step * AIM_SPEED.x * stick.x) / aspect;
  const y = from.y + step * AIM_SPEED.y * (invertsAim ? -stick.y : stick.y);
  const pointer = { x: clamp(x, 0.5 - REACH.x, 0.5 + REACH.x), y: clamp(y, 0.5 - REACH.y, 0.5 + REACH.y) };
  return { pointer, turn: (x - pointer.x) * stick.x > 0 ? stick.x : 0 };
}
