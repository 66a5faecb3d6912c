// @module-tag slow
import { expect, test } from "vitest";
import { createRandom } from "../../math/random.ts";
import { addScaled, distance, vec3 } from "../../math/vec3.ts";
import { createGunner } from "../index.ts";

/**
 * A target that wanders along `axis`. It has a habit: soon after most shots it goes back, for as long as a shell flies.
 * Lengths are in `unit`s, and the gunner sees only positions. Gives the hit rate after the first 40 shots.
 */
function duel(predictor, axis, unit, hertz = 60) {
  const random = createRandom(5);
  const gunner = createGunner({ predictor, solver: "exact", gravity: 0, speed: 40 * unit, reload: 2.3, turnRate: 360 });
  const dt = 1 / hertz;
  let [along, speed, way, turnAt, steadyUntil, shells] = [0, 0, 1, 0, 0, []];
  const results = [];
  for (let time = 0; results.length < 140; time += dt) {
    const reverses = time >= turnAt || (time > steadyUntil && random.between() < dt * (along * way > 15 ? 3 : 0.5));
    if (reverses) [way, turnAt] = [-way, Infinity];
    speed += Math.max(-30 * dt, Math.min(30 * dt, 8 * way - speed));
    along += speed * dt;
    const position = addScaled(vec3(), vec3(0, 0, 70 * unit), axis, along * unit);
    for (const shell of shells) {
      const at = (seconds) => addScaled(vec3(), shell.start, shell.velocity, time - shell.firedAt + seconds);
      for (let part = 0; part < 1; part += 0.1) shell.hit ||= distance(at(part * dt), position) < 1.2 * unit;
    }
    results.push(...shells.filter(({ firedAt }) => time > firedAt + 2.25).map(({ hit }) => hit));
    shells = shells.filter(({ firedAt }) => time <= firedAt + 2.25);
    const { fire } = gunner.update(dt, { position: vec3(), targets: [{ id: 1, position, radius: 1.2 * unit }] });
    if (!fire) continue;
    shells.push({ ...fire, firedAt: time });
    if (random.between() < 0.8 && along * way > -15) [turnAt, steadyUntil] = [time + 0.3, time + 1.8];
  }
  return results.slice(40).filter(Boolean).length / 100;
}

test.each([
  ["sideways", vec3(1, 0, 0), 1, 60],
  ["up and down", vec3(0, 1, 0), 1, 60],
  ["aslant, at 20 frames a second", vec3(0.6, 0.64, 0.48), 1, 20],
  ["sideways, in pixels", vec3(1, 0, 0), 32, 60],
  ["sideways, on a table top", vec3(1, 0, 0), 0.05, 60],
])("auto learns a habit of dodging %s, from positions alone", (_, axis, unit, hertz) => {
  expect(duel("linear", axis, unit, hertz)).toBeLessThan(0.15);
  expect(duel("auto", axis, unit, hertz)).toBeGreaterThan(0.5);
});
