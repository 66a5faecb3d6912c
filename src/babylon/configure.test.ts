import { expect, test, vi } from "vitest";
import { createSquad } from "../gunner/index.ts";
import { GunnerBehavior } from "./index.ts";
import { Range, v } from "./testing/range.ts";

/** A near node, and a far object that has an id. */
function setUp(options = {}) {
  const range = new Range(GunnerBehavior);
  const near = range.ball(v(20, 1, 0));
  const far = { id: 7, position: v(0, 1, -50), drawnAt: () => far.position };
  const turret = range.node("turret", v(0, 0, 0), range.tower);
  return { range, near, far, turret, gunner: range.gunner({ targets: () => [near, far], turret, ...options }) };
}

test("a priority function gets the game's own targets", () => {
  const priority = vi.fn((target) => target.position.length());
  const { range, near, far, gunner } = setUp({ priority });
  range.run(1);
  expect(gunner.aim.target).toBe(far);
  gunner.configure({ priority: (target) => Number(target === near) });
  range.run(0.1);
  expect(gunner.aim.target).toBe(near);
  expect(priority.mock.calls.filter(([target]) => target !== near && target !== far)).toEqual([]);
});

test("focus takes a node, an object or null", () => {
  const { range, near, far, gunner } = setUp({ priority: "nearest" });
  const targetWith = (changes) => {
    gunner.configure(changes);
    range.run(0.1);
    return gunner.aim.target === near ? "near" : "far";
  };
  const farthest = (target) => target.position.length();
  const orders = [{ focus: far }, { reload: 1 }, { focus: null }, { priority: farthest }, { focus: near }];
  expect(orders.map(targetWith)).toEqual(["far", "far", "near", "far", "near"]);
});

test("with holdFire it aims, and fires as soon as that is lifted", () => {
  const { range, turret, gunner } = setUp({ holdFire: true, priority: "nearest" });
  range.run(2);
  expect([range.shots.length, gunner.aim.hold]).toEqual([0, "cease-fire"]);
  expect(turret.rotation.y).toBeCloseTo(Math.PI / 2);
  gunner.configure({ holdFire: false });
  range.run(0.01);
  expect(range.shots).toHaveLength(1);
});

test("the turret starts at the yaw and elevation that are given", () => {
  const range = new Range(GunnerBehavior);
  range.gunner({ barrel: range.tower, yaw: 90, elevation: 30, targets: () => [] });
  range.run(0.01);
  expect(range.tower.forward.asArray()).toEqual([Math.sqrt(0.75), 0.5, 0].map((value) => expect.closeTo(value)));
});

test("an upgrade keeps the turret, and the scene's gravity and step", () => {
  const { range, turret, gunner } = setUp({ priority: "nearest", reload: 2, gravity: 9.81 });
  range.run(1.5);
  range.physics.setGravity(v(0, -20, 0));
  gunner.configure({ reload: 0.25, speed: 60, gravity: undefined });
  range.run(0.01);
  expect(turret.rotation.y).toBeCloseTo(Math.PI / 2);
  range.run(2);
  expect(range.landed(1.5).length).toBeGreaterThan(4);
  expect(range.worstMiss(1.5)).toBeLessThan(0.02);
});

test("configure can change the list, the nodes and the overlay, and a refused one changes nothing", () => {
  const { range, far, turret, gunner } = setUp({ priority: "nearest" });
  range.run(1.5);
  expect(() => gunner.configure({ targets: () => [], reload: -1 })).toThrow(/^reload /);
  expect(() => gunner.configure({ squad: createSquad() })).toThrow(/^squad /);
  const other = range.node("other", v(0, 0, 0), range.tower);
  gunner.configure({ turret: other, overlay: true });
  range.run(0.01);
  expect([turret.rotation.y, other.rotation.y, gunner.overlay]).toEqual([0, expect.closeTo(Math.PI / 2), true]);
  expect(gunner.aim.target).not.toBeNull();
  gunner.configure({ targets: () => [far] });
  range.run(0.1);
  expect(gunner.aim.target).toBe(far);
});

test("moved to another node, it keeps its shells and its reload", () => {
  const { range, gunner } = setUp({ turret: undefined, ammo: 2, reload: 3, turnRate: 1e4 });
  range.run(1);
  range.tower.removeBehavior(gunner);
  range.node("second", v(0, 2, 0)).addBehavior(gunner);
  range.run(9);
  expect(range.shots.map(({ firedAt }) => Math.round(firedAt))).toEqual([0, 3]);
});

test("it goes on hitting under gravity that changes in every frame", () => {
  const { range } = setUp({ priority: "nearest" });
  range.run(5, undefined, () => range.physics.setGravity(v(0, -9.81 - 0.1 * range.time, 0)));
  expect(range.landed().length).toBeGreaterThan(4);
  expect(range.hitRate()).toBe(1);
});
