import type { VectorLike } from "../../ballistics/options.ts";
import { reject } from "../../ballistics/validate.ts";
import { headingOf, type Quat, quat } from "../../math/quat.ts";
import { toDegrees, wrapAngle } from "../../math/scalar.ts";
import { sphere } from "../../math/shape.ts";
import { copy, distanceSquared, type Vec3, vec3, ZERO } from "../../math/vec3.ts";
import { readUsable } from "../../tracking/input.ts";
import type { MountMotion } from "../battlefield.ts";
import { type Extent, type MountPose, readRotation, readShape } from "../squad/frame.ts";
import type { Space } from "../squad/space.ts";

/** A gunner whose mount has moved sleeps for no more seconds than this, nor through a turn of more radians. */
const RESTLESS = { seconds: 0.1, radians: 0.02 };

const UNTURNED = /* @__PURE__ */ quat();
const POINT = /* @__PURE__ */ sphere(0);
const given = { position: /* @__PURE__ */ vec3(), velocity: /* @__PURE__ */ vec3(), rotation: /* @__PURE__ */ quat() };

/** Follows the mount of a gun in somebody's game, from the poses that it is given. */
export class FollowedMount implements Omit<MountMotion, "centre"> {
  readonly pivot: Vec3 = vec3();
  readonly rotation: MountMotion["rotation"] = quat();
  readonly velocity: Vec3 = vec3();
  turnRate = 0;
  shape: MountMotion["shape"] = POINT;
  /** Whether the latest pose held only finite numbers. */
  isUsable = true;
  /** In a flat game, the z that its shots are given. */
  depth = 0;
  private heading = 0;
  /** As it was in the frame before, and when its gunner was last awake. */
  private headingBefore: number | undefined;
  private isTurning = true;
  private readonly atWaking = { time: 0, heading: 0 };
  private hasMoved = false;

  constructor(private readonly space: Space) {}

  /** Changes the parts that are named. One that is `undefined` is put at rest. */
  change(pose: Partial<MountPose>): void {
    const velocity = "velocity" in pose ? (pose.velocity ?? ZERO) : undefined;
    const rotation = "rotation" in pose ? (pose.rotation ?? UNTURNED) : undefined;
    if (pose.position !== undefined || velocity || rotation) this.place(pose.position, velocity, rotation);
  }

  private place(position: VectorLike | undefined, velocity: VectorLike | undefined, rotation: Quat | undefined): void {
    const place = position !== undefined ? readUsable(given.position, position, "position") : this.pivot;
    const speed = velocity ? readUsable(given.velocity, velocity, "velocity") : this.velocity;
    const turn = rotation ? readRotation(given.rotation, rotation, "", this.space) : this.rotation;
    this.isUsable = Boolean(place && speed && turn);
    if (!(place && speed && turn)) return;
    if (position) this.depth = place.z;
    if (position) this.space.pointIn(place);
    if (velocity) this.space.vectorIn(speed);
    const isTurned = distanceSquared(turn, this.rotation) > 0;
    this.hasMoved ||= isTurned || distanceSquared(place, this.pivot) + distanceSquared(speed, this.velocity) > 0;
    copy(this.pivot, place);
    copy(this.velocity, speed);
    if (isTurned) this.heading = headingOf(Object.assign(this.rotation, turn));
  }

  /** Takes a whole pose, in which whatever is left out is at rest. */
  read(frame: MountPose & Extent): void {
    if (frame.position === undefined) reject("position", "a vector { x, y, z }", undefined);
    this.place(frame.position, frame.velocity ?? ZERO, frame.rotation ?? UNTURNED);
    const shape =
      frame.radius === undefined && frame.size === undefined ? POINT : readShape(frame, this.shape, "", this.space);
    this.isUsable &&= shape !== undefined;
    this.shape = shape ?? this.shape;
  }

  /** Call it once a frame, with the seconds since the last. Says whether the mount has moved too much for its gunner to sleep on. */
  advance(time: number, elapsed: number): boolean {
    if (!(this.hasMoved || this.isTurning)) return false;
    const { atWaking, heading, headingBefore = heading } = this;
    if (elapsed > 0) this.turnRate = toDegrees(wrapAngle(heading - headingBefore)) / elapsed;
    this.headingBefore = heading;
    this.isTurning = this.turnRate !== 0;
    return (
      this.hasMoved &&
      (time - atWaking.time >= RESTLESS.seconds || Math.abs(wrapAngle(heading - atWaking.heading)) > RESTLESS.radians)
    );
  }

  wake(time: number): void {
    this.hasMoved = false;
    this.atWaking.time = time;
    this.atWaking.heading = this.heading;
  }
}
