import type { Observable, Observer } from "@babylonjs/core/Misc/observable.js";
import type { PhysicsBody } from "@babylonjs/core/Physics/v2/physicsBody.js";
import type { Scene } from "@babylonjs/core/scene.js";
import type { Squad } from "../gunner/api.ts";
import { frameSeconds, physicsOf, stepSeconds } from "./physics.ts";
import { UnitReader } from "./unit-reader.ts";

export type LoopMember = { squad: Squad; update(dt: number): void };

/** Seconds over which a varying step is averaged. */
const STEP_MEMORY = 1;

const loops = /* @__PURE__ */ new WeakMap<Scene, SceneLoop>();

/**
 * Updates all of one scene's gunners, on the clock that shells fly by.
 *
 * They run last of all in a frame. Only then have physics, animations and the game's own code all reached the same
 * moment, whichever observable that code uses, and a shell spawned then starts from that moment too.
 */
export class SceneLoop {
  readonly units = new UnitReader();
  /** Bodies that were made in any gunner's `onFire`. */
  readonly shells = new WeakSet<PhysicsBody>();
  /** Seconds: the length of step that a shell can expect. Nothing without physics. */
  step: number | undefined;
  private readonly members = new Set<LoopMember>();
  private readonly observers = new Map<Observable<Scene>, Observer<Scene>>();
  /** Seconds of physics since the gunners last ran. */
  private stepped = 0;

  private constructor(readonly scene: Scene) {
    this.observe(scene.onBeforeAnimationsObservable, () => this.beginFrame());
    this.observe(this.end, () => this.update());
    this.beginFrame();
  }

  static join(scene: Scene, member: LoopMember): SceneLoop {
    const loop = loops.get(scene) ?? new SceneLoop(scene);
    loops.set(scene, loop);
    loop.members.add(member);
    return loop;
  }

  leave(member: LoopMember): void {
    this.members.delete(member);
    if (this.members.size > 0) return;
    for (const [observable, observer] of this.observers) observable.remove(observer);
    loops.delete(this.scene);
  }

  /** In lockstep, gunners run after each step, so that the frame rate decides no shot. */
  private get end(): Observable<Scene> {
    const { scene } = this;
    return scene.getEngine().isDeterministicLockStep() ? scene.onAfterStepObservable : scene.onAfterRenderObservable;
  }

  private observe(observable: Observable<Scene>, callback: () => void): void {
    if (!this.observers.has(observable)) this.observers.set(observable, observable.add(callback));
  }

  private beginFrame(): void {
    const { scene, end } = this;
    // A scene has no physics observables until physics is enabled.
    if (physicsOf(scene)) this.observe(scene.onAfterPhysicsObservable, () => this.countStep());
    end.makeObserverBottomPriority(this.observers.get(end) as Observer<Scene>);
  }

  private countStep(): void {
    const physics = physicsOf(this.scene);
    const seconds = physics ? stepSeconds(this.scene, physics) : 0;
    if (!(seconds > 0)) return;
    this.stepped += seconds;
    // Weighted by length: a step's error grows as its square, so a few long ones count for more than many short ones.
    const mean = this.step ?? seconds;
    this.step = mean + (seconds - mean) * Math.min(1, seconds / STEP_MEMORY);
  }

  private update(): void {
    const hasPhysics = physicsOf(this.scene) !== undefined;
    const dt = hasPhysics ? this.stepped : frameSeconds(this.scene);
    this.stepped = 0;
    if (!hasPhysics) this.step = undefined;
    // Physics is paused, or its next sub step is not due.
    if (dt === 0) return;
    this.units.advance(dt);
    const members = [...this.members];
    for (const squad of new Set(members.map((member) => member.squad))) squad.update(dt);
    // One gunner's `onFire` may remove another.
    for (const member of members) if (this.members.has(member)) member.update(dt);
  }
}
