// @module-tag slow
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import {
  anglesOf,
  apexOf,
  createSolution,
  engines,
  greatestRange,
  pathAlong,
  positionAt,
  solveApex,
  solveCompensated,
  solveExact,
  solvePath,
  solveRocket,
  solveTurning,
} from "./index.ts";
import { cloneSolution } from "./shot.ts";
import { solveAfter, solveAny } from "./solvers/dispatch.ts";
import {
  anyProblem,
  apart,
  between,
  direction,
  flyWithOptions,
  plus,
  runs,
  size,
  sometimes,
  spanning,
  suited,
  targetAt,
  v,
  vector,
} from "./testing/support.ts";

const SOLVERS = ["compensated", "exact", "apex", "timed", "drag", "rocket"];
const dot = (a, b) => a.x * b.x + a.y * b.y + a.z * b.z;

const anyOptions = fc.record({
  origin: vector(between(0, 10)),
  target: fc.record({
    position: vector(between(30, 200)),
    velocity: sometimes(vector(spanning(1, 60)), v()),
    acceleration: sometimes(vector(between(0, 3)), v()),
  }),
  speed: between(40, 120),
  gravity: fc.oneof(fc.constantFrom(v(), v(0, -9.81)), vector(between(3, 20))),
  linearDamping: fc.oneof(fc.constantFrom(0, 1e-12), spanning(0.01, 0.6), spanning(0.01, 0.6)),
  inheritedVelocity: sometimes(vector(between(0, 15)), v()),
  barrelLength: sometimes(between(0, 4), 0),
  arc: fc.constantFrom("low", "high"),
  maxApex: sometimes(between(0, 10), 0),
  time: between(0.5, 8),
  drag: sometimes(spanning(1e-4, 3e-3), 0),
  wind: vector(between(0, 10)),
  thrust: sometimes(spanning(1, 50), 0),
});

