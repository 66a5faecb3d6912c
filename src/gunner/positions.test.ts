// @module-tag slow
// Positions as games really give them: held between ticks, late, moved at a stroke, and thrown.
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { runs } from "../ballistics/testing/support.ts";
import { createRandom } from "../math/random.ts";
import { distance, vec3 } from "../math/vec3.ts";
import { createTracker } from "./index.ts";
import { creep, FAR_CROWD, tower } from "./testing/battery.ts";
import { following, hitRate, runGunner } from "./testing/duel.ts";
import { ROUTES } from "./testing/routes.ts";

const GUN = { speed: 40, reload: 0.5 };
const meanChance = (shots) => shots.reduce((sum, { hitChance }) => sum + hitChance, 0) / shots.length;
const heldAt = (route, hertz) => (time) => route(Math.floor(time * hertz + 1e-9) / hertz);

/** Gives, for a time, the newest snapshot that has arrived, and the time at which it was taken. */
function network({ tickRate, delay, jitter, loss, seed }) {
  const random = createRandom(seed);
  const phase = random.between();
  const packets = Array.from({ length: 32 * tickRate }, (_, tick) => (tick + phase) / tickRate - 1)
    .map((taken) => ({ taken, arrives: taken + delay + random.between(0, jitter) }))
    .filter(() => random.between() >= loss)
    .sort((a, b) => a.arrives - b.arrives);
  let [next, newest] = [0, -1];
  return (time) => {
    for (; packets[next]?.arrives <= time; next++) newest = Math.max(newest, packets[next].taken);
    return newest;
  };
}

const rate = (min, max, usual) => fc.oneof(fc.constantFrom(...usual), fc.integer({ min, max }));
const settings = fc.record({
  frameRate: rate(20, 240, [20, 30, 60, 144]),
  isUneven: fc.boolean(),
  tickRate: rate(5, 128, [5, 10, 20, 50, 64, 128]),
  link: fc.option(
    fc.record({
      delay: fc.constantFrom(0, 0.05, 0.1, 0.25),
      jitter: fc.constantFrom(0, 0.02, 0.06),
      loss: fc.constantFrom(0, 0.05, 0.2),
    }),
    { freq: 2 },
  ),
  givesVelocity: fc.boolean(),
  speed: fc.integer({ min: 2, max: 10 }),
  course: fc.integer({ min: 60, max: 120 }),
  isInCrowd: fc.constantFrom(false, false, true),
  seed: fc.nat(),
});

test.each(fc.sample(settings, runs(60)))("the default gunner hits a steady target, and knows it: %j", (setting) => {
  const { frameRate, isUneven, tickRate, link, givesVelocity, speed, course, isInCrowd, seed } = setting;
  const velocity = vec3(speed * Math.sin((course * Math.PI) / 180), 0, speed * Math.cos((course * Math.PI) / 180));
  const seconds = Math.min(30, 200 / speed);
  const route = (time) => vec3(velocity.x * (time - seconds / 2), 1, 45 + velocity.z * (time - seconds / 2));
  const newestAt = network({ tickRate, delay: 0, jitter: 0, loss: 0, ...link, seed });
  const random = createRandom(seed, "frames");
  const frameAt = (time) => {
    const taken = newestAt(time);
    const more = { ...(link && { age: time - taken }), ...(givesVelocity && { velocity }) };
    return { targets: [...following(route, more)(taken).targets, ...(isInCrowd ? FAR_CROWD : [])] };
  };
  const { shots } = runGunner(
    { ...GUN, maxRange: 200 },
    seconds,
    frameAt,
    () => (isUneven ? random.between(0.8, 1.2) : 1) / frameRate,
  );
  const rate = hitRate(shots, route);
  if (process.env.FIGURES) console.log(rate, meanChance(shots), shots.length / (2 * seconds));
  expect(rate).toBeGreaterThanOrEqual(0.97);
  expect(shots.length).toBeGreaterThan(0.9 * 2 * seconds);
  expect(Math.abs(meanChance(shots) - rate)).toBeLessThanOrEqual(0.15);
});

describe.each([10, 50, 60, 128])("with ticks at %d Hz", (hertz) => {
  test("a target that has stopped is told from one that is held", () => {
    const route = (time) => vec3(-20 + 6 * Math.min(time, 4) + 6 * Math.max(0, time - 8), 1, 30);
    const { shots } = runGunner({ speed: 100, reload: 0.1 }, 11, following(heldAt(route, hertz)));
    const between = (from, to) => shots.filter(({ firedAt }) => firedAt > from && firedAt < to);
    for (const [from, to] of [
      [4.15, 7.6],
      [8.15, 11],
    ]) {
      expect(hitRate(between(from, to), route)).toBe(1);
      expect(between(from, to).length).toBeGreaterThan(7 * (to - from));
    }
  });

  test.each(["circle", "zig-zag there and back"])("auto learns a %s", (name) => {
    const { shots } = runGunner(
      { ...GUN, predictor: "auto", solver: "exact" },
      60,
      following(heldAt(ROUTES[name], hertz)),
    );
    expect(hitRate(shots, ROUTES[name], 30)).toBeGreaterThan(0.9);
    expect(shots.length).toBeGreaterThan(100);
  });

  test("a tracker forecasts from the latest observation, held or not", () => {
    const route = (time) => vec3(6 * time, 1, 30);
    const tracker = createTracker();
    for (let frame = 0; frame <= 125; frame++) tracker.observe(frame / 60, heldAt(route, hertz)(frame / 60));
    expect(distance(tracker.predict(2), route(125 / 60 + 2))).toBeLessThan(0.15);
  });
});

