import { cos, sin } from "../math/elementary.ts";
import { toRadians } from "../math/scalar.ts";
import { length, type Vec3, vec3, ZERO } from "../math/vec3.ts";
import { solveDrag } from "./drag.ts";
import { STANDARD_GRAVITY } from "./problem.ts";
import { finite, notNegative, positive, readVector } from "./validate.ts";

export type RangeOptions = {
  /** m/s. */
  speed: number;
  gravity?: number;
  /** Metres that the muzzle stands above the target; negative below it. */
  height?: number;
  drag?: number;
  wind?: Vec3;
  /** Degrees: the line of fire, which matters in a wind. 0 is +z and 90 is +x. */
  yaw?: number;
};

/**
 * The greatest level distance, in metres, at which a shell of exactly `speed` reaches a still target.
 * It is 0 if the shell cannot climb to that height, and Infinity without gravity.
 */
export function greatestRange(options: RangeOptions): number {
  const speed = positive(options.speed, "speed");
  const gravity = notNegative(options.gravity ?? STANDARD_GRAVITY, "gravity");
  const height = finite(options.height ?? 0, "height");
  const drag = notNegative(options.drag ?? 0, "drag");
  const wind = readVector(vec3(), options.wind ?? ZERO, "wind");
  const yaw = toRadians(finite(options.yaw ?? 0, "yaw"));
  if (gravity === 0) return Infinity;
  const inVacuum = (launch: number): number =>
    (launch / gravity) * Math.sqrt(Math.max(0, launch * launch + 2 * gravity * height));
  if (drag === 0) return inVacuum(speed);

  const reaches = (range: number): boolean => {
    const position = vec3(range * sin(yaw), -height, range * cos(yaw));
    return solveDrag({ origin: ZERO, target: { position }, speed, gravity, drag, wind }).ok;
  };
  // Come in from beyond reach, since a tail wind can put near targets out of it too. A long fall drifts with the wind.
  const drift = length(wind) * Math.abs(height) * Math.sqrt(drag / gravity);
  let near = inVacuum(speed + 2 * length(wind)) + drift;
  let far = near;
  for (; !reaches(near); near *= 0.9) {
    if (near < 1e-3) return 0;
    far = near;
  }
  while (far - near > 1e-7 * far) {
    const middle = (near + far) / 2;
    if (reaches(middle)) near = middle;
    else far = middle;
  }
  return near;
}
