import type { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import type { PhysicsBody } from "@babylonjs/core/Physics/v2/physicsBody.js";
import type { Aim } from "../gunner/api.ts";
import type { World } from "../gunner/squad/frame.ts";
import type { Member } from "../gunner/squad/member.ts";
import type { SquadState } from "../gunner/squad/squad.ts";
import type { Vec3 } from "../math/vec3.ts";
import { toVector3 } from "./aim.ts";
import { isListed } from "./cover.ts";
import type { CrewMember } from "./crew.ts";
import { GunMount } from "./gun-mount.ts";
import type { ListedUnit } from "./listed-unit.ts";
import { Listing } from "./listing.ts";
import type { SceneOptions } from "./options.ts";
import { gravityAt, physicsOf } from "./physics.ts";
import { isBlocked } from "./raycast.ts";
import { SceneLoop } from "./scene-loop.ts";
import { type Flight, flightOptions } from "./shell-physics.ts";
import { looksLikeShell } from "./shells.ts";
import type { GunnerTarget } from "./target.ts";
import { Part } from "./unit-reader.ts";

/** What a gun needs of the behavior that it works for. */
type GunOwner = { isEnabled(): boolean; report(): void };

const FLIGHT_OPTIONS = ["gravity", "integratorStep", "linearDamping", "dampingDelay"];
const MOUNT_OPTIONS = ["turret", "barrel", "forward"];

/** A gunner while it is on a node: it reads the scene for it, steps it, and turns the nodes. */
export class Gun implements CrewMember {
  readonly loop: SceneLoop;
  readonly squad: SquadState;
  readonly world: World = { targets: [] };
  /** What it made of this frame, unless it rested, and the game's own target. */
  aim: Aim | undefined;
  target: GunnerTarget | null = null;
  private mount: GunMount;
  /** The readings that it fills when no other gun has read its lists, and those that it goes by in this frame. */
  private readonly own = { targets: new Listing("target"), allies: new Listing("ally") };
  private targets = this.own.targets;
  private allies: Listing | undefined;
  /** The scene's gravity and step, as the gunner was last told them. */
  private told: { gravity: Vector3 | undefined; step: number | undefined } | undefined;

  constructor(
    readonly node: TransformNode,
    private readonly gunner: Member,
    public options: SceneOptions<GunnerTarget>,
    private given: Flight & { shellRadius?: number },
    private readonly owner: GunOwner,
  ) {
    this.squad = gunner.squad;
    this.mount = new GunMount(node, options);
    this.loop = SceneLoop.join(node.getScene(), this);
    // The squad reads one list for all of its guns, so each passes over its own entry there.
    gunner.field.isOwn = (id) => this.isOwn(id);
  }

  /** `changes` says which of the options are new. */
  configure(options: SceneOptions<GunnerTarget>, given: Gun["given"], changes: object): void {
    this.options = options;
    this.given = given;
    if (FLIGHT_OPTIONS.some((name) => name in changes)) this.told = undefined;
    if (!MOUNT_OPTIONS.some((name) => name in changes)) return;
    this.mount.reset();
    this.mount = new GunMount(this.node, options);
  }

  dispose(): void {
    this.loop.leave(this);
    this.mount.reset();
  }

  prepare(dt: number): boolean {
    const { mount, options, world, own, loop } = this;
    this.aim = undefined;
    this.target = null;
    if (!(this.owner.isEnabled() && this.node.isEnabled() && mount.isWhole)) return false;
    if (mount.read(dt)) this.gunner.configure(mount.pose);
    this.followScene();
    this.targets = loop.lists.read(options.targets, options, own.targets);
    this.allies = options.allies && loop.lists.read(options.allies, options, own.allies);
    world.targets = this.targets.units;
    world.allies = this.allies?.units;
    world.blocked = options.blocked || physicsOf(loop.scene) ? this.blocked : undefined;
    world.groundHeight = options.groundHeight;
    return true;
  }

  step(): void {
    const { gunner } = this;
    const { units, surroundings } = this.squad;
    surroundings.read(this.world);
    gunner.step();
    const { aim } = gunner;
    const unit = units.enemies.units.get(aim.target);
    const listed = unit === undefined ? undefined : (units.stateOf(unit) as ListedUnit | undefined);
    this.aim = aim;
    this.target = listed && listed.id === aim.target ? listed.source : null;
    if (aim.hold !== "bad-input") this.mount.turnTo(aim);
  }

  report(): void {
    this.owner.report();
  }

  /** `configure` wakes the gunner, so it is called only for a change. */
  private followScene(): void {
    const { told, given } = this;
    const { scene, step } = this.loop;
    const gravity =
      given.gravity === undefined && !this.squad.units.space.isFlat
        ? gravityAt(scene, this.mount.pose.position)
        : undefined;
    if (told && told.step === step && (gravity ? told.gravity?.equals(gravity) : !told.gravity)) return;
    this.gunner.configure(flightOptions(given, gravity, step));
    this.told = { gravity: gravity?.clone(), step };
  }

  private isOwn(id: unknown): boolean {
    const node = id instanceof Part ? id.root : id;
    return node instanceof TransformNode && this.mount.isCarriedBy(node);
  }

  private readonly blocked = (from: Vec3, to: Vec3): boolean => {
    const { blocked, obstacleMask: mask } = this.options;
    if (blocked) return blocked(toVector3(from), toVector3(to));
    const physics = physicsOf(this.loop.scene);
    const query = physics && { physics, mask, radius: this.given.shellRadius ?? 0, isObstacle: this.isObstacle };
    return query !== undefined && isBlocked(query, toVector3(from), toVector3(to));
  };

  private readonly isObstacle = (body: PhysicsBody, index: number | undefined): boolean => {
    const { mount, targets, allies } = this;
    const { isObstacle } = this.options;
    if (this.loop.shells.has(body) || mount.owns(body) || isListed(targets, body, index, mount)) return false;
    if ((allies && isListed(allies, body, index, mount)) || looksLikeShell(body)) return false;
    return !isObstacle || isObstacle(body);
  };
}
