import fc from "fast-check";
import { expect, test } from "vitest";
import { positionAt, solveApex, solveCompensated, solveExact, solveTimed } from "./index.ts";
import { interceptCounter } from "./testing/exact-roots.ts";
import {
  anyProblem,
  apart,
  between,
  flownTo,
  plus,
  runs,
  size,
  sometimes,
  spanning,
  targetAt,
  v,
} from "./testing/support.ts";

/** Checks the contract's common part, to 1e-9 of the distances flown and a few roundings of the coordinates. */
function expectToMeet(options, shot) {
  const { origin, target, inheritedVelocity = v(), barrelLength = 0, integratorStep } = options;
  const flown = size(shot.velocity) * shot.time + apart(target.position, origin) + size(inheritedVelocity) * shot.time;
  const tolerance = 1e-9 * flown + 1e-15 * size(origin);
  expect(shot.time).toBeGreaterThanOrEqual(0);
  expect(apart(shot.point, targetAt(target, shot.time))).toBeLessThanOrEqual(tolerance);
  expect(apart(shot.point, flownTo(shot, shot.time, integratorStep))).toBeLessThanOrEqual(tolerance);
  expect(apart(shot.point, positionAt(shot, shot.time))).toBeLessThanOrEqual(tolerance);
  const muzzle = plus(shot.velocity, inheritedVelocity, -1);
  if (size(muzzle) < 1e-6) return;
  expect(apart(shot.start, plus(origin, muzzle, barrelLength / size(muzzle)))).toBeLessThanOrEqual(tolerance);
}

function expectRightIntercept(options, shot, margin = 1e-9) {
  const count = interceptCounter(options);
  if (!shot.ok) return expect([shot.reason, count(0, Infinity)]).toEqual(["unreachable", 0]);
  const passedOver =
    options.arc === "high" ? count(shot.time * (1 + margin), Infinity) : count(0, shot.time * (1 - margin));
  expect(passedOver).toBe(0);
  expect(count(shot.time * (1 - margin), shot.time * (1 + margin))).toBeGreaterThan(0);
}

function checkExact(options, margin?) {
  const shot = solveExact(options);
  expectRightIntercept(options, shot, margin);
  if (!shot.ok) return false;
  expectToMeet(options, shot);
  expect(apart(shot.velocity, options.inheritedVelocity ?? v()) / options.speed).toBeCloseTo(1, 11);
  return true;
}

const nominalSpeed = (options, shot) =>
  apart(
    shot.velocity,
    plus(options.inheritedVelocity, v(0, 1), (shot.gravity * (shot.time + options.integratorStep)) / 2),
  );

const arc = fc.constantFrom("low", "high");

test("solveExact finds the earliest or latest intercept whenever there is one", () => {
  const solved = fc
    .sample(fc.tuple(anyProblem, arc), runs(2000))
    .filter(([options, arc]) => checkExact({ ...options, arc }));
  expect(solved.length).toBeGreaterThan(500);
});

test("solveExact is right for fast targets that pass close by", () => {
  const passes = fc.tuple(anyProblem, arc, spanning(1, 100), spanning(1e-4, 1));
  let fourfold = 0;
  for (const [problem, arc, pace, wide] of fc.sample(passes, runs(1000))) {
    const offset = plus(problem.target.position, problem.origin, -1);
    const velocity = plus(v(0, 0, wide * problem.speed), offset, (-pace * problem.speed) / size(offset));
    const options = { ...problem, arc, target: { ...problem.target, velocity } };
    checkExact(options);
    if (interceptCounter(options)(0, Infinity) === 4) fourfold++;
  }
  expect(fourfold).toBeGreaterThan(5);
});

