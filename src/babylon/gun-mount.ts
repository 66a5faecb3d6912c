import { Quaternion, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import type { Node } from "@babylonjs/core/node.js";
import { PhysicsMotionType } from "@babylonjs/core/Physics/v2/IPhysicsEnginePlugin.js";
import type { PhysicsBody } from "@babylonjs/core/Physics/v2/physicsBody.js";
import type { Angles } from "../ballistics/mount/angles.ts";
import { toRadians } from "../math/scalar.ts";
import { type Axes, createAxes, Joint, transformAxes } from "./joint.ts";
import type { SceneOptions } from "./options.ts";
import { bodyOf } from "./physics.ts";
import { worldMatrixOf } from "./world-matrix.ts";

const axes = /* @__PURE__ */ createAxes();
const right = /* @__PURE__ */ new Vector3();
const level = /* @__PURE__ */ new Vector3();
const direction = /* @__PURE__ */ new Vector3();
const speed = /* @__PURE__ */ new Vector3();

/** The nodes of one gun: where it stands, how it moves, and the parts that turn. */
export class GunMount {
  /** In the world, as of the latest `read`. */
  readonly pose = { position: new Vector3(), rotation: new Quaternion(), velocity: new Vector3() };
  private readonly localAxes: Axes;
  private readonly pivot: TransformNode;
  private readonly turret: Joint | undefined;
  private readonly barrel: Joint | undefined;
  /** The joint whose rest pose is the mount's frame. Without one, the node itself is. */
  private readonly base: Joint | undefined;
  private carrier: PhysicsBody | undefined;
  private last: { position: Vector3; velocity: Vector3 } | undefined;
  /** The `version` at which the pose was read, and the one at which the nodes were left at these angles. */
  private readAt = Number.NaN;
  private readonly turned = { at: Number.NaN, yaw: 0, elevation: 0 };

  constructor(
    private readonly node: TransformNode,
    { turret, barrel, forward }: Pick<SceneOptions, "turret" | "barrel" | "forward">,
  ) {
    this.localAxes = { forward: new Vector3(forward?.x ?? 0, 0, forward?.z ?? 1), up: Vector3.Up() };
    this.pivot = barrel ?? turret ?? node;
    transformAxes(axes, this.localAxes, worldMatrixOf(turret ?? barrel ?? node));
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

  /** Renews `pose`, `dt` seconds after the last reading, and says whether it may have changed. */
  read(dt: number): boolean {
    const { pivot, version } = this;
    const { position, rotation, velocity } = this.pose;
    const isSteady = this.readVelocity(dt).equals(velocity);
    velocity.copyFrom(speed);
    if (version === this.readAt) return !isSteady;
    this.readAt = version;
    const { forward, up } = this.base?.restAxes(axes) ?? transformAxes(axes, this.localAxes, worldMatrixOf(this.node));
    Vector3.CrossToRef(up, forward, right).normalize();
    Quaternion.RotationQuaternionFromAxisToRef(right, Vector3.CrossToRef(forward, right, up), forward, rotation);
    pivot.getPivotPointToRef(position);
    Vector3.TransformCoordinatesToRef(position, pivot.getWorldMatrix(), position);
    return true;
  }

  /** Call it after `read`. */
  turnTo({ yaw, elevation }: Angles): void {
    const { turned } = this;
    const { rotation } = this.pose;
    if (!this.base || (turned.at === this.readAt && turned.yaw === yaw && turned.elevation === elevation)) return;
    const across = toRadians(yaw);
    const above = toRadians(elevation);
    level.set(Math.sin(across), 0, Math.cos(across));
    level.scaleToRef(Math.cos(above), direction).y = Math.sin(above);
    level.applyRotationQuaternionInPlace(rotation);
    this.turret?.turnTo(level, level);
    this.barrel?.turnTo(level, direction.applyRotationQuaternionInPlace(rotation));
    turned.at = this.version;
    turned.yaw = yaw;
    turned.elevation = elevation;
  }

  /** Puts the turret and barrel back, so that the next gunner to take them finds the same rest pose. */
  reset(): void {
    for (const joint of [this.turret, this.barrel]) if (!joint?.node.isDisposed()) joint?.reset();
  }

  /** It grows whenever one of the gun's nodes is moved, since each new matrix has a higher flag than all before it. */
  private get version(): number {
    const { updateFlag } = worldMatrixOf(this.pivot);
    return this.turret ? Math.max(updateFlag, worldMatrixOf(this.turret.node).updateFlag) : updateFlag;
  }

  /** Fills `speed`. */
  private readVelocity(dt: number): Vector3 {
    const { last } = this;
    this.carrier = findCarrier(this.node);
    this.last = undefined;
    if (!this.carrier) return speed.setAll(0);
    if (this.carrier.getMotionType() === PhysicsMotionType.DYNAMIC) {
      this.carrier.getLinearVelocityToRef(speed);
      return speed;
    }
    // An animated body may report no velocity however it is moved, so it is measured.
    const position = worldMatrixOf(this.carrier.transformNode).getTranslation();
    const velocity = position.subtract(last?.position ?? position).scaleInPlace(1 / dt);
    this.last = { position, velocity };
    // The lesser of two measurements, so that a jump to a new place is not taken for speed.
    return speed.copyFrom(last && last.velocity.lengthSquared() < velocity.lengthSquared() ? last.velocity : velocity);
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
