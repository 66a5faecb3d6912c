// @module-tag slow
import { expect, test } from "vitest";
import { byTenths, hitFraction } from "./calibration.ts";
import { judgeForecasts } from "./score.ts";
import { KINDS } from "./testing/movers.ts";

/** With three, the thinnest tenth has about a hundred forecasts, and luck alone moves it by 10 points. */
const SEEDS = [1, 2, 3, 4, 5];
const results = new Map();

/** Each predictor meets each kind once, for all the tests. */
function judge(kind, predictor) {
  const key = `${kind} ${predictor}`;
  const { task, record } = KINDS[kind];
  if (!results.has(key))
    results.set(
      key,
      SEEDS.flatMap((seed) => judgeForecasts(record(seed, 150), predictor, task)),
    );
  return results.get(key);
}

const rates = (kind) => ["auto", "linear", "turn"].map((predictor) => hitFraction(judge(kind, predictor)));

test.each(Object.keys(KINDS))("on made-up %s, auto is never far behind its best member", (kind) => {
  const [auto, linear, turn] = rates(kind);
  if (process.env.FIGURES) console.log(kind, { auto, linear, turn });
  expect(auto).toBeGreaterThan(Math.max(linear - 0.03, turn - 0.05));
});

test.each(["tanks", "karts", "cars", "footballers", "walkers", "drones"])(
  "on made-up %s, auto beats linear",
  (kind) => {
    const [auto, linear] = rates(kind);
    expect(auto).toBeGreaterThan(linear + 0.03);
  },
);

test("auto knows laps that are never quite the same better than learned does", () => {
  const { task, record } = KINDS.karts;
  const [auto, learned] = ["auto", "learned"].map((name) => hitFraction(judgeForecasts(record(1, 200), name, task)));
  expect(auto).toBeGreaterThan(Math.max(0.6, learned + 0.05));
});

test.each(["linear", "auto"])("%s's hit chance is within 10 points in every tenth of its range", (predictor) => {
  const judged = Object.keys(KINDS).flatMap((kind) => judge(kind, predictor));
  const tenths = byTenths(judged).filter(({ shots }) => shots >= 100);
  expect(tenths.length).toBeGreaterThanOrEqual(7);
  for (const { stated, real } of tenths) expect(Math.abs(real - stated)).toBeLessThan(0.1);
});

test.each([
  ["a fiftieth of the size", (value) => value / 50, 1 / 50],
  ["twenty times the size", (value) => value * 20, 20],
  ["at a map grid's coordinates", (value) => value + 5e6, 1],
])("auto does as well on the same drones and karts, %s", (_, change, scale) => {
  for (const { task, record } of [KINDS.drones, KINDS.karts]) {
    const track = record(1, 80);
    const changed = track.map((value, index) => (index % 4 === 0 ? value : change(value)));
    const rate = hitFraction(judgeForecasts(changed, "auto", { ...task, radius: task.radius * scale }));
    expect(rate).toBeGreaterThan(hitFraction(judgeForecasts(track, "auto", task)) - 0.06);
  }
});
