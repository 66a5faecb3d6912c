import { addScaled, scale, type Vec3, vec3, ZERO } from "../../math/vec3.ts";
import { TICK } from "../../protocol/rules.ts";
import { applyAir } from "../air.ts";
import { seenPositionOf, seenVelocityOf } from "../state/seen.ts";
import { SHELL_ROW_STRIDE, type Shell, ShellRow, shellAge, shellPosition, shellVelocity } from "../state/shells.ts";
import { isAlive } from "../state/units.ts";
import type { SimContext } from "./context.ts";

const velocity = vec3();

/** Applies guidance, damping and air, ahead of a step. */
export function guideShells(context: SimContext): void {
  const { state, physics } = context;
  const { shells } = state;
  for (const slot of shells.toGuide) {
    const shell = shells.records[slot];
    const { course } = shell;
    if (shells.rows[slot * SHELL_ROW_STRIDE + ShellRow.isSteered] === 0) {
      physics.shells.setVelocity(slot, shellVelocity(shells, shell, velocity));
      continue;
    }
    addScaled(course, course, guidance(context, shell) ?? ZERO, 1);
    scale(course, course, 1 / (1 + shell.damping * TICK));
    physics.shells.setVelocity(slot, applyAir(course, shell.gravity, shell.weapon.ignoresAir ? undefined : state.air));
  }
  shells.toGuide.length = 0;
}

function guidance({ state: { shells, units }, physics: { scenery } }: SimContext, shell: Shell): Vec3 | undefined {
  const { weapon, target, plan, course, gravity } = shell;
  if (!weapon.guide || target < 0 || !isAlive(units, target)) return undefined;
  const timeLeft = plan.time - shellAge(shells, shell) * TICK;
  const meeting = seenPositionOf(units, target, vec3());
  const rideHeight = meeting.y - scenery.groundAt(meeting.x, meeting.z);
  addScaled(meeting, meeting, seenVelocityOf(units, target, velocity), timeLeft);
  if (units.grounded[target]) meeting.y = scenery.groundAt(meeting.x, meeting.z) + rideHeight;
  return weapon.guide({ position: shellPosition(shells, shell), velocity: course, gravity, timeLeft, meeting });
}
