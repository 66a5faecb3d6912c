import { AirFlight } from "../ballistics/air.ts";
import type { Air } from "../gunnery/battlefield.ts";
import { set, vec3 } from "../math/vec3.ts";
import { TICK } from "../protocol/rules.ts";
import type { World } from "./physics/world.ts";
import type { Shell } from "./shell.ts";

/**
 * m/s. Havok adds gravity to a single-precision velocity, and rounds the same way each time. Above this speed that
 * can come to centimetres in ten seconds (22 cm at 800 m/s), so the velocity is then set afresh on every tick.
 */
const ROUNDING_MATTERS = 32;

const flight = new AirFlight();
const mean = vec3();

/**
 * Havok knows no air. This gives the shell the velocity that, with the gravity Havok then adds, takes it where air and
 * gravity together would in one tick. A plain Euler kick of drag would be off by decimetres at the target.
 */
export function applyAir(world: World, shell: Shell, { drag, wind }: Air, steered: boolean): void {
  const { velocity, gravity } = shell;
  if (drag === 0 || shell.weapon.ignoresAir) {
    if (steered || Math.abs(velocity.y) > ROUNDING_MATTERS) world.setVelocity(shell.body, velocity);
    velocity.y -= gravity * TICK;
    return;
  }
  const x = velocity.x - wind.x;
  const y = velocity.y - wind.y;
  const z = velocity.z - wind.z;
  flight.levelSquared = x * x + z * z;
  flight.climb = y;
  flight.gravity = gravity;
  flight.drag = drag;
  flight.time = TICK;
  flight.integrate();
  const { kept, gained, carry, sag } = flight;
  set(
    mean,
    wind.x + (x * carry) / TICK,
    wind.y + (y * carry - gravity * sag) / TICK + (gravity * TICK) / 2,
    wind.z + (z * carry) / TICK,
  );
  world.setVelocity(shell.body, mean);
  set(velocity, wind.x + x * kept, wind.y + y * kept - gravity * gained, wind.z + z * kept);
}
