import fc from "fast-check";
import { expect, test } from "vitest";
import { anglesOf, pathAlong, positionAt, sampleArc, solveExact, solvePath, solveTurning } from "../index.ts";
import { apart, between, plus, runs, size, suited, targetAt, v, vector } from "../testing/support.ts";
import { solverNamed, solverNames } from "./registry.ts";

const gun = {
  origin: v(0, 2, 0),
  speed: 60,
  maxApex: 4,
  time: 3,
  drag: 0.001,
  wind: v(4),
  barrelLength: 4,
  inheritedVelocity: v(0, 0, 3),
};
const circle = (time) => v(150 + 30 * Math.cos(time / 3), 1, 30 * Math.sin(time / 3));

test.each(solverNames())("%s along a straight path agrees with its plain form", (solver) => {
  const targets = fc.record({ position: vector(between(10, 400)), velocity: vector(between(0, 40)) });
  for (const [target, arc] of fc.sample(fc.tuple(targets, fc.constantFrom("low", "high")), runs(60))) {
    const plain = solverNamed(solver).solve(suited({ ...gun, solver, target, arc }));
    if (plain.time > 60) continue;
    const along = solvePath(suited({ ...gun, solver, arc, path: (time) => targetAt(target, time) }));
    expect(along.ok).toBe(plain.ok);
    if (plain.ok) expect(apart(along.velocity, plain.velocity)).toBeLessThan(1e-3);
  }
});

test.each(solverNames())("%s meets a circling target, with or without a hint", (solver) => {
  const shot = solvePath(suited({ ...gun, solver, path: circle }));
  expect(apart(positionAt(shot, shot.time), circle(shot.time))).toBeLessThan(1e-6);
  for (const timeHint of [shot.time * 1.05, 0.001, 11, 500]) {
    expect(solvePath(suited({ ...gun, solver, path: circle, timeHint })).time).toBeCloseTo(shot.time, 7);
  }
});

test("a target that jumps across the shell's reach is not met in mid-jump", () => {
  const path = (time) => v(time < 2 ? 300 : 20);
  const shot = solvePath({ solver: "exact", origin: v(), speed: 60, path });
  expect(shot.time).toBeCloseTo(
    solveExact({ origin: v(), speed: 60, target: { position: v(20) }, arc: "high" }).time,
    9,
  );
});

test("a path may itself call the solvers", () => {
  const path = (time) =>
    positionAt(solvePath({ ...gun, solver: "drag", path: circle, origin: v(300), arc: "high" }), time);
  const shot = solvePath({ solver: "exact", origin: v(), speed: 200, path });
  expect(apart(positionAt(shot, shot.time), path(shot.time))).toBeLessThan(1e-6);
});

test("waypoints are followed at a steady speed, then held or looped", () => {
  const route = { waypoints: [v(), v(30), v(30), v(30, 0, 40)], speed: 10 };
  expect([0, 1.5, 5, 99].map((time) => pathAlong(route)(time))).toEqual([v(), v(15), v(30, 0, 20), v(30, 0, 40)]);
  expect(pathAlong({ ...route, loop: true, travelled: 70 })(2.5 + 12)).toEqual(v(15, 0, 20));
  expect(pathAlong({ waypoints: [v(7)], speed: 1, loop: true })(3)).toEqual(v(7));
});

test.each([
  ["waypoints", () => pathAlong({ waypoints: [], speed: 1 })],
  ["waypoints[1].x", () => pathAlong({ waypoints: [v(), v(NaN)], speed: 1 })],
  ["solver", () => solvePath({ ...gun, solver: "toString", path: circle })],
  ["path", () => solvePath(suited({ ...gun, solver: "exact" }))],
  ["path(time).x", () => solvePath(suited({ ...gun, solver: "exact", path: () => v(NaN) }))],
  [
    "turret.turnRate",
    () => solveTurning({ ...gun, solver: "exact", path: circle, turret: { yaw: 0, elevation: 0, turnRate: 0 } }),
  ],
  ["shot.ok", () => positionAt({ ok: false, reason: "unreachable" }, 1)],
  ["buffer.length", () => sampleArc(solvePath(suited({ ...gun, solver: "exact", path: circle })), [0, 0, 0], 2)],
])("a bad %s is named", (field, call) => {
  expect(call).toThrow(`${field} must be`);
});

test("a turning turret arrives just as its shot is due, and the shot hits", () => {
  const target = { position: v(150, 1, -40), velocity: v(0, 0, 8) };
  const turrets = fc.record({ yaw: between(-720, 720), elevation: between(-10, 80), turnRate: between(10, 180) });
  for (const turret of fc.sample(turrets, runs(100))) {
    for (const [aim, path] of [
      [{ target }, (time) => targetAt(target, time)],
      [{ path: circle }, circle],
    ]) {
      const shot = solveTurning(suited({ ...gun, ...aim, solver: "exact", turret }));
      const { yaw, elevation } = anglesOf(shot, gun);
      const turn = Math.max(Math.abs(((yaw - turret.yaw + 1260) % 360) - 180), Math.abs(elevation - turret.elevation));
      expect(shot.delay).toBeCloseTo(turn / turret.turnRate, 7);
      expect(apart(positionAt(shot, shot.time), path(shot.delay + shot.time))).toBeLessThan(1e-6);
      expect(apart(shot.start, plus(gun.origin, gun.inheritedVelocity, shot.delay))).toBeCloseTo(4, 9);
    }
  }
});

test("a turning turret is refused a target that will be gone", () => {
  const options = { solver: "exact", origin: v(), speed: 60, target: { position: v(200), velocity: v(15) } };
  expect(solveExact(options).ok).toBe(true);
  expect(solveTurning({ ...options, turret: { yaw: -90, elevation: 0, turnRate: 10 } })).toEqual({
    ok: false,
    reason: "unreachable",
  });
});

test("angles are degrees, in the hull's frame when it has a rotation", () => {
  const shot = solveExact({ origin: v(), target: { position: v(10, 10, 0) }, speed: 60, gravity: 0 });
  expect(anglesOf(shot)).toEqual({ yaw: 90, elevation: expect.closeTo(45, 9) });
  const facingEast = { x: 0, y: Math.SQRT1_2, z: 0, w: Math.SQRT1_2 };
  expect(anglesOf(shot, { rotation: facingEast }).yaw).toBeCloseTo(0, 9);
});

test("an arc is sampled from the muzzle to the intercept", () => {
  const shot = solvePath({ ...gun, solver: "drag", path: circle });
  const points = sampleArc(shot, new Float64Array(15));
  expect(apart(v(...points.slice(0, 3)), shot.start)).toBe(0);
  expect(apart(v(...points.slice(6, 9)), positionAt(shot, shot.time / 2))).toBe(0);
  expect(size(plus(v(...points.slice(12)), shot.point, -1))).toBeLessThan(1e-6);
});
