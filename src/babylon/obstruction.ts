import { findObstruction } from "../gunner/clearance.ts";
import type { FrameGunner } from "../gunner/create-gunner.ts";
import type { GunnerFrame } from "../gunner/frame.ts";
import type { FrameBattlefield } from "../gunner/frame-battlefield.ts";
import type { Vec3 } from "../math/vec3.ts";

/**
 * Where a gunner's plan is blocked at this moment. The gunner checks a clear plan again only when it is about to fire,
 * so while it reloads or turns, its own answer would show an arc through a wall as clear.
 */
export function currentObstruction({ fireControl }: FrameGunner, cast: GunnerFrame["blocked"]): Vec3 | null {
  const { engagement, context } = fireControl;
  if (!engagement?.shot || engagement.blockedAt) return engagement?.blockedAt ?? null;
  const field = context.field as FrameBattlefield;
  field.cast = cast;
  try {
    return findObstruction(context, engagement.shot, engagement.expectation)?.point ?? null;
  } finally {
    field.cast = undefined;
  }
}
