import fc from "fast-check";
import { expect, test } from "vitest";
import { atan2, cos, log, sin } from "./elementary.ts";

const runs = { seed: 1, numRuns: 5000 };
const spread = (limit) => fc.integer({ min: -1e9, max: 1e9 }).map((n) => (n / 1e9) * limit);

test("sin and cos agree with the platform's", () => {
  fc.assert(
    fc.property(fc.oneof(spread(7), spread(1e5)), (x) => {
      expect(Math.abs(sin(x) - Math.sin(x))).toBeLessThan(5e-16);
      expect(Math.abs(cos(x) - Math.cos(x))).toBeLessThan(5e-16);
    }),
    runs,
  );
});

test("atan2 agrees with the platform's in every quadrant and on the axes", () => {
  fc.assert(
    fc.property(spread(100), spread(100), (y, x) => {
      expect(Math.abs(atan2(y, x) - Math.atan2(y, x))).toBeLessThan(1e-15);
    }),
    runs,
  );
  expect([atan2(0, 0), atan2(1, 0), atan2(0, -1)]).toEqual([0, Math.PI / 2, Math.PI]);
});

test("log agrees with the platform's, and refuses what has no logarithm", () => {
  fc.assert(
    fc.property(spread(50), (power) => {
      expect(Math.abs(log(Math.exp(power)) - power)).toBeLessThan(2e-14);
    }),
    runs,
  );
  expect([log(0), log(-1), log(Infinity)]).toEqual([NaN, NaN, NaN]);
});
