import { positionAt } from "../../ballistics/flight/trajectory.ts";
import { distanceSquared, lerp, set, vec3 } from "../../math/vec3.ts";
import { SHELL, TICK } from "../../protocol/rules.ts";
import { positionOf, velocityOf } from "../state/motion.ts";
import { notePass } from "../state/nearest-pass.ts";
import { dropEnded, SHELL_ROW_STRIDE, type Shell, ShellRow } from "../state/shells.ts";
import { isAlive, type Units } from "../state/units.ts";
import type { SimContext } from "./context.ts";
import { ceilingOf, type Strike } from "./hit-detection.ts";
import { endShell } from "./impact.ts";
import { forgetOpenAir, strikeFromRow } from "./open-air.ts";

const LOST: Strike = { struck: "nothing", tank: -1, fraction: 1 };
/**
 * m/s. Havok adds gravity to a single-precision velocity, and rounds the same way each time. Above this rate of climb
 * or fall that can come to centimetres in ten seconds, so the velocity is then set afresh on every tick.
 */
const ROUNDING_MATTERS = 32;
/** The most ticks between looks at whether a shell is passing its target. */
const LONGEST_UNWATCHED = 30;

const previous = vec3();
const position = vec3();
const planned = vec3();
const centre = vec3();
const velocity = vec3();

/** Judges each shell's path through the step. For most of its flight its row is enough, and its record is left alone. */
export function judgeShells(context: SimContext): void {
  const { shells, units, tally, terrain } = context.state;
  const { rows, isFlying, records } = shells;
  const ceiling = ceilingOf(context);
  const edge = terrain.size / 2;
  let worstSquared = tally.maxArcError * tally.maxArcError;
  let hasEnded = false;
  for (let slot = 0; slot < records.length; slot++) {
    if (isFlying[slot] === 0) continue;
    const at = slot * SHELL_ROW_STRIDE;
    const age = rows[at + ShellRow.age];
    const isSteered = rows[at + ShellRow.isSteered] === 1;
    set(position, rows[at], rows[at + 1], rows[at + 2]);
    set(previous, rows[at + ShellRow.previous], rows[at + ShellRow.previous + 1], rows[at + ShellRow.previous + 2]);
    const blockedAtMuzzle = age === 1 ? records[slot].blockedAtMuzzle : undefined;
    let strike: Strike | undefined = blockedAtMuzzle && { struck: blockedAtMuzzle, tank: -1, fraction: 0 };
    if (!strike) {
      const strayed = isSteered ? strayedFromPlan(records[slot], age) : strayedFromParabola(rows, at, age);
      if (strayed > worstSquared) {
        worstSquared = strayed;
        tally.maxArcError = Math.sqrt(strayed);
      }
      if (previous.y > ceiling && position.y > ceiling) forgetOpenAir(rows, at);
      else strike = strikeFromRow(context, at, previous, position);
    }
    if (Math.abs(position.x) > edge || Math.abs(position.z) > edge || age * TICK >= SHELL.lifetime) strike ??= LOST;
    const target = rows[at + ShellRow.target] | 0;
    const mayMiss = target >= 0 && !(strike?.tank === target && isAlive(units, target));
    if (mayMiss && (strike || (age >= rows[at + ShellRow.passesFrom] && isPassing(rows, at, units, target))))
      notePass(records[slot], units, previous, position, strike?.fraction ?? 1);
    if (strike) {
      endShell(context, records[slot], strike, lerp(vec3(), previous, position, strike.fraction));
      hasEnded = true;
    } else if (isSteered || Math.abs(position.y - previous.y) > ROUNDING_MATTERS * TICK) shells.toGuide.push(slot);
  }
  if (hasEnded) dropEnded(shells);
}

/** Squared metres from `position` to its place on the planned arc, which a guided shell is not meant to keep. */
function strayedFromPlan({ plan, weapon }: Shell, age: number): number {
  const time = age * TICK;
  return weapon.guide || time > plan.time + TICK ? 0 : distanceSquared(position, positionAt(plan, time, planned));
}

/** The same for a shell that only gravity acts on, from its row alone. */
function strayedFromParabola(rows: Float32Array, at: number, age: number): number {
  const time = age * TICK;
  if (time > rows[at + ShellRow.plannedTime]) return 0;
  const start = at + ShellRow.start;
  const launch = at + ShellRow.launch;
  const x = rows[start] + rows[launch] * time - rows[at];
  const y = rows[start + 1] + (rows[launch + 1] - rows[at + ShellRow.fall] * time) * time - rows[at + 1];
  const z = rows[start + 2] + rows[launch + 2] * time - rows[at + 2];
  return x * x + y * y + z * z;
}

/**
 * Whether the step from `previous` to `position` may have held the nearest pass to the target. While all of the hull is
 * ahead of the shell a nearer pass is still to come, and once all of it is behind there has been one, unless it started so.
 */
function isPassing(rows: Float32Array, at: number, units: Units, target: number): boolean {
  const age = rows[at + ShellRow.age];
  positionOf(units, target, centre);
  velocityOf(units, target, velocity);
  const x = position.x - previous.x - velocity.x * TICK;
  const y = position.y - previous.y - velocity.y * TICK;
  const z = position.z - previous.z - velocity.z * TICK;
  const step = Math.sqrt(x * x + y * y + z * z);
  const ahead = ((centre.x - position.x) * x + (centre.y - position.y) * y + (centre.z - position.z) * z) / step;
  const clear = Math.abs(ahead) - units.shapes[target].radius - step;
  // Either may speed up or turn, so it looks again when half of the way is gone.
  if (clear > 0) rows[at + ShellRow.passesFrom] = age + Math.min(clear / (2 * step), LONGEST_UNWATCHED);
  return !(clear > 0) || (age === 1 && ahead < 0);
}
