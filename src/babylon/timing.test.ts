// @module-tag slow
import "@babylonjs/core/Animations/animatable.js";
import { Animation } from "@babylonjs/core/Animations/animation.js";
import { Quaternion } from "@babylonjs/core/Maths/math.vector.js";
import {
  PhysicsMotionType,
  PhysicsPrestepType,
  PhysicsShapeType,
} from "@babylonjs/core/Physics/v2/IPhysicsEnginePlugin.js";
import { PhysicsAggregate } from "@babylonjs/core/Physics/v2/physicsAggregate.js";
import { describe, expect, test } from "vitest";
import { engines, positionAt } from "../ballistics/index.ts";
import { FRAME_RATES, ROUTES } from "../gunner/testing/routes.ts";
import { GunnerBehavior } from "./index.ts";
import { Range, v } from "./testing/range.ts";

/** At 12 m/s, a shot that is one frame out of step at 30 Hz misses the centre by 0.4 m. */
const crossing = (time) => v(12 * time - 40, 1, 45);
const at30Hz = () => 1 / 30;

/** Uneven, but with no frame so long that physics cuts it short. */
function uneven() {
  const next = FRAME_RATES["an uneven rate"]();
  return () => Math.min(next(), 0.1);
}

/** A crossing target that physics moves, and that shells pass through. */
function coasting(range) {
  const target = range.ball(crossing(0));
  const { body, shape } = new PhysicsAggregate(target, PhysicsShapeType.SPHERE, { mass: 1 });
  shape.filterMembershipMask = 0;
  body.setGravityFactor(0);
  body.setLinearVelocity(v(12, 0, 0));
  return target;
}

describe("a shell starts in step with a target", () => {
  test.each([
    "onBeforeAnimationsObservable",
    "onAfterAnimationsObservable",
    "onBeforePhysicsObservable",
    "onAfterPhysicsObservable",
    "onBeforeRenderObservable",
    "onAfterRenderObservable",
  ])("that is moved in %s, by an observer added after the gunner", (observable) => {
    const range = new Range(GunnerBehavior);
    const target = range.ball();
    range.gunner({ targets: () => [target] });
    range.drive(target, crossing, range.scene[observable]);
    range.run(7, uneven());
    expect(range.worstMiss(1.5)).toBeLessThan(0.04);
  });

  test("that is moved in the render loop, before the scene is rendered", () => {
    const range = new Range(GunnerBehavior);
    const target = range.ball();
    range.gunner({ targets: () => [target] });
    range.run(7, uneven(), () => target.position.copyFrom(crossing(range.time)));
    expect(range.worstMiss(1.5)).toBeLessThan(0.04);
  });

  test("that an Animation moves", () => {
    const range = new Range(GunnerBehavior);
    range.scene.useConstantAnimationDeltaTime = true;
    const target = range.ball();
    Animation.CreateAndStartAnimation("cross", target, "position", 60, 600, crossing(0), crossing(10));
    range.gunner({ targets: () => [target] });
    range.run(7);
    expect(range.worstMiss(1.5)).toBeLessThan(0.03);
  });

  test("whose parent is turned, scaled and moved", () => {
    const range = new Range(GunnerBehavior);
    const carrier = range.drive(range.node("carrier"), crossing);
    carrier.rotation.y = 1;
    carrier.scaling.setAll(2);
    const target = Object.assign(range.ball(v(1, 2, 3)), { parent: range.node("arm", v(0, 0, 1), carrier) });
    range.gunner({ targets: () => [target] });
    range.run(7, at30Hz);
    expect(range.worstMiss(1.5)).toBeLessThan(0.03);
  });

  test("whose body is dynamic and has a parent", () => {
    const range = new Range(GunnerBehavior);
    const target = coasting(range);
    const group = range.node("group", v(30, -4, 9));
    group.rotation.y = 2;
    target.setParent(group);
    range.gunner({ targets: () => [target] });
    range.run(7, at30Hz);
    expect(range.worstMiss(1.5)).toBeLessThan(0.03);
  });

  test.each(["TELEPORT", "ACTION", "setTargetTransform"])(
    "whose body is animated by %s, and Havok sees it hit",
    (how) => {
      const range = new Range(GunnerBehavior);
      const target = range.ball(crossing(0));
      const { body } = new PhysicsAggregate(target, PhysicsShapeType.SPHERE, { mass: 1 });
      body.setMotionType(PhysicsMotionType.ANIMATED);
      if (how === "setTargetTransform")
        range.scene.onBeforePhysicsObservable.add(() =>
          body.setTargetTransform(crossing(range.time), new Quaternion()),
        );
      else {
        body.setPrestepType(PhysicsPrestepType[how]);
        range.drive(target, crossing);
      }
      range.gunner({ targets: () => [target] });
      range.run(7);
      expect(range.landed(1.5).length).toBeGreaterThan(5);
      expect(range.landed(1.5).filter(({ touched }) => !touched)).toHaveLength(0);
    },
  );
});

