import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { Observable } from "@babylonjs/core/Misc/observable.js";
import { describe, expect, test } from "vitest";
import { createSquad } from "../gunner/index.ts";
import { GunnerBehavior } from "./index.ts";
import { Range, v } from "./testing/range.ts";

function setUp(options = {}) {
  const range = new Range(GunnerBehavior);
  const target = range.ball();
  return { range, target, gunner: range.gunner({ targets: () => [target], ...options }) };
}

test.each([
  ["targets", { targets: undefined }],
  ["targets", { targets: [] }],
  ["allies", { allies: [] }],
  ["onFire", { onFire: true }],
  ["overlay", { overlay: "yes" }],
  ["turret", { turret: "turret" }],
  ["barrel", { barrel: null }],
  ["forward", { forward: v(0, 1, 0) }],
  ["forward.x", { forward: v(Number.NaN, 0, 1) }],
  ["sizeOf", { sizeOf: 1 }],
  ["obstacleMask", { obstacleMask: 0.5 }],
  ["obstacleMask", { obstacleMask: 1, blocked: () => false }],
  ["isObstacle", { isObstacle: () => true, blocked: () => false }],
  ["speed", { speed: -1 }],
  ["time", { time: 2 }],
  ["squad", { squad: {} }],
  ["pathOf", { pathOf: [] }],
  ["focus", { focus: 7 }],
  ["groundHeight", { groundHeight: 0 }],
  ["clock", { clock: 1 }],
  ["position", { position: v(0, 0, 0) }],
  ["rotation", { rotation: { x: 0, y: 0, z: 0, w: 1 } }],
  ["velocity", { velocity: v(0, 0, 0) }],
  ["onfire", { onfire() {} }],
])("a bad %s throws at construction and in configure, by name", (name, options) => {
  const gunner = new GunnerBehavior({ speed: 40, solver: "exact", targets: () => [] });
  expect(() => gunner.configure(options)).toThrow(new RegExp(`^${name} `));
  expect(() => new GunnerBehavior({ speed: 40, targets: () => [], ...options })).toThrow(new RegExp(`^${name} `));
});

test.each([
  [() => undefined, /^targets\(\) must be a list/],
  [() => [{ place: v(0, 0, 0) }], /targets\(\) must be a TransformNode, or an object with a position/],
  [() => [null], /targets\(\) must be a TransformNode, or an object with a position/],
  [() => [{ position: v(0, 0, 9), thinInstanceIndex: 0 }], /thinInstanceIndex must be .* beside a mesh/],
  [() => [{ position: v(0, 0, 9), path: [] }], /path must be a function/],
])("a list that is not of targets throws", (targets, message) => {
  expect(() => setUp({ targets }).range.run(0.1)).toThrow(message);
});

test("it is found by name, belongs to one node, and tells its observers", () => {
  const { range, target, gunner } = setUp();
  expect(range.tower.getBehaviorByName("Gunner")).toBe(gunner);
  expect(gunner.attachedNode.name).toBe("tower");
  expect(() => target.addBehavior(gunner)).toThrow(/already on "tower"/);
  const events = [];
  gunner.onTargetChangedObservable.add((node) => events.push(node?.name ?? null));
  gunner.onFireObservable.add((shot) => events.push(shot === gunner.aim.fire && shot.start instanceof Vector3));
  range.run(0.4);
  target.dispose();
  range.run(0.1);
  expect(events).toEqual(["ball", true, null]);
});

test.each([
  ["the target", ({ target }, isOn) => target.setEnabled(isOn)],
  ["its node", ({ range }, isOn) => range.tower.setEnabled(isOn)],
  ["it", ({ gunner }, isOn) => Object.assign(gunner, { enabled: isOn })],
])("it rests while %s is disabled, and leads well afterwards", (_, enable) => {
  const scene = setUp();
  const { range, target, gunner } = scene;
  range.drive(target, (time) => v(8 * time - 30, 1, 45));
  range.run(1);
  enable(scene, false);
  const fired = range.shots.length;
  range.run(2);
  expect([range.shots.length, gunner.aim.hold]).toEqual([fired, "no-target"]);
  enable(scene, true);
  range.run(4);
  expect(range.worstMiss(3)).toBeLessThan(0.03);
});

test("a target whose position is NaN for a frame does no lasting harm", () => {
  const { range, target } = setUp({ overlay: true });
  range.run(0.1);
  target.position.x = Number.NaN;
  range.run(0.01);
  target.position.x = 0;
  range.run(4);
  expect(range.worstMiss(0.2)).toBeLessThan(0.03);
});

test("a squad's clock moves once a frame, and its gunners do not overkill", () => {
  const range = new Range(GunnerBehavior);
  const [target, squad] = [range.ball(), createSquad()];
  const options = { squad, targets: () => [target], healthOf: () => 50, damage: 25, readyAfter: 1 };
  for (const x of [-9, -3, 3, 9]) range.gunner(options, range.node("tower", v(x, 2, 0)));
  range.run(1.9);
  expect(range.shots.map(({ firedAt }) => firedAt)).toEqual([expect.closeTo(1, 1), expect.closeTo(1, 1)]);
});

