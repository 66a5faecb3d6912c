// @module-tag slow
import { expect, test } from "vitest";
import { compileHavokInNode } from "../../sim/physics/havok-node.ts";
import { aimingAtRandom } from "../../sim/testing/aiming.ts";
import { placeOf, play } from "../../sim/testing/play.ts";
import { median, wilsonInterval } from "../statistics.ts";
import { wholePercent } from "./format.ts";
import { MOVER_NAMES, trialScenario } from "./movers.ts";
import { runRange, runRangeTrial } from "./range.ts";

const havok = await compileHavokInNode();
/** The whole percent of direct hits, as `deflection range` prints it, over its first `seeds` seeds. */
async function percentHit(mover, predictor, seeds) {
  const settings = { movers: [mover], predictors: [predictor], seeds, duration: 360 };
  const [{ shots, rate }] = (
    await runRange(settings, (trial) => runRangeTrial(trial, { havok, custom: aimingAtRandom }))
  ).results;
  expect(shots).toBeGreaterThan(175 * seeds);
  return Number(wholePercent(rate));
}

const ERRATIC = { wanderer: 82, dodger: 28 };
const ACES = ["orbiter", "surfer"];

test.each(MOVER_NAMES.filter((mover) => !(mover in ERRATIC || ACES.includes(mover))))(
  "on the %s, auto hits 98 shots in 100 or more, learning time included",
  async (mover) => expect(await percentHit(mover, "auto", 1)).toBeGreaterThanOrEqual(98),
);

// Seeds differ widely on these, so all five are run.
test.each(Object.entries(ERRATIC))("on the %s, auto hits %i shots in 100 or more", async (mover, least) =>
  expect(await percentHit(mover, "auto", 5)).toBeGreaterThanOrEqual(least),
);

test("on the aces, auto hits 42 shots in 100 or more, and far more than random aim on each", async () => {
  let mean = 0;
  for (const ace of ACES) {
    const percent = await percentHit(ace, "auto", 5);
    expect(percent).toBeGreaterThan(1.5 * (await percentHit(ace, "custom", 2)));
    mean += percent / ACES.length;
  }
  expect(mean).toBeGreaterThanOrEqual(42);
});

test("on the wanderer, auto is within 5 points of turn", async () =>
  expect(await percentHit("wanderer", "turn", 5)).toBeLessThanOrEqual(ERRATIC.wanderer + 5));

test.each([1, 2, 3, 4, 5])("auto hits the slalom steadily from 20 s on (seed %i)", async (seed) => {
  const { impacts } = await play(trialScenario({ mover: "slalom", predictor: "auto", seed, duration: 40 }));
  const later = impacts.filter(({ tick }) => tick > 20 * 60);
  expect(later.map(({ miss }) => miss)).toEqual(later.map(() => null));
  expect(later.length).toBeGreaterThan(10);
  expect(impacts.filter(({ tick, miss }) => tick <= 20 * 60 && !miss).length).toBeGreaterThan(0);
});

test.each(MOVER_NAMES)("the %s stays about 150 m from the gun", async (mover) => {
  const ranges = [];
  await play(trialScenario({ mover, predictor: "direct", seed: 2, duration: 150 }), (sim) =>
    ranges.push(Math.hypot(placeOf(sim, 1).x, placeOf(sim, 1).z)),
  );
  expect(Math.abs(median(ranges) - 150)).toBeLessThan(25);
});

test("the statistics give their textbook values", () => {
  expect([median([5, 1, 3]), median([4, 1, 3, 2])]).toEqual([3, 2.5]);
  expect(wilsonInterval(81, 263)).toEqual([expect.closeTo(0.2553, 4), expect.closeTo(0.3662, 4)]);
  expect(wilsonInterval(0, 20)).toEqual([0, expect.closeTo(0.1611, 4)]);
});