describe.each(SOLVERS)("%s", (solver) => {
  test("meets its target by an independent integration, which positionAt and apexOf follow", () => {
    let solved = 0;
    const samples = fc.sample(anyOptions, runs(80));
    for (const options of samples) {
      const shot = solveAny(suited({ ...options, solver }));
      expect(shot.reason).not.toBe("no-convergence");
      if (!shot.ok || shot.time > 30) continue;
      solved++;
      const about = JSON.stringify(options);
      const down = size(options.gravity) > 0 ? plus(v(), options.gravity, 1 / size(options.gravity)) : v(0, -1);
      const forces = suited({ ...options, solver, gravity: plus(v(), down, shot.gravity) });
      expect(apart(flyWithOptions(forces, shot, shot.time), targetAt(options.target, shot.time)), about).toBeLessThan(
        5e-3,
      );
      const halfway = flyWithOptions(forces, shot, shot.time / 2);
      expect(apart(halfway, positionAt(shot, shot.time / 2)), about).toBeLessThan(5e-3);
      if (["exact", "drag", "rocket"].includes(solver))
        expect(apart(shot.velocity, options.inheritedVelocity)).toBeCloseTo(options.speed, 9);
      if (solver !== "apex") expect(shot.gravity).toBeCloseTo(size(options.gravity), 12);

      const peak = -dot(apexOf(shot).point, down);
      const heights = Array.from({ length: 21 }, (_, part) => -dot(positionAt(shot, (shot.time * part) / 20), down));
      expect(peak, about).toBeGreaterThan(Math.max(...heights) - 1e-4);
      if (solver !== "apex") continue;
      const above = peak - Math.max(heights[0], heights[20]);
      expect(above, about).toBeLessThan(options.maxApex + 1e-6);
      if (shot.gravity < size(options.gravity) - 1e-9) expect(above, about).toBeCloseTo(options.maxApex, 5);
    }
    expect(solved).toBeGreaterThan(samples.length / 3);
  });

  test("agrees with its search along a path, within limits too", () => {
    const limits = fc.record({ minHeight: sometimes(between(-150, 50), undefined) });
    for (const [options, limit] of fc.sample(fc.tuple(anyOptions, limits), runs(80))) {
      const both = suited({ ...options, ...limit, solver, ...(options.time > 6 && engines.cannon({ damping: 0.1 })) });
      const plain = solveAny(both);
      // A path is searched for 60 s, so a later intercept changes which is the last.
      if (plain.time > 60 || solveAny({ ...both, minHeight: undefined }).time > 60) continue;
      const along = solvePath({ ...both, path: (time) => targetAt(options.target, time) });
      expect(along.ok, JSON.stringify(both)).toBe(plain.ok);
      if (!plain.ok) continue;
      expect(apart(along.velocity, plain.velocity), JSON.stringify(both)).toBeLessThan(1e-3);
      expect(plain.point.y).toBeGreaterThanOrEqual(limit.minHeight ?? -Infinity);
    }
  });

  const usual = suited({ solver, origin: v(0, 2.4), speed: 60, maxApex: 5, time: 3, drag: 1e-3, thrust: 5 });
  const still = { ...usual, target: { position: v(150, 0.1) } };

  test("plays in 2D with y down", () => {
    const flat = (x, y) => ({ x, y });
    const game = (vector, sign) => ({
      ...usual,
      origin: vector(1, 2 * sign),
      target: { position: vector(150, 9 * sign), velocity: vector(-4, sign), acceleration: vector(1, 0) },
      inheritedVelocity: vector(2, 0),
      wind: usual.drag ? vector(3, 0) : undefined,
      gravity: sign > 0 ? 9.81 : vector(0, 9.81),
    });
    const [upright, flipped] = [solveAny(game(v, 1)), solveAny(game(flat, -1))];
    expect(apart(flipped.velocity, { ...upright.velocity, y: -upright.velocity.y })).toBeLessThan(1e-9);
    expect(flipped.down).toEqual(v(0, 1, 0));
    expect(apexOf(flipped).point.y).toBeCloseTo(-apexOf(upright).point.y, 6);
    expect(solveAny(game(flat, 1))).toStrictEqual(upright);
    expect(solveAfter(game(flat, 1), 0.5)).toStrictEqual(solveAfter(game(v, 1), 0.5));
    const turret = { yaw: 90, elevation: 0, turnRate: 90 };
    expect(solveTurning({ ...game(flat, 1), turret })).toStrictEqual(solveTurning({ ...game(v, 1), turret }));
    const fills = (time, out) => Object.assign(out, flat(150 + time, 0));
    for (const path of [fills, pathAlong({ waypoints: [flat(150, 0), flat(250, 0)], speed: 1 })])
      expect(solvePath({ ...usual, origin: v(0, 0, 5), path }).point.z).toBe(0);
  });

  test("refuses an intercept that is too late or too low, but not one at the limit", () => {
    const shot = solveAny(still);
    expect(solveAny({ ...still, maxTime: shot.time * 1.001, minHeight: 0.1 }).time).toBe(shot.time);
    for (const limit of [{ maxTime: shot.time * 0.999 }, { minHeight: 0.11 }]) {
      expect(solveAny({ ...still, ...limit })).toEqual({ ok: false, reason: "unreachable" });
      expect(solvePath({ ...still, ...limit, path: () => still.target.position, timeHint: shot.time }).ok).toBe(false);
    }
  });

  test("has optional fields only when they are needed, in a reused solution too", () => {
    const plain = { ...still, thrust: 0 };
    const keys = Object.keys(createSolution());
    const unused = { gravity: v(0, -9.81), linearDamping: 0, maxTime: undefined, minHeight: undefined };
    expect(Object.keys(solveAny({ ...plain, ...unused }))).toEqual(keys);
    const rich = { ...still, gravity: v(1, -9), inheritedVelocity: v(0, 0, 4), ...engines.cannon() };
    const out = createSolution();
    for (const options of [rich, plain, { ...rich, gravity: 9 }, { ...rich, linearDamping: 0 }, plain]) {
      solveRocket({ ...rich, thrust: 5 }, out);
      expect(solveAny(options, out)).toStrictEqual(solveAny(options));
      expect(structuredClone(out)).toEqual(out);
      const [twin, kept] = [cloneSolution(out), structuredClone(out)];
      solveRocket({ ...rich, thrust: 5, gravity: v(-1, -9), inheritedVelocity: v(1) }, out);
      expect(twin).toEqual(kept);
    }
  });

  test.each([
    ["gravity.y", { gravity: { x: 1 } }],
    ["gravity", { gravity: null }],
    ["origin.z", { origin: { x: 0, y: 0, z: null } }],
    ["linearDamping", { linearDamping: -0.1 }],
    ["linearDamping", { linearDamping: "0" }],
    ["dampingDelay", { dampingDelay: NaN }],
    ["dampingDelay", { linearDamping: 2, dampingDelay: -0.5 }],
    ["maxTime", { maxTime: 0 }],
    ["maxTime", { maxTime: "9" }],
    ["minHeight", { minHeight: NaN }],
  ])("names a bad %s", (field, change) => {
    expect(() => solveAny({ ...still, ...change })).toThrow(new RegExp(`^${field} must be`));
  });
});

test.each(["exact", "drag", "rocket"])(
  "%s solves whatever its shell really meets, and passes nothing over",
  (solver) => {
    for (const [options, barrel] of fc.sample(fc.tuple(anyOptions, direction), runs(150))) {
      const { origin, barrelLength, inheritedVelocity, speed, time, target } = options;
      const launch = { start: plus(origin, barrel, barrelLength), velocity: plus(inheritedVelocity, barrel, speed) };
      const met = flyWithOptions(suited({ ...options, solver }), launch, time);
      const position = plus(met, targetAt({ ...target, position: v() }, time), -1);
      const [low, high] = ["low", "high"].map((arc) =>
        solveAny(suited({ ...options, solver, arc, target: { ...target, position } })),
      );
      if (low.reason === "inside-barrel") continue;
      expect(low.time, JSON.stringify([options, position])).toBeLessThan(time + 0.01);
      expect(high.time, JSON.stringify([options, position])).toBeGreaterThan(time - 0.01);
    }
  },
);

