import { expect, test } from "vitest";
import { recordOf } from "../../replay/shots.ts";
import { record } from "../../replay/testing/record.ts";
import { verdictOn } from "./verdict.ts";

const CROSSING = { kind: "patrol", waypoints: [[120, 70]], speed: 12 };

async function firstVerdict(shooter, driver, aim) {
  const tanks = [
    { team: "blue", position: [0, 0], ...shooter },
    { team: "red", position: [0, 70], driver },
  ];
  const { frames } = await record({ duration: 5, tanks }, () => ({ aim, fire: true }));
  return verdictOn(recordOf(frames, [...frames.flights.values()][0]));
}

test.each([
  [undefined, { x: 7, z: 70 }, "Aim caused it: the target stood still, and the shot was not aimed at it."],
  [CROSSING, { x: 0, z: 70 }, "Aim caused it: the shot did not lead the target far enough."],
  [CROSSING, { x: 27, z: 70 }, "Aim caused it: the shot led the target too far."],
])("a player's miss is put down to the aim (%#)", async (driver, aim, verdict) => {
  expect(await firstVerdict({ player: {} }, driver, aim)).toBe(verdict);
});

test("a gunner's miss is blamed on the target's course only if the target moved", async () => {
  expect(await firstVerdict({ gunner: { predictor: "direct" } }, CROSSING)).toContain("the target did not go where");
  expect(await firstVerdict({ gunner: { rangingError: 40 } })).toContain("the target stood still");
});
