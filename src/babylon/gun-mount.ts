import { Quaternion, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import type { Node } from "@babylonjs/core/node.js";
import { PhysicsMotionType } from "@babylonjs/core/Physics/v2/IPhysicsEnginePlugin.js";
import type { PhysicsBody } from "@babylonjs/core/Physics/v2/physicsBody.js";
import type { Angles } from "../ballistics/mount/angles.ts";
import { toRadians } from "../math/scalar.ts";
import { type Axes, Joint, transformAxes } from "./joint.ts";
import type { SceneOptions } from "./options.ts";
import { bodyOf } from "./physics.ts";

export type MountState = { position: Vector3; rotation: Quaternion; velocity: Vector3 };

/** The nodes of one gun: where it stands, how it moves, and the parts that turn. */
export class GunMount {
  private readonly localAxes: Axes;
  private readonly pivot: TransformNode;
  private readonly turret: Joint | undefined;
  private readonly barrel: Joint | undefined;
  /** The joint whose rest pose is the mount's frame. Without one, the node itself is. */
  private readonly base: Joint | undefined;
  private readonly rotation = new Quaternion();
  private carrier: PhysicsBody | undefined;
  private last: { position: Vector3; velocity: Vector3 } | undefined;

  constructor(
    private readonly node: TransformNode,
    { turret, barrel, forward }: Pick<SceneOptions, "turret" | "barrel" | "forward">,
  ) {
    this.localAxes = { forward: new Vector3(forward?.x ?? 0, 0, forward?.z ?? 1), up: Vector3.Up() };
    this.pivot = barrel ?? turret ?? node;
    const axes = transformAxes(this.localAxes, (turret ?? barrel ?? node).computeWorldMatrix(true));
    this.turret = turret && turret !== barrel ? new Joint(turret, axes) : undefined;
    this.barrel = barrel && new Joint(barrel, axes);
    this.base = this.turret ?? this.barrel;
  }

  /** False once the turret or barrel has been disposed of. */
  get isWhole(): boolean {
    return !(this.turret?.node.isDisposed() || this.barrel?.node.isDisposed());
  }

  /** Whether a node is the gun, or carries it. */
  isCarriedBy(node: Node): boolean {
    return node === this.node || node === this.pivot || this.pivot.isDescendantOf(node);
  }

  /** Whether a body is part of the gun or of its vehicle. A static parent, which may be the whole level, is not. */
  owns(body: PhysicsBody): boolean {
    const part = body.transformNode;
    const roots = [this.node, this.turret?.node, this.pivot];
    return body === this.carrier || roots.some((root) => root && (part === root || part.isDescendantOf(root)));
  }

  /** `dt` is the seconds since the last reading. */
  read(dt: number): MountState {
    const { pivot, rotation } = this;
    const { forward, up } = this.base?.restAxes() ?? transformAxes(this.localAxes, this.node.computeWorldMatrix(true));
    const right = up.cross(forward).normalize();
    Quaternion.RotationQuaternionFromAxisToRef(right, forward.cross(right), forward, rotation);
    const position = Vector3.TransformCoordinates(pivot.getPivotPoint(), pivot.computeWorldMatrix(true));
    return { position, rotation, velocity: this.readVelocity(dt) };
  }

  turnTo({ yaw, elevation }: Angles): void {
    if (!(this.turret || this.barrel)) return;
    const [across, above] = [toRadians(yaw), toRadians(elevation)];
    const level = new Vector3(Math.sin(across), 0, Math.cos(across));
    const direction = level.scale(Math.cos(above)).addInPlaceFromFloats(0, Math.sin(above), 0);
    level.applyRotationQuaternionInPlace(this.rotation);
    this.turret?.turnTo(level, level);
    this.barrel?.turnTo(level, direction.applyRotationQuaternionInPlace(this.rotation));
  }

  /** Puts the turret and barrel back, so that the next gunner to take them finds the same rest pose. */
  reset(): void {
    for (const joint of [this.turret, this.barrel]) if (!joint?.node.isDisposed()) joint?.reset();
  }

  private readVelocity(dt: number): Vector3 {
    const { last } = this;
    this.carrier = findCarrier(this.node);
    this.last = undefined;
    if (!this.carrier) return Vector3.Zero();
    if (this.carrier.getMotionType() === PhysicsMotionType.DYNAMIC) return this.carrier.getLinearVelocity();
    // An animated body may report no velocity however it is moved, so it is measured.
    const position = this.carrier.transformNode.computeWorldMatrix(true).getTranslation();
    const velocity = position.subtract(last?.position ?? position).scaleInPlace(1 / dt);
    this.last = { position, velocity };
    // The lesser of two measurements, so that a jump to a new place is not taken for speed.
    return last && last.velocity.lengthSquared() < velocity.lengthSquared() ? last.velocity : velocity;
  }
}

/** The nearest body at or above a node that can move. */
function findCarrier(start: Node): PhysicsBody | undefined {
  for (let node: Node | null = start; node; node = node.parent) {
    const body = bodyOf(node);
    if (body && body.getMotionType() !== PhysicsMotionType.STATIC) return body;
  }
  return undefined;
}
