import { expect, test } from "vitest";
import { withSetting } from "../../../../runner/sweep.ts";
import { PRESETS } from "../../../presets.ts";
import { resolveSweep, sweepable } from "./sweep-plan.ts";

const scene = PRESETS.get("patrols");
const gunner = scene.tanks.findIndex((tank) => tank.gunner);

test("each driver's settings are listed by its own tank, whichever is the target", () => {
  const speeds = sweepable(scene, gunner).filter(({ setting }) => setting.endsWith("driver.speed"));
  const drivers = scene.tanks.flatMap(({ driver, team }, tank) =>
    driver ? [{ setting: `tanks[${tank}].driver.speed`, label: `${team} ${tank + 1}'s speed` }] : [],
  );
  expect(drivers.length).toBeGreaterThan(1);
  expect(speeds).toMatchObject(drivers);
});

test("a range that was typed for a setting is not carried over to the one that takes its place", () => {
  const given = { setting: "gunner.speed", from: 400, to: 500, steps: 3 };
  expect(resolveSweep(scene, sweepable(scene, gunner), given).values).toEqual([400, 450, 500]);
  const timed = withSetting(scene, "solver", [["tanks", gunner, "gunner", "solver"]], "timed");
  const { setting, to } = resolveSweep(timed, sweepable(timed, gunner), given);
  expect([setting, to]).toEqual(["gunner.reload", 3 * timed.tanks[gunner].gunner.reload]);
});
