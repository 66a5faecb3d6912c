import type { HP_BodyId, HP_ShapeId, HP_WorldId, Quaternion, Vector3 } from "@babylonjs/havok";
import type { Quat } from "../../math/quat.ts";
import { set, type Vec3, ZERO } from "../../math/vec3.ts";
import { TICK } from "../../protocol/rules.ts";
import type { Havok } from "./havok.ts";

/** m/s². Tanks always weigh what they would on Earth, so that they can drive; a scenario's gravity acts on shells. */
export const WORLD_GRAVITY = 9.81;

/** Collision layers. Shells are in none: contacts report hits that never happened, so casts judge them. */
export const Layer = { none: 0, scenery: 1, tank: 2, probe: 4 } as const;

export const UPRIGHT: Quaternion = [0, 0, 0, 1];

export type Shape = HP_ShapeId;

export type Body = { id: HP_BodyId /** Its place in the world's body buffer, in floats. */; offset: number };

export function tuple({ x, y, z }: Vec3): Vector3 {
  return [x, y, z];
}

/** One Havok world, stepped at the sim's rate. */
export class World {
  readonly id: HP_WorldId;
  /** Where the body buffer starts, in floats. It can move whenever a body is added. */
  private buffer = 0;

  constructor(readonly havok: Havok) {
    this.id = havok.HP_World_Create()[1];
    havok.HP_World_SetGravity(this.id, [0, -WORLD_GRAVITY, 0]);
    // The default silently caps speeds at 200 m/s.
    havok.HP_World_SetSpeedLimit(this.id, 1e7, 100);
  }

  /** Puts a shape in a layer, without friction or bounce: traction is the driver's. */
  prepare(shape: HP_ShapeId, layer: number, collidesWith: number): HP_ShapeId {
    const { MINIMUM } = this.havok.MaterialCombine;
    this.havok.HP_Shape_SetFilterInfo(shape, [layer, collidesWith]);
    this.havok.HP_Shape_SetMaterial(shape, [0, 0, 0, MINIMUM, MINIMUM]);
    return shape;
  }

  box(size: Vec3): HP_ShapeId {
    return this.havok.HP_Shape_CreateBox(tuple(ZERO), UPRIGHT, tuple(size))[1];
  }

  sphere(radius: number): HP_ShapeId {
    return this.havok.HP_Shape_CreateSphere(tuple(ZERO), radius)[1];
  }

  /** A square height field, centred on its body. Each row runs along z: the transpose of what Havok's types say. */
  heightField(rows: Float32Array[], cellSize: number): HP_ShapeId {
    const { havok } = this;
    const pointer = havok._malloc(rows.length * rows.length * 4);
    for (const [x, row] of rows.entries()) havok.HEAPF32.set(row, pointer / 4 + x * rows.length);
    const shape = havok.HP_Shape_CreateHeightField(rows.length, rows.length, [cellSize, 1, cellSize], pointer)[1];
    havok._free(pointer);
    return shape;
  }

  replaceShape(body: Body, shape: HP_ShapeId): void {
    const old = this.havok.HP_Body_GetShape(body.id)[1];
    this.havok.HP_Body_SetShape(body.id, shape);
    this.havok.HP_Shape_Release(old);
  }

  addStatic(shape: HP_ShapeId, position: Vec3): Body {
    const body = this.create(shape);
    this.havok.HP_Body_SetMotionType(body.id, this.havok.MotionType.STATIC);
    this.add(body, position);
    return body;
  }

  /** A body that is not yet in the world. `inertia` is for each kilogram; 0 about an axis means that nothing can turn it. */
  createDynamic(shape: HP_ShapeId, mass: number, inertia: Vec3): Body {
    const { havok } = this;
    const body = this.create(shape);
    havok.HP_Body_SetMotionType(body.id, havok.MotionType.DYNAMIC);
    havok.HP_Body_SetMassProperties(body.id, [tuple(ZERO), mass, tuple(inertia), UPRIGHT]);
    havok.HP_Body_SetLinearDamping(body.id, 0);
    havok.HP_Body_SetAngularDamping(body.id, 0);
    return body;
  }

