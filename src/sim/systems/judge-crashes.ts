import { distance, dot, length, lerp, subtract, vec3 } from "../../math/vec3.ts";
import { positionOf, velocityOf } from "../state/motion.ts";
import { isAlive } from "../state/units.ts";
import type { SimContext } from "./context.ts";
import { hurt } from "./damage.ts";

/** m/s that a step must take from a hull for that to be a crash. */
const CRASH = 2;
/** Health lost for each such m/s by the unit that is rammed, and the fraction of it that the rammer loses. */
const RAM_DAMAGE = 6;
const RAMMER_FRACTION = 0.25;

const away = vec3();

/** Havok has already shoved the hulls apart. In a mission, two enemies that touch and were both jolted have crashed. */
export function judgeCrashes(context: SimContext): void {
  const { units, drive, mission, events } = context.state;
  if (!mission) return;
  const { ranks, teams, shapes } = units;
  const jolted = [...drive.pushed]
    .filter(([unit, sent]) => isAlive(units, unit) && distance(velocityOf(units, unit, away), sent) > CRASH)
    .sort(([a], [b]) => ranks[a] - ranks[b]);
  for (const [rammer, rammerVelocity] of jolted) {
    for (const [rammed, rammedVelocity] of jolted) {
      if (teams[rammer] === teams[rammed]) continue;
      const [from, to] = [positionOf(units, rammer, vec3()), positionOf(units, rammed, vec3())];
      const gap = length(subtract(away, to, from));
      const [charge, counter] = [dot(rammerVelocity, away) / gap, -dot(rammedVelocity, away) / gap];
      const isToBlame = charge > counter || (charge === counter && ranks[rammer] < ranks[rammed]);
      if (!isToBlame || gap > shapes[rammer].radius + shapes[rammed].radius || charge + counter < 2 * CRASH) continue;
      const damage = (RAM_DAMAGE * (charge + counter)) / 2;
      events.push({ kind: "crash", point: lerp(from, from, to, 0.5) });
      hurt(context, rammed, damage, { by: rammer, shell: -1 });
      hurt(context, rammer, damage * RAMMER_FRACTION, { by: rammed, shell: -1 });
    }
  }
}
