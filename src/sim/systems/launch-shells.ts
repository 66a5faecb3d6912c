import type { Solution } from "../../ballistics/shot.ts";
import { writeVector } from "../../math/rows.ts";
import { addScaled, lerp, type Vec3, vec3 } from "../../math/vec3.ts";
import { barrelLengthOf, TICK } from "../../protocol/rules.ts";
import { WEAPON_LOOKS } from "../../protocol/scene.ts";
import type { TankOrder } from "../gunnery/loadout.ts";
import { pivotOf, velocityOf } from "../state/motion.ts";
import { claimSlot, SHELL_ROW_STRIDE, type Shell, ShellRow } from "../state/shells.ts";
import { WEAPON_INFO, WEAPONS, type WeaponName } from "../weapons/registry.ts";
import type { SimContext } from "./context.ts";
import { forgetOpenAir } from "./open-air.ts";

/** A shell as it leaves. */
export type Launching = Pick<
  Shell,
  "shooter" | "target" | "prey" | "plan" | "damage" | "gravity" | "damping" | "blockedAtMuzzle"
> & {
  weapon: WeaponName;
  opensBurst: boolean;
  start: Vec3;
  velocity: Vec3;
};

const pivot = vec3();

/** Lets go the shots that are due on this tick. */
export function launchShells(context: SimContext): void {
  const { state } = context;
  if (state.orders.length === 0) return;
  for (const order of state.orders) if (order.dueTick === state.tick) launchShell(context, atMuzzle(context, order));
  state.orders = state.orders.filter(({ dueTick }) => dueTick > state.tick);
}

function atMuzzle({ state: { units, air }, physics: { scenery } }: SimContext, order: TankOrder): Launching {
  const { shooter, settings, target, prey, plan, direction, muzzleSpeed, gravity, opensBurst } = order;
  const { weapon, damage, bugs } = settings;
  const start = addScaled(vec3(), pivotOf(units, shooter, pivot), direction, barrelLengthOf(units.shapes[shooter]));
  const velocity = velocityOf(units, shooter, vec3());
  addScaled(velocity, velocity, direction, muzzleSpeed);
  // A longer step h drops a shell g·t·h/2 further, just as leaving g·h/2 slower upward does.
  if (bugs.engineStep > 0) velocity.y -= (gravity * (bugs.engineStep - air.integratorStep)) / 2;
  const alongBarrel = scenery.stops(pivot, start);
  if (alongBarrel >= 0) lerp(start, pivot, start, alongBarrel);
  const blockedAtMuzzle = alongBarrel >= 0 ? scenery.lastStruck : undefined;
  return {
    shooter,
    target,
    prey,
    plan,
    weapon,
    opensBurst,
    damage,
    start,
    velocity,
    gravity,
    damping: bugs.damping,
    blockedAtMuzzle,
  };
}

export function launchShell({ state, physics }: SimContext, launching: Launching): Shell {
  const { shooter, target, prey, plan, damage, gravity, damping, blockedAtMuzzle, opensBurst, start, velocity } =
    launching;
  const { shells, air } = state;
  const weapon = WEAPONS[launching.weapon];
  const info = WEAPON_INFO[launching.weapon];
  const isSteered = Boolean(weapon.guide) || damping > 0 || plan.drag > 0 || (air.drag > 0 && !weapon.ignoresAir);
  const id = shells.nextId++;
  const slot = claimSlot(shells);
  const shell: Shell = {
    id,
    slot,
    shooter,
    target,
    prey,
    plan,
    weapon,
    info,
    damage,
    gravity,
    damping,
    blockedAtMuzzle,
    course: velocity,
    pass: undefined,
    last: undefined,
  };
  const { rows } = shells;
  const at = slot * SHELL_ROW_STRIDE;
  writeVector(rows, at + ShellRow.position, start);
  rows[at + ShellRow.age] = rows[at + ShellRow.passesFrom] = 0;
  forgetOpenAir(rows, at);
  rows[at + ShellRow.target] = target;
  rows[at + ShellRow.shooter] = shooter;
  rows[at + ShellRow.look] = WEAPON_LOOKS.indexOf(weapon.look);
  rows[at + ShellRow.isSteered] = Number(isSteered);
  writeParabola(rows, at, plan);
  shells.records[slot] = shell;
  shells.ids[slot] = id;
  shells.isFlying[slot] = 1;
  shells.flying.push(slot);
  if (isSteered) shells.toGuide.push(slot);
  if (prey || weapon.fuse) shells.fused.add(shell);
  shells.aimedAt.get(target)?.add(shell);
  physics.shells.launch(slot, start, velocity, gravity);

  state.tally.shots++;
  state.shots[shooter]++;
  state.digest.add(shooter).add(target).addVector(start).addVector(velocity);
  state.events.push({ kind: "launch", shell: id, shooter, target, weapon: info, opensBurst, shot: plan });
  return shell;
}

function writeParabola(
  rows: Float32Array,
  at: number,
  { start, velocity, gravity, integratorStep, time }: Solution,
): void {
  writeVector(rows, at + ShellRow.start, start);
  writeVector(rows, at + ShellRow.launch, velocity);
  rows[at + ShellRow.launch + 1] = velocity.y - (gravity * integratorStep) / 2;
  rows[at + ShellRow.fall] = gravity / 2;
  rows[at + ShellRow.plannedTime] = time + TICK;
}
