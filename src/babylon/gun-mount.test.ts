import { Quaternion, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { PhysicsMotionType } from "@babylonjs/core/Physics/v2/IPhysicsEnginePlugin.js";
import { describe, expect, test } from "vitest";
import { GunnerBehavior } from "./index.ts";
import { Range, v } from "./testing/range.ts";

const axis = (node, local) => Vector3.TransformNormal(local, node.computeWorldMatrix(true)).normalize();

const HULLS = {
  plain: () => {},
  tilted: (hull) => hull.rotation.set(0.3, 2, -0.2),
  stretched: (hull) => hull.rotation.set(0.1, -1, 0) && hull.scaling.set(3, 1, 0.5),
  "mirrored, as a glTF root is": (hull) => hull.rotation.set(0, Math.PI, 0) && hull.scaling.set(1, 1, -1),
};
const RIGS = {
  "on the hull": ({ hull, turret, barrel }) => [hull, { turret, barrel }],
  "on the turret": ({ turret, barrel }) => [turret, { turret, barrel }],
  "on a barrel with no turret": ({ barrel }) => [barrel, { barrel }],
  "on the hull, with a barrel and no turret": ({ hull, barrel }) => [hull, { barrel }],
  "with one node for both": ({ hull, barrel }) => [hull, { turret: barrel, barrel }],
};

function build(range) {
  const hull = range.node("hull", v(0, 2, 0));
  const turret = range.node("turret", v(0.2, 1, 0), hull);
  return { hull, turret, barrel: range.node("barrel", v(0, 0.5, 0), turret) };
}

describe.each(Object.keys(HULLS))("on a hull that is %s", (hull) => {
  describe.each([
    ["left-handed Euler", false, false],
    ["right-handed quaternion", true, true],
  ])("with %s nodes", (_, rightHanded, quaternions) => {
    test.each(Object.keys(RIGS))("a gunner %s points the barrel along each shot, and hits", (rig) => {
      const range = new Range(GunnerBehavior, { rightHanded });
      const nodes = build(range);
      HULLS[hull](nodes.hull);
      nodes.turret.rotation.y = 0.7;
      for (const node of quaternions ? Object.values(nodes) : [])
        node.rotationQuaternion = Quaternion.FromEulerVector(node.rotation);
      const target = range.drive(range.ball(), (time) => v(5 * time - 30, 9, 30));
      const [node, options] = RIGS[rig](nodes);
      const errors = [];
      range
        .gunner({ ...options, targets: () => [target], barrelLength: 2, turnRate: 360 }, node)
        .onFireObservable.add(({ start, velocity }) => {
          const pointing = axis(nodes.barrel, v(0, 0, 1));
          errors.push(Vector3.Distance(pointing, velocity.normalizeToNew()));
          errors.push(Vector3.Distance(nodes.barrel.absolutePosition.add(pointing.scale(2)), start));
        });
      range.run(4, () => 1 / 30);
      expect(Math.max(...errors)).toBeLessThan(1e-3);
      expect(range.worstMiss()).toBeLessThan(0.05);
      expect(Vector3.Distance(axis(nodes.turret, v(0, 1, 0)), axis(nodes.hull, v(0, 1, 0)))).toBeLessThan(1e-4);
      expect(nodes.barrel.rotationQuaternion).toEqual(quaternions ? expect.anything() : null);
    });
  });
});

test("a model may face −z, with a barrel that is a cylinder laid on its side", () => {
  const range = new Range(GunnerBehavior, { rightHanded: true });
  const { hull, turret, barrel } = build(range);
  barrel.rotation.x = -Math.PI / 2;
  const target = range.ball(v(20, 9, -30));
  const gunner = range.gunner({ turret, barrel, forward: v(0, 0, -1), targets: () => [target] }, hull);
  range.run(2);
  expect(Math.abs(gunner.aim.yaw)).toBeLessThan(40);
  expect(Vector3.Distance(axis(barrel, v(0, 1, 0)), range.shots[0].velocity.normalizeToNew())).toBeLessThan(1e-3);
});

test("yaw limits turn with the hull, and detaching puts the nodes back", () => {
  const range = new Range(GunnerBehavior);
  const { hull, turret, barrel } = build(range);
  const target = range.ball(v(40, 1, 0));
  const gunner = range.gunner({ turret, barrel, yawLimits: [-30, 30], targets: () => [target] }, hull);
  range.run(2);
  expect(range.shots).toHaveLength(0);
  hull.rotation.y = 1.2;
  range.run(3);
  expect([range.hitRate(), turret.rotation.y]).toEqual([1, expect.closeTo(Math.PI / 2 - 1.2, 1)]);
  hull.removeBehavior(gunner);
  expect(turret.rotation.length() + barrel.rotation.length()).toBe(0);
});

test.each(["DYNAMIC", "ANIMATED"])("shells inherit the velocity of a vehicle whose body is %s", (motion) => {
  const range = new Range(GunnerBehavior);
  const vehicle = range.box({ mass: 1, position: v(0, 0, 0), size: [2, 1, 2] });
  const body = vehicle.physicsBody;
  range.tower.parent = vehicle;
  body.setGravityFactor(0);
  body.setMotionType(PhysicsMotionType[motion]);
  body.disablePreStep = motion === "DYNAMIC";
  if (motion === "DYNAMIC") body.setLinearVelocity(v(8, 0, 0));
  else range.drive(vehicle, (time) => v(8 * time, 0, 0));
  const target = range.ball();
  range.gunner({ targets: () => [target] });
  range.run(4);
  expect(
    range.shots
      .at(-1)
      .velocity.subtract(v(8, 0, 0))
      .length(),
  ).toBeCloseTo(40, 2);
  expect(range.worstMiss()).toBeLessThan(0.03);
});
