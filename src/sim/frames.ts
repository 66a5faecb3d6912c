import { describePlan } from "../gunnery/describe.ts";
import { quat } from "../math/quat.ts";
import { type Vec3, vec3 } from "../math/vec3.ts";
import { type Frame, SHELL_STRIDE, ShellField, TANK_STRIDE, TankField, WATCHED_GUNNERS } from "../protocol/frame.ts";
import type { Plan } from "../protocol/plan.ts";
import type { Sim } from "./sim.ts";

const position = vec3();
const rotation = quat();

function write(rows: Float32Array, at: number, { x, y, z }: Vec3): void {
  rows[at] = x;
  rows[at + 1] = y;
  rows[at + 2] = z;
}

/** A copy of the sim's present state that shares nothing which will change. */
export function captureFrame({ tick, hash, fleet, shells, gunfire }: Sim): Frame {
  const tanks = new Float32Array(fleet.tanks.length * TANK_STRIDE);
  const plans: Plan[] = [];
  let gunners = 0;
  for (const { index, gunner, health, speed, settings } of fleet.tanks) {
    const at = index * TANK_STRIDE;
    write(tanks, at + TankField.position, fleet.motion.position(index, position));
    write(tanks, at + TankField.rotation, fleet.motion.rotation(index, rotation));
    tanks[at + TankField.rotation + 3] = rotation.w;
    tanks[at + TankField.health] = health / settings.health;
    tanks[at + TankField.speed] = speed;
    if (!gunner) continue;
    tanks[at + TankField.turretYaw] = gunner.crew.gun.yaw;
    tanks[at + TankField.elevation] = gunner.crew.gun.elevation;
    if (gunners++ < WATCHED_GUNNERS && health > 0) plans.push(describePlan(gunner));
  }

  const rows = new Float32Array(shells.flying.length * SHELL_STRIDE);
  for (const [index, shell] of shells.flying.entries()) {
    const at = index * SHELL_STRIDE;
    rows[at + ShellField.number] = shell.number;
    rows[at + ShellField.shooter] = shell.shooter;
    write(rows, at + ShellField.position, shell.position);
  }
  return { tick, tanks, shells: rows, events: gunfire.events, plans, tally: { ...gunfire.tally }, hash };
}