describe.each([
  ["exact", {}],
  ["exact", { linearDamping: 0.05 }],
  ["drag", { drag: 5e-4 }],
  ["rocket", { thrust: 2 }],
])("limits for %s with %o", (solver, forces) => {
  const gun = { solver, origin: v(), speed: 60, ...forces };

  test("a high arc that is ruled out does not become the low one", () => {
    const sinking = { ...gun, target: { position: v(100, 10), velocity: v(0, -2) } };
    for (const limit of [{ maxTime: 5 }, { minHeight: 0 }]) {
      expect(["low", "high"].map((arc) => solveAny({ ...sinking, ...limit, arc }).ok)).toEqual([true, false]);
    }
  });

  test("a target that is too low at first is met later", () => {
    const rising = { ...gun, target: { position: v(100, -10), velocity: v(0, 2) } };
    expect(solveAny(rising).point.y).toBeLessThan(0);
    expect(solveAny({ ...rising, minHeight: 0 }).time).toBeCloseTo(solveAny({ ...rising, arc: "high" }).time, 5);
  });
});

test("with damping of 0.1, 45 m/s reaches 120 m at 23.27°", () => {
  const shot = solveExact({ origin: v(), target: { position: v(120) }, speed: 45, linearDamping: 0.1 });
  expect(anglesOf(shot).elevation).toBeCloseTo(23.27, 2);
});

test("damping leaves a compensated shot's time as it was, even beyond a damped shell's range", () => {
  const far = { origin: v(), target: { position: v(300) }, speed: 30, linearDamping: 0.2, maxApex: 10 };
  expect([solveCompensated(far).time, solveApex(far).time]).toEqual([10, 10]);
  expect(solveExact({ ...far, gravity: 0 })).toEqual({ ok: false, reason: "unreachable" });
});

describe("a rocket", () => {
  const crossing = { origin: v(), target: { position: v(0, 0, 300), velocity: v(25) }, speed: 20, thrust: 30 };

  test("leads a crossing target", () => {
    const [weightless, heavy] = [0, 9.81].map((gravity) => solveRocket({ ...crossing, gravity }));
    expect([anglesOf(weightless).yaw, weightless.time]).toEqual([expect.closeTo(18.31, 2), expect.closeTo(3.971, 3)]);
    expect([anglesOf(heavy).elevation, heavy.time]).toEqual([expect.closeTo(14.24, 2), expect.closeTo(4.047, 3)]);
  });

  test("without thrust finds the same intercepts as the quartic, over the whole domain", () => {
    for (const [options, arc] of fc.sample(fc.tuple(anyProblem, fc.constantFrom("low", "high")), runs(3000))) {
      const [marched, exact] = [solveRocket, solveExact].map((solve) => solve({ ...options, arc, thrust: 0 }));
      expect(marched.ok, JSON.stringify([options, arc])).toBe(exact.ok);
      if (exact.ok) expect(marched.time / exact.time, JSON.stringify([options, arc])).toBeCloseTo(1, 6);
    }
  });

  test("thrusts along the barrel of a copy with another velocity", () => {
    const inheritedVelocity = v(0, 0, 10);
    const shot = solveRocket({ ...crossing, gravity: 0, inheritedVelocity });
    expect(positionAt({ ...shot, velocity: v(20, 0, 10) }, 2)).toEqual(v(100, 0, 20));
  });

  test("meets a target at the origin at once, and needs its thrust", () => {
    for (const arc of ["low", "high"])
      expect(solveRocket({ ...crossing, arc, target: { position: v() } }).time).toBe(0);
    expect(() => solveRocket({ ...crossing, thrust: undefined })).toThrow("thrust must be");
  });
});

test.each([
  { linearDamping: 0.1, height: 20 },
  { linearDamping: 0.5, gravity: 0 },
  { linearDamping: 0.2, drag: 0.002, wind: v(0, 0, 12), height: 80 },
  { thrust: 6 },
  { thrust: 30, maxTime: 4 },
  { maxTime: 2 },
  engines.cannon(),
])("the greatest range with %o is where the solver stops", (forces) => {
  const range = greatestRange({ speed: 60, ...forces });
  const reaches = (z) =>
    solveRocket({ origin: v(), speed: 60, thrust: 0, ...forces, target: { position: v(0, -(forces.height ?? 0), z) } })
      .ok;
  expect([reaches(range * 0.9999), reaches(range * 1.0001)]).toEqual([true, false]);
});

test("the greatest range is measured across gravity, and is endless for a rocket that holds itself up", () => {
  const air = { speed: 60, height: 10, drag: 0.002, wind: v(8), yaw: 90 };
  for (const gravity of [v(0, 9.81), v(0, 0, -9.81)])
    expect(greatestRange({ ...air, gravity })).toBeCloseTo(greatestRange(air), 3);
  expect(() => greatestRange({ ...air, gravity: v(9.81) })).toThrow("yaw must be across gravity");
  expect(greatestRange({ speed: 20, thrust: 30 })).toBe(Infinity);
});
