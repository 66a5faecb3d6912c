import { describePlan } from "../gunnery/describe.ts";
import { quat } from "../math/quat.ts";
import { type Vec3, vec3 } from "../math/vec3.ts";
import { type Frame, SHELL_STRIDE, ShellField, TANK_STRIDE, TankField, WATCHED_GUNNERS } from "../protocol/frame.ts";
import type { Plan } from "../protocol/plan.ts";
import { WEAPON_NAMES } from "../protocol/scene.ts";
import type { Sim } from "./sim.ts";

const position = vec3();
const rotation = quat();

function write(rows: Float32Array, at: number, { x, y, z }: Vec3): void {
  rows[at] = x;
  rows[at + 1] = y;
  rows[at + 2] = z;
}

/** A copy of the sim's present state that shares nothing which will change. */
export function captureFrame({ tick, hash, fleet, shells, gunfire, player, referee }: Sim): Frame {
  const tanks = new Float32Array(fleet.tanks.length * TANK_STRIDE);
  const plans: Plan[] = [];
  for (const { index, gun, gunner, state, health, speed, settings } of fleet.tanks) {
    const at = index * TANK_STRIDE;
    write(tanks, at + TankField.position, fleet.motion.position(index, position));
    write(tanks, at + TankField.rotation, fleet.motion.rotation(index, rotation));
    tanks[at + TankField.rotation + 3] = rotation.w;
    tanks[at + TankField.health] = state === "present" ? health / settings.health : -1;
    tanks[at + TankField.speed] = speed;
    if (!gun) continue;
    tanks[at + TankField.turretYaw] = gun.yaw;
    tanks[at + TankField.elevation] = gun.elevation;
    if (gunner && plans.length < WATCHED_GUNNERS && fleet.motion.isAlive(index)) plans.push(describePlan(gunner));
  }

  const rows = new Float32Array(shells.flying.length * SHELL_STRIDE);
  for (const [index, shell] of shells.flying.entries()) {
    const at = index * SHELL_STRIDE;
    rows[at + ShellField.number] = shell.number;
    rows[at + ShellField.shooter] = shell.shooter;
    rows[at + ShellField.weapon] = WEAPON_NAMES.indexOf(shell.weaponName);
    write(rows, at + ShellField.position, shell.position);
  }
  return {
    tick,
    tanks,
    shells: rows,
    events: gunfire.events,
    plans,
    tally: { ...gunfire.tally },
    player: player?.manual?.status ?? null,
    mission: referee?.status ?? null,
    hash,
  };
}
