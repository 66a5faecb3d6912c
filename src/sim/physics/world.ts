import type { HP_BodyId, HP_ShapeId, HP_WorldId, Quaternion, Vector3 } from "@babylonjs/havok";
import { type Quat, quat } from "../../math/quat.ts";
import { set, type Vec3, vec3, ZERO } from "../../math/vec3.ts";
import { TICK } from "../../protocol/rules.ts";
import type { Havok } from "./havok.ts";

/** Collision layers. */
export const CollisionLayer = { none: 0, scenery: 1, hull: 2, probe: 4, breakable: 8, debris: 16 } as const;

const UPRIGHT: Quaternion = [0, 0, 0, 1];

const UNTURNED = quat();

export type BodyShape = HP_ShapeId;

/** A number that its world gave out. */
export type Body = number;

function tuple({ x, y, z }: Vec3): Vector3 {
  return [x, y, z];
}

/** m² for each kilogram of a solid box that reaches so far along each axis. */
export function inertiaOf({ x, y, z }: Vec3): Vec3 {
  return vec3((y * y + z * z) / 3, (x * x + z * z) / 3, (x * x + y * y) / 3);
}

/** One Havok world, stepped at the sim's rate. */
export class World {
  readonly id: HP_WorldId;
  /** Where the body buffer starts, in floats. It can move whenever a body is added. */
  private buffer = 0;
  /** By body: Havok's name for it, in both its forms, and its place in the body buffer, in floats. */
  private readonly ids: HP_BodyId[] = [];
  private readonly handles: bigint[] = [];
  private readonly offsets: number[] = [];
  /** The address of the floats that direct calls read and write. */
  private readonly vector: number;
  private floats: Float32Array;
  private readonly direct: Havok["direct"];

  /** `gravity` is in m/s², downward. */
  constructor(
    readonly havok: Havok,
    { gravity, substeps }: { gravity: number; substeps: number } = { gravity: 0, substeps: 1 },
  ) {
    this.id = havok.HP_World_Create()[1];
    havok.HP_World_SetGravity(this.id, [0, -gravity, 0]);
    // Havok takes four substeps in each ideal step.
    havok.HP_World_SetIdealStepTime(this.id, (4 * TICK) / substeps);
    // The default silently caps speeds at 200 m/s.
    havok.HP_World_SetSpeedLimit(this.id, 1e7, 100);
    this.vector = havok._malloc(32);
    this.floats = havok.HEAPF32;
    this.direct = havok.direct;
  }

  /** Havok's heap. When that grows, the old view of it is emptied. */
  private get heap(): Float32Array {
    if (this.floats.length === 0) this.floats = this.havok.HEAPF32;
    return this.floats;
  }

  handleOf(body: Body): bigint {
    return this.handles[body];
  }

  /** Puts a shape in a layer, without bounce. Only debris needs friction: a hull's traction is the tracks'. */
  prepare(shape: HP_ShapeId, layer: number, collidesWith: number, friction = 0): HP_ShapeId {
    const { MINIMUM } = this.havok.MaterialCombine;
    this.havok.HP_Shape_SetFilterInfo(shape, [layer, collidesWith]);
    this.havok.HP_Shape_SetMaterial(shape, [friction, friction, 0, MINIMUM, MINIMUM]);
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
    const old = this.havok.HP_Body_GetShape(this.ids[body])[1];
    this.havok.HP_Body_SetShape(this.ids[body], shape);
    this.havok.HP_Shape_Release(old);
  }

  addStatic(shape: HP_ShapeId, position: Vec3): Body {
    const body = this.create(shape);
    this.havok.HP_Body_SetMotionType(this.ids[body], this.havok.MotionType.STATIC);
    this.place(body, position);
    this.direct.HP_World_AddBody(this.id[0], this.handles[body], 0);
    return body;
  }

  /** A body that is not yet in the world. `inertia` is for each kilogram; 0 about an axis means that nothing can turn it. */
  createDynamic(shape: HP_ShapeId, mass: number, inertia: Vec3): Body {
    const { havok } = this;
    const body = this.create(shape);
    havok.HP_Body_SetMotionType(this.ids[body], havok.MotionType.DYNAMIC);
    havok.HP_Body_SetMassProperties(this.ids[body], [tuple(ZERO), mass, tuple(inertia), UPRIGHT]);
    havok.HP_Body_SetLinearDamping(this.ids[body], 0);
    havok.HP_Body_SetAngularDamping(this.ids[body], 0);
    return body;
  }

