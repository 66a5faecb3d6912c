import { quat } from "../math/quat.ts";
import { type Vec3, vec3 } from "../math/vec3.ts";
import { type Frame, SHELL_STRIDE, ShellField, TANK_STRIDE, TankField, WATCHED_GUNNERS } from "../protocol/frame.ts";
import { describePlan } from "./gunnery/describe.ts";
import { ProjectileField } from "./projectile-store.ts";
import type { Sim } from "./sim.ts";

const position = vec3();
const rotation = quat();

function write(rows: Float32Array, at: number, { x, y, z }: Vec3): void {
  rows[at] = x;
  rows[at + 1] = y;
  rows[at + 2] = z;
}

function tankRows({ fleet: { motion, columns }, gunnerSystem: { turrets }, tick }: Sim): Frame["tanks"] {
  const rows = new Float32Array(motion.count * TANK_STRIDE);
  for (let tank = 0; tank < motion.count; tank++) {
    const at = tank * TANK_STRIDE;
    write(rows, at + TankField.position, motion.position(tank, position));
    motion.rotation(tank, rotation);
    rows[at + TankField.rotation] = rotation.x;
    rows[at + TankField.rotation + 1] = rotation.y;
    rows[at + TankField.rotation + 2] = rotation.z;
    rows[at + TankField.rotation + 3] = rotation.w;
    rows[at + TankField.turretYaw] = turrets.yaw(tank, tick);
    rows[at + TankField.elevation] = turrets.elevation(tank, tick);
    rows[at + TankField.health] = motion.isPresent(tank) ? columns.healthFraction[tank] : -1;
    rows[at + TankField.speed] = motion.speed(tank);
  }
  return rows;
}

function shellRows({ shells: { slots, capacity, store } }: Sim): Frame["shells"] {
  const rows = new Float32Array(slots.length * SHELL_STRIDE);
  // Reading in the order of the slots and scattering the writes is the faster way round.
  const places = new Int32Array(capacity).fill(-1);
  for (let row = 0; row < slots.length; row++) places[slots[row]] = row * SHELL_STRIDE;
  for (let slot = 0; slot < capacity; slot++) {
    const at = places[slot];
    if (at < 0) continue;
    rows[at + ShellField.number] = store.get(slot, ProjectileField.number);
    rows[at + ShellField.shooter] = store.get(slot, ProjectileField.shooter);
    rows[at + ShellField.weapon] = store.get(slot, ProjectileField.weapon);
    write(rows, at + ShellField.position, store.vector(slot, ProjectileField.position, position));
  }
  return rows;
}

/** A copy of the sim's present state that shares nothing which will change. */
export function captureFrame(sim: Sim): Frame {
  const { tick, hash, gunnerSystem, projectiles, referee, arena } = sim;
  return {
    tick,
    tanks: tankRows(sim),
    shells: shellRows(sim),
    events: projectiles.events,
    plans: sim.watched
      .flatMap((tank) => (arena.motion.isAlive(tank) && gunnerSystem.gunners[tank]) || [])
      .slice(0, WATCHED_GUNNERS)
      .map((gunner) => describePlan(gunner, arena)),
    tally: { ...projectiles.tally },
    player: gunnerSystem.player?.status ?? null,
    mission: referee?.status ?? null,
    hash,
  };
}
