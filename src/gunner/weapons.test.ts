import { describe, expect, test } from "vitest";
import { positionAt } from "../ballistics/index.ts";
import { addScaled, distance, length, vec3 } from "../math/vec3.ts";
import { createGunner } from "./index.ts";
import { creep, tower } from "./testing/battery.ts";
import { following, hitRate, PIVOT, runGunner } from "./testing/duel.ts";

const crossing = (time) => vec3(-10 + 6 * time, 1, 30);
const ahead = () => ({ targets: [creep(1, 0, 30)] });
const gapsOf = (times) => [...new Set(times.slice(1).map((time, index) => Number((time - times[index]).toFixed(3))))];
const missOf = (shot, route) => distance(positionAt(shot, shot.time), route(shot.firedAt + shot.time));

describe("a wind-up", () => {
  test("runs from 0 to 1 before each shot, which is aimed as it leaves, and costs no rate of fire", () => {
    const { aims, shots } = runGunner({ speed: 40, reload: 1, windUp: 0.5 }, 8, following(crossing));
    expect(gapsOf(shots.map(({ firedAt }) => firedAt))).toEqual([1]);
    expect(shots[0].firedAt).toBeCloseTo(0.53, 1);
    expect(Math.max(...shots.map((shot) => missOf(shot, crossing)))).toBeLessThan(0.01);
    const last = aims.findLastIndex(({ fire }) => fire);
    const before = (frames) => [Number(aims[last - frames].windUp.toFixed(2)), aims[last - frames].hold];
    expect([40, 15, 3, 0].map(before)).toEqual([
      [0, "reloading"],
      [0.5, "winding-up"],
      [0.9, "winding-up"],
      [1, null],
    ]);
  });

  test("that is longer than the reload sets the pace, and is needed once for a burst", () => {
    const shots = tower({ reload: 0.2, windUp: 1, burst: 2, burstInterval: 0.1 }).play(5, ahead);
    expect(gapsOf(shots.map(({ firedAt }) => firedAt)).map((gap) => gap.toFixed(1))).toEqual(["0.1", "1.0"]);
  });

  test.each([
    ["goes", { targets: [] }],
    ["takes cover", { blocked: () => true }],
  ])("is given up if the target %s, and is then made afresh", (_, change) => {
    const { gunner, play } = tower({ windUp: 1 });
    expect(play(0.5, ahead)).toEqual([]);
    expect([play(1, () => ({ ...ahead(), ...change })), gunner.aim.windUp]).toEqual([[], 0]);
    expect(play(2, ahead)[0].firedAt).toBeGreaterThanOrEqual(2.5);
  });
});

test.each([{}, { arc: "high", speed: 25 }, { speed: Infinity }])(
  "muzzles fire in turn, and each converges, with %j",
  (gun) => {
    const muzzles = [vec3(-0.8, 0, 0), vec3(0.8, 0.3, 0.5)];
    const { aims } = runGunner({ speed: 60, reload: 0.5, barrelLength: 2, muzzles, ...gun }, 5, following(crossing));
    const fired = aims.filter(({ fire }) => fire);
    expect(fired.length).toBeGreaterThan(7);
    for (const [index, { fire, yaw, time }] of fired.entries()) {
      const right =
        (fire.start.x - PIVOT.x) * Math.cos((yaw * Math.PI) / 180) -
        (fire.start.z - PIVOT.z) * Math.sin((yaw * Math.PI) / 180);
      expect(right).toBeCloseTo(muzzles[index % 2].x, 6);
      expect(distance(fire.start, PIVOT)).toBeCloseTo(
        length(addScaled(vec3(), muzzles[index % 2], vec3(0, 0, 2), 1)),
        6,
      );
      expect(missOf({ ...fire, firedAt: time }, crossing)).toBeLessThan(0.01);
    }
  },
);

test("a muzzle that is behind cover does not fire into it", () => {
  const blocked = (from, to) => from.z < 3 !== to.z < 3 && from.x > 0.5;
  const shots = tower({ muzzles: [vec3(-1), vec3(1)] }).play(3, () => ({ ...ahead(), blocked }));
  expect(shots.map(({ start }) => Math.round(start.x))).toEqual([-1]);
});

