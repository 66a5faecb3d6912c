import { distanceToShape, entryIntoShape, type Shape, sphere } from "../../math/shape.ts";
import { distance, lerp, subtract, vec3 } from "../../math/vec3.ts";
import { SHELL, TICK } from "../../protocol/rules.ts";
import { toHullFrame } from "../state/motion.ts";
import { nearestFraction, notePass } from "../state/nearest-pass.ts";
import { dropEnded, type Shell, shellAge, shellPosition, shellPrevious } from "../state/shells.ts";
import type { SimState } from "../state/state.ts";
import { isAlive, unitsNear } from "../state/units.ts";
import { killRadiusOf } from "../weapons/weapon.ts";
import type { SimContext } from "./context.ts";
import { firstStrike } from "./hit-detection.ts";
import { endShell } from "./impact.ts";

/** Seconds after its planned meeting at which a round that missed its shell destroys itself. */
const GRACE = 0.15;

const [previous, position, preyPrevious, preyPosition, from, to] = Array.from({ length: 6 }, () => vec3());
const nearby: number[] = [];
/** By radius, so that each has one probe. */
const killZones = new Map<number, Shape>();

/** Sets off the shells that burst in the air: flak, and rounds that were fired at other shells. */
export function judgeFuses(context: SimContext): void {
  const { shells } = context.state;
  if (shells.fused.size === 0) return;
  for (const shell of shells.fused) {
    if (shell.blockedAtMuzzle) continue;
    shellPrevious(shells, shell, previous);
    shellPosition(shells, shell, position);
    if (!(shell.prey && intercepts(context, shell, shell.prey))) burst(context, shell);
  }
  dropEnded(shells);
}

/** Whether a shell strikes nothing in the first `fraction` of a tick's path. */
function survives(context: SimContext, shell: Shell, fraction: number): boolean {
  const { shells } = context.state;
  const strike = firstStrike(context, shellPrevious(shells, shell), shellPosition(shells, shell), shell.shooter);
  return !strike || strike.fraction > fraction;
}

/** Has Havok sweep a round past its prey, in the prey's frame as for a hull. If they meet, both end there. */
function intercepts(context: SimContext, round: Shell, prey: Shell): boolean {
  const { shells } = context.state;
  if (prey.last) return false;
  const radius = killRadiusOf(round.weapon);
  const zone = killZones.get(radius) ?? sphere(radius);
  killZones.set(radius, zone);
  subtract(from, previous, shellPrevious(shells, prey, preyPrevious));
  subtract(to, position, shellPosition(shells, prey, preyPosition));
  if (entryIntoShape(from, to, zone, 2 * SHELL.radius) < 0) return false;
  const fraction = context.physics.hullProbes.of(zone).sweep(from, to);
  if (!(fraction >= 0 && survives(context, round, fraction) && survives(context, prey, fraction))) return false;
  const strike = { struck: "shell", tank: -1, fraction } as const;
  const { units } = context.state;
  if (prey.target >= 0) notePass(prey, units, preyPrevious, preyPosition, fraction);
  endShell(context, prey, strike, lerp(vec3(), preyPrevious, preyPosition, fraction));
  endShell(context, round, strike, lerp(vec3(), previous, position, fraction));
  return true;
}

/** Ends a shell if its time runs out in this tick, or if it is flak and passes a flyer. */
function burst(context: SimContext, shell: Shell): void {
  const { shells, units } = context.state;
  const { plan, prey, weapon, target } = shell;
  const timed = Math.max(0, (plan.time + (prey ? GRACE : 0)) / TICK - (shellAge(shells, shell) - 1));
  const fraction = Math.min(timed, weapon.fuse ? firstPass(context.state, shell, weapon.fuse) : Infinity);
  if (fraction > 1 || !survives(context, shell, fraction)) return;
  if (target >= 0) notePass(shell, units, previous, position, fraction);
  endShell(context, shell, { struck: "air", tank: -1, fraction }, lerp(vec3(), previous, position, fraction));
}

/** The fraction of the tick at which a shell is nearest an enemy flyer that it passes within `radius` metres of. */
function firstPass({ units }: SimState, { shooter }: Shell, radius: number): number {
  if (units.areAllGrounded) return Infinity;
  const reach = radius + units.largestRadius + units.topSpeed * TICK + distance(previous, position);
  let first = Infinity;
  for (const unit of unitsNear(units, position.x, position.z, reach, nearby)) {
    if (units.grounded[unit] || !isAlive(units, unit) || units.teams[unit] === units.teams[shooter]) continue;
    const shape = units.shapes[unit];
    toHullFrame(from, units, unit, previous, "before");
    toHullFrame(to, units, unit, position, "now");
    const fraction = nearestFraction(from, to, shape.half);
    if (fraction < 1 && distanceToShape(lerp(from, from, to, fraction), shape) <= radius)
      first = Math.min(first, fraction);
  }
  return first;
}