test("onFire may dispose of the target, of another gun, and of its own", () => {
  const range = new Range(GunnerBehavior);
  const [target, other] = [range.ball(), range.node("other", v(0, 2, 0))];
  let fired = 0;
  const onFire = () => {
    fired++;
    for (const node of [target, other, range.tower]) node.dispose();
  };
  for (const node of [range.tower, other]) range.gunner({ targets: () => [target], overlay: true, onFire }, node);
  range.run(1);
  expect([fired, range.scene.meshes.length]).toEqual([1, 0]);
});

describe("the overlay", () => {
  const shown = ({ scene }) =>
    Object.fromEntries(
      scene.meshes
        .filter(({ name, isVisible }) => isVisible && name.startsWith("arcOverlay."))
        .map((mesh) => [mesh.name.split(".")[1], mesh]),
    );
  /** The least and greatest z of a mesh, and whether it is red. */
  const outline = (mesh) => {
    mesh.refreshBoundingInfo().computeWorldMatrix(true);
    const { minimumWorld, maximumWorld } = mesh.getBoundingInfo().boundingBox;
    return [minimumWorld.z, maximumWorld.z, mesh.material.emissiveColor.g < 0.5];
  };
  const from = (start, end, isRed) => [expect.closeTo(start, 0), expect.closeTo(end, 0), isRed];

  test("shows the arc and the intercept, red from where it is blocked, and cannot be picked", () => {
    const { range, target } = setUp({ overlay: true, onFire: undefined });
    range.scene.activeCamera.position.set(0, 9, 20);
    const outlines = () =>
      Object.fromEntries(Object.entries(shown(range)).map(([name, mesh]) => [name, outline(mesh)]));
    range.run(1);
    expect(outlines()).toEqual({ arc: from(0, 45, false), intercept: from(45, 45, false) });
    range.box();
    range.run(1);
    expect(outlines()).toEqual({
      arc: from(0, 19.5, false),
      blockedArc: from(19.5, 45, true),
      obstruction: from(19.5, 19.5, true),
      intercept: from(45, 45, true),
    });
    expect(Object.values(shown(range)).filter((mesh) => mesh.isPickable || mesh.physicsBody)).toEqual([]);
    target.dispose();
    range.run(0.1);
    expect(outlines()).toEqual({});
  });

  test("turns red within a tenth of a second, even in a long reload", () => {
    const { range } = setUp({ overlay: true, reload: 20 });
    range.run(3);
    range.box();
    range.run(0.1);
    expect(Object.keys(shown(range))).toContain("blockedArc");
  });

  test("can be switched at any time, and changes no shot", () => {
    const [watched, unwatched] = [true, false].map((overlay) => {
      const { range, target, gunner } = setUp({ dispersion: 1, predictor: "auto" });
      range.drive(target, (time) => v(9 * Math.sin(time), 1, 45));
      range.run(1);
      gunner.overlay = overlay;
      range.run(2);
      expect("arc" in shown(range)).toBe(overlay);
      return range.shots.map(({ velocity }) => velocity.asArray());
    });
    expect(watched).toEqual(unwatched);
  });
});

describe("it leaves nothing behind", () => {
  /** Babylon takes removed observers off its lists a moment later. */
  async function inventory({ scene, tower }) {
    await new Promise((resolve) => setTimeout(resolve));
    const observables = [...Object.values(scene), tower.onDisposeObservable].filter(
      (each) => each instanceof Observable,
    );
    const observers = observables.reduce((sum, each) => sum + each.observers.length, 0);
    return [observers, scene.meshes.length, scene.materials.length, scene.geometries.length];
  }

  test.each([
    ["removeBehavior", (node, gunner) => node.removeBehavior(gunner)],
    ["its node's disposal", (node) => node.dispose()],
  ])("after %s, and can be attached again", async (_, end) => {
    const range = new Range(GunnerBehavior);
    const target = range.ball();
    range.scene.defaultMaterial.freeze();
    range.run(0.1);
    const before = await inventory(range);
    const gunner = range.gunner({ targets: () => [target], overlay: true, onFire: undefined });
    range.run(1);
    expect(await inventory(range)).not.toEqual(before);
    end(range.tower, gunner);
    expect([await inventory(range), gunner.attachedNode]).toEqual([before, null]);
    range.node("second", v(9, 2, 0)).addBehavior(gunner);
    gunner.onFireObservable.add(range.spawn);
    range.run(3);
    expect(range.hitRate()).toBe(1);
  });

  test("after the scene's disposal", async () => {
    const { range, gunner } = setUp({ overlay: true });
    range.run(1);
    range.scene.dispose();
    expect([await inventory(range), gunner.attachedNode]).toEqual([[0, 0, 0, 0], null]);
  });
});
