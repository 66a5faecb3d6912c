import { addScaled, length, type Vec3, vec3 } from "../../math/vec3.ts";
import { parked } from "../drivers/registry.ts";
import { isAlive, UnitStatus } from "../state/units.ts";
import type { SimContext } from "./context.ts";
import { replaceDriver } from "./steer.ts";

/** Who did it, and with which shell; −1 for a ram, and for cover that fell and `crushed` it. */
export type Blame = { by: number; shell: number; crushed?: true };

/** Gives a unit, even a wreck, `speed` m/s along the level part of `direction` in the coming step. */
export function knockBack({ state: { units, drive } }: SimContext, unit: number, direction: Vec3, speed: number): void {
  if (units.invulnerable[unit]) return;
  const knock = drive.knocks.get(unit) ?? vec3();
  addScaled(knock, knock, direction, speed / (length(direction) || 1)).y = 0;
  drive.knocks.set(unit, knock);
  drive.ticksLeft[unit] = 0;
}

export function hurt(context: SimContext, unit: number, amount: number, blame: Blame): void {
  const { units, events } = context.state;
  if (units.invulnerable[unit] || !isAlive(units, unit) || amount === 0) return;
  units.health[unit] = Math.max(0, units.health[unit] - amount);
  events.push({ kind: "damage", tank: unit, amount, ...blame });
  if (units.health[unit] > 0) return;
  units.status[unit] = UnitStatus.wrecked;
  replaceDriver(context, unit, ({ heading }) => parked(heading));
  context.gunnery.halt(unit);
  events.push({ kind: "wreck", tank: unit, ...blame });
}
