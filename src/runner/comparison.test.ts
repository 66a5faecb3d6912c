import { expect, test } from "vitest";
import { changed } from "../scenario/change.ts";
import { scenarioSchema } from "../scenario/schema.ts";
import { compileHavokInNode } from "../sim/physics/havok-node.ts";
import { positionOf } from "../sim/state/motion.ts";
import { recordMotion, tryGunner, withoutShellEffects } from "./comparison.ts";
import { followScript } from "./driving-script.ts";
import { simulate } from "./run.ts";

const runOptions = { havok: await compileHavokInNode() };
const tanks = [
  { team: "blue", position: [0, 0], gunner: {} },
  { team: "red", position: [0, 150], health: 1, driver: { kind: "dodger" } },
];
const scene = withoutShellEffects(scenarioSchema.parse({ version: 1, tanks }), 20);
const direct = changed(scene, [["tanks", 0, "gunner", "predictor"], "direct"]);

async function placeAfter20s(scenario, scripts) {
  let place = null;
  await simulate(scenario, runOptions, (sim) => {
    for (const script of scripts) followScript(sim, script);
    return () => {
      if (sim.tick === 1200) place = positionOf(sim.state.units, 1, {});
    };
  });
  return place;
}

test("a dodger drives the same against every gunner once it is recorded, and not before", async () => {
  const scripts = await recordMotion(scene, undefined, runOptions);
  const [recorded, replayed, free] = [
    await placeAfter20s(scene, []),
    await placeAfter20s(direct, scripts),
    await placeAfter20s(direct, []),
  ];
  const apart = (a, b) => Math.hypot(a.x - b.x, a.z - b.z);
  expect(apart(recorded, replayed)).toBeLessThan(0.001);
  expect(apart(recorded, free)).toBeGreaterThan(5);
});

test("the user's drive replaces the driver, and shots with no lead fall behind it", async () => {
  const driven = {
    tank: 1,
    skipped: 0,
    controls: Array(3000)
      .fill([Math.PI / 2, 6])
      .flat(),
  };
  const scripts = await recordMotion(scene, driven, runOptions);
  const [led, unled] = [
    await tryGunner(scene, 0, scripts, runOptions),
    await tryGunner(direct, 0, scripts, runOptions),
  ];
  expect(led.slice(3)).toMatchObject(Array(7).fill({ hit: true }));
  expect(unled.slice(3)).toMatchObject(Array(7).fill({ cause: "prediction" }));
  for (const { ahead } of unled.slice(3)) expect(ahead).toBeLessThan(-10);
});

test("more driving than there is room to record is refused", async () => {
  const crowd = { ...scene, duration: 3600, tanks: Array(30).fill(scene.tanks[1]) };
  await expect(recordMotion(crowd, undefined, runOptions)).rejects.toThrow("30 moving tanks are too many");
});
