import type { Observable, Observer } from "@babylonjs/core/Misc/observable.js";
import type { PhysicsBody } from "@babylonjs/core/Physics/v2/physicsBody.js";
import type { Scene } from "@babylonjs/core/scene.js";
import type { Squad } from "../gunner/api.ts";
import { Crew, type CrewMember } from "./crew.ts";
import { ListReader } from "./list-reader.ts";
import { frameSeconds, physicsOf, stepSeconds } from "./physics.ts";

/** Seconds over which a varying step is averaged. */
const STEP_MEMORY = 1;
/** Seconds by which that mean may drift before the gunners are told. It moves the end of an 8 s lob by 5 mm. */
const STEP_DRIFT = 0.0005;

const loops = /* @__PURE__ */ new WeakMap<Scene, SceneLoop>();

/**
 * Updates all of one scene's gunners, on the clock that shells fly by.
 *
 * They run last of all in a frame. Only then have physics, animations and the game's own code all reached the same
 * moment, whichever observable that code uses, and a shell spawned then starts from that moment too.
 */
export class SceneLoop {
  readonly lists = new ListReader();
  /** Bodies that were made in any gunner's `onFire`. */
  readonly shells = new WeakSet<PhysicsBody>();
  /** Seconds: the length of step that a shell can expect. Nothing without physics. */
  step: number | undefined;
  private meanStep = 0;
  private readonly crews = new Map<Squad, Crew>();
  private readonly observers = new Map<Observable<Scene>, Observer<Scene>>();
  /** Seconds of physics since the gunners last ran. */
  private stepped = 0;

  private constructor(readonly scene: Scene) {
    this.observe(scene.onBeforeAnimationsObservable, () => this.beginFrame());
    this.observe(this.end, () => this.update());
    this.beginFrame();
  }

  static join(scene: Scene, member: CrewMember): SceneLoop {
    const loop = loops.get(scene) ?? new SceneLoop(scene);
    loops.set(scene, loop);
    const crew = loop.crews.get(member.squad) ?? new Crew(member.squad);
    crew.members = [...crew.members, member];
    loop.crews.set(member.squad, crew);
    return loop;
  }

  leave(member: CrewMember): void {
    const crew = this.crews.get(member.squad) as Crew;
    crew.members = crew.members.filter((each) => each !== member);
    if (crew.members.length === 0) this.crews.delete(member.squad);
    if (this.crews.size > 0) return;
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
    this.meanStep += (seconds - this.meanStep) * (this.step ? Math.min(1, seconds / STEP_MEMORY) : 1);
    if (!this.step || Math.abs(this.meanStep - this.step) > STEP_DRIFT) this.step = this.meanStep;
  }

  private update(): void {
    const hasPhysics = physicsOf(this.scene) !== undefined;
    const seconds = frameSeconds(this.scene);
    // It is 0 when physics is paused, or its next sub step is not due.
    const dt = hasPhysics ? this.stepped : seconds;
    this.stepped = 0;
    if (!hasPhysics) this.step = undefined;
    this.lists.advance(seconds);
    // One gun's `onFire` may add or remove others.
    for (const crew of [...this.crews.values()]) if (crew.members.length > 0) crew.update(dt);
  }
}
