import { describe, expect, test } from "vitest";
import { apexOf, createSolution, solveApex, solveCompensated, solveDrag, solveExact, solveTimed } from "./index.ts";
import cases from "./solver-cases.json";
import { solverNamed, solverNames } from "./solvers/registry.ts";
import { apart, size, suited, v } from "./testing/support.ts";

test.each(cases)("$solver: $name", ({ solver, input, expect: wanted }) => {
  const shot = { solveCompensated, solveExact }[solver](input);
  expect(shot.ok).toBe(wanted.ok);
  if (!wanted.ok) return expect(shot.reason).toBe("unreachable");
  expect(Math.abs(shot.time - wanted.time)).toBeLessThanOrEqual(1e-9 * wanted.time);
  expect(apart(shot.velocity, wanted.velocity)).toBeLessThanOrEqual(1e-9 * size(wanted.velocity));
  expect(apart(shot.point, wanted.point)).toBeLessThanOrEqual(1e-9 * size(wanted.point));
});

const shared = {
  origin: v(1, 2, 3),
  target: { position: v(150, 0, 20), velocity: v(0, 0, 8), acceleration: v(0.5, 0, 0) },
  speed: 60,
  gravity: 9.81,
  maxApex: 3,
  time: 4,
  drag: 0.001,
  wind: v(3, 0, 0),
  inheritedVelocity: v(2, 0, 0),
  barrelLength: 4,
  integratorStep: 1 / 240,
};

function frozen(value) {
  for (const part of Object.values(value)) if (typeof part === "object") frozen(part);
  return Object.freeze(value);
}

describe.each(solverNames())("%s", (solver) => {
  const { solve } = solverNamed(solver);
  const everything = suited({ ...shared, solver });

  test("changes no input, and keeps no result", () => {
    const first = solve(frozen(structuredClone(everything)));
    const kept = structuredClone(first);
    solve({ ...everything, origin: v(9, 9, 9) });
    expect(first).toEqual({ ...kept, ok: true });
  });

  test("fills a caller's solution with the same answer", () => {
    const out = createSolution();
    expect(solve(everything, out)).toBe(out);
    expect(out).toEqual(solve(everything));
    expect(solve(everything, solveExact({ ...shared, drag: 0, speed: 90 }))).toEqual(out);
  });

  test("serves as the callback of map", () => {
    expect([everything, everything].map(solve)[1]).toEqual(solve(everything));
  });

  test("a target at the origin is met at once, or at the time asked for", () => {
    for (const arc of ["low", "high"]) {
      const shot = solve(
        suited({ ...everything, arc, barrelLength: 0, target: { position: v(1, 2, 3), velocity: v(5) } }),
      );
      expect(shot.time).toBe(solve === solveTimed ? 4 : 0);
      expect(size(shot.velocity)).toBeLessThan(Infinity);
    }
  });

  test("a target inside the barrel is refused", () => {
    const shot = solve({ ...everything, time: 0.1, target: { position: v(2, 2, 3) } });
    expect(shot).toEqual({ ok: false, reason: "inside-barrel" });
  });

  test("sizes that overflow give a refusal or finite numbers", () => {
    for (const huge of [1e150, 1e300, 1e-300]) {
      for (const change of [
        { speed: huge },
        { gravity: huge },
        { drag: huge },
        { target: { position: v(huge, huge) } },
      ]) {
        const shot = solve(suited({ ...everything, ...change }));
        if (shot.ok) expect(size(shot.velocity) + shot.time, JSON.stringify(change)).toSatisfy(Number.isFinite);
      }
    }
  });

  test.each([
    ["origin.y", { origin: v(0, NaN) }],
    ["origin", { origin: undefined }],
    ["target", { target: undefined }],
    ["target.position.x", { target: { position: [1, 2, 3] } }],
    ["target.velocity.z", { target: { position: v(9), velocity: v(0, 0, Infinity) } }],
    ["target.acceleration.x", { target: { position: v(9), acceleration: v("1") } }],
    ["inheritedVelocity.x", { inheritedVelocity: v(NaN) }],
    ["gravity", { gravity: -9.81 }],
    ["barrelLength", { barrelLength: -1 }],
    ["integratorStep", { integratorStep: NaN }],
  ])("names a bad %s", (field, change) => {
    expect(() => solve({ ...everything, ...change })).toThrow(RangeError);
    expect(() => solve({ ...everything, ...change })).toThrow(`${field} must be`);
  });
});

test.each([
  ["speed", solveCompensated, { speed: 0 }],
  ["speed", solveExact, { speed: Infinity }],
  ["arc", solveExact, { arc: "auto" }],
  ["arc", solveDrag, { arc: "HIGH" }],
  ["maxApex", solveApex, { maxApex: -1 }],
  ["maxApex", solveApex, { maxApex: undefined }],
  ["time", solveTimed, { time: 0 }],
  ["drag", solveDrag, { drag: -0.1 }],
  ["wind.x", solveDrag, { wind: v(NaN) }],
])("a solver's own bad %s is named", (field, solve, change) => {
  expect(() => solve({ ...shared, drag: 0, ...change })).toThrow(`${field} must be`);
});

test("a slow shell peaks at 123 m, unless its gravity is eased", () => {
  const slow = { origin: v(), target: { position: v(200) }, speed: 20 };
  expect(apexOf(solveCompensated(slow)).point.y).toBeCloseTo(122.625, 9);
  const eased = solveApex({ ...slow, maxApex: 25 });
  expect([eased.time, eased.gravity, apexOf(eased).point.y]).toEqual([10, 2, 25].map((n) => expect.closeTo(n, 9)));
});

test("a target exactly as fast as the shell is not caught by rounding", () => {
  for (let degrees = 1; degrees < 90; degrees++) {
    const velocity = v(60 * Math.cos(degrees * 0.01745), 0, 60 * Math.sin(degrees * 0.01745));
    const chase = { origin: v(), target: { position: v(100), velocity }, speed: 60, gravity: 0 };
    expect([solveCompensated(chase).ok, solveExact(chase).ok]).toEqual([false, false]);
  }
});

test("the very top of a vertical shot is reached", () => {
  const shot = solveExact({ origin: v(), target: { position: v(0, 180) }, speed: 60, gravity: 10 });
  expect(shot.time).toBeCloseTo(6, 6);
});
