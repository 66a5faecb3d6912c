import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { readScenario } from "../../scenario/read.ts";
import { inForce } from "../../scenario/testing/in-force.ts";

test("a scenario with sizes, flyers, fog and a recording opens whole, and what it leaves out means the same", () => {
  const text = readFileSync(new URL("scenario-1-air.json", import.meta.url), "utf8");
  const scenario = inForce(readScenario(text, "fixture"));
  expect(scenario).toMatchObject({ ...JSON.parse(text), version: 2 });
  expect(scenario.tanks[0].gunner).toMatchObject({
    solver: "drag",
    speed: 120,
    reload: 1.5,
    damage: 30,
    maxRange: 250,
  });
  expect(scenario.tanks[2]).toMatchObject({
    size: [3.4, 2, 6],
    gunner: { targets: ["ground", "air"], elevationLimits: [-90, 89], correctsForWind: true },
  });
});
