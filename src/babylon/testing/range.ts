// A stranger's scene on a NullEngine, in which Havok flies the shells. It knows nothing of the gunner's source, so the
// test of the installed package runs it too.
import "@babylonjs/core/Physics/physicsEngineComponent.js";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { FreeCamera } from "@babylonjs/core/Cameras/freeCamera.js";
import { NullEngine } from "@babylonjs/core/Engines/nullEngine.js";
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { CreateBox } from "@babylonjs/core/Meshes/Builders/boxBuilder.js";
import { CreateSphere } from "@babylonjs/core/Meshes/Builders/sphereBuilder.js";
import { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import { Logger } from "@babylonjs/core/Misc/logger.js";
import { PhysicsShapeType } from "@babylonjs/core/Physics/v2/IPhysicsEnginePlugin.js";
import { HavokPlugin } from "@babylonjs/core/Physics/v2/Plugins/havokPlugin.js";
import { PhysicsAggregate } from "@babylonjs/core/Physics/v2/physicsAggregate.js";
import { Scene } from "@babylonjs/core/scene.js";
import HavokPhysics from "@babylonjs/havok";

Logger.LogLevels = Logger.WarningLogLevel | Logger.ErrorLogLevel;
const wasm = createRequire(import.meta.url).resolve("@babylonjs/havok/lib/esm/HavokPhysics.wasm");
const havok = await HavokPhysics({ wasmBinary: readFileSync(wasm) });

const RADIUS = 0.9;
export const v = (x, y, z) => new Vector3(x, y, z);

export class Range {
  /** Seconds: the frames' lengths added up, this frame's included. */
  time = 0;
  /** Each has the time that it was fired, and the nearest that its shell came to the centre of its target. */
  shots = [];
  flying = new Set();

  constructor(
    Behavior,
    { physics = true, fixedStep = false, rightHanded = false, lockstep = false, largeWorld = false } = {},
  ) {
    this.Behavior = Behavior;
    this.engine = new NullEngine({ deterministicLockstep: lockstep, lockstepMaxSteps: 20, timeStep: 1 / 60 });
    this.scene = new Scene(this.engine, { useFloatingOrigin: largeWorld });
    this.scene.useRightHandedSystem = rightHanded;
    // It looks away, so that nothing is drawn.
    new FreeCamera("camera", v(0, 0, 1e5), this.scene);
    if (physics) this.enablePhysics(fixedStep);
    this.tower = this.node("tower", v(0, 2, 0));
  }

  enablePhysics(fixedStep = false, gravity = v(0, -9.81, 0)) {
    this.scene.enablePhysics(gravity, new HavokPlugin(!fixedStep, havok, { floatingOriginWorldRadius: 500 }));
    this.physics = this.scene.getPhysicsEngine();
  }

  node(name, position = v(0, 0, 0), parent = null) {
    return Object.assign(new TransformNode(name, this.scene), { position, parent });
  }

  ball(position = v(0, 1, 45)) {
    return Object.assign(CreateSphere("ball", { diameter: 2 * RADIUS, segments: 6 }, this.scene), { position });
  }

  /** A box with a body: by default, a static wall half way to the ball that no low shot clears. */
  box({ position = v(0, 5, 20), size = [60, 30, 1], ...options } = {}) {
    const [width, height, depth] = size;
    const mesh = Object.assign(CreateBox("box", { width, height, depth }, this.scene), { position });
    new PhysicsAggregate(mesh, PhysicsShapeType.BOX, { mass: 0, ...options });
    return mesh;
  }

  /** Moves a node along a route by hand, in one of the scene's observables. */
  drive(node, route, observable = this.scene.onBeforeRenderObservable) {
    const move = () => {
      const { x, y, z } = route(this.time);
      node.position.set(x, y, z);
    };
    move();
    observable.add(move);
    return node;
  }

  /** Spawns a shell in the plainest way. */
  spawn = (shot) => {
    const shell = this.node("shell");
    shell.position.copyFrom(shot.start);
    const { body } = new PhysicsAggregate(shell, PhysicsShapeType.SPHERE, { mass: 1, radius: 0.1 });
    body.setLinearVelocity(shot.velocity);
    const record = { ...shot, shell, firedAt: this.time, nearest: Infinity, touched: false };
    this.shots.push(record);
    this.flying.add(record);
    body.setCollisionCallbackEnabled(true);
    body.getCollisionObservable().add(({ collidedAgainst }) => {
      record.touched ||= collidedAgainst.transformNode === shot.target;
    });
    return body;
  };

  gunner(options, node = this.tower) {
    const behavior = new this.Behavior({ speed: 40, solver: "exact", reload: 0.5, onFire: this.spawn, ...options });
    node.addBehavior(behavior);
    return behavior;
  }

  run(seconds, nextDt = () => 1 / 60, beforeFrame = () => {}) {
    for (const end = this.time + seconds; this.time < end; ) {
      const dt = nextDt();
      this.engine.getDeltaTime = () => 1000 * dt;
      this.time += dt;
      beforeFrame();
      this.scene.render();
      for (const record of this.flying) this.follow(record);
    }
  }

  /** Takes shell and target to move straight between frames, and clears the shell away once it has passed. */
  follow(record) {
    // A target that is no node says where it is drawn.
    const place = (unit) => unit.drawnAt?.() ?? unit.computeWorldMatrix(true).getTranslation();
    const gap = place(record.shell).subtract(place(record.target));
    const last = record.gap ?? gap;
    const moved = gap.subtract(last);
    const fraction = Math.max(0, Math.min(1, -last.dot(moved) / moved.lengthSquared() || 0));
    record.nearest = Math.min(record.nearest, last.add(moved.scale(fraction)).length());
    record.gap = gap;
    const hasPassed = gap.length() > record.nearest + 10 && record.shell.position.y < record.point.y;
    if (!(record.touched || hasPassed || this.time > record.firedAt + 20)) return;
    record.shell.dispose();
    this.flying.delete(record);
  }

  /** The shots fired after a time whose flight is over. */
  landed(after = 0) {
    return this.shots.filter((record) => record.firedAt > after && !this.flying.has(record));
  }

  hitRate(after = 0) {
    const landed = this.landed(after);
    return landed.filter(({ nearest, touched }) => touched || nearest <= RADIUS).length / landed.length;
  }

  /** Metres. With no shot to judge by, it is infinite. */
  worstMiss(after = 0) {
    const misses = this.landed(after).map(({ nearest }) => nearest);
    return misses.length > 0 ? Math.max(...misses) : Infinity;
  }
}

/** The shots and the hit rate of 20 s of fire, after 40 s of learning a route. */
export function routeTrial(Behavior, route, nextDt) {
  const range = new Range(Behavior);
  const target = range.drive(range.ball(), route);
  range.gunner({ predictor: "auto", reload: 0.7, targets: () => [target] });
  range.run(62, nextDt);
  const result = { shots: range.landed(40).length, rate: range.hitRate(40) };
  range.engine.dispose();
  return result;
}
