import { type Quat, standing } from "../../math/quat.ts";
import { copy, type Vec3, vec3 } from "../../math/vec3.ts";
import { positionOf, rotationOf, velocityOf } from "./motion.ts";
import type { RecordedMotion } from "./recorded-motion.ts";
import type { Units } from "./units.ts";

// A unit's motion as others may know it. That is the truth, but for one that plays a recording.

const UP = vec3(0, 1, 0);

function seenOf(units: Units, unit: number): RecordedMotion["seen"] | undefined {
  return units.hasRecordings ? units.playbacks.get(unit)?.seen : undefined;
}

export function seenPositionOf(units: Units, unit: number, out: Vec3): Vec3 {
  const seen = seenOf(units, unit);
  return seen ? copy(out, seen.position) : positionOf(units, unit, out);
}

export function seenVelocityOf(units: Units, unit: number, out: Vec3): Vec3 {
  const seen = seenOf(units, unit);
  return seen ? copy(out, seen.velocity) : velocityOf(units, unit, out);
}

export function seenRotationOf(units: Units, unit: number, out: Quat): Quat {
  const seen = seenOf(units, unit);
  return seen ? Object.assign(out, standing(seen.heading, UP)) : rotationOf(units, unit, out);
}
