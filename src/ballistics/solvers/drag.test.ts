// @module-tag slow
import fc from "fast-check";
import { expect, test } from "vitest";
import { apexOf, greatestRange, positionAt, solveDrag, solveExact } from "../index.ts";
import {
  anyProblem,
  apart,
  between,
  direction,
  flyThroughAir,
  plus,
  runs,
  size,
  sometimes,
  spanning,
  targetAt,
  v,
  vector,
} from "../testing/support.ts";

const level = (length, yaw) => v(length * Math.sin(yaw), 0, length * Math.cos(yaw));
const air = fc.record({
  speed: fc.oneof(fc.constant(60), spanning(20, 2000)),
  drag: fc.oneof(fc.constant(0.005), spanning(1e-4, 0.005)),
  wind: fc.tuple(sometimes(between(0, 15), 15), between(0, 7)).map(([length, yaw]) => level(length, yaw)),
  gravity: fc.constant(9.81),
});

test("it lands within 2 mm of a fine integration on both arcs, up to 95% of the greatest range", () => {
  let worst = 0;
  for (const [settings, fraction] of fc.sample(fc.tuple(air, sometimes(between(0.02, 0.95), 0.95)), runs(60))) {
    const position = v(0, 0, fraction * greatestRange(settings));
    const [low, high] = ["low", "high"].map((arc) =>
      solveDrag({ ...settings, origin: v(), target: { position }, arc }),
    );
    expect(high.time, JSON.stringify([settings, fraction])).toBeGreaterThan(low.time * 1.1);
    for (const shot of [low, high]) {
      expect(size(shot.velocity)).toBeCloseTo(settings.speed, 9);
      const miss = apart(flyThroughAir({ ...shot, ...settings }, shot.time), position);
      worst = Math.max(worst, miss);
    }
  }
  if (process.env.FIGURES) console.log({ worst });
  expect(worst).toBeLessThan(0.002);
});

test("whatever a shell really meets is solved, no later on the low arc and no sooner on the high", () => {
  const meetings = fc.record({
    settings: air,
    aim: direction,
    time: spanning(0.01, 25),
    velocity: sometimes(vector(spanning(1, 150)), v()),
    acceleration: sometimes(vector(between(0, 3)), v()),
    inheritedVelocity: sometimes(vector(between(0, 15)), v()),
    barrelLength: sometimes(between(0, 4), 0),
  });
  for (const { settings, aim, time, velocity, acceleration, ...gun } of fc.sample(meetings, runs(300))) {
    const origin = v(1e5, 50, -1e5);
    // A little slower than the gun, so that a meeting at the very edge of range is still inside it.
    const launch = {
      ...settings,
      start: plus(origin, aim, gun.barrelLength),
      velocity: plus(gun.inheritedVelocity, aim, settings.speed * 0.999),
    };
    const position = plus(plus(flyThroughAir(launch, time), velocity, -time), acceleration, (-time * time) / 2);
    if (apart(position, origin) <= gun.barrelLength) continue;
    const options = { ...settings, ...gun, origin, target: { position, velocity, acceleration } };
    const [low, high] = ["low", "high"].map((arc) => solveDrag({ ...options, arc }));
    expect(low.time, JSON.stringify([options, time])).toBeLessThanOrEqual(time);
    expect(high.time, JSON.stringify([options, time])).toBeGreaterThanOrEqual(time);
    for (const shot of [low, high].filter(({ time }) => time < 100)) {
      expect(
        apart(flyThroughAir({ ...shot, ...settings }, shot.time), targetAt(options.target, shot.time)),
        JSON.stringify(options),
      ).toBeLessThan(0.01);
    }
  }
});

test("over the whole domain, a shot meets its target by its own arc", () => {
  let solved = 0;
  for (const [problem, { drag, wind }, arc] of fc.sample(
    fc.tuple(anyProblem, air, fc.constantFrom("low", "high")),
    runs(500),
  )) {
    const shot = solveDrag({ ...problem, drag, wind, arc });
    if (!shot.ok) continue;
    const tolerance = 1e-6 * (problem.speed * shot.time + apart(shot.point, shot.start)) + 1e-9;
    expect(
      apart(positionAt(shot, shot.time), targetAt(problem.target, shot.time)),
      JSON.stringify([problem, drag, wind, arc]),
    ).toBeLessThan(tolerance);
    solved++;
  }
  expect(solved).toBeGreaterThan(100);
});

test("with no drag it is solveExact, to rounding", () => {
  fc.assert(
    fc.property(anyProblem, (options) => {
      const [shot, exact] = [solveDrag({ ...options, drag: 0, wind: { x: 9, y: 0, z: 0 } }), solveExact(options)];
      expect(shot.reason).toBe(exact.reason);
      if (!exact.ok) return;
      expect(shot).toMatchObject({ drag: 0, wind: exact.wind });
      expect(Math.abs(shot.time - exact.time)).toBeLessThanOrEqual(1e-9 * exact.time);
      expect(apart(shot.velocity, exact.velocity)).toBeLessThan(1e-9 * options.speed);
    }),
    runs(200),
  );
});

test("the greatest range agrees with trying every elevation", () => {
  for (const [wind, height] of [
    [v(), 0],
    [v(0, 0, 15), 30],
    [v(0, 0, -15), -20],
  ]) {
    const settings = { speed: 60, gravity: 9.81, drag: 0.003, wind };
    const tries = Array.from({ length: 120 }, (_, index) => {
      const velocity = v(0, 60 * Math.sin(0.4 + index / 200), 60 * Math.cos(0.4 + index / 200));
      return flyThroughAir({ ...settings, start: v(0, height), velocity }, 60, (y, climb) => y < 0 && climb < 0).z;
    });
    expect(Math.abs(greatestRange({ ...settings, height }) - Math.max(...tries))).toBeLessThan(0.1);
  }
  expect(greatestRange({ speed: 60 })).toBeCloseTo(3600 / 9.81, 9);
  expect([greatestRange({ speed: 10, height: -50 }), greatestRange({ speed: 10, height: -50, drag: 0.01 })]).toEqual([
    0, 0,
  ]);
  expect(greatestRange({ speed: 10, gravity: 0 })).toBe(Infinity);
});

test("the apex in air is where the shell stops climbing", () => {
  const shot = solveDrag({ origin: v(), target: { position: v(150) }, speed: 60, drag: 0.003, arc: "high" });
  expect(apexOf(shot).point.y).toBeCloseTo(flyThroughAir(shot, 60, (_, climb) => climb < 0).y, 2);
});
