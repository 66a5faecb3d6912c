import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { loadDriver } from "../../runner/custom/load.ts";
import { runScenario } from "../../runner/index.ts";

test("a driver of API version 1 is given all that it was promised, and dodges with it", async () => {
  const driver = await loadDriver({
    name: "fixture",
    text: readFileSync(new URL("driver-1.js", import.meta.url), "utf8"),
  });
  const tanks = [
    { team: "blue", position: [0, 0], gunner: {} },
    { team: "red", position: [0, 120], heading: 90, invulnerable: true, driver: { kind: "custom" } },
  ];
  const { shots, hits } = await runScenario({ version: 1, duration: 20, tanks }, { driver });
  // One that held its course would be hit every time.
  expect(shots).toBe(10);
  expect(hits).toBeLessThan(8);
});
