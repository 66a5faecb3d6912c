import { expect, test } from "vitest";
import { compileHavokInNode } from "../../sim/physics/havok-node.ts";
import { placeOf, play } from "../../sim/testing/play.ts";
import { median, wilsonInterval } from "../statistics.ts";
import { MOVER_NAMES, trialScenario } from "./movers.ts";
import { runRange, runRangeTrial } from "./range.ts";

const havok = await compileHavokInNode();
const fire = async (mover, predictors) =>
  (await runRange({ movers: [mover], predictors, seeds: 1, duration: 360 }, (trial) => runRangeTrial(trial, { havok })))
    .results;

test.each(MOVER_NAMES.filter((mover) => mover !== "dodger"))("auto meets its mark on the %s", async (mover) => {
  const [auto, turn] = await fire(mover, ["auto", "turn"]);
  expect(auto.shots).toBeGreaterThan(170);
  expect(auto.rate).toBeGreaterThanOrEqual(mover === "wanderer" ? 0.45 : 0.9);
  expect(auto.rate).toBeGreaterThanOrEqual(turn.rate - 0.05);
});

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