describe.each([
  ["a variable step", {}, () => {}],
  ["a fixed step", { fixedStep: true }, () => {}],
  ["a fixed step of its own", { fixedStep: true }, (physics) => physics.setTimeStep(1 / 25)],
  ["sub steps", {}, (physics) => physics.setSubTimeStep(1000 / 60)],
  ["fixed sub steps in slow motion", { fixedStep: true }, (physics) => physics.setSubTimeStep(20)],
  ["lockstep", { lockstep: true }, () => {}],
])("with %s", (_, options, setUp) => {
  test.each(Object.keys(FRAME_RATES))("it hits a moving body in the middle at %s", (rate) => {
    const range = new Range(GunnerBehavior, options);
    setUp(range.physics);
    const target = coasting(range);
    range.gunner({ targets: () => [target], maxRange: 70 });
    range.run(14, FRAME_RATES[rate]());
    expect(range.landed().length).toBeGreaterThan(5);
    expect(range.worstMiss()).toBeLessThan(0.06);
  });
});

describe.each(["onBeforeRenderObservable", "onBeforePhysicsObservable"])(
  "with sub steps and a target moved in %s",
  (name) => {
    test.each([
      ["50 Hz", () => () => 1 / 50],
      ["144 Hz", FRAME_RATES["144 Hz"]],
      ["an uneven rate", uneven],
    ])("auto learns a zig-zag at %s", (_, rate) => {
      const range = new Range(GunnerBehavior);
      range.physics.setSubTimeStep(1000 / 60);
      let steps = 0;
      range.scene.onBeforePhysicsObservable.add(() => steps++);
      const route = (time) =>
        ROUTES["zig-zag there and back"](name === "onBeforePhysicsObservable" ? steps / 60 : time);
      const target = range.drive(range.ball(), route, range.scene[name]);
      range.gunner({ predictor: "auto", targets: () => [target] });
      range.run(62, rate());
      expect(range.hitRate(40)).toBeGreaterThan(0.95);
    });
  },
);

test("with sub steps, it leads a target that is moved once a frame", () => {
  const range = new Range(GunnerBehavior);
  range.physics.setSubTimeStep(1000 / 60);
  const target = range.drive(range.ball(), crossing);
  range.gunner({ targets: () => [target] });
  range.run(7, FRAME_RATES["144 Hz"]());
  expect(range.worstMiss(1.5)).toBeLessThan(0.25);
});

test("in lockstep, the frame rate decides no shot", () => {
  const [slow, fast] = [at30Hz, uneven()].map((rate) => {
    const range = new Range(GunnerBehavior, { lockstep: true });
    const target = coasting(range);
    range.gunner({ targets: () => [target] });
    range.run(4, rate);
    return range.shots.slice(0, 6).map(({ velocity }) => velocity.asArray());
  });
  expect(slow).toHaveLength(6);
  expect(fast).toEqual(slow);
});