  private create(shape: HP_ShapeId): Body {
    const id = this.havok.HP_Body_Create()[1];
    this.havok.HP_Body_SetShape(id, shape);
    return { id, offset: 0 };
  }

  add(body: Body, position: Vec3, rotation?: Quat): void {
    const { havok } = this;
    havok.HP_Body_SetQTransform(body.id, [
      tuple(position),
      rotation ? [rotation.x, rotation.y, rotation.z, rotation.w] : UPRIGHT,
    ]);
    havok.HP_World_AddBody(this.id, body.id, false);
    body.offset = Number(havok.HP_Body_GetWorldTransformOffset(body.id)[1]) / 4;
  }

  /** Slow shells in weak gravity, and parked tanks, would otherwise fall asleep. */
  keepAwake(body: Body): void {
    this.havok.HP_Body_SetActivationControl(body.id, this.havok.ActivationControl.ALWAYS_ACTIVE);
  }

  remove(body: Body): void {
    this.havok.HP_World_RemoveBody(this.id, body.id);
  }

  step(): void {
    this.havok.HP_World_Step(this.id, TICK);
    this.buffer = Number(this.havok.HP_World_GetBodyBuffer(this.id)[1]) / 4;
  }

  /** Good from a step until the next body is added, as is `rotation`. */
  position(body: Body, out: Vec3): Vec3 {
    const heap = this.havok.HEAPF32;
    const at = this.buffer + body.offset;
    return set(out, heap[at + 12], heap[at + 13], heap[at + 14]);
  }

  /** The buffer holds a matrix, by columns. Its quaternion is found from whichever of w and y is the larger part. */
  rotation(body: Body, out: Quat): Quat {
    const m = this.havok.HEAPF32;
    const at = this.buffer + body.offset;
    const w = 1 + m[at] + m[at + 5] + m[at + 10];
    const y = 1 - m[at] + m[at + 5] - m[at + 10];
    if (Math.max(w, y) < 0.1) {
      // Upside down, both are small.
      [out.x, out.y, out.z, out.w] = this.havok.HP_Body_GetOrientation(body.id)[1];
      return out;
    }
    const wy = m[at + 8] - m[at + 2];
    out.x = w > y ? m[at + 6] - m[at + 9] : m[at + 4] + m[at + 1];
    out.y = w > y ? wy : y;
    out.z = w > y ? m[at + 1] - m[at + 4] : m[at + 9] + m[at + 6];
    out.w = w > y ? w : wy;
    const inverse = 1 / Math.sqrt(out.x * out.x + out.y * out.y + out.z * out.z + out.w * out.w);
    out.x *= inverse;
    out.y *= inverse;
    out.z *= inverse;
    out.w *= inverse;
    return out;
  }

  teleport(body: Body, position: Vec3): void {
    this.havok.HP_Body_SetPosition(body.id, tuple(position));
  }

  velocity(body: Body, out: Vec3): Vec3 {
    const velocity = this.havok.HP_Body_GetLinearVelocity(body.id)[1];
    return set(out, velocity[0], velocity[1], velocity[2]);
  }

  setVelocity(body: Body, velocity: Vec3): void {
    this.havok.HP_Body_SetLinearVelocity(body.id, tuple(velocity));
  }

  /** Radians a second, about the world's axes. */
  spin(body: Body, out: Vec3): Vec3 {
    const spin = this.havok.HP_Body_GetAngularVelocity(body.id)[1];
    return set(out, spin[0], spin[1], spin[2]);
  }

  setSpin(body: Body, spin: Vec3): void {
    this.havok.HP_Body_SetAngularVelocity(body.id, tuple(spin));
  }

  /** m/s², downward. */
  setGravity(body: Body, gravity: number): void {
    this.havok.HP_Body_SetGravityFactor(body.id, gravity / WORLD_GRAVITY);
  }
}
