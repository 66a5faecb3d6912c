import { expect, test } from "vitest";
import {
  greatestRange,
  solveApex,
  solveCompensated,
  solveDrag,
  solveExact,
  solvePath,
  solveRocket,
  solveTimed,
  solveTurning,
} from "../index.ts";
import { v } from "../testing/support.ts";

const target = { position: v(120, 0, 50) };
const path = () => target.position;
const turret = { yaw: 0, elevation: 0, turnRate: 90 };
const gun = { origin: v(), speed: 60 };

test.each([
  [solveExact, { drag: 0.002 }, "drag needs the drag solver, not exact"],
  [solveExact, { drag: Number.NaN }, "drag needs the drag solver, not exact"],
  [solveExact, { thrust: 5 }, "thrust needs the rocket solver, not exact"],
  [solveExact, { wind: v(0, 0, 4) }, "wind needs drag"],
  [solveExact, { dampingDelay: 0.01 }, "dampingDelay needs linearDamping"],
  [solveDrag, { thrust: 5 }, "thrust needs the rocket solver, not drag"],
  [solveDrag, { wind: { x: 0, y: 4 } }, "wind needs drag"],
  [solveCompensated, { arc: "high" }, "arc needs the exact solver, not compensated"],
  [solveApex, { maxApex: 5, drag: 0.002 }, "drag needs the drag solver, not apex"],
  [solveTimed, { time: 2, arc: "high" }, "arc needs the exact solver, not timed"],
  [greatestRange, { wind: v(4) }, "wind needs drag"],
  [solvePath, { path, time: 2 }, "time cannot go with speed, since no solver takes both; leave one of them out"],
  [solvePath, { path, maxApex: 5, arc: "high" }, "arc cannot go with maxApex"],
  [solveTurning, { path, turret }, "target cannot go with path"],
])("%o refuses %j", (solve, options, message) => {
  expect(() => solve({ ...gun, target, ...options })).toThrow(RangeError);
  expect(() => solve({ ...gun, target, ...options })).toThrow(message);
});

test("a solver that is called by name passes over another's time and maxApex, and over what asks for nothing", () => {
  const shared = { ...gun, target, time: 2, maxApex: 5, arc: "low", drag: 0, wind: v(9), thrust: 0 };
  for (const solve of [solveExact, solveCompensated, solveDrag])
    expect(solve(shared)).toStrictEqual(solve({ ...gun, target }));
  expect(solveTimed(shared)).toStrictEqual(solveTimed({ origin: v(), target, time: 2 }));
});

test.each([
  [{}, solveCompensated],
  [{ arc: "high" }, solveExact],
  [{ maxApex: 0 }, solveApex],
  [{ time: 2, speed: undefined }, solveTimed],
  [{ drag: 0.001, arc: "high" }, solveDrag],
  [{ drag: 0.001, thrust: 3 }, solveRocket],
])("with no solver named, %j implies one", (options, solve) => {
  const { time, velocity } = solve({ ...gun, ...options, target });
  const along = solvePath({ ...gun, ...options, path });
  expect(along.time).toBeCloseTo(time, 4);
  expect(along.velocity.y).toBeCloseTo(velocity.y, 4);
  expect(solveTurning({ ...gun, ...options, target, turret }).velocity).toEqual(velocity);
});

test("along a path, a lob that would take too long is refused, and is not swapped for the low arc", () => {
  const lob = { ...gun, path, arc: "high" };
  const { time } = solvePath(lob);
  expect(solvePath({ ...lob, maxTime: time + 0.1 }).time).toBeCloseTo(time, 6);
  expect(solvePath({ ...lob, maxTime: time - 0.1 })).toEqual({ ok: false, reason: "unreachable" });
  expect(solvePath({ ...lob, speed: 400 })).toEqual({ ok: false, reason: "unreachable" });
});

test.each([{ integratorStep: 0.1 }, { barrelLength: 5 }, { inheritedVelocity: v(0, 0, 12) }])(
  "greatestRange with %j is where the solver's reach ends",
  (options) => {
    const range = greatestRange({ speed: 60, ...options });
    const reaches = (metres) => solveExact({ ...gun, ...options, target: { position: v(0, 0, metres) } }).ok;
    expect([range - 0.01, range + 0.01].map(reaches), `${range}`).toEqual([true, false]);
  },
);
