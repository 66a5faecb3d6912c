import { cos, sin } from "../math/elementary.ts";
import { norm } from "../math/scalar.ts";
import { dot, length, scale, set, subtract, type Vec3, vec3 } from "../math/vec3.ts";
import type { Track } from "./track.ts";

/** Metres. A point target is given this size, so that nothing is divided by zero. */
const LEAST_SIZE = 1e-3;

const closing = /* @__PURE__ */ vec3();

/** A target as an arriving shell sees it: a rectangle of the same width and area. */
export class Silhouette {
  /** Unit vectors across the shell's path: level, and upward. */
  readonly right: Vec3 = vec3();
  readonly up: Vec3 = vec3();
  /** Metres. */
  halfWidth = 1;
  halfHeight = 1;
  private hasShell = false;
  private radius = 1;

  /** `arrival` is the shell's velocity. Without one, errors count alike in every direction. */
  of({ shape, heading, velocity }: Track, arrival: Vec3 | undefined): this {
    this.radius = Math.max(shape.radius, LEAST_SIZE);
    this.hasShell = arrival !== undefined;
    if (!arrival) return this;
    subtract(closing, arrival, velocity);
    const { x, y, z } = scale(closing, closing, 1 / (length(closing) || 1));
    const level = norm(x, z);
    const right = level > 0 ? set(this.right, z / level, 0, -x / level) : set(this.right, 1, 0, 0);
    set(this.up, y * right.z, level, -y * right.x);
    this.halfWidth = this.halfHeight = (this.radius * Math.sqrt(Math.PI)) / 2;
    if (shape.isSphere) return this;
    const { half } = shape;
    const sideOn = Math.abs(right.x * sin(heading) + right.z * cos(heading));
    const endOn = Math.sqrt(Math.max(0, 1 - sideOn * sideOn));
    this.halfWidth = Math.max(sideOn * half.z + endOn * half.x, LEAST_SIZE);
    this.halfHeight = Math.max(level * half.y + (Math.abs(y) * half.x * half.z) / this.halfWidth, LEAST_SIZE);
    return this;
  }

  /** The size of an error in aim, where about 1 is the edge of the target. */
  measure(error: Vec3): number {
    if (!this.hasShell) return length(error) / this.radius;
    return norm(dot(error, this.right) / this.halfWidth, dot(error, this.up) / this.halfHeight);
  }

  /** The chance of a hit by a shell that is `offset` from the centre, and scattered with these standard deviations. */
  chanceOfHit(offset: Vec3, scatterRight: number, scatterUp: number): number {
    return (
      chanceWithin(this.halfWidth, dot(offset, this.right), scatterRight) *
      chanceWithin(this.halfHeight, dot(offset, this.up), scatterUp)
    );
  }
}

/** The chance that a normal variable is within `bound` of 0. */
function chanceWithin(bound: number, mean: number, deviation: number): number {
  if (!(deviation > 0)) return Number(Math.abs(mean) <= bound);
  return normalBelow((bound - mean) / deviation) - normalBelow((-bound - mean) / deviation);
}

/** The normal distribution function, to within 0.0003 (Abramowitz and Stegun, 26.2.18). */
function normalBelow(value: number): number {
  const x = Math.abs(value);
  const root = 1 + x * (0.196854 + x * (0.115194 + x * (0.000344 + x * 0.019527)));
  const tail = 0.5 / (root * root * root * root);
  return value < 0 ? tail : 1 - tail;
}
