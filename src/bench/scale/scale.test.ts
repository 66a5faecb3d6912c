// @module-tag slow
import { expect, test } from "vitest";
import { TANK } from "../../protocol/rules.ts";
import { compileHavokInNode } from "../../sim/physics/havok-node.ts";
import { play } from "../../sim/testing/play.ts";
import runBaselineTrial from "./baseline/trial.ts";
import { findCapacity } from "./capacity.ts";
import { summarise } from "./report.ts";
import { battleOf, FEWEST_GUNNERS, MOST_GUNNERS, USUAL_LOAD } from "./scene.ts";
import { runScaleTrial } from "./trial.ts";

test.each([50, 1000, 20_000])("%i tanks have 1,600 m² each, on 200 m shuttles with room to pivot", (gunners) => {
  const { tanks } = battleOf({ ...USUAL_LOAD, gunners });
  const lanes = tanks.map(
    ({
      driver: {
        waypoints: [[x, from], [, to]],
      },
    }) => ({ x, z: (from + to) / 2, length: Math.abs(to - from) }),
  );
  const gaps = (axis) => {
    const lines = [...new Set(lanes.map((lane) => lane[axis].toFixed(6)))].map(Number).sort((a, b) => a - b);
    return lines.slice(1).map((line, index) => line - lines[index]);
  };
  expect(new Set(lanes.map(({ x, z }) => `${x} ${z.toFixed(6)}`)).size).toBe(gunners);
  expect(lanes.filter(({ length }) => !(Math.abs(length - 200) < 1e-9))).toEqual([]);
  expect(Math.min(...gaps("x"))).toBeGreaterThan(2 * Math.hypot(TANK.width / 2, TANK.length / 2));
  for (const gap of gaps("z")) expect(gap * gaps("x")[0]).toBeCloseTo(1600, 3);
});

test.each(["dynamic", "keyframed"])(
  "%s gunners do the work that is claimed, and the baseline does the same",
  async (bodies) => {
    const load = { ...USUAL_LOAD, gunners: 600, bodies };
    const trial = { ...load, duration: 6, warmUp: 6 };
    const { shots, hitRate, steadyShots, steadyHitRate, shellsInFlight, baseline } = summarise(
      load,
      [await runScaleTrial(trial, await compileHavokInNode())],
      [await runBaselineTrial(trial)],
    );
    expect(shots / 600).toBeGreaterThan(0.9 * 2);
    expect(shellsInFlight / 600).toBeGreaterThan(0.85);
    expect(hitRate).toBeGreaterThan(0.7);
    expect(steadyHitRate).toBeGreaterThan(0.95);
    expect(steadyShots / shots).toBeGreaterThan(0.6);
    expect(baseline.shots / shots).toBeCloseTo(1, 1);
    expect(baseline.shellsInFlight / shellsInFlight).toBeCloseTo(1, 1);
    expect(baseline.hits / baseline.shots).toBeCloseTo(hitRate, 1);
  },
);

test("in a mixed battle, both teams' learners, dodgers and flyers fire, and flyers are hit", async () => {
  const scenario = battleOf({ ...USUAL_LOAD, gunners: 200, terrain: "hills", battle: "mixed" });
  const { launches, impacts } = await play({ ...scenario, duration: 12 });
  const kindsOf = (tanks) =>
    new Set(
      tanks
        .map((tank) => scenario.tanks[tank])
        .flatMap(({ team, gunner, driver, flying }) => [
          `${team} ${gunner.predictor}`,
          `${team} ${flying ? "flyer" : driver.kind}`,
        ]),
    );
  const all = ["blue", "red"].flatMap((team) =>
    ["linear", "auto", "patrol", "dodger", "surfer", "flyer"].map((kind) => `${team} ${kind}`),
  );
  expect(kindsOf(launches.map(({ shooter }) => shooter))).toEqual(new Set(all));
  expect(kindsOf(impacts.filter(({ miss }) => !miss).map(({ target }) => target))).toContain("red flyer");
});

test("a summary pools the repeats' ticks, shows their spread, and refuses repeats that differ", () => {
  const repeat = (offset, hash = "same") => ({
    laps: Array.from({ length: 101 }, (_, tick) => ({
      tick: tick + offset,
      havok: 1,
      drive: 0,
      read: 0,
      judge: 0,
      gunnery: 0,
      frame: 0,
    })),
    bareSteps: [offset],
    marks: { shots: 0, hits: 0, steadyShots: 0, steadyHits: 0 },
    memory: { havok: 2 ** 20 },
    hash,
  });
  expect(summarise(USUAL_LOAD, [repeat(0), repeat(10)])).toMatchObject({
    tickMs: { median: 55, p99: 108, spread: [50, 60] },
    ownMs: { median: 54 },
    realTime: expect.closeTo(1000 / 60 / 55, 9),
    hitRate: null,
    memoryMb: { havok: 1, heap: null, resident: null },
  });
  expect(() => summarise(USUAL_LOAD, [repeat(0), repeat(0, "other")])).toThrow("different results");
});

test.each([
  [4321, 1],
  [4321, 1.5],
  [120, 0.5],
  [20, 1],
  [1e6, 1],
])("the search finds a capacity of %i where cost grows with the power %d", async (capacity, power) => {
  let tries = 0;
  const found = await findCapacity(async (gunners) =>
    ++tries > 15 ? expect.unreachable() : (capacity / gunners) ** power,
  );
  if (capacity < FEWEST_GUNNERS) expect(found).toBeNull();
  else {
    expect(found).toBeLessThanOrEqual(capacity);
    expect(found).toBeGreaterThan(0.94 * Math.min(capacity, MOST_GUNNERS));
  }
});