describe.each([
  ["alone", []],
  ["in a crowd", FAR_CROWD],
])("a jump is not motion, %s", (_, others) => {
  test.each(["linear", "turn", "learned", "auto"])("a target that wraps round the map is hit by %s", (predictor) => {
    const unwrapped = (time) => 10 * time;
    const route = (time) => vec3((unwrapped(time) % 40) - 20, 1, 30);
    const shots = tower({ predictor, reload: 0.11, turnRate: Infinity, maxRange: 99 }).play(20, (time) => ({
      targets: [...others, ...following(route)(time).targets],
    }));
    const carriedOn =
      ({ firedAt }) =>
      (time) =>
        vec3(route(firedAt).x + 10 * (time - firedAt), 1, 30);
    expect(shots.filter((shot) => hitRate([shot], carriedOn(shot)) === 0)).toEqual([]);
    expect(shots.length).toBeGreaterThan(170);
  });

  test.each([
    ["is gone for a moment", (time) => time > 0.5 && time < 0.7, {}],
    ["lies dead for a moment", () => false, { isDead: true }],
    ["is moved at once", () => false, {}],
    ["has a path", () => false, { hasPath: true }],
  ])("a pooled creep that %s is not spared for the shell at its old place", (_, isGone, { isDead, hasPath }) => {
    const shots = tower({ speed: 20, arc: "high", reload: 0.3, damage: 100, turnRate: 720, maxRange: 99 }).play(
      1.5,
      (time) => {
        const unit = time < 0.7 ? creep(1, 10, 25) : creep(1, -20, 10);
        const more = {
          health: isDead && time > 0.5 && time < 0.7 ? 0 : 100,
          ...(hasPath && { path: () => unit.position }),
        };
        return { targets: [...others, ...(isGone(time) ? [] : [{ ...unit, ...more }])] };
      },
    );
    expect(shots.map(({ point }) => Math.round(point.x))).toEqual([10, -20]);
    expect(shots[1].firedAt).toBeLessThan(1.1);
  });
});

test("a target so fast that each tick is a leap is no jumper", () => {
  const route = (time) => vec3(-200 + 50 * time, 1, 60);
  const { shots } = runGunner({ speed: 400, reload: 0.25, turnRate: 900 }, 8, following(heldAt(route, 10)));
  expect(hitRate(shots, route, 1)).toBe(1);
  expect(shots.length).toBeGreaterThan(28);
});

describe.each([
  ["alone", []],
  ["in a crowd", FAR_CROWD],
])("thrown targets, %s", (_, others) => {
  const throwOf = (id) => (time) => {
    const t = time - 4 * id;
    return vec3(-20 + (8 + (id % 3)) * t, 1 + (19 + (id % 4)) * t - 4.905 * t * t, 35 + (id % 5) * t);
  };
  function rateOf(options, more) {
    const shots = tower({ speed: 60, maxRange: 99, ...options }).play(40, (time) => {
      const id = Math.floor(time / 4);
      return { targets: [...others, { id, position: throwOf(id)(time), radius: 0.9, ...more }] };
    });
    expect(shots.length).toBeGreaterThan(70);
    return shots.filter((shot) => hitRate([shot], throwOf(shot.target)) === 1).length / shots.length;
  }

  test("are hit by the default gunner once it is told their acceleration", () => {
    expect(rateOf({}, {})).toBeLessThan(0.2);
    expect(rateOf({}, { acceleration: vec3(0, -9.81, 0) })).toBe(1);
  });

  test("are hit by auto untold", () => {
    expect(rateOf({ predictor: "auto" }, {})).toBeGreaterThan(0.95);
  });
});

test.each(["turn", "auto", "linear"])("%s never aims under the ground at a jumper", (predictor) => {
  const route = (time) => vec3(-20 + 3 * time, 0.9 + 6 * (time % 1.223) - 4.905 * (time % 1.223) ** 2, 40);
  const { aims } = runGunner({ ...GUN, predictor }, 10, (time) => ({
    ...following(route)(time),
    groundHeight: () => 0,
  }));
  const heights = aims.flatMap(({ plan }) => plan?.point.y ?? []);
  expect(Math.min(...heights)).toBeGreaterThan(0.85);
  expect(heights.length).toBeGreaterThan(550);
});
