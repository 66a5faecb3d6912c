import "@babylonjs/core/Meshes/instancedMesh.js";
import { CreateBox } from "@babylonjs/core/Meshes/Builders/boxBuilder.js";
import { CreateCylinder } from "@babylonjs/core/Meshes/Builders/cylinderBuilder.js";
import { PhysicsShapeType } from "@babylonjs/core/Physics/v2/IPhysicsEnginePlugin.js";
import { PhysicsAggregate } from "@babylonjs/core/Physics/v2/physicsAggregate.js";
import { afterEach, expect, test } from "vitest";
import { GunnerBehavior } from "./index.ts";
import { Range, v } from "./testing/range.ts";
import { UnitReader } from "./unit-reader.ts";

let range = new Range(GunnerBehavior);
afterEach(() => {
  range = new Range(GunnerBehavior);
});

const read = (node, side = "target") => new UnitReader().read(node, side)[0];
const near = (value) => expect.closeTo(value, 1);
const vector = (x, y, z) => expect.objectContaining({ x: near(x), y: near(y), z: near(z) });

test("a sphere mesh is a sphere, at its scale, and so is an instance of one", () => {
  const ball = range.ball();
  const instance = ball.createInstance("instance");
  ball.scaling.setAll(2);
  expect([read(ball).radius, read(instance).radius]).toEqual([near(1.8), near(0.9)]);
});

test("a box mesh is a box, even mirrored", () => {
  const box = CreateBox("box", { width: 1, height: 2, depth: 3 });
  box.scaling.set(-2, 1, 1);
  expect(read(box).size).toEqual(vector(2, 2, 3));
});

test("a round mesh is taken for a box that lies within it", () => {
  const { size } = read(CreateCylinder("drum", { diameter: 2, height: 4 }));
  expect(Math.hypot(size.x, size.z) / 2).toBeCloseTo(1, 1);
  const egg = range.ball();
  egg.scaling.y = 3;
  const { x, y, z } = read(egg).size;
  expect(Math.hypot(x, y / 3, z) / 2).toBeCloseTo(0.9, 1);
});

test("a physics shape counts before a mesh, with its offset", () => {
  const ball = range.ball(v(0, 0, 10));
  ball.rotation.y = Math.PI / 2;
  new PhysicsAggregate(ball, PhysicsShapeType.SPHERE, { mass: 0, radius: 3, center: v(0, 0, 2) });
  expect(read(ball)).toMatchObject({ radius: near(3), position: vector(2, 0, 10) });
});

test("a model is its largest mesh as a target and all of them as an ally, but for its health bar", () => {
  const root = range.node("root", v(5, 0, 0));
  Object.assign(CreateBox("body", { size: 2 }), { parent: root, position: v(0, 1, 0) });
  Object.assign(CreateBox("head", { size: 1 }), { parent: root, position: v(0, 3.5, 0) });
  Object.assign(CreateBox("bar", { width: 9 }), { parent: root, position: v(0, 6, 0), billboardMode: 7 });
  expect(read(root)).toMatchObject({ position: vector(5, 1, 0), size: vector(2, 2, 2) });
  expect(read(root, "ally")).toMatchObject({ position: vector(5, 2, 0), size: vector(2, 4, 2) });
});

test("a bare node has a radius of 1 until its model arrives", () => {
  const [reader, root] = [new UnitReader(), range.node("root")];
  expect(reader.read(root, "target")[0].radius).toBe(1);
  range.ball().parent = root;
  reader.advance(1);
  expect(reader.read(root, "target")[0].radius).toEqual(near(0.9));
});

test.each([4, v(8, 8, 8)])("sizeOf %s overrides the measurement", (size) => {
  const target = range.ball();
  range.box({ position: v(0, 1, 38), size: [4, 30, 1] });
  const [measured, told] = [undefined, () => size].map((sizeOf) => range.gunner({ targets: () => [target], sizeOf }));
  range.run(0.4);
  expect([measured.aim.hold, told.aim.hold]).toEqual(["arc-blocked", "reloading"]);
});
