import { Digest } from "../../math/digest.ts";
import { vec3 } from "../../math/vec3.ts";
import { TICK } from "../../protocol/rules.ts";
import { positionOf, velocityOf } from "./motion.ts";
import type { SimState } from "./state.ts";

const vector = vec3();

/** A digest of every launch, every impact and the present state. */
export function hashOf({ digest: soFar, tick, units, turrets }: SimState): string {
  const digest = new Digest();
  for (const word of soFar.words()) digest.add(word);
  digest.add(tick);
  for (let unit = 0; unit < units.count; unit++) {
    digest.addVector(positionOf(units, unit, vector)).addVector(velocityOf(units, unit, vector));
    digest
      .add(units.health[unit])
      .add(turrets.yawAt(unit, tick * TICK))
      .add(turrets.elevationAt(unit, tick * TICK));
  }
  return digest.toString();
}