test("solveExact is right on both sides of the edge of range, down to a part in 10¹²", () => {
  const edges = fc.tuple(anyProblem, arc, spanning(1e-12, 1e-3));
  let tried = 0;
  for (const [problem, arc, margin] of fc.sample(edges, runs(400))) {
    const reaches = (speed) => solveExact({ ...problem, speed }).ok;
    let [slow, fast] = [1, 2000];
    if (problem.gravity === 0 || reaches(slow) || !reaches(fast)) continue;
    for (let round = 0; round < 60; round++) {
      if (reaches((slow + fast) / 2)) fast = (slow + fast) / 2;
      else slow = (slow + fast) / 2;
    }
    // Two roots merge at the edge, where a time is known only to the square root of the rounding error.
    expect(checkExact({ ...problem, arc, speed: fast * (1 + margin) }, 1e-7)).toBe(true);
    expect(checkExact({ ...problem, arc, speed: slow * (1 - margin) })).toBe(false);
    tried++;
  }
  expect(tried).toBeGreaterThan(100);
});

test("solveCompensated takes the earliest gravity-free intercept and adds lift", () => {
  for (const problem of fc.sample(anyProblem, runs(1500))) {
    const options = { ...problem, barrelLength: 0 };
    const shot = solveCompensated(options);
    expectRightIntercept({ ...options, gravity: 0 }, shot);
    if (shot.ok) expectToMeet(options, shot);
  }
});

/** Times, before `until`, at which a compensated shell from a barrel would be past the target. */
function overshoots(options, until) {
  return Array.from({ length: 400 }, (_, index) => until * 0.97 ** (index + 1)).filter((time) => {
    const line = plus(plus(targetAt(options.target, time), options.origin, -1), options.inheritedVelocity, -time);
    const lifted = plus(line, v(0, 1), (options.gravity * time * (time + options.integratorStep)) / 2);
    return size(plus(line, lifted, -options.barrelLength / size(lifted))) < options.speed * time;
  });
}

test("with a barrel, solveCompensated keeps the nominal speed from the muzzle, and passes nothing over", () => {
  for (const options of fc.sample(anyProblem, runs(1500))) {
    const shot = solveCompensated(options);
    if (shot.reason === "inside-barrel") continue;
    expect(overshoots(options, shot.ok ? shot.time : 1000), JSON.stringify(options)).toEqual([]);
    if (!shot.ok) continue;
    expectToMeet(options, shot);
    expect(Math.abs(nominalSpeed(options, shot) - options.speed)).toBeLessThan(
      1e-9 * (options.speed + size(shot.velocity)),
    );
  }
});

test("solveApex keeps as much gravity as the cap allows", () => {
  let eased = 0;
  for (const [problem, maxApex] of fc.sample(fc.tuple(anyProblem, sometimes(spanning(0.01, 100), 0)), runs(1500))) {
    const options = { ...problem, maxApex };
    const shot = solveApex(options);
    if (options.barrelLength === 0) expect(shot.time).toBe(solveCompensated(options).time);
    if (!shot.ok) continue;
    expectToMeet(options, shot);
    expect(Math.abs(nominalSpeed(options, shot) - options.speed)).toBeLessThan(
      1e-9 * (options.speed + size(shot.velocity)),
    );
    const top = Math.min(Math.max(shot.velocity.y / shot.gravity - options.integratorStep / 2 || 0, 0), shot.time);
    const peak = flownTo(shot, top, options.integratorStep).y - Math.max(shot.start.y, shot.point.y);
    const tolerance = 1e-9 * (1 + size(shot.velocity) * shot.time);
    expect(peak).toBeLessThanOrEqual(maxApex + tolerance);
    expect(shot.gravity).toBeLessThanOrEqual(options.gravity);
    if (shot.gravity === options.gravity) continue;
    expect(peak).toBeGreaterThanOrEqual(maxApex - tolerance);
    eased++;
  }
  expect(eased).toBeGreaterThan(100);
});

test("solveTimed arrives when asked", () => {
  for (const [problem, time] of fc.sample(fc.tuple(anyProblem, between(0.01, 60)), runs(1000))) {
    const shot = solveTimed({ ...problem, time });
    if (!shot.ok) {
      const bare = solveTimed({ ...problem, time, barrelLength: 0 });
      expect(apart(bare.velocity, problem.inheritedVelocity) * time).toBeLessThan(problem.barrelLength);
      continue;
    }
    expect(shot.time).toBe(time);
    expectToMeet(problem, shot);
  }
});