test("a barrel elevates at its own rate, awake or asleep", () => {
  const { aims, shots } = runGunner({ speed: 100, gravity: 0, turnRate: 60, elevationRate: 10 }, 5, () => ({
    targets: [{ id: 1, position: vec3(30, 2 + 50 * Math.tan((40 * Math.PI) / 180), 40) }],
  }));
  const fastest = (axis) => Math.max(...aims.slice(1).map((aim, index) => 60 * (aim[axis] - aims[index][axis])));
  expect([fastest("yaw"), fastest("elevation")]).toEqual([expect.closeTo(60, 6), expect.closeTo(10, 6)]);
  expect(shots[0].firedAt).toBeCloseTo(4.03, 1);
});

test.each(["direct", "linear", "auto"])(
  "a beam with %s points at the target as it is, and knows that it hits",
  (predictor) => {
    const route = (time) => vec3(30 * Math.sin(time), 5, 30 * Math.cos(time));
    const { shots } = runGunner({ speed: Infinity, reload: 0.5, predictor }, 15, following(route));
    expect(shots.length).toBeGreaterThan(28);
    for (const { start, direction, firedAt } of shots)
      expect(
        distance(addScaled(vec3(), start, direction, distance(start, route(firedAt))), route(firedAt)),
      ).toBeLessThan(0.01);
    expect(shots.at(-1).hitChance).toBeGreaterThan(0.85);
  },
);

describe.each([20, 30, 60, 144])("at %d frames a second", (hertz) => {
  function shotsOf(options) {
    const { aims } = runGunner({ speed: 200, ...options }, 3, following(crossing), () => 1 / hertz);
    for (const { fire, shots } of aims) expect(fire).toBe(shots[0] ?? null);
    return aims.flatMap(({ shots, time }) => shots.map((shot) => ({ ...shot, firedAt: time - shot.age })));
  }

  test("a gun that is faster fires every shell, evenly, and each hits from when it left", () => {
    const shots = shotsOf({ reload: 0.005 }).filter(({ firedAt }) => firedAt > 1.001 && firedAt < 2.001);
    expect([shots.length, gapsOf(shots.map(({ firedAt }) => firedAt))]).toEqual([200, [0.005]]);
    expect(Math.max(...shots.map((shot) => missOf(shot, crossing)))).toBeLessThan(0.001);
  });

  test("a burst keeps its own spacing, and one with none is a single volley", () => {
    const times = shotsOf({ reload: 5, burst: 6, burstInterval: 0.004 }).map(({ firedAt }) => firedAt);
    expect([times.length, gapsOf(times)]).toEqual([6, [0.004]]);
    expect(gapsOf(shotsOf({ reload: 5, burst: 6, burstInterval: 0 }).map(({ firedAt }) => firedAt))).toEqual([0]);
  });

  test("a slower gun's shots have no age, and ammunition is never overspent", () => {
    expect(new Set(shotsOf({ reload: 0.13 }).map(({ age }) => age))).toEqual(new Set([0]));
    expect(shotsOf({ reload: 0.001, ammo: 77 })).toHaveLength(77);
  });
});

test("a long pause is not made up for by a hail of shells", () => {
  const gunner = createGunner({ speed: 200, reload: 0.02 });
  const counts = [0.1, 0.1, 0.1, 30].map((dt) => gunner.update(dt, { position: PIVOT, ...ahead() }).shots.length);
  expect(counts.slice(2)).toEqual([5, 6]);
  expect(hitRate(runGunner({ speed: 200, reload: 0 }, 1, following(crossing)).shots, crossing)).toBe(1);
});

test.each([
  [{ windUp: -1 }, "windUp"],
  [{ muzzles: [] }, "muzzles"],
  [{ muzzles: [3] }, "muzzles\\[0\\]"],
  [{ burstInterval: 0.1 }, "burstInterval"],
  [{ elevationRate: 0 }, "elevationRate"],
  [{ speed: Infinity, arc: "high" }, "arc"],
  [{ speed: Infinity, drag: 0.01 }, "drag"],
])("%j is refused for its %s", (options, name) => {
  expect(() => createGunner({ speed: 40, ...options })).toThrow(new RegExp(`^${name} (must be|needs|cannot go with)`));
});
