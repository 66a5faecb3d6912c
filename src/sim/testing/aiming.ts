import { createRandom } from "../../math/random.ts";
import { speedAfter } from "../drivers/orbit.ts";

/** A predictor for a gun at the origin. It aims `metres(speed, flight)` round the gun from the target, whose speed that way is given. */
export const aimingAside = (metres) => (sighting) => ({
  forecast(flight) {
    const {
      position: { x, y, z },
      velocity,
    } = sighting;
    const range = Math.hypot(x, z);
    const bearing = Math.atan2(x, z) + metres((velocity.x * z - velocity.z * x) / range, flight) / range;
    const point = { x: range * Math.sin(bearing), y, z: range * Math.cos(bearing) };
    return { path: (_, out) => Object.assign(out, point) };
  },
});

/** Aims anywhere between the furthest that an ace could drive each way. */
export function aimingAtRandom(sighting) {
  const random = createRandom(1);
  let fraction = random.between();
  const furthest = (speed, goal, flight) => {
    let metres = 0;
    for (let step = 0; step < 50; step++) {
      speed = speedAfter(speed, goal, flight / 50);
      metres += (speed * flight) / 50;
    }
    return metres;
  };
  const metres = (speed, flight) =>
    fraction * furthest(speed, 10, flight) + (1 - fraction) * furthest(speed, -10, flight);
  return { ...aimingAside(metres)(sighting), fired: () => (fraction = random.between()) };
}
