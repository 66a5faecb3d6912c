import { createGunner } from "../index.ts";

export const PIVOT = { x: 0, y: 2, z: 0 };

/** How near a shell comes to a route, by a flight of the test's own. */
function nearestPass({ start, velocity, time, firedAt }, route, gravity = 9.81) {
  let nearest = Infinity;
  for (let t = 0; t < time + 0.3; t += 0.002) {
    const { x, y, z } = route(firedAt + t);
    const drop = (gravity * t * t) / 2;
    nearest = Math.min(
      nearest,
      Math.hypot(start.x + velocity.x * t - x, start.y + velocity.y * t - drop - y, start.z + velocity.z * t - z),
    );
  }
  return nearest;
}

/** Runs a gunner with no engine. `frameAt` gives each frame's input. Gives every aim, with its time, and the shots. */
export function runGunner(options, seconds, frameAt, nextDt = () => 1 / 60) {
  const gunner = createGunner(options);
  const aims = [];
  for (let time = 0; time < seconds; ) {
    const dt = nextDt();
    time += dt;
    aims.push({ ...gunner.update(dt, { position: PIVOT, ...frameAt(time) }), time, dt });
  }
  const shots = aims.flatMap(({ fire, time }) => (fire ? [{ ...fire, firedAt: time }] : []));
  return { aims, shots, holds: new Set(aims.map(({ hold }) => hold)) };
}

export const following =
  (route, more = {}) =>
  (time) => ({ targets: [{ id: "a", position: route(time), radius: 0.9, ...more }] });

export function hitRate(shots, route, after = 0) {
  const counted = shots.filter(({ firedAt }) => firedAt > after);
  return counted.filter((shot) => nearestPass(shot, route) <= 0.9).length / counted.length;
}
