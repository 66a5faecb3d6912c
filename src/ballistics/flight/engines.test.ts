// @module-tag slow
import { describe, expect, test } from "vitest";
import { engines, positionAt, solveExact, solveRocket } from "../index.ts";
import { solverNamed, solverNames } from "../solvers/registry.ts";
import { flyIn } from "../testing/real-engines.ts";
import { apart, plus, size, suited, v } from "../testing/support.ts";

const gravity = v(0, -9.81, 0);
const aim = { origin: v(0, 2, 0), target: { position: v(160, 1, 120) }, speed: 70, maxApex: 6, time: 4 };

/** Metres between the target and the engine's body at the shot's time. A renderer interpolates steps in this way. */
function missIn(engine, shot, { damping, force, ...world }, stepAt) {
  const steps = [];
  let elapsed = 0;
  while (elapsed < shot.time) elapsed += steps[steps.push(stepAt(steps.length)) - 1];
  const body = { ...shot, gravity: v(0, -shot.gravity, 0), damping, force, ...world };
  const [before, after] = flyIn[engine](body, steps).slice(-2);
  return apart(plus(after, plus(before, after, -1), (elapsed - shot.time) / steps.at(-1)), shot.point);
}

/** Centimetres, to the manual's one decimal place. */
const WORST_MISS = { havok: 1.2, rapier: 2.5, cannon: 0.2 };

describe.each(Object.entries(WORST_MISS))("flown in the real %s", (engine, most) => {
  const settings = [1 / 30, undefined, 1 / 144].flatMap((step) =>
    [undefined, 0, 0.1, 0.15].map((damping) => ({ step, damping })),
  );

  test.each(settings)(
    `every solver lands within ${most} cm at 200 m, with step $step and damping $damping`,
    (setting) => {
      let worst = 0;
      for (const solver of solverNames()) {
        for (const arc of ["low", "high"]) {
          const shot = solverNamed(solver).solve(suited({ ...aim, solver, arc, gravity, ...engines[engine](setting) }));
          expect(shot.ok).toBe(true);
          worst = Math.max(
            worst,
            missIn(engine, shot, setting, () => setting.step ?? 1 / 60),
          );
        }
      }
      if (process.env.FIGURES) console.log(engine, setting, worst);
      expect(100 * worst).toBeLessThan(most + 0.05);
    },
  );

  test("positionAt follows a heavily damped body at every step", () => {
    const [step, damping] = [1 / 30, 0.9];
    const shot = solveExact({ ...aim, target: { position: v(15) }, ...engines[engine]({ step, damping }) });
    const flight = flyIn[engine]({ ...shot, gravity, damping }, Array(90).fill(step));
    for (const [index, position] of flight.entries())
      expect(apart(position, positionAt(shot, (index + 1) * step))).toBeLessThan(0.002);
  });

  test("a rocket lands within 5 cm when its thrust is integrated as gravity is", () => {
    const shot = solveRocket({ ...aim, speed: 20, thrust: 30, ...engines[engine]({ damping: 0.1 }) });
    const force = plus(v(), shot.velocity, 30 / size(shot.velocity));
    expect(missIn(engine, shot, { damping: 0.1, force }, () => 1 / 60)).toBeLessThan(0.05);
  });
});

test.each([
  [1, 0],
  [2, 0],
  [10, 0],
  [2, 3],
])(
  "a shell lands within 5 cm in a real Rapier of %i iterations, with %i more for its body",
  (iterations, extraIterations) => {
    for (const damping of [0, 0.1]) {
      const preset = engines.rapier({ damping, numSolverIterations: iterations + extraIterations });
      const shot = solveExact({ ...aim, arc: "high", ...preset });
      expect(missIn("rapier", shot, { damping, iterations, extraIterations }, () => 1 / 60)).toBeLessThan(0.05);
    }
  },
);

test("a preset refuses an option that it does not have", () => {
  expect(() => engines.havok({ numSolverIterations: 1 })).toThrow("numSolverIterations is not an option");
  expect(() => engines.rapier({ linearDamping: 1 })).toThrow("linearDamping is not an option");
});

test("a step that varies by half either way is served by its mean", () => {
  for (const damping of [0, 0.1]) {
    const shot = solveExact({ ...aim, ...engines.havok({ damping }) });
    const miss = missIn("havok", shot, { damping }, (index) => (1 + 0.5 * Math.sin(index)) / 60);
    if (process.env.FIGURES) console.log("varying", damping, miss);
    expect(miss).toBeLessThan(0.05);
  }
});

test("without damping, a preset gives the same answer as its substep alone", () => {
  expect(solveExact({ ...aim, ...engines.havok() })).toStrictEqual(solveExact({ ...aim, integratorStep: 1 / 240 }));
});

test.each([
  ["step", "havok", { step: 0 }],
  ["step", "cannon", { step: NaN }],
  ["damping", "rapier", { damping: -1 }],
  ["numSolverIterations", "rapier", { numSolverIterations: 0.5 }],
  ["damping", "havok", { damping: 60 }],
  ["damping", "cannon", { damping: 1 }],
])("a bad %s for %s is named", (field, engine, options) => {
  expect(() => engines[engine](options)).toThrow(new RegExp(`^${field} must be`));
});
