import type { Behavior } from "@babylonjs/core/Behaviors/behavior.js";
import { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import { Observable } from "@babylonjs/core/Misc/observable.js";
import type { Node } from "@babylonjs/core/node.js";
import type { PhysicsBody } from "@babylonjs/core/Physics/v2/physicsBody.js";
import { reject } from "../ballistics/validate.ts";
import { FULL_KIT } from "../gunner/create-gunner.ts";
import type { GunnerOptions } from "../gunner/options.ts";
import type { GunnerFrame, UnitState } from "../gunner/squad/frame.ts";
import { Member } from "../gunner/squad/member.ts";
import { createSquad } from "../gunner/squad/squad.ts";
import { type GunnerAim, type GunnerShot, toGunnerAim, toVector3 } from "./aim.ts";
import { ArcOverlay } from "./arc-overlay.ts";
import { GunMount } from "./gun-mount.ts";
import { type GunnerBehaviorOptions, type SceneOptions, splitOptions } from "./options.ts";
import { physicsOf } from "./physics.ts";
import { isBlocked, type ObstacleQuery } from "./raycast.ts";
import { type LoopMember, SceneLoop } from "./scene-loop.ts";
import { allowSpeed, matchScene } from "./shell-physics.ts";
import { collectShells, looksLikeShell } from "./shells.ts";
import type { Side } from "./unit-reader.ts";

type Attachment = { node: TransformNode; mount: GunMount; loop: SceneLoop };

/** Makes a node a gun that picks a target, leads it, turns, and says when to fire. The game spawns the shell. */
export class GunnerBehavior<Target extends TransformNode = TransformNode> implements Behavior<TransformNode> {
  /** Notified of each shot, after `onFire`. */
  readonly onFireObservable: Observable<GunnerShot<Target>> = new Observable();
  /** Notified when it takes another target, or has none left. */
  readonly onTargetChangedObservable: Observable<Target | null> = new Observable();
  /** While this is false, or the node is disabled, it neither turns nor fires. */
  enabled = true;
  /** Whether the planned arc is drawn. */
  overlay: boolean;
  private readonly options: SceneOptions<Target>;
  private readonly gunnerOptions: GunnerOptions;
  private readonly gunner: Member;
  private readonly member: LoopMember;
  private attachment: Attachment | undefined;
  private arc: ArcOverlay | undefined;
  private latest: GunnerAim<Target>;

  /** Bad options throw a RangeError that names the option. */
  constructor(options: GunnerBehaviorOptions<Target>) {
    [this.options, this.gunnerOptions] = splitOptions(options);
    // Even a lone gunner is given a squad, so that its clock runs on while it is disabled.
    const { squad = createSquad() } = this.gunnerOptions;
    this.gunner = new Member({ ...this.gunnerOptions, squad }, FULL_KIT);
    this.member = { squad, update: (dt) => this.update(dt) };
    this.overlay = this.options.overlay ?? false;
    this.latest = this.idleAim();
  }

  get name(): string {
    return "Gunner";
  }

  get attachedNode(): TransformNode | null {
    return this.attachment?.node ?? null;
  }

  /** What it made of the latest frame. */
  get aim(): GunnerAim<Target> {
    return this.latest;
  }

  /** Babylon calls this before `attach`. The constructor has left it nothing to do. */
  init(): void {}

  attach(node: TransformNode): void {
    if (!(node instanceof TransformNode)) reject("A GunnerBehavior's node", "a TransformNode", (node as Node)?.name);
    if (this.attachment)
      throw new Error(`This GunnerBehavior is already on "${this.attachment.node.name}"; make one for each gun`);
    const mount = new GunMount(node, this.options);
    this.attachment = { node, mount, loop: SceneLoop.join(node.getScene(), this.member) };
    // A node detaches only the behaviors that came through its `addBehavior`.
    node.onDisposeObservable.add(this.onNodeDisposed);
  }

  detach(): void {
    const { attachment } = this;
    if (!attachment) return;
    this.attachment = undefined;
    attachment.node.onDisposeObservable.removeCallback(this.onNodeDisposed);
    attachment.loop.leave(this.member);
    attachment.mount.reset();
    this.latest = this.idleAim();
    this.draw();
  }

  private readonly onNodeDisposed = (): void => this.detach();

  private update(dt: number): void {
    const { attachment, latest } = this;
    if (!attachment) return;
    const isActive = this.enabled && attachment.node.isEnabled() && attachment.mount.isWhole;
    const aim = isActive ? this.think(attachment, dt) : this.idleAim();
    this.latest = aim;
    this.draw();
    if (aim.fire) this.fire(attachment.loop, aim.fire);
    if (aim.target !== latest.target) this.onTargetChangedObservable.notifyObservers(aim.target);
  }

  private think(attachment: Attachment, dt: number): GunnerAim<Target> {
    const { gunner, options } = this;
    const { mount, loop } = attachment;
    matchScene(gunner.control.context.solverInput, this.gunnerOptions, loop.scene, loop.step);
    const listed = new Set<Node>();
    const targets = this.readUnits(attachment, options.targets(), "target", listed);
    const aim = gunner.update(dt, {
      ...mount.read(dt),
      targets: options.healthOf ? targets.map((unit) => ({ ...unit, health: options.healthOf?.(unit.id) })) : targets,
      allies: options.allies && this.readUnits(attachment, options.allies(), "ally", listed),
      blocked: this.createCast(attachment, listed),
    });
    if (aim.hold !== "bad-input") mount.turnTo(aim);
    return toGunnerAim(aim);
  }

  private readUnits<Unit extends TransformNode>(
    { mount, loop }: Attachment,
    nodes: Iterable<Unit>,
    side: Side,
    listed: Set<Node>,
  ): UnitState<Unit>[] {
    const name = side === "target" ? "targets()" : "allies()";
    if (typeof nodes?.[Symbol.iterator] !== "function") reject(name, "a list of nodes", nodes);
    const units: UnitState<Unit>[] = [];
    for (const node of nodes) {
      if (!(node instanceof TransformNode)) reject(`Each of ${name}`, "a TransformNode", node);
      if (node.isDisposed() || mount.isCarriedBy(node)) continue;
      listed.add(node);
      if (!node.isEnabled()) continue;
      const unit = loop.units.read(node, side);
      const size = this.options.sizeOf?.(node);
      if (size === undefined) units.push(unit);
      else if (typeof size === "number") units.push({ id: node, position: unit.position, radius: size });
      else units.push({ id: node, position: unit.position, rotation: node.absoluteRotationQuaternion, size });
    }
    return units;
  }

  /** Listed units are no cover: the gunner works out for itself where they will be by then. */
  private createCast({ mount, loop }: Attachment, listed: Set<Node>): GunnerFrame["blocked"] {
    const { blocked, obstacleMask, isObstacle } = this.options;
    if (blocked) return (from, to) => blocked(toVector3(from), toVector3(to));
    const physics = physicsOf(loop.scene);
    if (!physics) return undefined;
    const isListed = (node: Node | null): boolean => node !== null && (listed.has(node) || isListed(node.parent));
    const isIgnored = (body: PhysicsBody): boolean =>
      loop.shells.has(body) || isListed(body.transformNode) || mount.owns(body) || looksLikeShell(body);
    const query: ObstacleQuery = {
      physics,
      mask: obstacleMask,
      radius: this.gunnerOptions.shellRadius ?? 0,
      isObstacle: (body) => !isIgnored(body) && (!isObstacle || isObstacle(body)),
    };
    return (from, to) => isBlocked(query, toVector3(from), toVector3(to));
  }

  private fire({ scene, shells }: SceneLoop, shot: GunnerShot<Target>): void {
    const notify = (): void => {
      this.options.onFire?.(shot);
      this.onFireObservable.notifyObservers(shot);
    };
    const physics = physicsOf(scene);
    if (physics) allowSpeed(physics, shot);
    if (physics) collectShells(physics, shells, notify);
    else notify();
  }

  private draw(): void {
    if (this.overlay && this.attachment) {
      this.arc ??= new ArcOverlay(this.attachment.loop.scene);
      this.arc.show(this.latest.plan, this.latest.blockedAt);
    } else {
      this.arc?.dispose();
      this.arc = undefined;
    }
  }

  private idleAim(): GunnerAim<Target> {
    const { turret, reloadState, field } = this.gunner.control.context;
    const { yaw, elevation } = turret;
    const loaded = reloadState.fractionLoaded(field.time);
    return { yaw, elevation, loaded, hold: "no-target", target: null, fire: null, plan: null, blockedAt: null };
  }
}
