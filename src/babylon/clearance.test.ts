import { PhysicsShapeType } from "@babylonjs/core/Physics/v2/IPhysicsEnginePlugin.js";
import { PhysicsAggregate } from "@babylonjs/core/Physics/v2/physicsAggregate.js";
import { describe, expect, test } from "vitest";
import { GunnerBehavior } from "./index.ts";
import { Range, v } from "./testing/range.ts";

/** `arrange` adds to the scene, and may give options. */
function duel(arrange, seconds = 2) {
  const range = new Range(GunnerBehavior);
  const target = range.ball();
  const gunner = range.gunner({ targets: () => [target], ...arrange(range, target) });
  range.run(seconds);
  return { range, gunner, fired: range.shots.length };
}

const floating = (mesh) => {
  mesh.physicsBody.setGravityFactor(0);
  return mesh;
};

test("behind a wall it holds fire and says where, and fires once the wall has gone", () => {
  const { range, gunner, fired } = duel((range) => void range.box());
  expect([fired, gunner.aim.hold]).toEqual([0, "arc-blocked"]);
  expect(Math.abs(gunner.aim.blockedAt.z - 19.5)).toBeLessThan(0.3);
  range.scene.getMeshByName("box").dispose();
  range.run(3);
  expect(range.hitRate()).toBe(1);
});

test("with arc auto it lobs over the wall", () => {
  const { range } = duel((range) => {
    range.box();
    return { arc: "auto", reload: 4 };
  }, 12);
  expect(range.shots[0].time).toBeGreaterThan(7);
  expect(range.hitRate()).toBe(1);
});

describe("it fires through", () => {
  test.each([
    ["a trigger", (range) => void range.box({ isTriggerShape: true })],
    ["a part of its own tower", (range) => void range.box().setParent(range.tower)],
    ["a part of the target", (range, target) => void range.box().setParent(target)],
    [
      "its own vehicle",
      (range) => void range.tower.setParent(floating(range.box({ mass: 1e6, position: v(0, 2, 9), size: [9, 9, 1] }))),
    ],
    [
      "what the mask leaves out",
      (range) => {
        range.box().physicsBody.shape.filterMembershipMask = 4;
        return { obstacleMask: 3 };
      },
    ],
    [
      "what the filter leaves out",
      (range) => {
        const wall = range.box();
        return { isObstacle: (body) => body !== wall.physicsBody };
      },
    ],
    [
      "whatever its own cast allows",
      (range) => {
        range.box();
        return { blocked: (from, to) => from.subtract(to).length() < 0 };
      },
    ],
  ])("%s", (_, arrange) => expect(duel(arrange).fired).toBeGreaterThan(2));

  test.each([
    ["that were made in onFire, even at rest", 0, true],
    ["that came from elsewhere", 10, false],
  ])("shells %s", (_, speed, isOwn) => {
    const range = new Range(GunnerBehavior);
    const target = range.ball();
    const obstruct = () => floating(range.box({ mass: 1, position: v(0, 2.3, 2), size: [1, 1, 0.01] })).physicsBody;
    const shell = isOwn ? undefined : obstruct();
    let fired = 0;
    range.gunner({ targets: () => [target], onFire: () => fired++ === 0 && isOwn && obstruct() });
    // It is kept in the line of fire, going to and fro.
    let way = 1;
    range.run(2, undefined, () => {
      way = -way;
      shell?.setLinearVelocity(v(0, 0, speed * way));
    });
    expect(fired).toBe(4);
  });
});

describe("it holds fire for", () => {
  test.each([
    [
      "a dynamic crate at rest",
      (range) => void floating(range.box({ mass: 1, position: v(0, 2.3, 2), size: [1, 1, 1] })),
    ],
    ["a static parent, such as the level", (range) => void range.tower.setParent(range.box())],
    [
      "a wall behind several bodies that do not count",
      (range) => {
        for (const z of [17, 18, 18.5]) range.box({ position: v(0, 5, z) }).setParent(range.tower);
        range.box();
      },
    ],
    [
      "a wall within the mask",
      (range) => {
        range.box().physicsBody.shape.filterMembershipMask = 2;
        return { obstacleMask: 3 };
      },
    ],
    ["what its own cast finds", () => ({ blocked: (_, to) => to.z > 20 })],
  ])("%s", (_, arrange) => {
    const { gunner, fired } = duel(arrange);
    expect([fired, gunner.aim.hold]).toEqual([0, "arc-blocked"]);
  });

  test("a slit that a ray passes and the shell would not", () => {
    const slit = (shellRadius) => (range) => {
      for (const x of [-10.1, 10.1]) range.box({ position: v(x, 5, 5), size: [20, 30, 1] });
      return { shellRadius };
    };
    expect([duel(slit(0.05)).fired, duel(slit(0.3)).fired]).toEqual([4, 0]);
  });

  test.each([true, false])("an ally in the way (with a body: %s), but not for its own listing", (hasBody) => {
    const { range, gunner, fired } = duel((range) => {
      const ally = range.node("ally");
      const hull = range.box({ position: v(0, 3, 20), size: [4, 6, 4] }).setParent(ally);
      if (!hasBody) hull.physicsBody.dispose();
      return { allies: () => [ally, range.tower] };
    });
    expect([fired, gunner.aim.hold]).toEqual([0, "ally-in-way"]);
    range.scene.getNodeByName("ally").setEnabled(false);
    range.run(1);
    expect(range.shots.length).toBeGreaterThan(0);
  });
});

test("it hits what shows of a sphere behind cover", () => {
  const { range } = duel((range, target) => {
    new PhysicsAggregate(target, PhysicsShapeType.SPHERE, { mass: 0 });
    range.box({ position: v(-4.8, 1, 43), size: [10, 10, 0.5] });
    return { shellRadius: 0.1 };
  }, 4);
  expect(range.landed().length).toBeGreaterThan(2);
  expect(range.landed().filter(({ touched }) => !touched)).toEqual([]);
  for (const { point } of range.landed()) expect(point.x).toBeGreaterThan(0.3);
});
