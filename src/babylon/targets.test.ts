import "@babylonjs/core/Meshes/thinInstanceMesh.js";
import { Matrix, Quaternion } from "@babylonjs/core/Maths/math.vector.js";
import { PhysicsShapeType } from "@babylonjs/core/Physics/v2/IPhysicsEnginePlugin.js";
import { PhysicsAggregate } from "@babylonjs/core/Physics/v2/physicsAggregate.js";
import { describe, expect, test } from "vitest";
import { GunnerBehavior } from "./index.ts";
import { Range, v } from "./testing/range.ts";

const crossing = (time) => v(8 * time - 30, 1, 45);
/** No predictor could know this one's turns on first sight. */
const swerving = (time) => v(9 * Math.sin(2 * time), 1, 45 + 5 * Math.sin(3.1 * time));

describe("a plain object", () => {
  test("is led and hit, and comes back as the shot's target", () => {
    const range = new Range(GunnerBehavior);
    const creep = { position: { x: 0, y: 0, z: 0 }, radius: 0.9, drawnAt: () => crossing(range.time) };
    const gunner = range.gunner({ targets: () => [creep] });
    range.run(5, undefined, () => {
      const { x, y, z } = crossing(range.time);
      creep.position = { x, y, z };
    });
    expect(range.worstMiss(1)).toBeLessThan(0.03);
    expect(range.shots[0].target).toBe(creep);
    expect(gunner.aim.target).toBe(creep);
  });

  test("with an id may be made afresh in each frame", () => {
    const range = new Range(GunnerBehavior);
    const drawnAt = () => crossing(range.time);
    const gunner = range.gunner({ targets: () => [{ id: 0, position: drawnAt(), madeAt: range.time, drawnAt }] });
    const changes = [];
    gunner.onTargetChangedObservable.add((target) => changes.push(target?.id));
    range.run(5);
    expect(range.worstMiss(1)).toBeLessThan(0.03);
    expect(range.shots.map(({ target }) => target.madeAt)).toEqual(range.shots.map(({ firedAt }) => firedAt));
    expect(changes).toEqual([0]);
  });

  test("gives its own health and path, which may be a method", () => {
    const range = new Range(GunnerBehavior);
    const creep = {
      route: swerving,
      drawnAt: () => swerving(range.time),
      get position() {
        return this.drawnAt();
      },
      path(seconds, out) {
        return out.copyFrom(this.route(range.time + seconds));
      },
    };
    range.gunner({ targets: () => [{ position: v(0, 1, 9), health: 0 }, creep], turnRate: 720 });
    range.run(5);
    expect(range.worstMiss()).toBeLessThan(0.1);
    expect(range.shots.filter(({ target }) => target !== creep)).toEqual([]);
  });

  test.each([
    ["with a position", { position: v(0, 1, 45), radius: 0.5 }],
    ["without one", {}],
  ])("%s is not hidden by the body of its mesh", (_, fields) => {
    const range = new Range(GunnerBehavior);
    const mesh = range.box({ position: v(0, 1, 45), size: [4, 4, 4] });
    range.gunner({ targets: () => [{ id: 1, mesh, drawnAt: () => mesh.position, ...fields }] });
    range.run(1.2);
    expect(range.shots).toHaveLength(3);
  });
});

describe("a thin instance", () => {
  /** Its mesh is itself moved. The game writes straight to the buffer. */
  function crowd(range, count) {
    const [mesh, matrices] = [range.ball(v(0, 0, 5)), new Float32Array(16 * count)];
    mesh.thinInstanceSetBuffer("matrix", matrices, 16, false);
    const put = (index, place, size = 1) =>
      Matrix.Compose(v(size, size, size), new Quaternion(), place.subtract(mesh.position)).copyToArray(
        matrices,
        16 * index,
      );
    return { mesh, put };
  }

  test("is led and hit, even as its index changes", () => {
    const range = new Range(GunnerBehavior);
    const { mesh, put } = crowd(range, 2);
    const creep = { mesh, thinInstanceIndex: 0, drawnAt: () => crossing(range.time) };
    range.gunner({ targets: () => [creep] });
    range.run(6, undefined, () => {
      creep.thinInstanceIndex = Math.floor(range.time / 0.3) % 2;
      put(creep.thinInstanceIndex, crossing(range.time));
    });
    expect(range.worstMiss(1)).toBeLessThan(0.03);
    expect(range.shots[0].target).toBe(creep);
  });

  test.each([
    [1, "arc-blocked"],
    [5, "reloading"],
  ])("at a scale of %d is as large as it is drawn, behind a post", (size, hold) => {
    const range = new Range(GunnerBehavior);
    const { mesh, put } = crowd(range, 2);
    put(0, v(80, 1, 45));
    put(1, v(0, 1, 45), size);
    mesh.thinInstanceRefreshBoundingInfo();
    range.box({ position: v(0, 1, 38), size: [3, 30, 1] });
    const gunner = range.gunner({ targets: () => [{ id: 1, mesh, thinInstanceIndex: 1 }], onFire: undefined });
    range.run(0.4);
    expect(gunner.aim.hold).toBe(hold);
  });

  test("is passed over while it is scaled to nothing, or past the count", () => {
    const range = new Range(GunnerBehavior);
    const { mesh, put } = crowd(range, 2);
    put(0, v(0, 1, 45), 0);
    put(1, v(0, 1, 45));
    mesh.thinInstanceCount = 1;
    const list = [0, 1].map((thinInstanceIndex) => ({ mesh, thinInstanceIndex }));
    const gunner = range.gunner({ targets: () => list, onFire: undefined });
    range.run(0.2);
    expect(gunner.aim.target).toBeNull();
    mesh.thinInstanceCount = 2;
    range.run(0.2);
    expect(gunner.aim.target).toBe(list[1]);
  });

  test.each([
    ["a living target", 1, "reloading"],
    ["a wreck", 0, "arc-blocked"],
  ])("that has a body, and is %s, is judged apart from the others as cover", (_, health, hold) => {
    const range = new Range(GunnerBehavior);
    const { mesh, put } = crowd(range, 2);
    mesh.position.setAll(0);
    put(0, v(0, 2, 20));
    put(1, v(0, 2, 45));
    new PhysicsAggregate(mesh, PhysicsShapeType.SPHERE, { mass: 0, radius: 3, center: v(0, 0, 0) });
    const list = [health, 1].map((health, thinInstanceIndex) => ({ mesh, thinInstanceIndex, health }));
    const priority = (target) => target.thinInstanceIndex;
    const gunner = range.gunner({ targets: () => list, priority, speed: 150, onFire: undefined });
    range.run(0.4);
    expect([gunner.aim.target?.thinInstanceIndex, gunner.aim.hold]).toEqual([1, hold]);
  });
});

test("pathOf gives the path of a node's origin, and the gunner aims at its model", () => {
  const range = new Range(GunnerBehavior);
  const feet = range.drive(range.node("feet"), swerving);
  const model = Object.assign(range.ball(v(0, 3, 0)), { parent: feet });
  const onFire = (shot) => range.spawn({ ...shot, target: model });
  range.gunner({
    targets: () => [feet],
    pathOf: () => (seconds) => swerving(range.time + seconds),
    turnRate: 720,
    onFire,
  });
  range.run(5);
  expect(range.worstMiss()).toBeLessThan(0.1);
});

test("a node that is listed twice counts once", () => {
  const range = new Range(GunnerBehavior);
  const target = range.ball();
  range.gunner({ targets: () => [target, target] });
  range.run(2);
  expect(range.hitRate()).toBe(1);
});
