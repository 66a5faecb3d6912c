import { PhysicsCharacterController } from "@babylonjs/core/Physics/v2/characterController.js";
import { describe, expect, test } from "vitest";
import { positionAt } from "../ballistics/index.ts";
import { createSquad } from "../gunner/index.ts";
import { GunnerBehavior } from "./index.ts";
import { Range, v } from "./testing/range.ts";

test("it holds fire for each body of an ally, wherever that has moved", () => {
  const range = new Range(GunnerBehavior);
  const [target, lorry] = [range.ball(), range.node("lorry")];
  const [cab, trailer] = [15, 0].map((x) => range.box({ position: v(x, 3, 20), size: [6, 8, 3] }).setParent(lorry));
  const gunner = range.gunner({ targets: () => [target], allies: () => [lorry, cab] });
  range.run(2.5);
  expect([range.shots.length, gunner.aim.hold]).toEqual([0, "ally-in-way"]);
  trailer.physicsBody.disablePreStep = false;
  trailer.position.x = -15;
  range.run(4);
  expect(range.hitRate()).toBe(1);
});

test("a listed wreck is cover, until it is disposed of", () => {
  const range = new Range(GunnerBehavior);
  const [target, wreck] = [range.ball(), range.box()];
  const gunner = range.gunner({ targets: () => [wreck, target], healthOf: (node) => Number(node === target) });
  range.run(2);
  expect([range.shots.length, gunner.aim.hold]).toEqual([0, "arc-blocked"]);
  wreck.dispose();
  range.run(3);
  expect(range.hitRate()).toBe(1);
});

describe("a character controller", () => {
  const control = (range, place) =>
    new PhysicsCharacterController(place, { capsuleHeight: 3, capsuleRadius: 1.2 }, range.scene);

  test.each([
    ["a mesh at its middle", (range) => range.ball()],
    ["a bare node at its feet", (range) => range.node("player", v(0, -0.5, 45))],
  ])("is no cover for its player, who is %s", (_, makePlayer) => {
    const range = new Range(GunnerBehavior);
    const player = makePlayer(range);
    control(range, v(0, 1, 45));
    range.gunner({ targets: () => [player], sizeOf: () => 0.3 });
    range.run(1.2);
    expect(range.shots).toHaveLength(3);
  });

  test("that is nobody's in the lists is cover", () => {
    const range = new Range(GunnerBehavior);
    const player = range.ball();
    control(range, v(0, 1.5, 42));
    const gunner = range.gunner({ targets: () => [player] });
    range.run(1);
    expect([range.shots.length, gunner.aim.hold]).toEqual([0, "arc-blocked"]);
  });
});

describe.each([
  ["the first region", 0],
  ["another region", 3000],
])("in large-world mode, in %s", (_, x) => {
  function farAway(options = {}) {
    const range = new Range(GunnerBehavior, { largeWorld: true });
    // Each keeps a region in being.
    for (const at of [0, 3000]) range.box({ position: v(at, -400, 0), size: [1, 1, 1] });
    range.tower.position.x = x;
    const target = range.ball(v(x, 1, 45));
    return { range, gunner: range.gunner({ targets: () => [target], ...options }) };
  }

  test("a wall is cover, even behind a body that is none", () => {
    const { range, gunner } = farAway();
    range.box({ position: v(x, 5, 10) }).setParent(range.tower);
    range.box({ position: v(x, 5, 20) });
    range.run(1);
    expect([range.shots.length, gunner.aim.hold]).toEqual([0, "arc-blocked"]);
  });

  test("shells fall with the region's gravity", () => {
    const { range } = farAway();
    range.physics.getPhysicsPlugin().setGravity(v(2, -3, 0), v(x, 0, 0));
    range.run(4);
    expect(range.worstMiss()).toBeLessThan(0.03);
  });

  test("shells may be faster than Havok's usual limit", () => {
    const { range } = farAway({ speed: 300 });
    range.run(2);
    expect(range.shots[0].velocity.length()).toBeCloseTo(300);
    expect(range.worstMiss()).toBeLessThan(0.03);
  });
});

test("a shell that leaves at under 200 m/s may fall to more", () => {
  const range = new Range(GunnerBehavior);
  const target = range.drive(range.ball(), (time) => v(10 * time, -900, 300));
  range.gunner({ targets: () => [target], speed: 195, reload: 3 });
  range.run(10);
  expect(range.worstMiss()).toBeLessThan(0.2);
});

test("a limit above what the shells need is left alone", () => {
  const range = new Range(GunnerBehavior);
  const target = range.ball();
  range.physics.setVelocityLimits(900, 7);
  range.gunner({ targets: () => [target], speed: 300 });
  range.run(1);
  expect([range.physics.getMaxLinearVelocity(), range.physics.getMaxAngularVelocity()]).toEqual([900, 7]);
});

describe("with the game's own clock", () => {
  const route = (time) => v(4 * time - 25, 1, 25);

  test.each([0.5, 1, 4])("it leads and reloads in game time, at a speed of %d", (rate) => {
    const range = new Range(GunnerBehavior, { physics: false });
    const clock = () => 100 + rate * range.time;
    const target = range.drive(range.ball(), (time) => route(rate * time));
    const misses = [];
    const onFire = (shot) =>
      misses.push(
        route(rate * range.time + shot.time)
          .subtract(positionAt(shot, shot.time, v()))
          .length(),
      );
    range.gunner({ targets: () => [target], clock, onFire, yaw: -45, readyAfter: 1 });
    range.run(5.8 / rate);
    expect(misses).toHaveLength(10);
    expect(Math.max(...misses)).toBeLessThan(0.02);
  });

  test("it pauses while that stands still, and goes on after it is put back", () => {
    const range = new Range(GunnerBehavior);
    const target = range.ball();
    let time = 50;
    range.gunner({ targets: () => [target], clock: () => time });
    range.run(2);
    expect(range.shots).toHaveLength(0);
    range.run(3, undefined, () => {
      time = range.time;
    });
    expect(range.hitRate()).toBe(1);
  });

  test.each([
    [[() => Number.NaN], /^What clock returns must be a finite number/],
    [[() => 1, () => 2], /^clock must be the same/],
    [[undefined, () => 2], /^clock must be the same/],
  ])("one that is not a number, or not the squad's, is refused", (clocks, message) => {
    const [range, squad] = [new Range(GunnerBehavior), createSquad()];
    for (const clock of clocks) range.gunner({ squad, clock, targets: () => [] });
    expect(() => range.run(0.1)).toThrow(message);
  });
});
