import { describe, expect, test } from "vitest";
import { vec3 } from "../../math/vec3.ts";
import { createGunner, createSquad } from "../index.ts";
import { creep, tower } from "../testing/battery.ts";
import { hitRate } from "../testing/duel.ts";

/** A predictor that says the target will be at one of these places, each an [x, z, weight]. */
const oneOf = (...places) => {
  const outcomes = places.map(([x, z, weight]) => ({ path: () => vec3(x, 1, z), weight }));
  return () => ({ forecast: () => ({ path: () => vec3(50, 1, 50), outcomes }) });
};
const standing =
  (more = {}) =>
  () => ({ targets: [creep("a", 0, 60, { radius: 1, ...more })] });
const firstAim = (options) => tower({ solver: "exact", ...options }).play(2, standing())[0].point;

describe("among a forecast's outcomes", () => {
  const inLine = oneOf([-8, 57, 3], [-8.4, 60, 3], [-8.8, 63, 3], [8, 60, 5]);

  test("a flat shot takes those that are in line, and a lob takes the heaviest", () => {
    expect(firstAim({ predictor: inLine, speed: 150 }).x).toBeCloseTo(-8.4, 0);
    expect(firstAim({ predictor: inLine, speed: 30, arc: "high" }).x).toBeCloseTo(8, 0);
  });

  test("a blast goes among several that are near each other", () => {
    const predictor = oneOf([-12, 60, 3], [-8, 60, 3], [-10, 63, 3], [10, 60, 4]);
    const lob = { predictor, speed: 30, arc: "high" };
    expect(firstAim(lob).x).toBeCloseTo(10, 0);
    expect(firstAim({ ...lob, splashRadius: 8 }).x).toBeLessThan(-7);
  });

  test("with no weight at all, the path is aimed by", () => {
    expect(firstAim({ predictor: oneOf([8, 60, 0]) }).x).toBeCloseTo(50, 1);
  });

  test.each([
    [7, /outcomes must be an array/],
    [Array(1001).fill({ path: () => vec3(), weight: 1 }), /up to 1000, not 1001/],
    [[{ weight: 1 }], /outcome's path must be a function/],
    [[{ path: () => vec3(), weight: -1 }], /outcome's weight must be/],
    [[{ path: () => vec3() }], /outcome's weight must be/],
  ])("bad ones are refused (%#)", (outcomes, message) => {
    const predictor = () => ({ forecast: () => ({ path: () => vec3(), outcomes }) });
    expect(() => firstAim({ predictor })).toThrow(message);
  });
});

describe("covering fire", () => {
  const predictor = oneOf([-6, 60, 5], [0, 60, 4], [6, 60, 3]);
  const placesOf = (shots) => shots.map(({ point }) => Math.round(point.x) + 0).sort((a, b) => a - b);
  function salvo(options, health) {
    const squad = createSquad();
    for (const x of [-3, 0, 3])
      createGunner({ squad, predictor, position: vec3(x, 2, 0), speed: 40, reload: 9, damage: 10, ...options });
    return placesOf(Array.from({ length: 60 }, () => squad.update(1 / 60, standing({ health })())).flat());
  }

  test("a squad covers each outcome when one hit is enough, and otherwise aims at the likeliest", () => {
    expect(salvo({}, 10)).toEqual([-6, 0, 6]);
    expect(salvo({}, 100)).toEqual([-6, -6, -6]);
  });

  test("coveringFire overrides that either way", () => {
    expect(salvo({ coveringFire: true }, undefined)).toEqual([-6, 0, 6]);
    expect(salvo({ coveringFire: false, checks: { overkill: false } }, 10)).toEqual([-6, -6, -6]);
    expect(() => salvo({ coveringFire: "yes" }, 10)).toThrow(/coveringFire must be true or false/);
  });

  test("a burst covers them too", () => {
    const shots = tower({ predictor, burst: 3, reload: 9, damage: 10 }).play(1, standing({ health: 10 }));
    expect(placesOf(shots)).toEqual([-6, 0, 6]);
  });
});

describe("maxHitRate", () => {
  const route = (time) => vec3(20 * Math.sin(time / 4), 1, 40);
  const tracked = (time) => ({ targets: [{ id: 1, position: route(time), radius: 0.9 }] });
  const told = (time) => ({ targets: [{ ...tracked(time).targets[0], path: (seconds) => route(time + seconds) }] });
  const gun = { predictor: "auto", speed: 90, maxHitRate: 0.4 };

  test.each([
    ["a tracked target", {}, tracked],
    ["a known path", {}, told],
    ["a gun that scatters", { dispersion: 0.6 }, tracked],
    ["a gunner that waits for a good chance", { minHitChance: 0.5 }, told],
  ])("holds for %s", (_, options, worldAt) => {
    const shots = tower({ ...gun, ...options }).play(60, worldAt);
    expect(shots.length).toBeGreaterThan(116);
    expect(Math.abs(hitRate(shots, route) - 0.4)).toBeLessThan(0.07);
  });

  test("a shell that is meant to miss says so", () => {
    for (const shot of tower(gun).play(20, told)) expect(shot.hitChance).toBe(hitRate([shot], route));
  });

  test("0 never hits and 1 always does, and it can be changed in mid-fight", () => {
    const { gunner, play } = tower({ ...gun, maxHitRate: 0 });
    expect(hitRate(play(20, told), route)).toBe(0);
    gunner.configure({ maxHitRate: 1 });
    expect(hitRate(play(20, told), route)).toBe(1);
    expect(() => gunner.configure({ maxHitRate: 40 })).toThrow(/maxHitRate must be a number from 0 to 1/);
  });
});
