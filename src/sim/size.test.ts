import { expect, test } from "vitest";
import { healthOf, placeOf, play, shooter, straight, target } from "./testing/play.ts";

const SIZES = [[[0.3, 0.3, 0.3]], [[0.6, 1.8, 0.6]], [[3.4, 2, 6]], [[12, 9, 40]]];
const HILLS = { terrain: { kind: "hills", height: 3 } };

test.each(SIZES)("a hull of %j rests on the ground, drives over hills, and is hit", async (size) => {
  const runner = target([100, -60], straight([100, -60], 0, 6), { size });
  const flat = await play({ duration: 12, tanks: [shooter(), runner] });
  expect(placeOf(flat.sim, 1).y).toBeCloseTo(size[1] / 2, 3);
  expect([flat.shots, flat.hits]).toEqual([6, 6]);
  const { sim } = await play({ duration: 12, world: HILLS, tanks: [runner] });
  const { x, y, z } = placeOf(sim, 0);
  expect(z).toBeCloseTo(12, -0.5);
  expect(Math.abs(y - sim.physics.scenery.groundAt(x, z) - size[1] / 2)).toBeLessThan(0.3);
});

test.each(SIZES)("a gun on a hull of %j hits all round, and never its own hull", async (size) => {
  for (const position of [
    [0, 90],
    [70, -30],
  ]) {
    const run = await play({ duration: 8, tanks: [shooter({ speed: 200 }, { size }), target(position)] });
    expect(run.shots).toBeGreaterThan(2);
    expect([run.hits, healthOf(run.sim, 0)]).toEqual([run.shots, 100]);
    expect(run.maxArcError).toBeLessThan(0.01);
  }
});

test("a miss is measured to the hull that the target has, and so is a blast", async () => {
  const shotAt = async (width) => {
    const runner = target([100, 0], straight([100, 0], 0, 6), { size: [2, 2, width], invulnerable: false });
    const gunner = { weapon: "mortar", predictor: "direct", ammo: 1 };
    const { impacts, sim } = await play({ duration: 2, tanks: [shooter(gunner), runner] });
    return { gap: impacts[0].miss.distance, health: healthOf(sim, 1) };
  };
  const [short, long] = [await shotAt(2), await shotAt(36)];
  expect(short.gap - long.gap).toBeGreaterThan(13);
  expect(short.health).toBe(100);
  expect(long.health).toBeLessThan(95);
});

test("a narrow hull takes a gap that a wide one goes round", async () => {
  const obstacles = [-21, 21].map((x) => ({ center: [x, 3, 0], size: [40, 6, 2] }));
  const widestSwing = async (size) => {
    let widest = 0;
    const convoy = target([0, -40], { kind: "convoy", waypoints: [[0, 40]] }, { size });
    const { sim } = await play({ duration: 40, world: { obstacles }, tanks: [convoy] }, (sim) => {
      widest = Math.max(widest, Math.abs(placeOf(sim, 0).x));
    });
    expect(sim.drivers[0].hasArrived()).toBe(true);
    return widest;
  };
  expect(await widestSwing([0.6, 1.8, 0.6])).toBeLessThan(1);
  expect(await widestSwing([8, 3, 10])).toBeGreaterThan(45);
});

test("a hull is as hard to hit as it is small", async () => {
  const fireAt = (size) => {
    const runner = target([80, -30], straight([80, -30], 0, 6), { size });
    return play({ duration: 10, tanks: [shooter({ predictor: "direct", solver: "exact", speed: 90 }), runner] });
  };
  expect(await fireAt([1, 0.6, 1])).toMatchObject({ shots: 5, hits: 0 });
  expect(await fireAt([8, 6, 16])).toMatchObject({ shots: 5, hits: 5 });
});
