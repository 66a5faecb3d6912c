import type { Behavior } from "@babylonjs/core/Behaviors/behavior.js";
import { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import { Observable } from "@babylonjs/core/Misc/observable.js";
import type { Node } from "@babylonjs/core/node.js";
import { reject } from "../ballistics/validate.ts";
import type { GunnerOptions } from "../gunner/api.ts";
import { FULL_KIT } from "../gunner/create-gunner.ts";
import { Member } from "../gunner/squad/member.ts";
import { createSquad } from "../gunner/squad/squad.ts";
import { type GunnerAim, type GunnerShot, toGunnerAim, toGunnerShot } from "./aim.ts";
import { ArcOverlay } from "./arc-overlay.ts";
import { Gun } from "./gun.ts";
import type { ListedUnit } from "./listed-unit.ts";
import { type GunnerBehaviorOptions, type GunOptions, type SceneOptions, splitOptions } from "./options.ts";
import { physicsOf } from "./physics.ts";
import type { SceneLoop } from "./scene-loop.ts";
import { allowSpeed } from "./shell-physics.ts";
import { ShellWatch } from "./shell-watch.ts";
import { collectShells } from "./shells.ts";
import { type GunnerTarget, idOf } from "./target.ts";

/** Makes a node a gun that picks a target, leads it, turns, and says when to fire. The game spawns the shell. */
export class GunnerBehavior<Target extends GunnerTarget = TransformNode> implements Behavior<TransformNode> {
  /** Notified of each shot, after `onFire`. */
  readonly onFireObservable: Observable<GunnerShot<Target>> = new Observable();
  /** Notified when it takes another target, or has none left. */
  readonly onTargetChangedObservable: Observable<Target | null> = new Observable();
  /** While this is false, or the node is disabled, it neither turns nor fires. */
  enabled = true;
  /** Whether the planned arc is drawn, and the first shells are checked against their plans. */
  overlay: boolean;
  private options: SceneOptions<GunnerTarget>;
  private given: GunOptions<GunnerTarget>;
  /** It is in its squad only until the behavior is detached, so that a tower that is sold leaves nothing there. */
  private gunner: Member;
  private hasLeft = false;
  private gun: Gun | undefined;
  private arc: ArcOverlay | undefined;
  private watch: ShellWatch | undefined;
  private fired: readonly GunnerShot<Target>[] = [];
  /** The id of the target that observers last heard of. */
  private targetId: unknown = null;
  /** Made only if the game asks. */
  private latest: GunnerAim<Target> | undefined;

  /** Bad options throw a RangeError that names the option. */
  constructor(options: GunnerBehaviorOptions<Target>) {
    [this.options, this.given] = splitOptions(options);
    // Even a lone gunner is given a squad, so that its clock runs on while it is disabled.
    if (this.given.squad === undefined) this.given.squad = createSquad();
    this.gunner = new Member(forGunner({ ...this.given, focus: this.options.focus }), FULL_KIT);
    this.overlay = options.overlay ?? false;
  }

  get name(): string {
    return "Gunner";
  }

  get attachedNode(): TransformNode | null {
    return this.gun?.node ?? null;
  }

  /** What it made of the latest frame. */
  get aim(): GunnerAim<Target> {
    const { gun } = this;
    this.latest ??= gun?.aim ? toGunnerAim(gun.aim, gun.target as Target | null, this.fired) : this.idleAim();
    return this.latest;
  }

  /** Changes any options but `squad`, and keeps the turret, the reload and what was learned. `undefined` unsets one. */
  configure(changes: Partial<GunnerBehaviorOptions<Target>>): void {
    if (typeof changes !== "object" || changes === null) reject("options", "an object", changes);
    const [options, given] = splitOptions({ ...this.options, ...this.given, ...changes });
    const passed = Object.entries(changes).filter(([name]) => name in given || name === "focus");
    this.rejoin().configure(forGunner(Object.fromEntries(passed)));
    [this.options, this.given] = [options, { ...given, squad: this.given.squad }];
    if ("overlay" in changes) this.overlay = changes.overlay ?? false;
    this.gun?.configure(options, given, changes);
  }

  /** Babylon calls this before `attach`. The constructor has left it nothing to do. */
  init(): void {}

  attach(node: TransformNode): void {
    if (!(node instanceof TransformNode)) reject("A GunnerBehavior's node", "a TransformNode", (node as Node)?.name);
    if (this.gun) throw new Error(`This GunnerBehavior is already on "${this.gun.node.name}"; make one for each gun`);
    const owner = { isEnabled: () => this.enabled, report: () => this.report() };
    this.gun = new Gun(node, this.rejoin(), this.options, this.given, owner);
    // A node detaches only the behaviors that came through its `addBehavior`.
    node.onDisposeObservable.add(this.onNodeDisposed);
  }

  detach(): void {
    const { gun } = this;
    if (!gun) return;
    this.gun = this.latest = undefined;
    this.targetId = null;
    gun.node.onDisposeObservable.removeCallback(this.onNodeDisposed);
    gun.dispose();
    this.gunner.dispose();
    this.hasLeft = true;
    this.draw();
  }

  private readonly onNodeDisposed = (): void => this.detach();

  /** Gives the gunner. One that has left its squad is replaced by one with the same angles, reload and shells. */
  private rejoin(): Member {
    if (!this.hasLeft) return this.gunner;
    const { aim, control, squad } = this.gunner;
    const { reloadState } = control.context;
    const [readyAfter, ammo] = [reloadState.secondsLeft(squad.time), this.given.ammo && reloadState.ammoLeft];
    const state = { yaw: aim.yaw, elevation: aim.elevation, readyAfter, ammo, focus: this.options.focus };
    this.gunner = new Member(forGunner({ ...this.given, ...state }), FULL_KIT);
    this.hasLeft = false;
    return this.gunner;
  }

  private report(): void {
    const { gun } = this;
    if (!gun) return;
    const target = gun.target as Target | null;
    const shots = gun.aim?.shots ?? [];
    // Another gun's `onFire` may have disposed of the target, earlier in this frame.
    const isGone = target === null || (target instanceof TransformNode && target.isDisposed());
    if (shots.length + this.fired.length > 0)
      this.fired = isGone ? [] : shots.map((shot) => toGunnerShot(shot, target));
    this.latest = undefined;
    this.draw();
    this.watch?.update(gun.squad.time);
    for (const [index, shot] of this.fired.entries()) {
      const fire = (): void => this.fire(gun.loop, shot);
      if (this.watch && this.given.speed !== Infinity) this.watch.follow(shots[index], gun.squad.time, fire);
      else fire();
    }
    const id = target && idOf(target);
    if (id === this.targetId) return;
    this.targetId = id;
    this.onTargetChangedObservable.notifyObservers(target);
  }

  private fire({ scene, shells }: SceneLoop, shot: GunnerShot<Target>): void {
    const notify = (): void => {
      this.options.onFire?.(shot);
      this.onFireObservable.notifyObservers(shot);
    };
    const physics = physicsOf(scene);
    if (physics && this.given.speed !== Infinity) allowSpeed(physics, shot);
    if (physics) collectShells(physics, shells, notify);
    else notify();
  }

  private draw(): void {
    if (this.overlay && this.gun) {
      this.arc ??= new ArcOverlay(this.gun.loop.scene);
      this.watch ??= new ShellWatch(this.gun.loop.scene, this.gun.node.name);
      this.arc.show(this.aim.plan, this.aim.blockedAt);
    } else {
      this.arc?.dispose();
      this.arc = this.watch = undefined;
    }
  }

  private idleAim(): GunnerAim<Target> {
    const { aim, control, squad } = this.gunner;
    const { yaw, elevation, angle } = aim;
    const loaded = control.context.reloadState.fractionLoaded(squad.time);
    return {
      yaw,
      elevation,
      angle,
      loaded,
      windUp: 0,
      hold: "no-target",
      target: null,
      shots: [],
      fire: null,
      plan: null,
      blockedAt: null,
    };
  }
}

/** The game deals in its own targets, and the gunner in ids and in the squad's reading of them. */
function forGunner(options: GunOptions<GunnerTarget> & { focus?: GunnerTarget | null }): GunnerOptions<never> {
  const { priority, focus } = options;
  return {
    ...options,
    ...(typeof priority === "function" && { priority: (unit: ListedUnit) => priority(unit.source) }),
    ...(focus && { focus: idOf(focus) }),
  };
}
