import { expect, test } from "vitest";
import { diagnose, positionAt, solveExact } from "../index.ts";
import { flyIn } from "../testing/real-engines.ts";
import { plus, v } from "../testing/support.ts";

const aim = { origin: v(0, 2, 0), target: { position: v(150, 1, 40) }, speed: 60 };
const shot = solveExact(aim);
const sampled = (path, count = 30, until = shot.time) =>
  Array.from({ length: count }, (_, index) => ((index + 1) * until) / count).map((time) => ({
    time,
    position: path(time),
  }));
const flown = (changes) => (time) => positionAt({ ...shot, ...changes }, time);
const heavy = flown({ gravity: 16 });

test("three samples name a gravity, with its figures", () => {
  expect(diagnose(shot, sampled(heavy, 3))).toEqual({
    cause: "gravity",
    message: expect.stringContaining("gravity of 16, not 9.81"),
    fix: { gravity: 16 },
  });
});

test("a game that steps its own gravity is told both numbers at once", () => {
  const { fix } = diagnose(shot, sampled(flown({ gravity: 20, integratorStep: 0.02 })));
  expect(fix).toEqual({ gravity: 20, integratorStep: 0.02 });
});

test("no gravity is told as 0", () => {
  expect(diagnose(shot, sampled(flown({ gravity: 0 }))).fix).toEqual({ gravity: 0 });
});

test("samples may be out of order, repeated and frozen", () => {
  const frozen = (value) => Object.freeze(value);
  const samples = sampled((time) => frozen(heavy(time))).map(frozen);
  expect(diagnose(frozen({ ...shot }), frozen([...samples.toReversed(), ...samples])).fix).toEqual({ gravity: 16 });
});

test.each([
  ["no samples", []],
  ["two samples", sampled(heavy, 2)],
  ["a shell that never moves", sampled(() => shot.start)],
  ["a glimpse", sampled((time) => plus(flown({})(time), v(0, 0.02 * Math.sin(900 * time))), 6, 0.1)],
])("%s is too few", (_, samples) => {
  expect(diagnose(shot, samples)).toEqual({ cause: "unknown", message: expect.stringMatching(/^Too few/), fix: {} });
});

test("a shell that weaves has no single cause", () => {
  const weaving = (time) => plus(flown({})(time), v(0, 0, 3 * Math.sin(4 * time)));
  expect(diagnose(shot, sampled(weaving))).toMatchObject({
    cause: "unknown",
    message: expect.stringMatching(/^No single/),
  });
});

test("a barrel that points wrong is not taken for a moving gun", () => {
  const { x, y, z } = shot.velocity;
  const { cause, message } = diagnose(shot, sampled(flown({ velocity: v(z, y, x) })));
  expect([cause, message]).toEqual(["unknown", expect.stringContaining("off the planned direction")]);
});

test("a scattered shot that flies as it was fired is not blamed, but its scatter is told", () => {
  const velocity = plus(shot.velocity, v(0, 1, 0));
  const { cause, message } = diagnose({ ...shot, velocity }, sampled(flown({ velocity })));
  expect([cause, message]).toEqual(["none", expect.stringContaining("dispersion")]);
});

test("positions that change at 50 Hz and are read at 144 Hz are not blamed", () => {
  const held = (time) => flown({})(Math.floor(time * 50) / 50);
  expect(diagnose(shot, sampled(held, Math.round(144 * shot.time))).cause).toBe("none");
});

test("with no gravity, a late shell is told from one that leaves a muzzle", () => {
  const flat = solveExact({ ...aim, gravity: 0 });
  const shifted = (seconds) => sampled((time) => positionAt(flat, Math.max(0, time + seconds)));
  expect(diagnose(flat, shifted(-0.2)).fix).toEqual({ windUp: 0.2 });
  expect(diagnose(flat, shifted(0.05)).fix).toEqual({ barrelLength: 3 });
});

test.each(Object.keys(flyIn))("damping in the real %s is named, though its step was not given either", (engine) => {
  const flight = flyIn[engine]({ ...shot, gravity: v(0, -9.81), damping: 0.1 }, Array(150).fill(1 / 60));
  const { cause, fix } = diagnose(
    shot,
    flight.map((position, index) => ({ time: (index + 1) / 60, position })),
  );
  expect(cause).toBe("damping");
  expect(fix.linearDamping).toBeCloseTo(0.1, 1);
});

test("the target is judged only if its samples reach the time at which the shell was due", () => {
  const samples = sampled(flown({}));
  const astray = () => plus(shot.point, v(5));
  expect(diagnose(shot, samples, sampled(astray)).message).toContain("the target was 5 from shot.point");
  expect(diagnose(shot, samples, sampled(astray, 30, 1)).cause).toBe("unknown");
  expect(diagnose(shot, samples, []).cause).toBe("unknown");
  expect(diagnose(shot, sampled(heavy), sampled(astray)).cause).toBe("gravity");
});

test("a shot with no flight time has no diagnosis", () => {
  expect(diagnose(solveExact({ ...aim, target: { position: aim.origin } }), sampled(heavy)).cause).toBe("unknown");
});

test.each([
  ["shot.ok", [null, []]],
  ["shot.ok", [{ ok: false, reason: "unreachable" }, []]],
  ["shot.time", [{ ...shot, time: NaN }, []]],
  ["shot.velocity.y", [{ ...shot, velocity: v(1, NaN) }, []]],
  ["samples", [shot]],
  ["samples[0].time", [shot, [null]]],
  ["samples[0].time", [shot, [{ time: -1, position: v() }]]],
  ["samples[0].position", [shot, [{ time: 1 }]]],
  ["targetSamples[0].position.x", [shot, [], [{ time: 1, position: v(Infinity) }]]],
])("a bad %s is named", (field, given) => {
  expect(() => diagnose(...given)).toThrow(RangeError);
  expect(() => diagnose(...given)).toThrow(`${field} must be`);
});
