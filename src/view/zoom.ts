import { clamp, wrapAngle } from "../math/scalar.ts";
import { addScaled, distance, type Vec3, vec3 } from "../math/vec3.ts";
import { pointUnder } from "./picking.ts";
import type { SceneRenderer } from "./scene-renderer.ts";

/** A place on the canvas, as fractions of its width and height from the top left. */
export type Pointer = { x: number; y: number };

/** A camera's place, and in radians its heading, its angle above the horizon and the height of its view. */
export type Look = { eye: Vec3; yaw: number; pitch: number; fov: number };

const MAGNIFICATION = 3;
/** Metres: the furthest that the zoom takes hold, as when the pointer is on the sky. */
const FURTHEST = 320;
/** The pointer pans the view once it is this fraction of the canvas from the centre. */
const EDGE = 0.3;
/** Heights of the view a second, with the pointer at the very edge. */
const PAN_RATE = 1.3;

/** Radians, at most, that the view tips up or down. */
const STEEPEST = 1.55;

/** The gunner's zoom. It holds what was under the pointer still on the screen, however the tank drives. */
export class Zoom {
  /** The point that is held, while there is any zoom. */
  anchor: Vec3 | undefined;
  private pin: Pointer = { x: 0.5, y: 0.5 };
  private isHeld = false;
  /** 0 to 1. */
  private amount = 0;

  get magnification(): number {
    return MAGNIFICATION ** this.amount;
  }

  headingFrom({ x, z }: Vec3): number | undefined {
    return this.isHeld && this.anchor ? Math.atan2(this.anchor.x - x, this.anchor.z - z) : undefined;
  }

  /** Narrows the `wide` view round the pointer, or with none, opens it again. */
  apply(renderer: SceneRenderer, wide: Look, pointer: Pointer | null, seconds: number): Look {
    if (pointer && !this.isHeld) {
      this.anchor = pointUnder(renderer, pointer.x, pointer.y, FURTHEST);
      this.pin = { ...pointer };
    }
    this.isHeld = pointer !== null;
    const step = renderer.reducedMotion ? 1 : 1 - Math.exp(-12 * seconds);
    this.amount += (Number(this.isHeld) - this.amount) * step;
    if (!pointer && this.amount < 0.002) this.anchor = undefined;
    const { anchor, amount, pin } = this;
    if (!anchor) return wide;

    const { eye } = wide;
    const { camera } = renderer;
    const slope = Math.tan(wide.fov / 2) / this.magnification;
    const [right, up] = [(2 * pin.x - 1) * slope * camera.getEngine().getAspectRatio(camera), (1 - 2 * pin.y) * slope];
    const held = lookThrough(eye, anchor, right, up);
    if (pointer) pan(anchor, eye, held, pointer, 2 * slope * seconds);
    // Going in, the pin is already on the anchor. Coming out, the view swings back to the tank.
    const weight = pointer ? 1 : amount;
    return {
      eye,
      yaw: wide.yaw + wrapAngle(held.yaw - wide.yaw) * weight,
      pitch: wide.pitch + (held.pitch - wide.pitch) * weight,
      fov: 2 * Math.atan(slope),
    };
  }
}

/** The angles of a camera that sees `point` at the slopes `right` and `up` from its axis. */
function lookThrough(eye: Vec3, point: Vec3, right: number, up: number): Pick<Look, "yaw" | "pitch"> {
  const rise = ((point.y - eye.y) / distance(eye, point)) * Math.hypot(right, up, 1);
  const pitch = clamp(Math.asin(clamp(rise / Math.hypot(up, 1), -1, 1)) - Math.atan(up), -STEEPEST, STEEPEST);
  const bearing = Math.atan2(point.x - eye.x, point.z - eye.z);
  return { yaw: bearing - Math.atan2(right, Math.cos(pitch) - up * Math.sin(pitch)), pitch };
}

/** Slides the anchor across the view towards a pointer that is near an edge. */
function pan(
  anchor: Vec3,
  eye: Vec3,
  { yaw, pitch }: Pick<Look, "yaw" | "pitch">,
  pointer: Pointer,
  step: number,
): void {
  const push = (place: number): number => (place - 0.5 - clamp(place - 0.5, -EDGE, EDGE)) / (0.5 - EDGE);
  const metres = PAN_RATE * step * distance(eye, anchor);
  const upward = vec3(-Math.sin(pitch) * Math.sin(yaw), Math.cos(pitch), -Math.sin(pitch) * Math.cos(yaw));
  addScaled(anchor, anchor, vec3(Math.cos(yaw), 0, -Math.sin(yaw)), metres * push(pointer.x));
  addScaled(anchor, anchor, upward, -metres * push(pointer.y));
}
