import { AirFlight } from "../ballistics/flight/air.ts";
import { copy, set, type Vec3, vec3 } from "../math/vec3.ts";
import { TICK } from "../protocol/rules.ts";

export type Air = { gravity: number; drag: number; wind: Vec3; integratorStep: number };

const flight = new AirFlight();
const mean = vec3();

/**
 * Havok knows no air. This takes `velocity` on to the tick's end, and gives the one that, with the gravity Havok then
 * adds, takes the shell where air and gravity together would. A plain Euler kick of drag would be off by decimetres.
 */
export function applyAir(velocity: Vec3, gravity: number, air: Air | undefined): Vec3 {
  if (!air || air.drag === 0) {
    copy(mean, velocity);
    velocity.y -= gravity * TICK;
    return mean;
  }
  const { drag, wind } = air;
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
  set(velocity, wind.x + x * kept, wind.y + y * kept - gravity * gained, wind.z + z * kept);
  return mean;
}
