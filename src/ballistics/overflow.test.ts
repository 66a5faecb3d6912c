// @module-tag slow
import fc from "fast-check";
import { expect, test } from "vitest";
import { greatestRange, positionAt } from "./index.ts";
import { solveAfter, solveAny } from "./solvers/dispatch.ts";
import { apart, between, direction, plus, runs, size, suited, targetAt, v } from "./testing/support.ts";

const SOLVERS = ["compensated", "exact", "apex", "timed", "drag", "rocket"];
const usual = { origin: v(), speed: 60, maxApex: 5, time: 3, drag: 0.001, thrust: 10 };

test.each(SOLVERS)("%s refuses a target whose distance squared overflows", (solver) => {
  for (const drag of [0, 0.001])
    expect(solveAny(suited({ ...usual, solver, drag, target: { position: v(100, 0, 1e155) } })).ok).toBe(false);
});

const extreme = fc
  .oneof(between(-323, 308), between(145, 165), between(-170, -150), between(-30, 30))
  .map((power) => 10 ** power);
const scalar = (ordinary) =>
  fc.oneof({ weight: 5, arbitrary: fc.constantFrom(...ordinary) }, { weight: 1, arbitrary: extreme });
const vector = (ordinary) => fc.tuple(direction, scalar(ordinary)).map(([unit, length]) => plus(v(), unit, length));

const extremeOptions = fc.record({
  origin: vector([0, 5]),
  target: fc.record({ position: vector([100]), velocity: vector([0, 10]), acceleration: vector([0, 0, 1]) }),
  speed: scalar([60]),
  gravity: fc.oneof(scalar([0, 9.81]), vector([9.81])),
  inheritedVelocity: vector([0, 5]),
  barrelLength: scalar([0, 3]),
  integratorStep: scalar([0, 1 / 240]),
  linearDamping: scalar([0, 0, 0.1]),
  maxApex: scalar([5]),
  time: scalar([3]),
  drag: scalar([0, 0.001]),
  wind: vector([0, 5]),
  thrust: scalar([10]),
  arc: fc.constantFrom("low", "high"),
});

test.each(SOLVERS)("at any magnitude, a shot of %s that is ok arrives", (solver) => {
  const slow = solver === "drag" || solver === "rocket";
  for (const options of fc.sample(extremeOptions, runs(slow ? 150 : 2000))) {
    const shot = solveAny(suited({ ...options, solver }));
    if (!shot.ok) continue;
    const { time, velocity, point } = shot;
    const about = JSON.stringify(options);
    expect(time + shot.gravity + size(velocity) + size(point) + size(shot.start), about).toSatisfy(Number.isFinite);
    // Rounding is relative to the largest term of either flight.
    const { position, velocity: targetVelocity, acceleration } = options.target;
    const speeds = size(velocity) + size(options.inheritedVelocity) + size(targetVelocity) + size(shot.wind);
    const accelerations = shot.gravity + size(acceleration) + (shot.thrust ?? 0);
    const terms =
      size(options.origin) + size(position) + (speeds + accelerations * (time + shot.integratorStep)) * time;
    expect(apart(point, targetAt(options.target, time)), about).toBeLessThanOrEqual(1e-9 * (1 + terms));
    expect(apart(positionAt(shot, time), point), about).toBeLessThanOrEqual(1e-5 * (1 + terms));
  }
});

test("a delay that overflows is refused, not blamed on the target", () => {
  const options = suited({ ...usual, solver: "exact", target: { position: v(100), acceleration: v(1) } });
  expect(solveAfter(options, 1e200)).toEqual({ ok: false, reason: "no-convergence" });
});

test.each([
  ["speed", { speed: 1e200 }],
  ["speed", { speed: 1e200, drag: 0.001 }],
  ["gravity", { gravity: 1e-320, drag: 0.001 }],
  ["height", { height: 1e308, drag: 0.001 }],
  ["wind", { wind: v(1e200), drag: 0.001 }],
  ["maxTime", { thrust: 30, maxTime: 1e200 }],
  ["linearDamping", { linearDamping: -1 }],
])("greatestRange names the %s at fault", (field, change) => {
  expect(() => greatestRange({ speed: 60, ...change })).toThrow(new RegExp(`^${field} must be`));
});