  /** A body that is not yet in the world. It moves at whatever velocity it is given, and nothing pushes it. */
  createKeyframed(shape: HP_ShapeId): Body {
    const body = this.create(shape);
    this.havok.HP_Body_SetMotionType(this.ids[body], this.havok.MotionType.KINEMATIC);
    return body;
  }

  private create(shape: HP_ShapeId): Body {
    const id = this.havok.HP_Body_Create()[1];
    this.havok.HP_Body_SetShape(id, shape);
    this.handles.push(id[0]);
    this.offsets.push(0);
    return this.ids.push(id) - 1;
  }

  add(body: Body, position: Vec3, rotation?: Quat): void {
    const { havok } = this;
    this.place(body, position, rotation);
    this.direct.HP_World_AddBody(this.id[0], this.handles[body], 0);
    this.offsets[body] = Number(havok.HP_Body_GetWorldTransformOffset(this.ids[body])[1]) >> 2;
    // Slow shells in weak gravity, and parked tanks, would otherwise fall asleep.
    havok.HP_Body_SetActivationControl(this.ids[body], havok.ActivationControl.ALWAYS_ACTIVE);
  }

  place(body: Body, position: Vec3, { x, y, z, w }: Quat = UNTURNED): void {
    const at = (this.write(position) >> 2) + 3;
    const { heap } = this;
    heap[at] = x;
    heap[at + 1] = y;
    heap[at + 2] = z;
    heap[at + 3] = w;
    this.direct.HP_Body_SetQTransform(this.handles[body], this.vector);
  }

  remove(body: Body): void {
    this.direct.HP_World_RemoveBody(this.id[0], this.handles[body]);
  }

  /** Removes a body for good, with its shape. */
  destroy(body: Body): void {
    const shape = this.havok.HP_Body_GetShape(this.ids[body])[1];
    this.remove(body);
    this.havok.HP_Body_Release(this.ids[body]);
    this.havok.HP_Shape_Release(shape);
  }

  step(seconds: number = TICK): void {
    this.havok.HP_World_Step(this.id, seconds);
    this.buffer = Number(this.havok.HP_World_GetBodyBuffer(this.id)[1]) >> 2;
  }

  /** Good from a step until the next body is added, as is `rotation`. */
  position(body: Body, out: Vec3): Vec3 {
    const { heap } = this;
    const at = this.buffer + this.offsets[body];
    return set(out, heap[at + 12], heap[at + 13], heap[at + 14]);
  }

  /** The buffer holds a matrix, by columns. Its quaternion is found from whichever of w and y is the larger part. */
  rotation(body: Body, out: Quat): Quat {
    const m = this.heap;
    const at = this.buffer + this.offsets[body];
    const w = 1 + m[at] + m[at + 5] + m[at + 10];
    const y = 1 - m[at] + m[at + 5] - m[at + 10];
    if (Math.max(w, y) < 0.1) {
      // Upside down, both are small.
      [out.x, out.y, out.z, out.w] = this.havok.HP_Body_GetOrientation(this.ids[body])[1];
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

  velocity(body: Body, out: Vec3): Vec3 {
    this.direct.HP_Body_GetLinearVelocity(this.handles[body], this.vector);
    return this.read(out);
  }

  setVelocity(body: Body, velocity: Vec3): void {
    this.direct.HP_Body_SetLinearVelocity(this.handles[body], this.write(velocity));
  }

  /** Radians a second, about the world's axes. */
  spin(body: Body, out: Vec3): Vec3 {
    this.direct.HP_Body_GetAngularVelocity(this.handles[body], this.vector);
    return this.read(out);
  }

  setSpin(body: Body, spin: Vec3): void {
    this.direct.HP_Body_SetAngularVelocity(this.handles[body], this.write(spin));
  }

  private read(out: Vec3): Vec3 {
    const { heap } = this;
    const at = this.vector >> 2;
    return set(out, heap[at], heap[at + 1], heap[at + 2]);
  }

  /** Puts a vector in Havok's memory, and gives its address. */
  write({ x, y, z }: Vec3, address: number = this.vector): number {
    const { heap } = this;
    const at = address >> 2;
    heap[at] = x;
    heap[at + 1] = y;
    heap[at + 2] = z;
    return address;
  }

  setGravityFactor(body: Body, factor: number): void {
    this.direct.HP_Body_SetGravityFactor(this.handles[body], factor);
  }
}