describe("shells fly as planned", () => {
  function sittingDuck(options = {}, scene = {}) {
    const range = new Range(GunnerBehavior, scene);
    const target = range.ball();
    return { range, gunner: range.gunner({ targets: () => [target], ...options }) };
  }

  test("on a long lob at a low frame rate, where the step matters most", () => {
    const { range } = sittingDuck({ arc: "high", reload: 3 });
    range.run(14, () => 1 / 15);
    // Over half a metre, for a gunner that ignored the step.
    expect(range.worstMiss()).toBeLessThan(0.02);
  });

  test.each([
    ["the engine", ({ physics }) => physics],
    ["the plugin", ({ physics }) => physics.getPhysicsPlugin()],
  ])("after gravity is changed through %s", (_, owner) => {
    const { range } = sittingDuck();
    range.run(2);
    owner(range).setGravity(v(3, -4, 0));
    range.run(5);
    expect(range.worstMiss(2.1)).toBeLessThan(0.02);
  });

  test("after physics is enabled late", () => {
    const { range, gunner } = sittingDuck({ onFire: undefined }, { physics: false });
    range.run(1);
    range.enablePhysics(false, v(0, -20, 0));
    gunner.onFireObservable.add(range.spawn);
    range.run(5);
    expect(range.worstMiss()).toBeLessThan(0.02);
  });

  test("with the damping and gravity factor that their bodies are given, where linearDamping is in 1/s", () => {
    const { linearDamping } = engines.havok({ step: 1 / 30, damping: 0.5 });
    const { range, gunner } = sittingDuck({ onFire: undefined, linearDamping, gravityFactor: 0.5 });
    gunner.onFireObservable.add((shot) => {
      const body = range.spawn(shot);
      expect(body.getLinearDamping()).toBe(0);
      expect(shot.linearDamping).toBe(linearDamping);
      body.setLinearDamping(0.5);
      body.setGravityFactor(0.5);
    });
    range.run(8, at30Hz);
    const misses = range.landed().map(({ nearest }) => nearest);
    expect(misses.length).toBeGreaterThan(3);
    expect(Math.max(...misses)).toBeLessThan(0.02);
  });

  test("unless the options give gravity and the step, which win", () => {
    const { range, gunner } = sittingDuck({ gravity: 3, integratorStep: 0.25 });
    range.run(1);
    expect(gunner.aim.plan).toMatchObject({ gravity: 3, integratorStep: 0.25 });
  });

  test("even when they are faster than Havok's usual limit", () => {
    const { range } = sittingDuck({ speed: 300 });
    range.run(2);
    expect(range.worstMiss()).toBeLessThan(0.02);
  });
});

test("with no physics, it runs on the frames' time and plans a plain parabola", () => {
  const range = new Range(GunnerBehavior, { physics: false });
  const target = range.drive(range.ball(), crossing);
  const misses = [];
  const onFire = (shot) => misses.push(crossing(range.time + shot.time).subtract(positionAt(shot, shot.time, v())));
  const gunner = range.gunner({ targets: () => [target], onFire });
  range.run(4, uneven());
  expect(gunner.aim.plan).toMatchObject({ gravity: 9.81, integratorStep: 0 });
  expect(misses.length).toBeGreaterThan(5);
  expect(Math.max(...misses.map((miss) => miss.length()))).toBeLessThan(0.02);
});

test("it pauses with physics", () => {
  const range = new Range(GunnerBehavior);
  const target = coasting(range);
  range.gunner({ targets: () => [target] });
  range.run(2);
  const fired = range.shots.length;
  range.scene.physicsEnabled = false;
  range.run(3);
  expect(range.shots).toHaveLength(fired);
  range.scene.physicsEnabled = true;
  range.run(4);
  expect(range.worstMiss(5)).toBeLessThan(0.03);
});
